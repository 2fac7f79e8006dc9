#include <catch2/catch.hpp>

#include "models/sql/parser.hpp"
#include "tests/models/sql/support.hpp"

namespace poolsim::test {
namespace {

using Catch::Contains;
using Catch::StartsWith;

struct Fault {
  std::string script, place, advice;
};

const std::vector<Fault>& faults() {
  static const std::vector<Fault> all{
      {"SELEC a FROM t", "1:1", "did you mean 'SELECT'?"},
      {"SELECT a FORM orders", "1:10", "did you mean 'FROM'?"},
      {"SELECT * FORM t", "1:10", "did you mean 'FROM'?"},
      {"SELECT a FROM t\nWHER a IN (SELECT 1)", "2:1", "did you mean 'WHERE'?"},
      {"SELECT a FROM t LIMIT 10", "1:17", "TOP"},
      {"SELECT a FROM t ORDER BY a LIMIT 10", "1:28", "TOP"},
      {"SELECT a, FROM t", "1:11", "remove the comma"},
      {"SELECT a, open, close FROM t", "1:11", "[brackets]"},
      {"SELECT (a + 1 FROM t", "1:15", "close the bracket"},
      {"SELECT a) FROM t", "1:9", "stray bracket"},
      {"SELECT a FROM t WHERE flag GROUP BY a", "1:28", "compare it"},
      {"SELECT (a > 1) FROM t", "1:9", "CASE WHEN"},
      {"SELECT a || b FROM t", "1:10", "CONCAT"},
      {"SELECT DATE '2024-01-31'", "1:8", "CAST"},
      {"SELECT 1e999", "1:8", "out of range"},
      {"SELECT a.b.c.d.e", "1:8", "four parts"},
      {"SELECT [a FROM t", "1:8", "add the ]"},
      {"SELECT CAST(a AS char($(Width)))", "1:23", "$(Width) has no value"},
      {"SELECT \u2018a\u2019", "1:8", "curly quote"},
      {"SELECT * FROM (SELECT 1 a) WHERE a = 1", "1:28", "needs a name"},
      {"SELECT * FROM (VALUES (1), (2, 3)) v (a)", "1:28", "2 values for 1"},
      {"SELECT * FROM t CROSS APPLY (SELECT 1 a) WHERE a = 1", "1:42", "needs a name"},
      {"SELECT * FROM t PIVOT (COUNT(*) FOR b IN ([1])) p", "1:24", "an aggregate of a column"},
      {"SELECT SUM(a) OVER (ORDER BY b ROWS 1 FOLLOWING)", "1:32", "ends before it starts"},
      {"WITH c AS (SELECT a b c)\nSELECT 1\nUNION ALL\nSELECT 2", "1:23", "comma"},
      {"INSRT INTO t\nSELECT 1", "1:1", "did you mean 'INSERT'?"},
      {"CREATE TABEL t (a int)", "1:8", "did you mean 'TABLE'?"},
      {"CREATE TABLE t (a itn)", "1:19", "did you mean 'int'?"},
      {"CREATE TABLE t (a int b int)", "1:23", "comma"},
      {"CREATE TABLE IF NOT EXISTS t (a int)", "1:14", "OBJECT_ID"},
      {"CREATE TABLE t (a int) WITH (CLUSTURED COLUMNSTORE INDEX", "1:30", "did you mean 'CLUSTERED'?"},
      {"CREATE TABLE t (a int) WITH (HEAP, CLUSTERED INDEX (a))", "1:36", "stated twice"},
      {"CREATE TABLE t (a date) WITH (PARTITION (a RANGE FOR VALUES (CONVERT(date, '01/02/2031', 103))))",
       "1:62", "must be a constant"},
      {"CREATE VIEW v AS\nSELECT a b c FROM t", "2:12", "comma"},
      {"CREATE TABLE t (a int) WITH (HEAP) AS SELECT 1", "1:16", "names only"},
      {"INSERT t (a, b) VALUES (1, 2), (3)", "1:32", "1 values for 2"},
      {"INSERT t EXEC p", "1:10", "no INSERT ... EXEC"},
      {"UPDATE t SET a = 1 OUTPUT inserted.a", "1:20", "no OUTPUT clause"},
      {"UPDATE t SET a 1", "1:16", "'='"},
      {"MERGE t USING u ON a = b WHEN MATCHED THEN INSERT VALUES (1)", "1:44", "'UPDATE' or 'DELETE'"},
      {"SELECT * FROM (SELECT a INTO u FROM t) x", "1:25", "first SELECT"},
      {"SELECT @a = 1, b FROM t", "1:16", "cannot also return rows"},
      {"SELECT @a = 1 UNION SELECT 2", "1:1", "subquery"},
      {"TRUNCATE t", "1:10", "'TABLE'"},
      {"DROP INDEX i", "1:12", "ON table"},
      {"RENAME OBJECT s.a TO s.b", "1:22", "name alone"},
      {"ALTER TABLE t ADD COLUMN a int", "1:19", "remove it"},
      {"ALTER TABLE t SPLT RANGE (1)", "1:15", "did you mean 'SPLIT'?"},
      {"ALTER INDEX ALL ON t REORGANISE", "1:22", "did you mean 'REORGANIZE'?"},
      {"UPDATE STATISTICS t WITH SAMPLE 101 PERCENT", "1:33", "0 to 100"},
      {"COPY INTO t FROM 'x' WITH (FILETYPE = 'CSV')", "1:28", "did you mean 'FILE_TYPE'?"},
      {"COPY INTO t FROM 'x' WITH (FILE_TYPE = 'xls')", "1:28", "CSV, PARQUET, ORC"},
      {"COPY INTO t FROM 'x' WITH (FIRSTROW = 1, FIRSTROW = 2)", "1:42", "stated twice"},
      {"CREATE EXTERNAL TABLE t (a int) WITH (LOCATION = 'x')", "1:33", "DATA_SOURCE is missing"},
      {"DECLARE c CURSOR FOR SELECT a FROM t", "1:9", "no cursors"},
      {"DECLARE @t TABLE (a int)", "1:12", "temporary table"},
      {"SET a = 1", "1:7", "put @ before"},
      {"SET @@ROWCOUNT = 1", "1:5", "one @"},
      {"EXEC p GETDATE()", "1:8", "in a variable first"},
      {"EXEC p @a = 1, 2", "1:16", "@name = value"},
      {"EXEC p 1 OUTPUT", "1:10", "pass a variable"},
      {"RAISERROR ('x')", "1:11", "severity"},
      {"IF @a PRINT 1 ELSE PRINT 2", "1:7", "compare it"},
      {"IF @a = 1 THEN PRINT 1", "1:11", "no THEN"},
      {"WHILE @a < 1 2 BEGIN PRINT 1 END", "1:14", "missing operator"},
      {"BEGIN CATCH PRINT 1 END CATCH", "1:1", "follows no TRY"},
  };
  return all;
}

TEST_CASE("a fault has a place, a cause and a suggestion") {
  for (const Fault& fault : faults()) {
    INFO(fault.script);
    CHECK_THAT(fault_of(fault.script), StartsWith(fault.place + ":") && Contains(fault.advice));
  }
}

TEST_CASE("a faulty statement costs its neighbours nothing") {
  for (const Fault& fault : faults()) {
    for (const std::string gap : {"\n", ";", "\nGO\n"}) {
      if (gap == ";" && fault.advice == "add the ]") continue;  // the open name takes the rest of its line
      std::string script = "SELECT x FROM before";
      script.append(gap).append(fault.script).append(gap).append("SELECT (y) FROM after");
      INFO(script);
      CHECK(kinds(script) == Texts{"SELECT", "!", "SELECT"});
    }
  }
}

TEST_CASE("a faulty statement inside a block costs its neighbours nothing") {
  for (const Fault& fault : faults()) {
    INFO(fault.script);
    const auto procedure = parse_as<sql::CreateProcedure>("CREATE PROC p AS BEGIN\nPRINT 1\n" + fault.script +
                                                          "\nPRINT 2\n" + fault.script + "\nEND\nRETURN");
    REQUIRE(kinds(procedure.body) == Texts{"BEGIN...END", "RETURN"});
    CHECK(kinds(std::get<sql::Block>(procedure.body[0].body).body) == Texts{"PRINT", "!", "PRINT", "!"});
  }
  CHECK(kinds(parse_as<sql::Block>("BEGIN SET @a = END").body) == Texts{"!"});
  CHECK(kinds(parse_as<sql::Block>("BEGIN IF @a = 1 END").body) == Texts{"!"});
  CHECK(kinds("BEGIN TRY PRINT 1 END TRY PRINT 2") == Texts{"!", "PRINT"});
  const auto attempt =
      parse_as<sql::TryCatch>("BEGIN TRY PRINT 1 BEGIN PRINT 2 END TRY BEGIN CATCH END CATCH");
  CHECK(kinds(attempt.body) == Texts{"PRINT", "!"});
}

TEST_CASE("what is never closed is refused where it opens") {
  CHECK_THAT(fault_of("SELECT 'a"), StartsWith("1:8: this string is never closed"));
  CHECK_THAT(fault_of("DELETE t /* a /* b */"), StartsWith("1:10: this comment is never closed"));
  CHECK(kinds("PRINT 'a\nSELECT 1") == Texts{"!", "SELECT"});
  CHECK(kinds("BEGIN SELECT 1\nGO\nSELECT 2") == Texts{"!", "SELECT"});
}

TEST_CASE("a faulty definition still names its object") {
  const auto invalid = parse_as<sql::Invalid>("CREATE TABLE s.t (a)");
  CHECK(invalid.kind == "CREATE TABLE");
  CHECK(invalid.defines.value().parts == Texts{"s", "t"});
}

TEST_CASE("long flat chains are accepted") {
  CHECK(kinds("SELECT 1 WHERE a = 0" + repeated(" OR a = 1 AND b = 2", 10'000)) == Texts{"SELECT"});
  CHECK(kinds("SELECT 1" + repeated(" UNION ALL SELECT 1 + 1", 10'000)) == Texts{"SELECT"});
  CHECK(kinds("SELECT 1" + repeated(" + 1", sql::deepest_tree)) == Texts{"SELECT"});
  CHECK(kinds("IF a = 0 PRINT 0" + repeated(" ELSE IF a = 1 PRINT 1", 150)) == Texts{"IF"});
}

TEST_CASE("deep trees are refused") {
  constexpr int many = 10'000;
  const std::string half = repeated(" + 1", sql::deepest_tree / 2 + 1);
  CHECK_THAT(fault_of("SELECT 1" + repeated(" + 1", many)), Contains("chained"));
  CHECK_THAT(fault_of("SELECT (1" + half + ")" + half), Contains("chained"));
  CHECK_THAT(fault_of("SELECT * FROM t" + repeated(" CROSS JOIN t", many)), Contains("chained"));
  for (const std::string& script :
       {"SELECT " + repeated("(", many) + "1" + repeated(")", many), "SELECT " + repeated("- ", many) + "1",
        "SELECT 1 WHERE " + repeated("NOT ", many) + "a = 1", "SELECT * FROM t" + repeated(" JOIN t", many),
        repeated("SELECT * FROM (", many), repeated("(", many), repeated("BEGIN ", many),
        repeated("WHILE a = 1 ", many)}) {
    INFO(script.substr(0, 40));
    CHECK_THAT(fault_of(script), Contains("levels deep"));
  }
}

}  // namespace
}  // namespace poolsim::test
