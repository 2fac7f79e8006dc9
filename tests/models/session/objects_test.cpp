#include "tests/models/session/rehearsed.hpp"

namespace poolsim::test {

using Catch::StartsWith;

namespace {

constexpr const char* star = R"yaml(
pool: {level: DW1000c}
tables:
  sale:
    rows: 500M
    distribution: hash(id)
    columns: {id: {type: bigint, unique: true}, shop: {type: int, references: shop.id}, buyer: {type: int, references: buyer.id}}
  shop: {rows: 5k, distribution: replicate, columns: {id: {type: int, unique: true}, town: {type: int, distinct: 50}}}
  buyer: {rows: 60M, columns: {id: {type: int, unique: true}, town: {type: int, distinct: 50}}}
)yaml";

std::string joined_with(const std::string& table, const std::string& key) {
  return "SELECT COUNT_BIG(*), MAX(x.town) FROM sale JOIN " + table + " x ON x.id = sale." + key;
}

}  // namespace

TEST_CASE("a temporary table belongs to its connection, and goes with it") {
  Rehearsed run(
      events_and_tally,
      {"CREATE TABLE #t WITH (DISTRIBUTION = HASH(id), HEAP) AS SELECT * FROM event", "SELECT * FROM #t"});
  auto other = run.pool.connect(0, 0);
  CHECK(run.run(0).error.empty());
  CHECK(run.run(1).error.empty());
  CHECK_THAT(run.run(*other, 1).error, StartsWith("Msg 208"));
  const double one = total(run.pool.temporary_bytes());
  CHECK(one > 366e6 * 3);
  CHECK(run.run(*other, 0).error.empty());
  CHECK(total(run.pool.temporary_bytes()) == Approx(2 * one));
  other.reset();
  CHECK(total(run.pool.temporary_bytes()) == Approx(one));
}

TEST_CASE("a schema before a temporary table's name does not make it permanent") {
  const std::string create =
      GENERATE("CREATE TABLE dbo.#t (id int) WITH (HEAP); INSERT #t SELECT id FROM event",
               "CREATE TABLE dbo.#t WITH (DISTRIBUTION = HASH(id)) AS SELECT * FROM event",
               "SELECT * INTO dbo.#t FROM event");
  Rehearsed run(events_and_tally, {create});
  auto other = run.pool.connect(0, 0);
  CHECK(run.run(*other, 0).error.empty());
  CHECK(total(run.pool.temporary_bytes()) > 0);
  other.reset();
  CHECK(total(run.pool.temporary_bytes()) == 0);
}

TEST_CASE("statements take the documented locks, and only some need a slot") {
  const auto [sql, mode, governed] = GENERATE(table<std::string, LockMode, bool>({
      {"SELECT * FROM event", LockMode::shared, true},
      {"INSERT event SELECT * FROM event", LockMode::shared_update, true},
      {"INSERT event VALUES (1, NULL)", LockMode::shared_update, false},
      {"DELETE event WHERE id = 1", LockMode::exclusive_update, true},
      {"TRUNCATE TABLE event", LockMode::exclusive, false},
      {"DROP TABLE event", LockMode::exclusive, false},
      {"ALTER INDEX ALL ON event REBUILD", LockMode::exclusive, true},
      {"ALTER INDEX ALL ON event REORGANIZE", LockMode::shared_update, true},
      {"UPDATE STATISTICS event", LockMode::shared, false},
  }));
  const auto request = Rehearsed(events_and_tally, {sql}).run().requests.at(0);
  CAPTURE(request->command, request->error);
  REQUIRE(request->locks.size() == 1);
  CHECK(request->locks[0].mode == mode);
  CHECK(request->governed == governed);
}

TEST_CASE("index DDL changes the design, by the indexes' names") {
  Rehearsed run(
      events_and_tally,
      {"CREATE INDEX by_day ON event (day)", "ALTER INDEX by_day ON event DISABLE",
       "ALTER INDEX by_day ON event REBUILD", "DROP INDEX by_day ON event",
       "CREATE CLUSTERED INDEX c ON event (id)",
       "CREATE CLUSTERED INDEX c ON event (id) WITH (DROP_EXISTING = ON)", "DROP INDEX c ON event"});
  const auto secondary_after = [&](std::size_t step) {
    CHECK(run.run(step).error.empty());
    return run.table("event").design.secondary_indexes.size();
  };
  CHECK(secondary_after(0) == 1);
  CHECK_THAT(run.run(0).error, StartsWith("Msg 1913"));
  CHECK(secondary_after(1) == 0);
  CHECK(secondary_after(2) == 1);
  CHECK(secondary_after(3) == 0);
  CHECK_THAT(run.run(4).error, StartsWith("Msg 1902"));
  run.run(5);
  CHECK(run.table("event").design.index == IndexKind::clustered);
  run.run(6);
  CHECK(run.table("event").design.index == IndexKind::heap);
  CHECK(run.rows("event") == 366'000'000);
}

TEST_CASE("columns can be added, renamed and dropped, but not those of a key") {
  Rehearsed run(events_and_tally,
                {"ALTER TABLE event ADD note varchar(9) RENAME OBJECT event COLUMN note TO remark "
                 "ALTER TABLE event DROP COLUMN day SELECT id FROM event WHERE remark IS NULL",
                 "ALTER TABLE event DROP COLUMN id"});
  CHECK(run.run(0).requests.back()->observed.result_rows == Approx(366e6));
  CHECK(run.table("event").design.column_names() == std::vector<std::string>{"id", "remark"});
  CHECK_THAT(run.run(1).error, StartsWith("Msg 4922"));
}

TEST_CASE("DDL that the service refuses leaves the table as it was") {
  const auto [sql, number] = GENERATE(table<std::string, std::string>({
      {"DROP EXTERNAL TABLE event", "Msg 3705"},
      {"ALTER TABLE event ADD n int NOT NULL", "Msg 4901"},
      {"UPDATE event SET day = NULL ALTER TABLE event ALTER COLUMN day date NOT NULL", "Msg 515"},
  }));
  Rehearsed run(events_and_tally, {sql});
  CHECK_THAT(run.run().error, StartsWith(number));
  CHECK(run.table("event").design.columns.size() == 2);
}

// The documented failure: the control node believes 1,000 rows, and broadcasts 60 million.
TEST_CASE("a temporary table without statistics is broadcast, until it is given some") {
  Rehearsed run(star, {"CREATE TABLE #b WITH (DISTRIBUTION = ROUND_ROBIN) AS SELECT * FROM buyer",
                       joined_with("#b", "buyer"), "CREATE STATISTICS s ON #b (id)"});
  run.run(0);
  const Rehearsal blind = run.run(1);
  CHECK(has_step(blind, StepKind::broadcast));
  CHECK(blind.requests[0]->observed.misbeliefs.at(0).believed_rows == 1'000);
  run.run(2);
  CHECK_FALSE(has_step(run.run(1), StepKind::broadcast));
}

TEST_CASE("statistics are created on first use, and then stay as they are until they are updated") {
  Rehearsed run(
      star,
      {"CREATE TABLE b WITH (DISTRIBUTION = ROUND_ROBIN) AS SELECT * FROM buyer WHERE id <= 100",
       joined_with("b", "buyer"), "INSERT b SELECT * FROM buyer WHERE id > 100", "UPDATE STATISTICS b"});
  run.run(0);
  const std::size_t with_creation = run.run(1).requests[0]->steps.size();
  CHECK(run.run(1).requests[0]->steps.size() == with_creation - 1);
  run.run(2);
  const Rehearsal stale = run.run(1);
  CHECK(has_step(stale, StepKind::broadcast));
  CHECK(stale.requests[0]->observed.misbeliefs.at(0).believed_rows == 100);
  run.run(3);
  CHECK_FALSE(has_step(run.run(1), StepKind::broadcast));
}

TEST_CASE("a replicated table is voided by a write, and rebuilt after its next use") {
  Rehearsed run(
      star, {joined_with("shop", "shop"), "UPDATE shop SET town = 1 WHERE id = 1", "UPDATE STATISTICS shop"});
  const auto moves = [&] { return has_step(run.run(0), StepKind::broadcast); };
  CHECK_FALSE(moves());
  run.run(GENERATE(1U, 2U));
  CHECK(run.pool.background() == nullptr);
  CHECK(moves());

  const auto voided = run.pool.background();
  voided->next(run.now);
  voided->start(run.now, gigabyte);
  run.run(1);
  voided->end({}, run.now);
  CHECK(moves());

  run.run(*run.pool.background(), 0);
  CHECK_FALSE(moves());
  CHECK(run.pool.background() == nullptr);
}

}  // namespace poolsim::test
