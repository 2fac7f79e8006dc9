#include <catch2/catch.hpp>

#include "models/core/text.hpp"
#include "tests/support/described_pool.hpp"

namespace poolsim::test {
namespace {

constexpr const char* step_tables = R"yaml(
  fact:
    rows: 600M
    distribution: hash(id)
    columns:
      id: {type: bigint, unique: true}
      customer: {type: int, references: customer.id}
      guest: {type: int, references: customer.id, nulls: 30%}
      hot: {type: int, references: customer.id, top: {7: 25%}}
      day: {type: date, from: 2015-01-01, to: 2024-12-31}
      note: {type: varchar(40), avg_length: 20, distinct: 1M}
  customer:
    rows: 60M
    distribution: hash(id)
    columns: {id: {type: int, unique: true}, city: {type: int, from: 1, to: 1000000}}
  tiny: {rows: 1000, columns: {id: {type: int, unique: true}}}
)yaml";

std::string operations(const Request& request) {
  std::vector<std::string> names;
  for (const Step& step : request.steps) {
    const std::string name = operation_name(step.kind);
    names.push_back(name.substr(0, name.find("Operation")));
  }
  return join(names, " ");
}

double shuffle_imbalance(DescribedPool& pool, const std::string& key, const std::string& from = "fact") {
  const Request request =
      pool.request("SELECT RANK() OVER (PARTITION BY " + key + " ORDER BY fact.id) FROM " + from);
  double worst = 1;
  for (const Step& step : request.steps) worst = step.kind == StepKind::shuffle ? step.max_over_mean : worst;
  return worst;
}

// One distribution holds the hot share and its part of the rest.
Approx hot_ratio(double share) {
  return Approx(60 * share + (1 - share)).epsilon(0.02);
}

}  // namespace

TEST_CASE("steps come in the service's sequence") {
  DescribedPool pool(step_tables);
  CHECK(operations(pool.request("SELECT id FROM fact")) == "Return");
  CHECK(operations(pool.request("SELECT DISTINCT day FROM fact")) == "RandomID On ShuffleMove Return On");
  CHECK(operations(pool.request("SELECT DISTINCT day FROM fact f JOIN tiny t ON t.id = f.customer")) ==
        "RandomID On BroadcastMove RandomID On ShuffleMove Return On On");
  CHECK(operations(pool.request("SELECT COUNT(*) FROM fact")) == "On PartitionMove Return On");
  CHECK_FALSE(pool.request("SELECT 1").governed);
}

TEST_CASE("skew travels through every operator") {
  DescribedPool pool(step_tables);
  CHECK(shuffle_imbalance(pool, "customer") == hot_ratio(0));
  CHECK(shuffle_imbalance(pool, "guest") == hot_ratio(0.3));
  CHECK(shuffle_imbalance(pool, "hot") == hot_ratio(0.25));
  CHECK(shuffle_imbalance(pool, "guest", "fact WHERE guest IS NOT NULL") == hot_ratio(0));
  CHECK(shuffle_imbalance(pool, "COALESCE(guest, -1)") == hot_ratio(0.3));
  CHECK(shuffle_imbalance(pool, "COALESCE(guest, customer)") == hot_ratio(0));
  CHECK(shuffle_imbalance(pool, "CAST(hot AS varchar(12))") == hot_ratio(0.25));
  CHECK(shuffle_imbalance(pool, "hot % 1000000") == hot_ratio(0.25));
  CHECK(shuffle_imbalance(pool, "CASE WHEN customer <= 30000000 THEN 0 ELSE customer END") == hot_ratio(0.5));
  // An outer join adds NULLs, and an inner one repeats the hot customer's city.
  CHECK(shuffle_imbalance(pool, "c.city", "fact LEFT JOIN customer c ON c.id = guest") == hot_ratio(0.3));
  CHECK(shuffle_imbalance(pool, "c.city", "fact JOIN customer c ON c.id = hot") == hot_ratio(0.25));
  // A local aggregation flattens it.
  CHECK(step_of(pool.request("SELECT DISTINCT hot % 100000 FROM fact"), StepKind::shuffle).max_over_mean <
        1.1);
}

TEST_CASE("an equality on the hash key puts all work on one distribution") {
  DescribedPool pool(step_tables, {"tables.fact.distribution=hash(customer)"});
  const Step step = pool.request("SELECT note FROM fact WHERE customer = 5").steps.at(0);
  CHECK(step.max_over_mean == Approx(60));
  CHECK(largest(step.work.cpu_s) == total(step.work.cpu_s));
}

TEST_CASE("only rows that leave their node cross the network") {
  DescribedPool pool(step_tables, {"pool.level=DW3000c"});  // six nodes
  const auto sent = [&](const std::string& query, StepKind kind) {
    const Step step = step_of(pool.request(query), kind);
    double sum = 0;
    for (const double bytes : step.work.sent_bytes) sum += bytes;
    return sum / step.bytes.value;
  };
  CHECK(sent("SELECT 1 x FROM fact f JOIN customer c ON c.id = f.customer", StepKind::shuffle) ==
        Approx(5.0 / 6).epsilon(1e-3));
  CHECK(sent("SELECT 1 x FROM fact f JOIN tiny t ON t.id = f.customer", StepKind::broadcast) == Approx(5));
  CHECK(sent("SELECT id FROM fact", StepKind::return_rows) == Approx(1));
}

TEST_CASE("a large result takes the control node as long at every level") {
  for (const char* level : {"pool.level=DW100c", "pool.level=DW30000c"}) {
    DescribedPool pool(step_tables, {level, "pool.profile.result_bytes_per_s=1e7"});
    CHECK(pool.request("SELECT id FROM fact").steps.at(0).work.control_cpu.value == Approx(600e6 * 8 / 1e7));
  }
}

TEST_CASE("a request that would run for centuries fails instead") {
  DescribedPool pool(step_tables);
  CHECK(pool.request("SELECT COUNT(*) FROM fact a, tiny b").error.empty());
  CHECK_THAT(pool.request("SELECT COUNT(*) FROM fact a, fact b, fact c").error, Catch::Contains("100 years"));
}

TEST_CASE("what exceeds the grant spills") {
  // smallrc has 300 MB in each distribution at DW1000c, which holds 10M rows.
  const std::string sort = "SELECT id, note FROM fact ORDER BY note";
  DescribedPool pool(step_tables, {"pool.profile.hash_entry_bytes=32"});
  CHECK(spilled(pool.request(sort)).value ==
        Approx(600e6 * 28 * (1 - 300e6 / (10e6 * (28 + 32)))).epsilon(1e-3));
  CHECK(spilled(pool.request(sort, ResourceClass::mediumrc)).value == 0);
  CHECK(spilled(pool.request("SELECT TOP 100 id, note FROM fact ORDER BY note")).value == 0);
  CHECK(cpu_seconds(pool.request(sort, ResourceClass::mediumrc)) ==
        cpu_seconds(pool.request(sort, ResourceClass::xlargerc)));
  CHECK(cpu_seconds(pool.request(sort)) > cpu_seconds(pool.request(sort, ResourceClass::mediumrc)));
}

TEST_CASE("declared widths make joins, aggregates and sorts spill") {
  const std::string query =
      GENERATE("SELECT note FROM fact ORDER BY note", "SELECT id, MAX(note) FROM fact GROUP BY id",
               "SELECT a.note, b.note FROM fact a JOIN fact b ON a.id = b.id");
  CAPTURE(query);
  CHECK(spilled(DescribedPool(step_tables).request(query, ResourceClass::largerc)).value == 0);
  const Request wide = DescribedPool(step_tables, {"tables.fact.columns.note.type=varchar(8000)"})
                           .request(query, ResourceClass::largerc);
  CHECK(spilled(wide).value > 0);
  CHECK(wide.observed.spills.at(0).granted.value == Approx(0.22 * 600e9 / 60));
}

TEST_CASE("a scan reads only the partitions, segments and columns that it needs") {
  const std::string all = "SELECT SUM(customer), MAX(day) FROM fact";
  const auto share_read = [&](const std::vector<std::string>& design, const std::string& rest) {
    DescribedPool pool(step_tables, design);
    return scanned(pool.request(all + rest)) / scanned(pool.request(all));
  };
  const std::string by_year = "tables.fact.partition={column: day, by: year}";
  CHECK(share_read({}, " WHERE day >= '2024-01-01'") == 1);
  CHECK(share_read({by_year}, " WHERE day >= '2024-01-01'") == Approx(0.1).epsilon(0.01));
  CHECK(share_read({by_year}, " WHERE day = '2020-05-01' OR day = '2022-05-01'") ==
        Approx(0.2).epsilon(0.01));
  CHECK(share_read({by_year}, " WHERE YEAR(day) = 2024") == 1);
  // One of the 9.5 rowgroups in each distribution.
  CHECK(share_read({"tables.fact.index=ordered(day)"}, " WHERE day = '2015-05-01'") ==
        Approx(1048576 / 10e6).epsilon(0.01));
  CHECK(share_read({"tables.fact.index=ordered(customer)"}, " WHERE customer IN (SELECT id FROM tiny)") ==
        Approx(1048576 / 10e6).epsilon(0.01));
  CHECK(share_read({"tables.fact.index=clustered(day)"}, " WHERE day >= '2024-01-01'") ==
        Approx(0.1).epsilon(0.01));
  CHECK(share_read({"tables.fact.index=heap"}, " WHERE day >= '2024-01-01'") == 1);
}

TEST_CASE("a secondary index serves a few rows, and is passed over for many") {
  DescribedPool pool(step_tables, {"tables.fact.index=heap", "tables.fact.secondary_indexes=[[customer]]"});
  const auto reason = [&](const std::string& where) {
    return pool.request("SELECT note FROM fact WHERE " + where).steps.at(0).reason;
  };
  CHECK_THAT(reason("customer = 5"), Catch::Contains("seek on customer"));
  CHECK_THAT(reason("customer > 5"), Catch::Contains("scan of fact"));
}

TEST_CASE("row mode costs its factor more than batch mode") {
  const auto cost = [](const std::string& index, const std::string& group_ns) {
    DescribedPool pool(step_tables, {"tables.fact.index=" + index, "pool.profile.group_ns=" + group_ns,
                                     "pool.profile.row_mode_factor=5", "pool.profile.cached_lookup_share=1"});
    return cpu_seconds(pool.request("SELECT DISTINCT id FROM fact", ResourceClass::xlargerc));
  };
  CHECK(cost("columnstore", "100") - cost("columnstore", "0") == Approx(600e6 * 100e-9));
  CHECK(cost("heap", "100") - cost("heap", "0") == Approx(600e6 * 500e-9));
}

}  // namespace poolsim::test
