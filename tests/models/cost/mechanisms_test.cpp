#include <catch2/catch.hpp>

#include "models/cost/nodes.hpp"
#include "models/cost/sieves.hpp"
#include "tests/support/described_pool.hpp"

namespace poolsim::test {
namespace {

constexpr const char* star_tables = R"yaml(
  sale:
    rows: 600M
    distribution: hash(id)
    columns:
      id: {type: bigint, unique: true}
      shop: {type: int, references: shop.id}
      item: {type: int, references: item.id}
      buyer: {type: int, references: buyer.id}
      amount: {type: int, from: 1, to: 1000}
      code: {type: char(20), distinct: 10}
  shop: {rows: 100, distribution: replicate, columns: {id: &key {type: int, unique: true}, kind: {type: int, from: 1, to: 10}}}
  item: {rows: 1000, distribution: replicate, columns: {id: *key, kind: {type: int, from: 1, to: 5}}}
  buyer: {rows: 30M, distribution: replicate, columns: {id: {type: int, unique: true}}}
)yaml";

// How often the query pays a constant of nanoseconds.
double times_paid(const std::string& constant, const std::string& sql,
                  std::vector<std::string> settings = {}) {
  const auto cpu = [&](const char* value) {
    settings.push_back("pool.profile." + constant + "=" + value);
    return cpu_seconds(DescribedPool(star_tables, settings).request(sql, ResourceClass::xlargerc));
  };
  const double without = cpu("0");
  return (cpu("1000") - without) * 1e6;
}

}  // namespace

TEST_CASE("the sieve that keeps least goes first, and spares the decoding of later columns") {
  const Profile profile{.column_value_ns = 4};
  CHECK(decoding_ns({}, 5, profile) == Approx(20));
  CHECK(decoding_ns({{{1}, 2, 0.5}, {{2}, 3, 0.1}}, 5, profile) == Approx(7 + 0.1 * 6 + 0.05 * 12));
  CHECK(decoding_ns({{{1}, 2, 0.5}, {{1}, 3, 0.1}}, 1, profile) == Approx(7 + 0.1 * 2));
}

TEST_CASE("the bitmaps of all of a star's joins act in its scan") {
  const std::string star =
      "SELECT SUM(amount) FROM sale JOIN shop s ON s.id = shop JOIN item i ON i.id = item "
      "WHERE s.kind = 1 AND i.kind = 1";
  CHECK(times_paid("column_value_ns", star) == Approx(600e6 * (1 + 0.1 + 0.02)).epsilon(1e-3));
  // Each of the two joins looks up and yields the 2 % that are left.
  CHECK(times_paid("hash_probe_ns", star, {"pool.profile.cached_lookup_share=1"}) ==
        Approx(4 * 600e6 * 0.02).epsilon(1e-3));
}

TEST_CASE("a join builds on the side that is smaller in a distribution") {
  const std::string join = "SELECT SUM(amount) FROM sale JOIN buyer b ON b.id = buyer WHERE amount <= 100";
  CHECK(times_paid("hash_build_ns", join) == Approx(60e6).epsilon(1e-3));
  CHECK(times_paid("hash_build_ns", join, {"tables.buyer.rows=100000"}) == Approx(60 * 100e3).epsilon(1e-3));
}

TEST_CASE("only the segments that memory does not hold are read from disk") {
  const auto step = [](const std::string& memory) {
    return DescribedPool(star_tables, {"pool.profile.segment_memory_bytes=" + memory})
        .request("SELECT id, buyer FROM sale")
        .steps.at(0);
  };
  CHECK(total(step("1e11").work.disk_bytes) == 0);
  const Step tight = step("1e9");  // on each of two nodes
  CHECK(total(tight.work.disk_bytes) == Approx(tight.scanned.value - 2e9));
}

TEST_CASE("few groups cost less to find, and strings more") {
  const std::vector<std::string> quarter{"pool.profile.cached_lookup_share=0.25"};
  CHECK(times_paid("group_ns", "SELECT DISTINCT shop FROM sale", quarter) == Approx(150e6).epsilon(1e-3));
  CHECK(times_paid("group_ns", "SELECT DISTINCT id FROM sale", quarter) == Approx(600e6).epsilon(1e-3));
  CHECK(times_paid("string_byte_ns", "SELECT DISTINCT shop FROM sale") == 0);
  CHECK(times_paid("string_byte_ns", "SELECT DISTINCT code FROM sale", quarter) ==
        Approx(20 * 150e6).epsilon(1e-3));
}

TEST_CASE("a move pays for the bytes that it carries, and a fiftieth of those that it reserves") {
  const auto paid = [](const std::string& type) {
    return times_paid("move_byte_ns", "SELECT RANK() OVER (PARTITION BY buyer ORDER BY code) FROM sale",
                      {"tables.sale.columns.code={type: " + type + ", avg_length: 20, distinct: 10}"});
  };
  CHECK(paid("varchar(8000)") - paid("varchar(40)") == Approx(2 * 600e6 * (4000 - 20) / 50));
}

TEST_CASE("a shuffle closes 3,600 streams, in a time that shrinks with the nodes") {
  const auto seconds = [](const std::string& level, const std::string& sql, StepKind kind) {
    DescribedPool pool(star_tables, {"pool.level=" + level, "pool.profile.stream_us=10000"});
    return time_alone(step_of(pool.request(sql), kind).work.streams,
                      hardware_of(pool.scenario().level, default_profile()))
        .value;
  };
  const std::string grouping = "SELECT DISTINCT shop FROM sale";
  CHECK(seconds("DW100c", grouping, StepKind::shuffle) == Approx(36.0 / 40));
  CHECK(seconds("DW500c", grouping, StepKind::shuffle) == Approx(36.0 / 40));
  CHECK(seconds("DW3000c", grouping, StepKind::shuffle) == Approx(36.0 / 240));
  CHECK(seconds("DW500c", "SELECT COUNT(*) FROM sale", StepKind::partition_move) == 0);
}

}  // namespace poolsim::test
