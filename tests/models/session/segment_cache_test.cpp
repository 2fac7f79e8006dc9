#include <fmt/core.h>
#include <rapidcheck/catch.h>

#include "models/cost/nodes.hpp"
#include "tests/models/session/rehearsed.hpp"

using namespace poolsim;
using namespace poolsim::test;

namespace {

// Three like tables, with 100 M rows for each day of 2024's first 100.
std::string cached_tables(const std::string& pool = "level: DW1000c", const std::string& design = "") {
  return fmt::format(R"yaml(
start: 2024-04-10
pool: {{{}}}
tables:
  a:
    rows: 10B
    distribution: hash(id)
    {}
    columns:
      id: {{type: bigint, unique: true}}
      day: {{type: date, from: 2024-01-01, to: 2024-04-09}}
      x: {{type: int, distinct: 60k}}
      y: {{type: int, distinct: 60k}}
  b: {{like: a}}
  c: {{like: a}}
  pages: {{like: a, index: heap}}
)yaml",
                     pool, design.empty() ? "partition: {column: day, by: day, ahead: 2}" : design);
}

struct Fetched {
  double cold = 0, read = 0, seconds = 0;
  double share() const { return cold / read; }
};

Fetched fetch(Rehearsed& run, std::size_t step) {
  const Instant before = run.now;
  const Rehearsal rehearsal = run.run(step);
  REQUIRE(rehearsal.error.empty());
  Fetched fetched{.seconds = (run.now - before).value};
  for (const auto& request : rehearsal.requests) {
    fetched.cold += request->cold_bytes.value;
    for (const Step& one : request->steps) fetched.read += one.scanned.value;
  }
  return fetched;
}

void go_cold(Rehearsed& run, const std::string& level = "DW1000c") {
  run.pool.restart(parse_service_level(level, {}), run.now);
}

const std::vector<std::string> sums_of_x{"SELECT SUM(x) FROM a", "SELECT SUM(x) FROM b",
                                         "SELECT SUM(x) FROM c"};

// The pool's keys for a cache that holds column x so many times over.
std::string room_for(double columns, const std::string& level = "DW1000c", double full_nodes = 2) {
  Rehearsed run(cached_tables(), sums_of_x);
  return fmt::format("level: {}, profile: {{node_cache_bytes: {:.0f}}}", level,
                     columns * fetch(run, 0).read / full_nodes);
}

std::string days(const std::string& first, const std::string& end) {
  return fmt::format("SELECT SUM(x) FROM a WHERE day >= '2024-{}' AND day < '2024-{}'", first, end);
}

}  // namespace

TEST_CASE("A warm cache hands back the very same request") {
  Rehearsed run(cached_tables(), sums_of_x);
  const auto first = run.run().requests.back();
  CHECK(first->cold_bytes.value == 0);
  CHECK(run.run().requests.back() == first);
}

TEST_CASE("After a restart the first scan fetches all, at the remote rate, and the second nothing") {
  Rehearsed run(cached_tables("level: DW1000c, profile: {cache_fill_bytes_per_s: 1e8, segment_fetch_s: 0.5}"),
                sums_of_x);
  const Fetched warm = fetch(run, 0);
  go_cold(run);
  const Fetched cold = fetch(run, 0);
  CHECK(cold.share() == Approx(1));
  // 1.67 M rows in a cell make two rowgroups. Each distribution has two threads, and there are two nodes.
  const double fetching = 100 * 2 * 0.5 / 2 + cold.read / 2 / 1e8;
  CHECK(cold.seconds > fetching);
  CHECK(cold.seconds < fetching + 1);
  CHECK(fetch(run, 0).seconds == Approx(warm.seconds));
}

TEST_CASE("Only the columns and the dates that were read become warm") {
  const std::string design = GENERATE("", "sorted_by: day", "index: ordered(day)",
                                      "index: ordered(y)\n    partition: {column: day, by: day}");
  CAPTURE(design);
  Rehearsed run(cached_tables("level: DW1000c", design),
                {days("03-01", "03-21"), days("03-06", "03-11"), days("03-11", "03-31"), sums_of_x[0],
                 "SELECT SUM(y) FROM a"});
  go_cold(run);
  CHECK(fetch(run, 0).share() == Approx(1));
  CHECK(fetch(run, 1).cold == 0);
  CHECK(fetch(run, 2).share() == Approx(0.5).margin(0.05));
  CHECK(fetch(run, 3).share() == Approx(0.7).margin(0.03));
  CHECK(fetch(run, 4).share() == Approx(1));
}

TEST_CASE("A filter that skips no segment warms them all") {
  Rehearsed run(cached_tables("level: DW1000c", "sorted_by: id"), {days("03-01", "03-02"), sums_of_x[0]});
  go_cold(run);
  CHECK(fetch(run, 0).share() == Approx(1));
  CHECK(fetch(run, 1).cold == 0);
}

TEST_CASE("A read of one distribution warms only that one") {
  Rehearsed run(cached_tables(), {"SELECT SUM(x) FROM a WHERE id = 7", sums_of_x[0]});
  go_cold(run);
  CHECK(fetch(run, 0).share() == Approx(1));
  CHECK(fetch(run, 0).cold == 0);
  CHECK(fetch(run, 1).share() == Approx(59.0 / 60).epsilon(1e-3));
}

TEST_CASE("One request fetches a segment once, and rowstore pages are never cached") {
  Rehearsed run(cached_tables(),
                {"SELECT SUM(x) FROM a UNION ALL SELECT MAX(x) FROM a", "SELECT SUM(x) FROM pages"});
  const double warm = fetch(run, 1).seconds;
  go_cold(run);
  CHECK(fetch(run, 0).share() == Approx(0.5));
  CHECK(fetch(run, 1).seconds == Approx(warm));
}

TEST_CASE("Segments are cached only once a read of them has ended") {
  Rehearsed run(cached_tables(), sums_of_x);
  go_cold(run);
  const auto other = run.pool.connect(0, 1);
  other->begin(0);
  other->next(run.now);
  REQUIRE(other->start(run.now, {1e9})->cold_bytes.value > 0);
  SECTION("while it runs") {
    CHECK(fetch(run, 0).share() == Approx(1));
  }
  SECTION("after it was cancelled") {
    other->end({Ending::Kind::cancelled, "", 0.5}, run.now);
    CHECK(fetch(run, 0).share() == Approx(1));
  }
}

TEST_CASE("A scan larger than the cache hits on the share that fits, which follows the level") {
  Rehearsed run(cached_tables(room_for(0.25)), sums_of_x);
  for (int i = 0; i < 3; ++i) CHECK(fetch(run, 0).share() == Approx(0.75).epsilon(1e-3));
  for (const auto& [level, missed] : {std::pair("DW2000c", 0.5), std::pair("DW200c", 0.95)}) {
    go_cold(run, level);
    CHECK(fetch(run, 0).share() == Approx(1));
    CHECK(fetch(run, 0).share() == Approx(missed).epsilon(1e-3));
  }
}

TEST_CASE("A warm start holds the working set, even if the tables do not fit") {
  Rehearsed run(cached_tables(room_for(2.1)), sums_of_x);
  for (const std::size_t table : {2U, 0U, 2U, 0U}) CHECK(fetch(run, table).cold == 0);
}

TEST_CASE("Eviction agrees with a list in the order of use") {
  const std::string yaml = cached_tables(room_for(2.5));
  Rehearsed run(yaml, sums_of_x);
  rc::prop("any order of three scans", [&] {
    go_cold(run);
    std::vector<std::size_t> order;  // the latest first
    for (int i = 0; i < 8; ++i) {
      const auto table = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, 3));
      const auto found = std::ranges::find(order, table);
      const double missed = found == order.end() ? 1 : found - order.begin() == 2 ? 0.5 : 0;
      RC_ASSERT(std::abs(fetch(run, table).share() - missed) < 1e-3);
      std::erase(order, table);
      order.insert(order.begin(), table);
    }
  });
}

TEST_CASE("A table that is dropped or truncated frees its room") {
  const std::string removal = GENERATE("DROP TABLE b", "TRUNCATE TABLE b");
  Rehearsed run(cached_tables(room_for(2.1)), {sums_of_x[0], sums_of_x[1], removal, sums_of_x[2]});
  go_cold(run);
  for (std::size_t step = 0; step < 4; ++step) fetch(run, step);
  CHECK(fetch(run, 0).cold == 0);
}

TEST_CASE("What is written is cached, and the rest of its table is not") {
  Rehearsed run(cached_tables(), {"INSERT a SELECT id, '2024-04-10', x, y FROM b WHERE day = '2024-04-09'",
                                  days("04-10", "04-11"), days("04-09", "04-11"),
                                  "ALTER INDEX ALL ON a REBUILD", sums_of_x[0]});
  go_cold(run);
  fetch(run, 0);
  const Fetched written = fetch(run, 1);
  CHECK(written.read > 0);
  CHECK(written.cold == 0);
  CHECK(fetch(run, 2).share() == Approx(0.5).margin(0.02));
  fetch(run, 3);
  CHECK(fetch(run, 4).cold == 0);
}

TEST_CASE("More separate reads than a table has extents still add up") {
  std::vector<std::string> steps{sums_of_x[0]};
  for (int day = 0; day < 100; day += 2) {
    steps.push_back(fmt::format("SELECT SUM(x) FROM a WHERE day = '{}'",
                                format_date(*make_date({2024, 1, 1}) + day * one_day)));
  }
  Rehearsed run(cached_tables(), steps);
  go_cold(run);
  for (std::size_t step = 1; step < steps.size(); ++step) fetch(run, step);
  CHECK(fetch(run, steps.size() - 1).cold == 0);
  CHECK(fetch(run, 0).share() == Approx(0.5).margin(0.01));
}

TEST_CASE("A change of columns warms nothing, and cools nothing") {
  const std::string change =
      GENERATE(as<std::string>(), "ALTER TABLE a ADD z int", "ALTER TABLE a DROP COLUMN w",
               "ALTER TABLE a DROP COLUMN w; ALTER TABLE a ADD z int");
  std::string yaml = cached_tables();
  yaml.insert(yaml.find("id: {"), "w: {type: int, distinct: 9}\n      ");  // all the others move when it goes
  Rehearsed run(yaml, {"SELECT SUM(x) FROM a", change, "SELECT SUM(y) FROM a"});
  go_cold(run);
  CHECK(fetch(run, 0).share() == Approx(1));
  fetch(run, 1);
  CHECK(fetch(run, 0).cold == 0);
  CHECK(fetch(run, 2).share() == Approx(1));
}
