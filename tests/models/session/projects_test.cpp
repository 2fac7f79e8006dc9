// What the definitions of whole projects hold, besides CREATE TABLE and CREATE VIEW.
#include <algorithm>
#include <random>

#include "models/core/text.hpp"
#include "tests/models/session/rehearsed.hpp"

namespace poolsim::test {
namespace {

constexpr const char* project_functions = R"sql(
CREATE FUNCTION dbo.band (@n int, @limit int = 100) RETURNS varchar(5) WITH SCHEMABINDING AS BEGIN
  DECLARE @name varchar(5) = 'low'
  IF @n IS NULL RETURN 'none'
  IF @n > @limit SET @name = 'high' ELSE IF @n = @limit SET @name = 'edge'
  RETURN @name
END
GO
CREATE FUNCTION dbo.factorial (@n int) RETURNS bigint AS BEGIN
  DECLARE @p bigint = 1 WHILE @n > 1 BEGIN SET @p *= @n SET @n -= 1 END RETURN @p
END
GO
CREATE FUNCTION dbo.since (@first date) RETURNS TABLE AS RETURN (SELECT id, day FROM event WHERE day >= @first)
)sql";

double rows_returned(const std::string& query, const std::string& definitions = project_functions) {
  const Rehearsal rehearsal = Rehearsed(events_and_tally, {query}, definitions).run();
  REQUIRE(rehearsal.error.empty());
  return rehearsal.requests.back()->observed.result_rows;
}

}  // namespace

TEST_CASE("a scalar function has the value that its body gives") {
  const std::vector<std::pair<std::string, std::string>> cases{{"5, DEFAULT", "low"},
                                                               {"100, DEFAULT", "edge"},
                                                               {"5, 2", "high"},
                                                               {"NULL, 2", "none"},
                                                               {"5, NULL", "low"}};
  for (const auto& [arguments, value] : cases)
    CHECK(value_after("", "dbo.band(" + arguments + ")", project_functions) == value);
}

TEST_CASE("a function's filter keeps the rows that it would in the query") {
  CHECK(rows_returned("SELECT id FROM dbo.since('2024-12-01')") == Approx(31e6));
  CHECK(rows_returned("SELECT id FROM event WHERE dbo.band(MONTH(day), 11) = 'high'") ==
        Approx(31e6).epsilon(0.05));
}

TEST_CASE("a function that loops is one operation, and that is listed") {
  Rehearsed run(events_and_tally, {"SELECT dbo.factorial(id) FROM event"}, project_functions);
  CHECK(run.run().error.empty());
  CHECK(run.assumes("dbo.factorial", "one operation, with an unknown result"));
}

TEST_CASE("a workload can make, find and drop a function") {
  Rehearsed run(
      events_and_tally,
      {"CREATE FUNCTION dbo.one () RETURNS int BEGIN RETURN 1 END\nGO\nINSERT tally SELECT dbo.one()",
       "IF OBJECT_ID('dbo.one', 'FN') IS NOT NULL DROP FUNCTION dbo.one"});
  CHECK(run.run(0).error.empty());
  CHECK(run.rows("tally") == 1);
  CHECK(run.run(1).error.empty());
  CHECK_FALSE(run.has("one"));
}

TEST_CASE("UNPIVOT and STRING_SPLIT multiply rows") {
  CHECK(
      rows_returned("SELECT v FROM (SELECT id, id AS twin FROM event) e UNPIVOT (v FOR n IN (id, twin)) u") ==
      Approx(732e6).epsilon(0.01));
  CHECK(rows_returned("SELECT id, value FROM event CROSS APPLY STRING_SPLIT('a|b|c', '|')") ==
        Approx(3 * 366e6));
}

TEST_CASE("a query on system views reads no table and takes no slot") {
  Rehearsed run(events_and_tally,
                {"SELECT r.request_id, COUNT(*) FROM sys.dm_pdw_exec_requests r JOIN sys.dm_pdw_waits w "
                 "ON w.request_id = r.request_id WHERE r.total_elapsed_time > 5 GROUP BY r.request_id"});
  const Rehearsal rehearsal = run.run();
  CHECK_FALSE(rehearsal.requests.at(0)->governed);
  CHECK(std::ranges::none_of(rehearsal.requests[0]->steps,
                             [](const Step& step) { return is_move(step.kind); }));
  CHECK(run.assumes("sys.dm_pdw_waits", "one row of unknown values, on the control node"));
}

TEST_CASE("the definitions mean the same in any order") {
  std::vector<std::string> batches{
      "CREATE TABLE raw.visit (id int, port char(3)) WITH (HEAP)",
      "ALTER TABLE raw.visit ADD fee money",
      "ALTER TABLE [raw].[visit] ADD CONSTRAINT pk PRIMARY KEY NONCLUSTERED (id) NOT ENFORCED",
      "ALTER TABLE raw.visit ALTER COLUMN port char(5)",
      R"(EXEC('create view stg.paid_view as select id, fee from raw.visit where port <> ''HAM''');
         CREATE TABLE "stg"."paid__dbt_tmp" WITH (DISTRIBUTION = HASH(id), HEAP) AS (SELECT * FROM stg.paid_view))",
      R"(CREATE TABLE mart.total WITH (DISTRIBUTION = REPLICATE) AS SELECT id, SUM(fee) AS fees FROM "dw"."stg"."paid" GROUP BY id)",
      "CREATE VIEW mart.top_total AS SELECT * FROM mart.all_totals WHERE fees > 9",
      R"(BEGIN TRY EXEC sp_executesql N'CREATE VIEW mart.all_totals AS SELECT * FROM mart.total' END TRY
         BEGIN CATCH END CATCH)",
      "CREATE INDEX by_id ON mart.total (id)"};
  std::mt19937 random(1);
  for (int order = 0; order < 10; ++order) {
    std::ranges::shuffle(batches, random);
    const Rehearsed run("tables: {stg.paid: {rows: 7M}}", {"SELECT fees FROM mart.top_total"},
                        join(batches, "\nGO\n"), false);
    CAPTURE(batches);
    CHECK(run.notes.skipped().empty());
    CHECK(run.table("raw.visit").design.column_names() == std::vector<std::string>{"id", "port", "fee"});
    CHECK(run.table("raw.visit").design.primary_key == ColumnList{0});
    CHECK(run.table("raw.visit").design.columns[1].type.size == 5);
    CHECK(run.rows("stg.paid") == 7'000'000);
    CHECK(describe_distribution(run.table("stg.paid").design) == "hash(id)");
    CHECK(run.table("mart.total").design.secondary_indexes.size() == 1);
  }
}

TEST_CASE("among the definitions, what defines nothing is checked but not run") {
  const Rehearsed run(events_and_tally, {"SELECT 1"},
                      "DECLARE @n int = 1\nINSERT tally VALUES (@n)\nSELECT nothing FROM tally\n"
                      "COPY INTO tally FROM 'https://host/a.csv'\nCREATE TABLE after (a int)",
                      false);
  CHECK(run.rows("tally") == 0);
  CHECK(run.assumes("INSERT", "checked, but not run"));
  REQUIRE(run.notes.skipped().size() == 1);
  CHECK(run.notes.skipped()[0].where.line == 3);
  CHECK(run.has("after"));
}

TEST_CASE("a second definition is skipped only if it differs") {
  const Rehearsed same("name: x", {"SELECT 1"}, "CREATE TABLE t (a int)\ncreate table [t] ( [a] INT )",
                       false);
  CHECK(same.notes.skipped().empty());
  const Rehearsed other("name: x", {"SELECT 1"}, "CREATE TABLE t (a int)\nCREATE TABLE t (b int)", false);
  CHECK(other.notes.skipped().size() == 1);
  CHECK(other.table("t").design.columns[0].name == "b");
}

TEST_CASE("statements that move no data are listed, and leave their neighbours alone") {
  for (const std::string statement :
       {"EXECUTE AS USER = 'clerk'",
        "REVERT",
        "ALTER USER clerk WITH DEFAULT_SCHEMA = mart",
        "ALTER AUTHORIZATION ON SCHEMA::mart TO dbo",
        "CREATE SECURITY POLICY own ADD FILTER PREDICATE dbo.mine(id) ON dbo.event WITH (STATE = ON)",
        "ALTER TABLE event ALTER COLUMN id ADD MASKED WITH (FUNCTION = 'default()')",
        "ADD SENSITIVITY CLASSIFICATION TO dbo.event.id WITH (LABEL = 'Private')",
        "OPEN SYMMETRIC KEY k DECRYPTION BY CERTIFICATE c",
        "CLOSE ALL SYMMETRIC KEYS",
        "ALTER DATABASE dw SET QUERY_STORE = ON",
        "ALTER DATABASE SCOPED CONFIGURATION SET DW_COMPATIBILITY_LEVEL = 50",
        "ALTER DATABASE dw MODIFY (MAXSIZE = 10240 GB)",
        "ALTER EXTERNAL DATA SOURCE lake SET LOCATION = 'abfss://a@b'",
        R"(EXEC sys.sp_addextendedproperty @name = N'Note', @value = N'x', @level0type = N'SCHEMA',
           @level0name = N'dbo')",
        "EXEC sp_spaceused 'event'",
        "DBCC FREEPROCCACHE",
        "DBCC SHOW_STATISTICS ('event', s) WITH HISTOGRAM",
        "KILL 'SID12'",
        "EXPLAIN SELECT * FROM event",
        ":on error exit"}) {
    CAPTURE(statement);
    Rehearsed run(events_and_tally, {"INSERT tally VALUES (1)\n" + statement + "\nINSERT tally VALUES (2)"});
    CHECK(run.run().requests.size() == 2);
    CHECK(run.assumes(" statements", "no effect"));
  }
}

TEST_CASE("GO with a count repeats its batch, with fresh variables") {
  Rehearsed run(
      events_and_tally,
      {"INSERT tally VALUES (0)\nGO\nDECLARE @n int IF @n IS NULL INSERT tally VALUES (1) SET @n = 1\nGO 4"});
  CHECK(run.run().error.empty());
  CHECK(run.rows("tally") == 5);
}

TEST_CASE("SET ROWCOUNT caps rows, and implicit transactions can be rolled back") {
  CHECK(rows_returned("SET ROWCOUNT 50 SELECT id FROM event") == Approx(50));
  CHECK(rows_returned("SET ROWCOUNT 50 SET ROWCOUNT 0 SELECT id FROM event") == Approx(366e6));
  Rehearsed run(
      events_and_tally,
      {"SET IMPLICIT_TRANSACTIONS ON INSERT tally VALUES (1) COMMIT INSERT tally VALUES (2) ROLLBACK"});
  CHECK(run.run().error.empty());
  CHECK(run.rows("tally") == 1);
}

TEST_CASE("ALTER SCHEMA and sp_rename rename") {
  Rehearsed run(events_and_tally,
                {"ALTER SCHEMA old TRANSFER OBJECT::dbo.tally EXEC sp_rename 'old.tally.n', 'm', 'COLUMN'"});
  CHECK(run.run().error.empty());
  CHECK(run.table("old.tally").design.columns[0].name == "m");
}

}  // namespace poolsim::test
