#include "models/dialect/translator.hpp"

#include <random>
#include <sstream>

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/tokens.hpp"
#include "models/sql/parser.hpp"

namespace poolsim::dialect {
namespace {

using Catch::Contains;
constexpr Dialect td = Dialect::teradata, nz = Dialect::netezza;

constexpr const char* port =
    "CREATE TABLE calls (ship INTEGER, berth INTEGER, dues DECIMAL(9,2), seen DATE, stamp TIMESTAMP, flag "
    "VARCHAR(9));"
    "CREATE TABLE ships (ship INTEGER, title_of VARCHAR(40));";

Translation translated(const std::string& text, Dialect dialect, Purpose purpose = Purpose::run) {
  Translator translator;
  translator.learn(SourceText::whole("port.sql", port), dialect);
  return translator.translate(SourceText::whole("a.sql", text), dialect, purpose);
}

// Without comments, and on one line.
std::string code_of(const Translation& translation) {
  std::istringstream lines(translation.script);
  std::string code;
  for (std::string line; std::getline(lines, line);) {
    const std::string_view text = trim(line);
    if (text.empty() || text.starts_with("--")) continue;
    code.append(code.empty() || code.ends_with('(') || text.starts_with(')') ? "" : " ").append(text);
  }
  return code;
}

std::string notes_of(const Translation& translation) {
  std::string text;
  for (const Assumption& note : translation.notes)
    text += fmt::format("{}: {}; {}\n", note.field, note.value, note.reason);
  return text;
}

std::vector<sql::Invalid> faults_of(const Translation& translation) {
  std::vector<sql::Invalid> faults;
  const auto look = [&](const sql::Statement& one) {
    if (const auto* invalid = std::get_if<sql::Invalid>(&one.body)) faults.push_back(*invalid);
  };
  for (const sql::Statement& statement : sql::parse_script(translation.sql)) {
    look(statement);
    sql::for_each_nested(statement, look);
  }
  return faults;
}

struct Case {
  Dialect dialect;
  std::string from, to, note = {};
};

void check(const std::vector<Case>& cases, const std::string& before = "", const std::string& after = "",
           Purpose purpose = Purpose::run) {
  for (const Case& one : cases) {
    CAPTURE(one.from);
    const Translation translation =
        translated(fmt::format("{}{}{}", before, one.from, after), one.dialect, purpose);
    CHECK_THAT(code_of(translation), Contains(one.to));
    CHECK_THAT(notes_of(translation), Contains(one.note));
    for (const sql::Invalid& fault : faults_of(translation)) FAIL_CHECK(to_string(fault.fault));
  }
}

const std::vector<Case> statements{
    {td, "SEL ship, SUM(dues) total FROM calls GROUP BY 1 HAVING total GT 5 ORDER BY 2 DESC",
     "SELECT ship, SUM(dues) AS total FROM calls GROUP BY ship HAVING SUM(dues) > 5 ORDER BY 2 DESC;"},
    {td,
     "SEL dues * 2 AS twice, twice + 1 AS more, 'x' AS tag FROM calls WHERE more > 3 GROUP BY twice, 2, 3",
     "WHERE ((dues * 2) + 1) > 3 GROUP BY (dues * 2), (dues * 2) + 1;"},
    {td, "SEL dues * 2 AS dues FROM elsewhere WHERE dues > 1", "WHERE dues > 1"},
    {td, "SEL ship FROM calls GROUP BY ship WHERE berth = 1", "WHERE berth = 1 GROUP BY ship"},
    {td, "SEL ship FROM calls GROUP BY ROLLUP (ship, (berth, flag))",
     "GROUP BY ROLLUP (ship, (berth, flag))"},
    {td,
     "SEL ship FROM calls QUALIFY ROW_NUMBER() OVER (PARTITION BY ship ORDER BY seen DESC) = 1 ORDER BY dues",
     "SELECT ship FROM (SELECT ship, ROW_NUMBER() OVER (PARTITION BY ship ORDER BY seen DESC) AS qualify_1, "
     "dues AS "
     "qualify_2 FROM calls) AS qualified WHERE qualify_1 = 1 ORDER BY qualify_2;"},
    {td, "SEL ship, RANK() OVER (ORDER BY SUM(dues)) r FROM calls GROUP BY 1 QUALIFY r <= 3",
     "GROUP BY ship) AS qualified WHERE r <= 3"},
    {td, "SEL * FROM ships QUALIFY RANK(ship) < 3",
     "SELECT ship, title_of FROM (SELECT ship, title_of, RANK() OVER (ORDER BY ship DESC)"},
    {td, "LOCKING ROW FOR ACCESS SEL * FROM calls SAMPLE 10", "SELECT TOP (10) * FROM calls;", "SAMPLE"},
    {td, "SEL * FROM calls SAMPLE .25", "TOP (25) PERCENT"},
    {td, "SEL * FROM calls SAMPLE .25, .25, .5", "TOP (100) PERCENT"},
    {nz, "EXECUTE IMMEDIATE 'TRUNCATE ships; TRUNCATE calls;'",
     "TRUNCATE TABLE ships; TRUNCATE TABLE calls;"},
    {td, "SEL ship FROM calls MINUS SEL ship FROM ships ORDER BY 1",
     "FROM calls EXCEPT SELECT ship FROM ships ORDER BY 1"},
    {td, "SEL 1 FROM calls WHERE flag LIKE ANY ('a%', 'b%') AND ship NE 2",
     "(flag LIKE 'a%' OR flag LIKE 'b%') AND ship <> 2"},
    {td, "SEL 1 FROM calls WHERE flag NOT LIKE ALL ('a%', 'b%')",
     "(flag NOT LIKE 'a%' AND flag NOT LIKE 'b%')"},
    {td, "SEL 1 FROM calls WHERE (ship, flag) IN (SEL ship, title_of FROM ships)",
     "AS listed (listed_1, listed_2) WHERE (ship = listed_1 AND flag = listed_2))"},
    {td, "SEL 1 FROM calls WHERE seen > 1310203", "seen > CAST(CAST(1310203 + 19000000 AS CHAR(8)) AS DATE)"},
    {td, "SEL key, \"order\", c.file FROM elsewhere c",
     "SELECT [key], [order], c.[file] FROM elsewhere AS c"},
    {td, "SEL 1 FROM calls WHERE ship = :who AND berth = ?", "ship = @who AND berth = @p1"},
    {td, "USING (who INTEGER) SEL 1 FROM calls WHERE ship = :who", "DECLARE @who INT; SELECT 1"},
    {nz, "SELECT ship FROM calls ORDER BY dues DESC NULLS LAST LIMIT 5",
     "SELECT TOP (5) ship FROM calls ORDER BY dues DESC;", "NULLS"},
    {nz, "SELECT ship FROM calls UNION ALL SELECT ship FROM ships LIMIT 5",
     "SELECT TOP (5) * FROM (SELECT ship FROM calls UNION ALL"},
    {nz, "SELECT ship FROM calls c JOIN ships s USING (ship)",
     "SELECT c.ship FROM calls AS c INNER JOIN ships AS s ON c.ship = s.ship"},
    {nz, "SELECT 1 FROM calls NATURAL JOIN ships", "ON calls.ship = ships.ship"},
    {nz, "SELECT 1 FROM (calls c LEFT JOIN ships s ON ((c.ship = s.ship)))",
     "FROM (calls AS c LEFT JOIN ships AS s ON (c.ship = s.ship))"},
    {nz, "SELECT 1 FROM t WHERE paid AND NOT late AND x NOTNULL",
     "paid = 1 AND NOT late = 1 AND x IS NOT NULL"},
    {nz, "SELECT * FROM (SELECT ship FROM calls ORDER BY 1) x", "(SELECT ship FROM calls) AS x"},
    {td, "INS ships (1, 'Tern')", "INSERT INTO ships VALUES (1, 'Tern');"},
    {td, "INSERT INTO ships (ship) WITH c AS (SEL ship FROM calls) SEL * FROM c",
     "WITH c AS (SELECT ship FROM calls) INSERT INTO ships (ship) SELECT"},
    {td, "UPD c FROM calls c, ships s SET flag = s.title_of WHERE c.ship = s.ship",
     "UPDATE c SET flag = s.title_of FROM calls AS c, ships AS s WHERE c.ship = s.ship;"},
    {td, "UPDATE calls FROM ships s SET flag = 'x' WHERE calls.ship = s.ship",
     "UPDATE calls SET flag = 'x' FROM calls, ships AS s WHERE"},
    {nz, "UPDATE calls c SET flag = 'x' FROM ships s WHERE c.ship = s.ship",
     "UPDATE c SET flag = 'x' FROM calls AS c, ships AS s WHERE"},
    {td, "UPDATE ships SET title_of = 'a' WHERE ship = 1 ELSE INSERT ships (1, 'a')",
     "IF @@ROWCOUNT = 0 INSERT INTO ships VALUES"},
    {td, "DEL calls ALL", "DELETE FROM calls;"},
    {td, "DELETE FROM calls c, ships s WHERE c.ship = s.ship", "DELETE c FROM calls AS c, ships AS s WHERE"},
    {td,
     "MERGE ships t USING (SEL ship FROM calls) s ON t.ship = s.ship WHEN MATCHED THEN UPD SET title_of = "
     "'a' WHEN NOT MATCHED THEN INS (s.ship, 'b')",
     "WHEN MATCHED THEN UPDATE SET title_of = 'a' WHEN NOT MATCHED THEN INSERT VALUES (s.ship, 'b');"},
    {td,
     "CREATE VOLATILE TABLE late AS (SEL berth, ship FROM calls) WITH DATA ON COMMIT PRESERVE ROWS; SEL "
     "late.ship FROM late; DROP TABLE late",
     "CREATE TABLE #late WITH (DISTRIBUTION = HASH (berth), HEAP) AS SELECT berth, ship FROM calls; SELECT "
     "late.ship FROM #late AS late; "
     "IF OBJECT_ID('tempdb..#late') IS NOT NULL DROP TABLE #late;"},
    {nz, "CREATE TEMP TABLE late AS SELECT ship FROM calls DISTRIBUTE ON RANDOM",
     "#late WITH (DISTRIBUTION = ROUND_ROBIN, HEAP) AS"},
    {td, "COLLECT STATS COLUMN (ship) ON calls", "UPDATE STATISTICS calls;"},
    {td, "COLLECT STATS calls COLUMN ship", "UPDATE STATISTICS calls;"},
    {nz, "GENERATE EXPRESS STATISTICS ON calls; GROOM TABLE calls RECORDS ALL",
     "UPDATE STATISTICS calls; ALTER INDEX ALL ON calls REORGANIZE;"},
    {td, "BT; DEL calls; ET;", "BEGIN TRANSACTION; DELETE FROM calls; IF @@TRANCOUNT > 0 COMMIT;"},
    {td, "EXEC tidy (3, day_of = DATE '2031-02-03')", "EXEC tidy 3, @day_of = '2031-02-03';"},
    {td, "RENAME TABLE calls TO port.old_calls", "RENAME OBJECT calls TO old_calls;"},
};

const std::vector<Case> definitions{
    {td,
     "CREATE MULTISET TABLE port.t ,NO FALLBACK ,NO BEFORE JOURNAL, CHECKSUM = DEFAULT, DATABLOCKSIZE = 64 "
     "KBYTES, "
     "BLOCKCOMPRESSION = AUTOTEMP, WITH JOURNAL TABLE = port.j, MAP = TD_MAP1 (a INT, b INT) PRIMARY INDEX "
     "pi (b, a)",
     "CREATE TABLE port.t (a INT, b INT) WITH (DISTRIBUTION = HASH (b, a), CLUSTERED COLUMNSTORE INDEX);",
     "FALLBACK, JOURNAL"},
    {td, "CREATE SET TABLE t (a INT, b INT) UNIQUE PRIMARY INDEX (b)",
     "UNIQUE (b) NOT ENFORCED) WITH (DISTRIBUTION = HASH (b)", "duplicate"},
    {td, "CT t (a INT, b INT) NO PRIMARY INDEX", "ROUND_ROBIN"},
    {td, "CREATE TABLE t (a INT, b INT UNIQUE, c INT, PRIMARY KEY (c))", "HASH (c)", "the primary key"},
    {td, "CREATE TABLE t (a INT, b INT NOT NULL UNIQUE)", "HASH (b)", "unique"},
    {td, "CREATE TABLE t (a INT, b INT) UNIQUE INDEX (b)",
     "HASH (a), CLUSTERED COLUMNSTORE INDEX); CREATE INDEX ix_b ON t (b);", "first column"},
    {td,
     "CREATE TABLE t (a INT, b INT, c INT, d INT, e INT, f INT, g INT, h INT, i INT) PRIMARY INDEX "
     "(a,b,c,d,e,f,g,h,i)",
     "HASH (a, b, c, d, e, f, g, h)", "its first 8"},
    {td, "CREATE TABLE t (a INT, b VARCHAR(9000)) PRIMARY INDEX (a, b)", "HASH (a), HEAP", "(max)"},
    {td,
     "CREATE TABLE t (a INT GENERATED ALWAYS AS IDENTITY (START WITH 5 INCREMENT BY 2 NO CYCLE), b INT) "
     "PRIMARY INDEX (b)",
     "a INT IDENTITY(5, 2)"},
    {td, "CREATE TABLE t (a INT GENERATED BY DEFAULT AS IDENTITY)", "(a INT, UNIQUE (a) NOT ENFORCED)",
     "IDENTITY"},
    {td,
     "CREATE TABLE t (a INT, CONSTRAINT f FOREIGN KEY (a) REFERENCES WITH NO CHECK OPTION port.u (k), CHECK "
     "(a > 0))",
     "(a INT)", "to port.u"},
    {td, "CREATE GLOBAL TEMPORARY TABLE t, NO LOG (a INT) ON COMMIT PRESERVE ROWS", "CREATE TABLE t (",
     "an ordinary table"},
    {td, "CREATE TABLE t AS ships WITH NO DATA",
     "CREATE TABLE t (ship INT, title_of VARCHAR(40)) WITH (DISTRIBUTION = HASH (ship)"},
    {td, "CREATE TABLE t (a) AS (SEL berth FROM calls) WITH NO DATA",
     "HASH (a), CLUSTERED COLUMNSTORE INDEX) AS SELECT TOP (0) * FROM"},
    {td,
     "DATABASE port; CREATE TABLE t (a INT); DATABASE other; REPLACE VIEW v (b) AS LOCKING TABLE port.t FOR "
     "ACCESS SEL a FROM port.t",
     "CREATE VIEW other.v (b) AS SELECT a FROM port.t;"},
    {td, "CREATE TABLE port.t (a INT); CREATE VIEW v AS SEL a FROM t",
     "CREATE VIEW v AS SELECT a FROM port.t;"},
    {td, "CREATE TABLE ${DB}.t (a INT)", "[${DB}].t"},
    {td, "CREATE TABLE <db>.t, FALLBACK, (a INT); CV {{db}}.v AS SEL a FROM t x WHERE a<x.a",
     "[{{db}}].v AS SELECT a FROM [<db>].t AS x WHERE a < x.a"},
    {nz, "CREATE TABLE t (a TIMESTAMP DEFAULT 'now(0)'::TIMESTAMP)", "(a DATETIME2(6))", "constant"},
    {nz, "CREATE EXTERNAL TABLE e SAMEAS ships USING (DATAOBJECT ('/in/ships.csv') DELIMITER ',')",
     "e (ship INT, title_of VARCHAR(40)) WITH (DISTRIBUTION = ROUND_ROBIN", "outside files"},
    {td,
     "CREATE FUNCTION port.age (born DATE) RETURNS INTEGER LANGUAGE SQL DETERMINISTIC INLINE TYPE 1 RETURN "
     "DATE - born",
     "CREATE FUNCTION port.age (@born DATE) RETURNS INT AS BEGIN RETURN DATEDIFF(day, @born, CAST(GETDATE() "
     "AS DATE)); END;"},
    {td, "CREATE TABLE t (a INT)\nCREATE TABLE u (b INT)", "CREATE TABLE u"},
    {td, "CREATE INDEX by_day (seen) ORDER BY VALUES (seen) ON calls",
     "CREATE INDEX by_day ON calls (seen);"},
    {td, "CREATE JOIN INDEX j, FALLBACK AS SELECT (calls.ship), (calls.seen) FROM calls PRIMARY INDEX (ship)",
     "", "join or hash index"},
    {td, "CREATE JOIN INDEX j AS SELECT ship, SUM(dues) AS s FROM calls GROUP BY 1 PRIMARY INDEX (ship)",
     "CREATE MATERIALIZED VIEW j WITH (DISTRIBUTION = HASH (ship)) AS SELECT"},
    {td, "COLLECT STATISTICS USING SAMPLE COLUMN (ship, seen), COLUMN PARTITION, COLUMN flag ON calls",
     "CREATE STATISTICS st_ship_seen ON calls (ship, seen); CREATE STATISTICS st_flag ON calls (flag);"},
    {td, ".SET WIDTH 200\nCOMMENT ON TABLE calls IS 'a;b';\n.IF ERRORCODE <> 0 THEN .QUIT 8\nCT t (a INT);",
     "CREATE TABLE t", "COMMENT"},
    {td, "ALTER TABLE calls ADD tons INTEGER COMPRESS 0, DROP flag",
     "ALTER TABLE calls ADD tons INT; ALTER TABLE calls DROP COLUMN flag;"},
    {nz,
     "\\echo making\nCREATE TABLE IF NOT EXISTS SEA.ADMIN.T (A INT4, B DATE, C VARCHAR(5)) DISTRIBUTE ON "
     "HASH (A, B) ORGANIZE ON (C, B);",
     "ADMIN.T (A INT, B DATE, C VARCHAR(5)) WITH (DISTRIBUTION = HASH (A, B), CLUSTERED COLUMNSTORE INDEX "
     "ORDER (B))",
     "ORGANIZE ON C"},
    {nz, "CREATE TABLE SEA..T (A INT, B INT PRIMARY KEY) ORGANIZE ON NONE",
     "HASH (A), CLUSTERED COLUMNSTORE INDEX)", "first column"},
    {nz, "ALTER TABLE calls ADD CONSTRAINT pk PRIMARY KEY (ship) INITIALLY IMMEDIATE",
     "ADD CONSTRAINT pk PRIMARY KEY NONCLUSTERED (ship) NOT ENFORCED"},
    {nz, "ALTER TABLE calls ADD FOREIGN KEY (ship) REFERENCES ships (ship) ON DELETE NO ACTION", "",
     "foreign key (ship) to ships"},
    {td, "CREATE MACRO m (who INTEGER DEFAULT 3) AS (DEL calls WHERE ship = :who; SEL 1;);",
     "CREATE PROCEDURE m @who INT = 3 AS DELETE FROM calls WHERE ship = @who; SELECT 1; GO"},
    {td,
     "REPLACE PROCEDURE p (IN who INTEGER, OUT n INTEGER) DYNAMIC RESULT SETS 1 main: BEGIN DECLARE i "
     "INTEGER DEFAULT 0; "
     "DECLARE c CURSOR WITH RETURN ONLY FOR SEL * FROM ships; DECLARE EXIT HANDLER FOR SQLEXCEPTION BEGIN "
     "SET i = 1; END; "
     "SEL COUNT(*) INTO n FROM calls WHERE ship = who; WHILE i < 3 DO SET i = i + 1; "
     "IF n = 0 THEN LEAVE main; ELSEIF n = 1 THEN DEL calls; END IF; END WHILE; OPEN c; END main;",
     "@n INT OUTPUT AS BEGIN DECLARE @i INT = 0; SELECT @n = COUNT(*) FROM calls WHERE ship = @who; WHILE @i "
     "< 3 BEGIN SET @i = @i + 1; "
     "IF @n = 0 BEGIN RETURN; END ELSE IF @n = 1 BEGIN DELETE FROM calls; END; END; SELECT * FROM ships; "
     "END;",
     "handlers"},
    {nz,
     "CREATE OR REPLACE PROCEDURE p(DATE) RETURNS INTEGER LANGUAGE NZPLSQL AS BEGIN_PROC DECLARE day_of "
     "ALIAS FOR $1; n INT := 0; "
     "BEGIN FOR i IN 1..3 LOOP n := n + i; END LOOP; EXECUTE IMMEDIATE 'TRUNCATE ships'; DELETE FROM calls "
     "WHERE seen < day_of - 7; "
     "RAISE NOTICE 'done'; RETURN n; END; END_PROC;",
     "DELETE FROM calls WHERE seen < DATEADD(day, -7, @p1); RETURN;"},
};

}  // namespace

TEST_CASE("types map as Microsoft's migration guides say") {
  check({{td, "BYTEINT", "c TINYINT", "negative"},
         {td, "DECIMAL", "c DECIMAL(5, 0)"},
         {nz, "NUMERIC", "c NUMERIC(18, 0)"},
         {td, "NUMBER(*,2) COMPRESS", "c NUMERIC(38, 2)"},
         {td, "REAL", "c FLOAT"},
         {nz, "FLOAT(6)", "c REAL"},
         {nz, "DOUBLE PRECISION", "c FLOAT"},
         {td, "CHAR(2) NOT CASESPECIFIC CHARACTER SET UNICODE COMPRESS ('a ','b ') NOT NULL",
          "c NCHAR(2) NOT NULL"},
         {td, "VARCHAR(9) CHARACTER SET LATIN COMPRESS USING lib.f DECOMPRESS USING lib.g ", "c VARCHAR(9))",
          "COMPRESS"},
         {td, "VARCHAR(4001) CHARACTER SET UNICODE", "c NVARCHAR(MAX)", "heap"},
         {td, "LONG VARCHAR", "c VARCHAR(MAX)"},
         {td, "CLOB(2K)", "c VARCHAR(2048)"},
         {td, "JSON(16M) INLINE LENGTH 4096 STORAGE FORMAT BSON", "c VARCHAR(MAX)", "JSON"},
         {td, "BLOB", "c VARBINARY(MAX)"},
         {td, "BYTE(4) DEFAULT '00ff00ff'XB", "c BINARY(4) DEFAULT 0x00ff00ff"},
         {td, "DATE FORMAT 'yy/mm/dd' TITLE 'Day' DEFAULT DATE '2031-01-01' COMPRESS DATE '2031-01-01'",
          "c DATE DEFAULT '2031-01-01')"},
         {td, "TIMESTAMP(0) DEFAULT CURRENT_TIMESTAMP(0)", "c DATETIME2(0))", "constant"},
         {td, "TIMESTAMP WITH TIME ZONE", "c DATETIMEOFFSET(6)"},
         {td, "INTERVAL DAY(4) TO SECOND(2)", "c VARCHAR(30)", "INTERVAL"},
         {td, "PERIOD(DATE) AS VALIDTIME", "c VARCHAR(28)", "PERIOD"},
         {td, "SYSUDTLIB.phones", "c VARCHAR(8000)", "PHONES"},
         {td, "NOT NULL SMALLINT COMPRESS -1", "c SMALLINT NOT NULL"},
         {nz, "NATIONAL CHARACTER VARYING(9) DEFAULT 'x'::\"NVARCHAR\"", "c NVARCHAR(9) DEFAULT 'x'"},
         {nz, "BOOLEAN DEFAULT 't'::BOOL", "c BIT DEFAULT 1"},
         {nz, "BINARY VARYING(7)", "c VARBINARY(7)"},
         {nz, "TIME WITH TIME ZONE", "c DATETIMEOFFSET(6)", "zone"}},
        "CREATE TABLE t (k INT, c ", ")");
}

TEST_CASE("partitioning becomes the boundaries of one column") {
  check({{td,
          "RANGE_N(d BETWEEN DATE '2031-01-01' AND DATE '2031-03-31' EACH INTERVAL '1' MONTH, NO RANGE OR "
          "UNKNOWN)",
          "(d RANGE RIGHT FOR VALUES ('2031-01-01', '2031-02-01', '2031-03-01'))"},
         {td, "RANGE_N(d BETWEEN '2031-01-01' AND '2031-01-15' EACH INTERVAL '7' DAY)",
          "('2031-01-01', '2031-01-08', '2031-01-15')"},
         {td,
          "RANGE_N(d BETWEEN DATE '2029-01-01' EACH INTERVAL '1' YEAR, '2031-01-01' (DATE) AND "
          "CAST('2031-12-31' AS DATE) EACH INTERVAL '6' MONTH)",
          "('2029-01-01', '2030-01-01', '2031-01-01', '2031-07-01')"},
         {td,
          "RANGE_N(s BETWEEN TIMESTAMP '2031-01-01 00:00:00+00:00' AND TIMESTAMP '2031-01-01 23:59:59+00:00' "
          "EACH INTERVAL '12' HOUR)",
          "('2031-01-01', '2031-01-01 12:00:00.000')"},
         {td,
          "RANGE_N(CAST((s) AS DATE AT LOCAL) BETWEEN DATE '2031-01-01' AND DATE '2032-06-30' EACH INTERVAL "
          "'1-6' YEAR TO MONTH)",
          "(s RANGE RIGHT FOR VALUES ('2031-01-01'))"},
         {td, "RANGE_N(n BETWEEN -10 AND 10 EACH 10, 100 AND 199)", "(-10, 0, 10, 100)"},
         {td, "RANGE_N(n BETWEEN *, 100, 1000 AND *, UNKNOWN)", "(100, 1000)"},
         {td, "RANGE_N(n BETWEEN 1 AND 60000 EACH 1)", "(1, 6, 11,", "5 to a partition"},
         {td, "RANGE_N(c BETWEEN 'a', 'm' AND 'z')", "('a', 'm')"},
         {td, "CASE_N(n < 50, n >= 50 AND n < 90, NO CASE, UNKNOWN)", "RANGE RIGHT FOR VALUES (50, 90)"},
         {td, "CASE_N(n <= 5, n <= 9)", "RANGE LEFT FOR VALUES (5, 9)"},
         {td, "CASE_N(c = 'y', c = 'x', NO CASE OR UNKNOWN)", "('x', 'y')"},
         {td, "(CASE_N(n < 5, NO CASE) ADD 3, RANGE_N(d BETWEEN DATE '2031-01-01' AND *))", "(d RANGE RIGHT",
          "partitioning by n: left out"},
         {td, "(COLUMN NO AUTO COMPRESS ALL BUT ((n, c)) ADD 10, RANGE_N(n BETWEEN 1 AND 2 EACH 1))",
          "(1, 2)", "BY COLUMN"},
         {td, "CASE_N(n < 5, c = 'x')", "COLUMNSTORE INDEX);", "several columns"},
         {td, "RANGE_N(d BETWEEN CURRENT_DATE - 9 AND CURRENT_DATE EACH 1)", "COLUMNSTORE INDEX);",
          "not constants"},
         {td, "RANGE_N(d BETWEEN '2031-01-01' AND '2032-01-01' EACH INTERVAL '-1e99' YEAR)",
          "COLUMNSTORE INDEX);", "no rising bounds"},
         {td, "n MOD 16", "COLUMNSTORE INDEX);", "an expression"}},
        "CREATE TABLE t (n INT, d DATE, s TIMESTAMP(0), c CHAR(1)) PRIMARY INDEX (n) PARTITION BY ");
}

TEST_CASE("expressions keep their meaning") {
  check({{td, "seen + 30", "DATEADD(day, 30, seen)"},
         {td, "DATE - seen", "DATEDIFF(day, seen, CAST(GETDATE() AS DATE))"},
         {td, "DATE '2031-02-03' - INTERVAL '2' MONTH", "DATEADD(month, -2, CAST('2031-02-03' AS DATE))"},
         {td, "stamp + INTERVAL '1:30' HOUR TO MINUTE", "DATEADD(minute, 30, DATEADD(hour, 1, stamp))"},
         {td, "stamp + berth * INTERVAL '1' HOUR", "DATEADD(hour, (1 * berth), stamp)"},
         {nz, "stamp - INTERVAL '1 year 2 days'", "DATEADD(day, -2, DATEADD(year, -1, stamp))"},
         {nz, "now() - '3 hours'::interval", "DATEADD(hour, -3, SYSDATETIME())"},
         {td, "(stamp - CURRENT_TIMESTAMP) HOUR(4)", "DATEDIFF(hour, SYSDATETIME(), stamp)"},
         {td, "ADD_MONTHS(seen, -3) + 1", "DATEADD(day, 1, DATEADD(month, -3, seen))"},
         {td, "EXTRACT(YEAR FROM seen) MOD 4", "YEAR(seen) % 4"},
         {nz, "DATE_PART('dow', seen)", "DATEPART(weekday, seen)"},
         {nz, "DATE_TRUNC('month', stamp)", "DATEFROMPARTS(YEAR(stamp), MONTH(stamp), 1)"},
         {td, "TRUNC(seen, 'YYYY')", "DATEFROMPARTS(YEAR(seen), 1, 1)"},
         {td, "flag || '-' || TRIM(LEADING FROM flag)", "flag + '-' + LTRIM(flag)"},
         {td, "flag || ship", "CONCAT(flag, ship)", "NULL"},
         {td, "SUBSTRING(flag FROM CHAR_LENGTH(flag) - 2)", "SUBSTRING(flag, LEN(flag) - 2, 8000)"},
         {td, "POSITION('a' IN flag) + INDEX(flag, 'b')", "CHARINDEX('a', flag) + CHARINDEX('b', flag)"},
         {td, "ZEROIFNULL(dues) / NULLIFZERO(ship) ** 2",
          "COALESCE(dues, 0) / POWER(CAST(NULLIF(ship, 0) AS FLOAT), 2)"},
         {nz, "MOD(ship + 1, 3) * NVL(dues, 0)", "((ship + 1) % 3) * COALESCE(dues, 0)"},
         {nz, "DECODE(ship, 1, 'a', NULL, 'b', 'c')",
          "CASE WHEN ship = 1 THEN 'a' WHEN ship IS NULL THEN 'b' ELSE 'c' END"},
         {nz, "dues::INT8 + -1::\"NUMERIC\"(5,1)", "CAST(dues AS BIGINT) + -CAST(1 AS NUMERIC(5, 1))"},
         {nz, "ship > 1", "CASE WHEN ship > 1 THEN 1 ELSE 0 END"},
         {td, "CAST(flag AS DATE FORMAT 'DD/MM/YYYY')", "CONVERT(DATE, flag, 103)"},
         {td, "seen (FORMAT 'YYYY-MM') (CHAR(7))", "FORMAT(seen, 'yyyy-MM')"},
         {nz, "TO_CHAR(stamp, 'YYYYMMDD HH24:MI')", "FORMAT(stamp, 'yyyyMMdd HH:mm')"},
         {td, "dues (INTEGER, NAMED whole)", "CAST(dues AS INT) AS whole"},
         {td, "CAST((2031 - 1900) * 10000 + 125 AS DATE)",
          "CAST(CAST(((2031 - 1900) * 10000 + 125) + 19000000 AS CHAR(8)) AS DATE)"},
         {td, "- -1", "-(-1)"},
         {td, "SUM(dues) OVER (PARTITION BY ship ROWS UNBOUNDED PRECEDING)",
          "SUM(dues) OVER (PARTITION BY ship)"}},
        "SELECT ", " FROM calls");
}

TEST_CASE("queries and writes are put in T-SQL's order") {
  check(statements);
}

TEST_CASE("a column keeps its table, even one of the same name or one that FROM leaves out") {
  check(
      {{td, "DEL core.t WHERE EXISTS (SEL 1 FROM stage.t WHERE stage.t.k = core.t.k)",
        "WHERE stage.t.k = core.t.k"},
       {td, "UPD core.t FROM stage.t SET k = stage.t.k",
        "UPDATE core.t SET k = stage.t.k FROM core.t, stage.t;"},
       {td, "DEL core.t WHERE core.t.k = stage.t.k", "DELETE core.t FROM core.t, stage.t WHERE",
        "added to FROM"},
       {td, "SEL dues FROM calls WHERE calls.ship = ships.ship", "FROM calls, ships WHERE", "added to FROM"},
       {td, "SEL calls.seen + 1", "SELECT DATEADD(day, 1, calls.seen) FROM calls;"},
       {nz, "UPDATE calls SET berth = ships.ship", "SET berth = ships.ship FROM calls, ships;"}},
      "CREATE TABLE core.t (k INT); CREATE TABLE stage.t (k INT);\n");
}

TEST_CASE("forms that tools print and old scripts use are translated") {
  check({{td, "WITH b AS (SEL * FROM a), a AS (SEL 1 x) SEL * FROM b", "WITH a AS (SELECT 1 AS x), b AS"},
         {td, "MERGE calls c USING ships s ON 1 = 1 WHEN NOT MATCHED THEN INSERT (berth = s.ship)",
          "INSERT (berth) VALUES (s.ship)"},
         {td, "SEL MAVG(dues, 7, seen) FROM calls", "AVG(dues) OVER (ORDER BY seen ROWS 6 PRECEDING)"},
         {td, "SEL QUANTILE(10, dues) FROM calls", "(NTILE(10) OVER (ORDER BY dues) - 1)"},
         {td, "SEL CHAR(flag) FROM calls", "LEN(flag)"},
         {td, "SEL 1 FROM calls WHERE PERIOD(seen, stamp) CONTAINS {d '2031-02-03'}",
          "(seen <= CAST('2031-02-03' AS DATE) AND CAST('2031-02-03' AS DATE) < stamp)"},
         {td, "SEL 1 FROM $DB.t WHERE d = '$DAY'", "FROM [${DB}].t WHERE d = '${DAY}'"},
         {td, "Request Text\n------\nCT t (a INT BETWEEN 1 AND 9);\n+------+------+",
          "CREATE TABLE t (a INT)", "CHECK"},
         {td, "CT t (d DATE DEFAULT 1310203, b BYTEINT DEFAULT -1)", "(d DATE, b TINYINT)", "DEFAULT of b"},
         {td, "CREATE JOIN INDEX j AS SEL ship, SUM(dues)(FLOAT, NAMED s) FROM calls GROUP BY 1",
          "SELECT ship, SUM(dues) AS s"},
         {td, "REPLACE FUNCTION u.f (x INT) RETURNS INT RETURN x + 1; SEL f(ship) FROM calls",
          "SELECT u.f(ship)"},
         {td, "REPLACE PROCEDURE p (t CHAR(9)) BEGIN CALL DBC.SysExecSQL('DELETE ' || t); END;",
          "EXEC (@text_", "run as T-SQL"},
         {nz, "SELECT dues * '0.5'::NUMERIC, NULL::\"VARCHAR\", 't'::BOOL FROM calls",
          "SELECT dues * (0.5), NULL, 1 FROM"},
         {nz, "SELECT DATE('now(0)'::\"VARCHAR\")", "CAST(SYSDATETIME() AS DATE)"},
         {nz, "SELECT 1 FROM calls WHERE ship & 4 IN ((0, 4))", "ship & 4 IN (0, 4)"},
         {nz, "SELECT stamp + (ship || ' hours')::INTERVAL FROM calls",
          "DATEADD(hour, CAST(REPLACE(CONCAT(ship, ' hours'), ' hours', '') AS INT), stamp)"},
         {nz, "CREATE TABLE t AS SELECT ship, COUNT(*) FROM calls GROUP BY 1", "AS source (ship, column_2)",
          "without a name"},
         {nz,
          "CREATE PROCEDURE p() RETURNS INT AS BEGIN_PROC DECLARE n INT; BEGIN SELECT INTO n MAX(ship) FROM "
          "calls; END; END_PROC;",
          "SELECT @n = MAX(ship) FROM calls"}});
}

TEST_CASE("what T-SQL lacks stays in the script, and is simulated by a stand-in that is listed") {
  struct StandIn {
    Dialect dialect;
    std::string written, simulated;
  };
  for (const StandIn& one : std::vector<StandIn>{
           {td, "STRTOK(flag, ',', 2)", "UNTRANSLATED.STRTOK(flag, ',', 2)"},
           {td, "OURS(STRTOK(flag))", "UNTRANSLATED.OURS(UNTRANSLATED.STRTOK(flag))"},
           {td, "REGEXP_INSTR(flag, 'a')", "CAST(UNTRANSLATED.REGEXP_INSTR(flag, 'a') AS INT)"},
           {td, "MEDIAN(dues)", "MAX(UNTRANSLATED.MEDIAN(dues))"},
           {nz, "PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY dues)", "MAX(dues)"},
           {nz, "ROWID", "CAST(UNTRANSLATED.ROWID(calls.ship) AS BIGINT)"}}) {
    const Translation translation = translated("SELECT " + one.written + " FROM calls", one.dialect);
    CHECK(code_of(translation) == "SELECT " + one.written + " FROM calls;");
    CHECK_THAT(translation.sql.text, Contains("SELECT " + one.simulated + "\nFROM calls;"));
    CHECK_THAT(notes_of(translation), Contains("not translated; simulated as"));
  }
}

TEST_CASE("definitions carry over, or leave a note") {
  check(definitions, "", "", Purpose::define);
}

TEST_CASE("a statement that is not translated costs no neighbour, and keeps its line") {
  const std::string bad = GENERATE(
      "CREATE TABLE t (a INT,, b INT);", "CREATE TABLE t (a INT;", "CREATE TABLE t (a CHAR(1) DEFAULT 'x);",
      "SEL FROM;", "SEL 1 WHERE CAST((1, 2) AS INTERVAL DAY) CONTAINS 3;",
      "WITH RECURSIVE r AS (SEL 1) SEL * FROM r;", "hunter2;", ".RUN FILE = hunter2",
      "CREATE TRIGGER g AFTER INSERT ON calls FOR EACH ROW BEGIN ATOMIC DEL ships; DEL calls; END;",
      "CREATE MACRO m (a) AS (DEL ships; DEL calls;);",
      "CREATE PROCEDURE p () BEGIN FOR r AS c CURSOR FOR SEL 1 DO DEL ships; END FOR; DEL calls; END;");
  CAPTURE(bad);
  const Translation translation = translated(".LOGON host/me,hunter2\nSEL 1;\n" + bad + "\nSEL 'x';", td);
  const auto faults = faults_of(translation);
  REQUIRE(faults.size() == 1);
  CHECK(faults.front().fault.where.line == 3);
  CHECK(translation.refused == 1);
  CHECK_THAT(code_of(translation), Catch::StartsWith("SELECT 1;") && Catch::EndsWith("SELECT 'x';"));
  CHECK_THAT(translation.script, Contains("-- Not translated") && !Contains("UNTRANSLATED"));
  CHECK_THAT(translation.sql.text + notes_of(translation), !Contains("hunter2"));
}

TEST_CASE("a name keeps its line and column when its clause moves") {
  const SourceText sql =
      translated("SEL ship\nFROM calls\nQUALIFY RANK() OVER (ORDER BY   tonnage) = 1", td).sql;
  CHECK(to_string(sql.position_of(sql.text.find("tonnage"))) == "a.sql:3:33");
  CHECK(to_string(sql.position_of(sql.text.find("calls"))) == "a.sql:2:6");
}

TEST_CASE("SQL of no stated dialect follows the definitions, unless it is evidently T-SQL") {
  Translator translator;
  const auto likely = [&](const char* text) {
    return translator.likely_dialect(SourceText::whole("q.sql", text));
  };
  CHECK(likely("SEL 1") == Dialect::synapse);
  translator.learn(SourceText::whole("a.sql", "CT port.t (a INT)"), td);
  CHECK(likely("SELECT a FROM t GROUP BY 1") == td);
  CHECK(likely("SELECT CONVERT(date, a) FROM port.t") == Dialect::synapse);
  CHECK(likely("SELECT a FROM port.t OPTION (LABEL = 'x')") == Dialect::synapse);
  CHECK(translator.schema_script() == "CREATE SCHEMA port;\nGO\n\n");
}

TEST_CASE("input past the limits is refused") {
  std::string doubling = "SEL 1 + ship AS a0";
  for (int i = 1; i < 40; ++i) doubling += fmt::format(", a{0} + a{0} AS a{1}", i - 1, i);
  CHECK(translated(doubling, td).refused == 1);
  CHECK(translated("SEL " + std::string(5000, '(') + "1" + std::string(5000, ')'), td).refused == 1);
}

TEST_CASE("damaged statements never throw, and never cost the next routine") {
  std::mt19937 random(1);
  for (const std::vector<Case>* cases : {&statements, &definitions}) {
    for (const Case& one : *cases) {
      const std::vector<Token> tokens = tokenize(one.from, one.dialect);
      for (int round = 0; round < 20; ++round) {
        const Token& lost = tokens[random() % (tokens.size() - 1)];
        std::string text = one.from;
        text.replace(lost.offset, lost.text.size(),
                     fmt::format(" {} ", tokens[random() % tokens.size()].text));
        CAPTURE(text);
        const Translation translation =
            translated(text + ";\nREPLACE MACRO last_one AS (SEL 1;);", one.dialect);
        CHECK_THAT(translation.script, Contains("last_one\nAS\nSELECT 1;"));
      }
    }
  }
}

}  // namespace poolsim::dialect
