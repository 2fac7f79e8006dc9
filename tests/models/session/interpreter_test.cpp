#include "tests/models/session/rehearsed.hpp"

namespace poolsim::test {

using Catch::Contains;
using Catch::StartsWith;

TEST_CASE("loops, branches, BREAK and CONTINUE compute what arithmetic says") {
  CHECK(value_after("DECLARE @i int = 0, @s int = 0 WHILE @i < 300 BEGIN SET @i += 1 SET @s += @i END",
                    "@s") == "45150");
  CHECK(value_after("DECLARE @i int = 0, @s int = 0 WHILE 1 = 1 BEGIN SET @i += 1 IF @i > 9 BREAK "
                    "IF @i % 2 = 0 CONTINUE SET @s += @i END",
                    "@s") == "25");
  CHECK(value_after("DECLARE @i int = 0, @j int, @s int = 0 WHILE @i < 4 BEGIN SELECT @i = @i + 1, @j = 0 "
                    "WHILE @j < @i SELECT @j = @j + 1, @s = @s + 1 END",
                    "@s") == "10");
  CHECK(value_after("DECLARE @n int, @s varchar(9) IF @n = 1 SET @s = 'then' ELSE IF @n IS NULL SET @s = "
                    "'null' ELSE SET @s = 'else'",
                    "@s") == "null");
}

TEST_CASE("procedures take arguments by place and name, have defaults, and give values back") {
  const std::string definitions =
      "CREATE PROC scale @x int, @by int = 10, @out int OUTPUT AS BEGIN SET @out = @x * @by RETURN 7 "
      "END\nGO\n"
      "CREATE PROC fact @n int, @r int OUTPUT AS IF @n <= 1 SET @r = 1 ELSE BEGIN DECLARE @m int = @n - 1 "
      "EXEC fact @m, @r OUTPUT SET @r *= @n END";
  const auto result = [&](const std::string& call) {
    return value_after("DECLARE @r int " + call, "@r", definitions);
  };
  CHECK(result("EXEC scale 3, 4, @r OUTPUT") == "12");
  CHECK(result("EXEC dbo.SCALE @out = @r OUTPUT, @X = 3") == "30");
  CHECK(result("EXEC @r = scale 1, 1, NULL") == "7");
  CHECK(result("EXEC fact 8, @r OUTPUT") == "40320");
  CHECK_THAT(result("EXEC fact 9, @r OUTPUT"), Contains("Msg 217"));
  CHECK_THAT(result("EXEC scale @by = 2"), Contains("Msg 201"));
  CHECK_THAT(result("EXEC scale 1, 2, 3, 4"), Contains("Msg 8144"));
  CHECK_THAT(result("EXEC scale @y = 2"), Contains("Msg 8145"));
}

TEST_CASE("an error goes to the nearest CATCH, through procedures, and otherwise ends the batch") {
  CHECK(value_after("DECLARE @s varchar(99) BEGIN TRY EXEC p SET @s = 'passed' END TRY BEGIN CATCH "
                    "SET @s = CONCAT(ERROR_NUMBER(), ' ', ERROR_MESSAGE()) END CATCH",
                    "@s", "CREATE PROC p AS RAISERROR('no %s', 16, 1, 'luck')") == "50000 no luck");
  CHECK(
      value_after(
          "DECLARE @n int BEGIN TRY DROP TABLE absent END TRY BEGIN CATCH SET @n = ERROR_NUMBER() END CATCH",
          "@n") == "3701");
  CHECK(value_after("BEGIN TRY THROW 50001, 'a', 1 END TRY BEGIN CATCH THROW END CATCH", "1") ==
        "failed: Msg 50001: a");
  CHECK(value_after("RAISERROR('only a note', 10, 1)", "1") == "1");
  Rehearsed run(events_and_tally,
                {"INSERT tally VALUES (1) CREATE TABLE tally (n int) INSERT tally VALUES (2)"});
  CHECK_THAT(run.run().error, StartsWith("Msg 2714"));
  CHECK(run.rows("tally") == 1);
}

TEST_CASE("dynamic SQL runs when its text can be computed, and is listed when it cannot") {
  Rehearsed run(
      events_and_tally,
      {"DECLARE @i int = 1, @sql nvarchar(max) WHILE @i <= 3 BEGIN "
       "SET @sql = CONCAT('CREATE TABLE ', QUOTENAME(CONCAT('day', @i)), ' WITH (DISTRIBUTION = ROUND_ROBIN) "
       "AS "
       "SELECT * FROM event WHERE day <= ''2024-01-0', @i, '''') EXEC (@sql) SET @i += 1 END",
       "EXEC sp_executesql N'INSERT tally SELECT 1 FROM event WHERE day < @d', N'@d date', @d = '2024-01-06'",
       "DECLARE @sql nvarchar(99) = DB_NAME() EXEC (@sql)"});
  CHECK(run.run(0).error.empty());
  CHECK(run.rows("day1") == 1'000'000);
  CHECK(run.rows("day3") == 3'000'000);
  CHECK(run.run(1).error.empty());
  CHECK(run.rows("tally") == 5'000'000);
  CHECK(run.notes.skipped().empty());
  run.run(2);
  CHECK_THAT(run.notes.skipped().at(0).reason, Contains("cannot be computed"));
}

TEST_CASE("existence tests see what statements have made and dropped") {
  const auto exists = [](const std::string& test) {
    return value_after("DECLARE @s varchar(9) = '' IF " + test +
                           " SET @s += 'y' ELSE SET @s += 'n' CREATE TABLE s.t (a int) IF " + test +
                           " SET @s += 'y' ELSE SET @s += 'n' DROP TABLE s.t IF " + test +
                           " SET @s += 'y' ELSE SET @s += 'n'",
                       "@s");
  };
  CHECK(exists("OBJECT_ID('[s].[T]') IS NOT NULL") == "nyn");
  CHECK(exists("OBJECT_ID(N's.t', 'V') IS NOT NULL") == "nnn");
  CHECK(exists("COL_LENGTH('s.t', 'A') = 4") == "nyn");
  CHECK(exists("EXISTS (SELECT * FROM sys.views WHERE name = 't')") == "nnn");
  CHECK(exists("EXISTS (SELECT * FROM sys.external_tables WHERE object_id = OBJECT_ID('s.t'))") == "nnn");
  CHECK(exists("EXISTS (SELECT * FROM sys.objects WHERE name = 't' AND type = 'V')") == "nnn");
  CHECK(exists("EXISTS (SELECT * FROM sys.objects WHERE object_id = OBJECT_ID('s.t') AND type IN ('U'))") ==
        "nyn");
  CHECK(exists("EXISTS (SELECT 1 FROM sys.tables t JOIN sys.schemas s ON t.schema_id = s.schema_id "
               "WHERE s.name = 's' AND t.name = 't')") == "nyn");
  CHECK(exists("NOT EXISTS (SELECT 1 FROM INFORMATION_SCHEMA.TABLES WHERE TABLE_NAME = 't')") == "yny");
}

TEST_CASE("subqueries outside a query are answered from the tables as they are") {
  CHECK(value_after("DECLARE @n bigint = (SELECT COUNT_BIG(*) FROM event WHERE day < GETDATE())", "@n") ==
        "10000000");
  CHECK(value_after("DECLARE @d date SELECT @d = MAX(day) FROM event", "FORMAT(@d, 'yyyyMMdd')") ==
        "20241231");
  CHECK(value_after("DECLARE @n int = 0 WHILE NOT EXISTS (SELECT * FROM tally) BEGIN INSERT tally VALUES (1) "
                    "SET @n += 1 END",
                    "@n") == "1");
  CHECK(value_after("DECLARE @n int = 0 WHILE (SELECT COUNT(*) FROM tally) < 5 BEGIN INSERT tally VALUES "
                    "(@n) SET @n += 1 END",
                    "@n") == "5");
  CHECK(value_after("DELETE event WHERE day < '2024-01-03'", "@@ROWCOUNT") == "2000000");
}

TEST_CASE("a condition that cannot be decided is listed") {
  Rehearsed run(events_and_tally,
                {"IF SUSER_NAME() = 'x' THROW 50000, 'who?', 1; IF DB_NAME() = 'dw' INSERT tally VALUES (1) "
                 "WHILE RAND() < 0.5 INSERT tally VALUES (2)"});
  CHECK(run.run().error.empty());
  CHECK(run.rows("tally") == 2);
  CHECK(run.assumes("SUSER_NAME", "false"));
  CHECK(run.assumes("DB_NAME", "true"));
  CHECK(run.assumes("RAND", "true once"));
}

TEST_CASE("an endless loop fails, and no CATCH hides that") {
  for (const std::string loop :
       {"WHILE 1 = 1 INSERT tally VALUES (1)", "DECLARE @i int = 0, @j int = 0 WHILE @i < 5 SET @j += 1",
        "WHILE EXISTS (SELECT * FROM event) PRINT 'again'", "DECLARE @i int = 0 WHILE @i < 5 SET @i -= 1",
        "DECLARE @i int = 0 WHILE 1 = 1 BEGIN INSERT tally VALUES (1) IF @i > 5 BREAK END",
        "DECLARE @i int = 0 WHILE 1 = 1 BEGIN INSERT tally VALUES (1) IF @i < 5 PRINT 'x' ELSE RETURN END",
        "BEGIN TRY WHILE 1 = 1 PRINT 'x' END TRY BEGIN CATCH PRINT 'y' END CATCH"}) {
    CHECK_THAT(Rehearsed(events_and_tally, {loop}).run().error,
               Contains("q0.sql:1:") && Contains("this loop is endless"));
  }
  CHECK(value_after("WHILE GETDATE() < '2024-01-11 03:00' WAITFOR DELAY '00:01'",
                    "DATEPART(hour, GETDATE())") == "3");
}

TEST_CASE("a loop that ends on an equality is not taken for endless") {
  CHECK(value_after("DECLARE @i int = 0 WHILE @i <> 777 SET @i += 1", "@i") == "777");
}

TEST_CASE("a loop whose BREAK comes late is not taken for endless") {
  for (const std::string body :
       {"IF @i = 777 BREAK SET @i += 1", "SET @i += 1 IF @i = 777 BREAK",
        "SET @i += 1 IF @i < 777 CONTINUE BREAK", "SET @i += 7 IF @i = 777 BREAK SET @i -= 5",
        "SET @i += 1 IF @i > 776 SET @j = 1 IF @j = 1 BREAK",
        "SET @i += 1 IF @i > 9999 BEGIN IF 1 / @j = 1 BREAK END IF @i = 777 BREAK"}) {
    CHECK(value_after("DECLARE @i int = 0, @j int = 0 WHILE 1 = 1 BEGIN " + body + " END", "@i") == "777");
  }
  CHECK(value_after("WHILE 1 = 1 BEGIN WAITFOR DELAY '00:01' IF DATEPART(hour, GETDATE()) = 23 BREAK END",
                    "DATEPART(hour, GETDATE())") == "23");
}

constexpr const char* queue_and_copy = R"yaml(
start: 2024-01-11
tables:
  queue:
    rows: 3000
    index: heap
    columns: {id: {type: int, unique: true}, done: {type: int, from: 0, to: 0}, n: {type: int, from: 1, to: 9}}
  copy: {rows: 0, index: heap, columns: {n: int, at: datetime}}
)yaml";

Rehearsal rehearse_loop(const std::string& body) {
  Rehearsed run(queue_and_copy, {"DECLARE @i int = 0, @n int = 0 WHILE 1 = 1 BEGIN " + body + " END"});
  return rehearse(*run.client, 0, true, run.pool.shared(), run.now, 1000);
}

TEST_CASE("a loop that writes is endless if it leaves alone what its exits rest on") {
  const std::string body = GENERATE(
      "INSERT copy (n) VALUES (@i) IF @@ROWCOUNT = 0 BREAK SET @i += 1",
      "INSERT copy SELECT @i, GETDATE() FROM queue SET @n = @@ROWCOUNT SET @i += @n IF @n = 0 RETURN",
      "UPDATE queue SET n = n + 1 WHERE done = 0 IF @@ROWCOUNT = 0 BREAK DELETE TOP (1) copy WHERE n = @i",
      "BEGIN TRAN INSERT copy (n) SELECT TOP 5 n FROM queue COMMIT IF NOT EXISTS (SELECT * FROM queue) "
      "BREAK");
  CAPTURE(body);
  CHECK_THAT(rehearse_loop(body).error, Contains("this loop is endless"));
}

TEST_CASE("a loop that writes is not endless while anything that its exits rest on moves") {
  const std::string body = GENERATE(
      "DELETE TOP (10) queue IF @@ROWCOUNT = 0 BREAK",
      "DELETE TOP (10) queue SET @n = @@ROWCOUNT INSERT copy (n) VALUES (1) IF @n = 0 BREAK",
      "DELETE TOP (10) queue IF @i > 0 INSERT copy (n) VALUES (1) IF @@ROWCOUNT = 0 BREAK",
      "UPDATE TOP (10) queue SET done = 1 WHERE done = 0 IF @@ROWCOUNT = 0 BREAK",
      "INSERT copy (n) SELECT n FROM queue WHERE id > @i AND id <= @i + 10 IF @@ROWCOUNT = 0 BREAK SET @i += "
      "10",
      "INSERT copy (n) SELECT TOP (300 - @i) n FROM queue IF @@ROWCOUNT = 0 BREAK SET @i += 1",
      "INSERT copy (n) VALUES (1) IF (SELECT COUNT(*) FROM copy) = 300 BREAK",
      "INSERT copy (n) SELECT n FROM queue IF @@ROWCOUNT = 0 BREAK SET @i += 1 IF @i = 300 DELETE queue",
      "INSERT copy (n) SELECT n FROM queue IF @@ROWCOUNT = 0 BREAK SET @i += 1 IF @i = 300 TRUNCATE TABLE "
      "queue");
  CAPTURE(body);
  const Rehearsal rehearsal = rehearse_loop(body);
  CHECK(rehearsal.error.empty());
  CHECK(!rehearsal.is_cut_short);
}

TEST_CASE("a loop that writes until a time of day is not endless") {
  const Rehearsal rehearsal = rehearse_loop("INSERT copy (n) VALUES (1) IF GETDATE() > '2024-01-12' BREAK");
  CHECK(rehearsal.is_cut_short);
}

TEST_CASE("dividing constants by zero fails, unless a CASE guards it") {
  CHECK(value_after("SELECT 1 / 0", "1") == "failed: Msg 8134: Divide by zero error encountered.");
  CHECK_THAT(value_after("DECLARE @n int = 0 SET @n = 1 + 5 % @n", "@n"), Contains("8134"));
  CHECK(value_after("DECLARE @n int = 0 SET @n = CASE WHEN @n = 0 THEN 7 ELSE 1 / @n END", "@n") == "7");
}

TEST_CASE("a failed conversion does not quote text that may be a credential") {
  CHECK_THAT(value_after("DECLARE @s varchar(99) = 'key HUSH', @n int = 1 SET @s = @s + @n", "1"),
             Contains("not a valid int") && !Contains("HUSH"));
}

TEST_CASE("a loop over a control table meets each of its values") {
  CHECK(value_after("CREATE TABLE #c (id int, n int) INSERT #c VALUES (1, 5), (2, 70), (3, 900) DECLARE @i "
                    "int = 1, @s int = 0 "
                    "WHILE @i <= 3 BEGIN SET @s += (SELECT n FROM #c WHERE id = @i) SET @i += 1 END",
                    "@s") == "975");
}

TEST_CASE("a wrong guess at whether an object exists does not fail the script") {
  const std::string guarded =
      "IF NOT EXISTS (SELECT 1 FROM sys.stats WHERE name = 's') CREATE STATISTICS s ON event (day) ";
  CHECK(value_after(guarded + guarded, "1") == "1");
  CHECK_THAT(value_after(guarded + "CREATE STATISTICS s ON event (day)", "1"), Contains("1927"));
}

TEST_CASE("what depends on a skipped statement is unknown or skipped, and the rest runs") {
  Rehearsed run(events_and_tally,
                {"DECLARE @i int = 0 WHILE @i < 9 BEGIN INSERT tally VALUES (1) SET @i = dbo.next(@i) END "
                 "SELECT dbo.f(id) AS a INTO #t FROM event DROP TABLE #t INSERT tally VALUES (2)"},
                "", false);
  for (const std::int64_t rows : {2, 4}) {
    CHECK(run.run().error.empty());
    CHECK(run.rows("tally") == rows);
    CHECK(run.notes.skipped().size() == 3);
  }
}

TEST_CASE("a stand-in runs in place of a procedure, with its rows_affected") {
  Rehearsed run(std::string(events_and_tally) +
                    "procedures: {purge: {steps: [{sql: DELETE event, rows_affected: 1234}]}}\n",
                {"EXEC purge 'any', 'arguments'"}, "CREATE PROC purge AS TRUNCATE TABLE event");
  CHECK(run.run().error.empty());
  CHECK(run.rows("event") == 366'000'000 - 1234);
}

}  // namespace poolsim::test
