#include <cmath>

#include "tests/models/session/dashboard.hpp"
#include "tests/models/session/rehearsed.hpp"

namespace poolsim::test {
namespace {

constexpr const char* sales_total = "SELECT SUM(price) FROM sale s JOIN customer c ON c.id = s.customer";

struct Caching : Dashboard {
  explicit Caching(const std::vector<std::string>& entries, const std::vector<Parameter>& params = {},
                   const std::string& definitions = "", const std::string& yaml = sales_mart)
      : Dashboard(entries, params, definitions, yaml) {
    shared.settings.result_cache = true;
  }
};

TEST_CASE("a hit takes no slot and no compute node") {
  Caching pool({"SELECT price FROM sale WHERE customer = 8"});
  const auto miss = pool.run();
  CHECK(miss->result_cache_hit == 0);
  CHECK(miss->governed);
  const auto client = pool.connect();
  client->begin(0);
  const auto hit = client->next(pool.now);
  CHECK(hit->result_cache_hit == 1);
  CHECK(!hit->governed);
  REQUIRE(hit->steps.size() == 1);
  CHECK(total(hit->steps[0].work.cpu_s) == 0);
  CHECK(hit->observed.result_rows == miss->observed.result_rows);

  const Profile& profile = pool.shared.settings.profile;
  const double bytes = miss->observed.result_bytes.value;
  CHECK(hit->steps[0].work.control_cpu.value ==
        Approx(bytes / profile.result_bytes_per_s + bytes / profile.disk_bytes_per_s));
  pool.shared.settings.result_cache = false;
  CHECK(miss->steps.back().work.control_cpu.value - pool.run()->steps.back().work.control_cpu.value ==
        Approx(bytes / profile.result_bytes_per_s));
}

TEST_CASE("k requests for N equally likely values miss N (1 - (1 - 1/N)^k) times") {
  Caching pool({"SELECT SUM(price) FROM sale WHERE customer = @who"}, {from_column("who", "customer.id")});
  std::set<std::string> seen;
  double misses = 0;
  for (std::uint64_t arrival = 0; arrival < 2000; ++arrival) {
    const bool missed = pool.cache_use(0, arrival) == 0;
    REQUIRE(missed == seen.insert(to_string(pool.drawn("@who", arrival))).second);
    misses += missed ? 1 : 0;
  }
  CHECK(misses == Approx(1000 * (1 - std::pow(0.999, 2000))).margin(36));  // four standard deviations
}

TEST_CASE("a hit needs the same text, from any entry") {
  Caching pool({"SELECT MAX(price) FROM sale", "SELECT MAX(price) FROM sale", "select MAX(price) FROM sale"});
  CHECK(pool.cache_use(0) == 0);
  CHECK(pool.cache_use(1) == 1);
  CHECK(pool.cache_use(2) == 0);
}

TEST_CASE("a result is kept only once its request has completed") {
  Caching pool({sales_total});
  const auto first = pool.connect();
  const auto second = pool.connect();
  for (Connection* client : {first.get(), second.get()}) {
    client->begin(0);
    client->next(pool.now);
    CHECK(client->start(pool.now, Bytes{1e9})->result_cache_hit == 0);
  }
  first->end({Ending::Kind::cancelled, "cancelled"}, pool.now);
  CHECK(pool.shared.results.size() == 0);
  second->end({}, pool.now);
  CHECK(pool.cache_use() == 1);
}

TEST_CASE("a result that its table outdated while it ran is of no use") {
  Caching pool({sales_total, "INSERT INTO sale (price) VALUES (1)"});
  const auto slow = pool.connect();
  slow->begin(0);
  slow->next(pool.now);
  slow->start(pool.now, Bytes{1e9});
  pool.run(1);
  slow->end({}, pool.now);
  CHECK(pool.cache_use() == 0);
}

TEST_CASE("a change of data or schema invalidates a result, and nothing else does") {
  const auto [change, expected] = GENERATE(table<std::string, int>({
      {"INSERT INTO sale (price) VALUES (1)", 0},
      {"DELETE FROM customer WHERE id = 3", 0},
      {"TRUNCATE TABLE sale", 0},
      {"ALTER TABLE sale ADD more int", 0},
      {"DROP VIEW cheap\nGO\nCREATE VIEW cheap AS SELECT * FROM sale WHERE price < 9", 0},
      {"DBCC DROPRESULTSETCACHE", 0},
      {"UPDATE STATISTICS sale", 1},
      {"UPDATE STATISTICS customer", 1},
      {"INSERT INTO tally VALUES (1)", 1},
      {"CREATE TABLE other (n int)", 1},
  }));
  INFO(change);
  Caching pool({"SELECT SUM(price) FROM cheap s JOIN customer c ON c.id = s.customer", change}, {},
               "CREATE VIEW cheap AS SELECT * FROM sale WHERE price < 5");
  pool.run(0);
  pool.run(1);
  CHECK(pool.cache_use() == expected);
  CHECK(pool.cache_use() == 1);
}

TEST_CASE("building a replica keeps a result") {
  Caching pool({sales_total, "DELETE FROM customer WHERE id = 3"});
  pool.run(1);
  pool.run(0);
  pool.shared.warehouse.finish_replica(pool.shared.warehouse.replicas_wanted.at(0));
  CHECK(pool.cache_use() == 1);
}

TEST_CASE("each exclusion has its documented bit") {
  const auto [sql, bits] = GENERATE(table<std::string, int>({
      {"SET RESULT_SET_CACHING OFF; SELECT MAX(price) FROM sale", 2},
      {"SELECT 1", 4},
      {"CREATE TABLE #t (n int); SELECT n FROM #t", 16},
      {"SELECT MAX(price) FROM sale WHERE day < GETDATE()", 32},
      {"SELECT TOP 5 id FROM customer ORDER BY NEWID()", 32},
      {"SELECT id, SUSER_NAME() FROM customer", 32},
      {"SELECT id, @@SPID FROM customer", 32},
      {"SELECT * FROM sale", 64},
      {"SELECT a, b FROM document", 128},
      {"SELECT GETDATE()", 4 + 32},
  }));
  INFO(sql);
  Caching pool({sql}, {}, "", std::string(sales_mart) + R"yaml(
  document:
    rows: 10
    index: heap
    columns: {a: {type: varchar(max), avg_length: 40000}, b: {type: varchar(max), avg_length: 40000}}
)yaml");
  CHECK(pool.cache_use() == -bits);
  CHECK(pool.cache_use() == -bits);
  CHECK(Dashboard({sales_total}).cache_use() == -1);
}

TEST_CASE("a query on an external table is not cached") {
  Caching pool(
      {"SELECT MAX(n) FROM lake"}, {},
      "CREATE EXTERNAL TABLE lake (n int) WITH (LOCATION = '/lake/', DATA_SOURCE = s, FILE_FORMAT = f)",
      std::string(sales_mart) + "files: {'*lake*': {rows: 1M}}");
  CHECK(pool.cache_use() == -16);
}

TEST_CASE("a result stays while it is used every 48 hours, and goes within 96 if it is not") {
  ResultCache cache;
  Instant now = *make_date({2024, 1, 1}) + GENERATE(0, 7, 24, 47) * one_hour;
  cache.store(1, {.source = 5, .used = now});
  cache.store(2, {.source = 5, .used = now});
  for (int turn = 0; turn < 2; ++turn) {
    now = now + 48 * one_hour;
    CHECK(cache.find(1, 5, now) != nullptr);
  }
  CHECK(cache.find(2, 5, now) == nullptr);
  CHECK(cache.size() == 1);
}

TEST_CASE("the cache holds a terabyte, and a bounded number of results") {
  ResultCache cache;
  for (std::uint64_t query = 0; query < 200; ++query) CHECK(cache.store(query, {.bytes = {8 * 0x1p30}}));
  CHECK(cache.size() == 128);
  CHECK(cache.find(71, 0, {}) == nullptr);
  CHECK(cache.find(72, 0, {}) != nullptr);

  cache.clear();
  std::size_t lost = 0;
  for (std::uint64_t query = 0; query < ResultCache::most_results + 10; ++query)
    lost += cache.store(query, {.bytes = {1}}) ? 0U : 1U;
  CHECK(lost == 10);
  CHECK(cache.size() == ResultCache::most_results);
}

TEST_CASE("a result survives a pause") {
  Rehearsed run(sales_mart, {"ALTER DATABASE pool SET RESULT_SET_CACHING ON", "SELECT MAX(price) FROM sale"});
  REQUIRE(run.run(0).error.empty());
  CHECK(run.run(*run.pool.connect(0, 1), 1).requests.back()->result_cache_hit == 0);
  run.now = run.now + 12 * one_hour;
  run.pool.restart(run.pool.shared().settings.level, run.now);
  CHECK(run.run(*run.pool.connect(0, 2), 1).requests.back()->result_cache_hit == 1);
}

}  // namespace
}  // namespace poolsim::test
