#include "tests/models/session/rehearsed.hpp"

namespace poolsim::test {

using Catch::Contains;

TEST_CASE("typed SQL must be understood on every branch; SQL from a file is skipped statement by statement") {
  const std::string sql =
      "SET NOCOUNT ON\nIF 1 = 0 DELETE evnet\nSELECT dya FROM event\nEXEC nobody\nINSERT tally VALUES (1)";
  CHECK_THROWS_WITH(Rehearsed(events_and_tally, {sql}), Contains("q0.sql:2:17") && Contains("q0.sql:3:8") &&
                                                            Contains("unknown procedure 'nobody'"));
  Rehearsed run(events_and_tally, {sql}, "", false);
  REQUIRE(run.notes.skipped().size() == 3);
  CHECK(run.notes.skipped()[0].kind == "DELETE");
  CHECK(run.notes.skipped()[1].where.line == 3);
  CHECK(run.run().requests.size() == 1);
  CHECK(run.rows("tally") == 1);
}

TEST_CASE("a statement may name what another creates, and fails if that has not run") {
  Rehearsed run(events_and_tally,
                {"SELECT * FROM late", "SELECT day INTO early FROM event RENAME OBJECT early TO late"});
  CHECK(run.run(0).error == "Msg 208: Invalid object name 'late'.");
  CHECK(run.run(1).error.empty());
  CHECK(run.run(0).requests.at(0)->observed.result_rows == Approx(366e6));
  CHECK_FALSE(run.has("early"));
}

TEST_CASE("a table that dynamic SQL may create is no fault") {
  Rehearsed run(
      events_and_tally,
      {"DECLARE @t sysname = 'made' EXEC ('CREATE TABLE ' + @t + ' (a int)') INSERT made VALUES (1)"});
  CHECK(run.run().error.empty());
  CHECK(run.rows("made") == 1);
  CHECK(run.assumes("made", "made by dynamic SQL"));
}

TEST_CASE("credentials are accepted without effect") {
  CHECK(Rehearsed(events_and_tally, {"CREATE DATABASE SCOPED CREDENTIAL c WITH IDENTITY = 'x'\nGO 1"})
            .run()
            .requests.empty());
}

TEST_CASE("a view that an entry creates can be read") {
  Rehearsed run(
      events_and_tally,
      {"CREATE VIEW late AS SELECT day FROM event WHERE day >= '2024-12-01'\nGO\nSELECT * FROM late"});
  CHECK(run.run().requests.at(1)->observed.result_rows == Approx(31e6));
}

TEST_CASE("an entry's CREATE TABLE gives columns to a table of which the scenario has only the rows") {
  Rehearsed run("tables: {t: {rows: 5M}}",
                {"IF OBJECT_ID('t') IS NOT NULL DROP TABLE t CREATE TABLE t (a int) SELECT a FROM t"});
  CHECK(run.run().requests.at(0)->observed.result_rows == Approx(5e6));
}

TEST_CASE("a query that reads the clock follows it, and others are evaluated once") {
  Rehearsed run(events_and_tally, {"SELECT day FROM event WHERE day < GETDATE()  SELECT day FROM event"});
  const Rehearsal first = run.run();
  run.now = *make_date({2024, 1, 16});
  const Rehearsal later = run.run();
  CHECK(first.requests[0]->observed.result_rows == Approx(10e6));
  CHECK(later.requests[0]->observed.result_rows == Approx(15e6));
  CHECK(first.requests[1] == later.requests[1]);
}

TEST_CASE("a statement that cannot be bound on some day fails on that day") {
  Rehearsed run(
      events_and_tally,
      {"SELECT day FROM event WHERE day = CAST('2024-02-' + CAST(DAY(GETDATE()) AS varchar(2)) AS date)"});
  CHECK(run.run().error.empty());
  run.now = *make_date({2024, 1, 30});
  CHECK_FALSE(run.run().error.empty());
}

}  // namespace poolsim::test
