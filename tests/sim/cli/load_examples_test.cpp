#include <algorithm>

#include "tests/sim/cli/fixture.hpp"

namespace poolsim::test {
namespace {

double mean_s(const Json& result, const std::string& workload, const std::string& statement) {
  return number(result, "/workloads/" + workload + "/statements/" + statement + "/latency_s/mean");
}

bool raises(const Json& result, const std::string& code) {
  return all_of(result.at("findings"), "code").contains(code);
}

TEST_CASE_METHOD(Program, "the monthly load ends with six partitions, and a late split fails with 35346") {
  const std::string scenario = example("monthly-load/monthly-load"), table = "Sales.CustomerTransactions";
  const auto lines = [&](const std::string& view) {
    return std::ranges::count(output({"show", scenario, view, table, "--format", "csv"}), '\n') - 1;
  };
  CHECK(lines("space-used") == 60);
  CHECK(lines("partition-stats") == 6L * 60);
  const Json result = json({"run", scenario});
  CHECK(number(result, "/tables/" + table + "/rows") == 600e6 + 200e6 - 2e6);
  CHECK(number(result, "/tables/" + table + "/rowgroups/deleted_rows") == 2e6);
  CHECK(result.at("snapshots").size() == 2);
  CHECK(result.at("findings").empty());

  const Json late = json({"run", example("monthly-load/split-too-late")});
  CHECK_THAT(late.at("workloads").at("load").at("statements").at("split").at("errors").dump(),
             Catch::Contains("35346"));
  CHECK(number(late, "/tables/" + table + "/partitions") == 5);
}

TEST_CASE_METHOD(
    Program,
    "daily partitions keep nightly loads in delta stores, and maintenance cannot fill their rowgroups") {
  const auto after_a_week = [&](const std::string& name) {
    return json({"run", example("retention/" + name), "--set", "duration=7d"});
  };
  const Json day = after_a_week("day"), month = after_a_week("month"),
             maintained = after_a_week("day-maintained");
  CHECK(number(day, "/tables/Sales.Orders/rowgroups/compressed") == 0);
  CHECK(number(day, "/tables/Sales.Orders/rows") == Approx(731 * 2e6).margin(2e6));
  CHECK(number(month, "/tables/Sales.Orders/rowgroups/delta_rows") == 6 * 2e6);
  CHECK(number(maintained, "/tables/Sales.Orders/rowgroups/mean_compressed_rows") ==
        Approx(2e6 / 60).epsilon(0.001));
  CHECK(mean_s(day, "reports", "everything") > 2 * mean_s(month, "reports", "everything"));
  CHECK(raises(day, "delta-store"));
  CHECK(all_of(month.at("findings"), "code") == Names{"idle-pool"});  // it only loads and reports
}

// The documented formula, inverted for 450 MB: (450 MB - 72 MiB - 20 x 16 MiB) / (22 x 8 B).
TEST_CASE_METHOD(Program, "a small class trims a wide table's rowgroups") {
  const Json result = json({"run", example("loading/wide")});
  CHECK(number(result, "/tables/SurveySmall/rowgroups/mean_compressed_rows") ==
        Approx((450e6 - 392 * 1048576.0) / 176).epsilon(0.01));
  CHECK(number(result, "/tables/SurveyLarge/rowgroups/compressed") == 2 * 60);
  CHECK(raises(result, "rowgroup-trim"));
}

TEST_CASE_METHOD(Program, "ways of loading rank as the service's guidance says") {
  const Json gzip = json({"run", example("loading/gzip")});
  CHECK(mean_s(gzip, "load", "one_file") > 10 * mean_s(gzip, "load", "sixty_files"));
  CHECK(raises(gzip, "unsplit-gzip"));

  const Json inserts = json({"run", example("loading/inserts")});
  CHECK(mean_s(inserts, "load", "single_inserts") == Approx(100'000 * 0.077).epsilon(0.05));
  CHECK(mean_s(inserts, "load", "batched_inserts") > 5 * mean_s(inserts, "load", "copy"));
  CHECK(raises(inserts, "singleton-inserts"));

  const Json staging = json({"run", example("loading/staging")});
  CHECK(mean_s(staging, "load", "into_columnstore") > mean_s(staging, "load", "into_heap"));
  CHECK(mean_s(staging, "load", "into_heap") > mean_s(staging, "load", "into_temporary"));

  const Json external = json({"run", example("loading/external")});
  CHECK(number(external, "/workloads/in_place/latency_s/mean") >
        2 * number(external, "/workloads/loaded/latency_s/mean"));
  CHECK(raises(external, "external-query"));
}

TEST_CASE_METHOD(Program, "DELETE, CTAS and SWITCH leave the same rows at very different costs") {
  const Json result = json({"run", example("deleting/ways")});
  for (const std::string table : {"ByDelete", "ByCtas", "BySwitch"})
    CHECK(number(result, "/tables/" + table + "/rows") == Approx(1200e6 * 366 / 1461).margin(1));
  CHECK(number(result, "/tables/ByDelete/rowgroups/deleted_rows") == Approx(1200e6 * 1095 / 1461).margin(1));
  CHECK(mean_s(result, "purge", "delete") > 3 * mean_s(result, "purge", "ctas"));
  CHECK(mean_s(result, "purge", "ctas") > 10 * mean_s(result, "purge", "switch"));
}

TEST_CASE_METHOD(Program, "a cancelled transaction loses all its work, and small ones only the last") {
  const Json result = json({"run", example("deleting/cancelled")});
  CHECK(number(result, "/tables/AtOnce/rows") == 1500e6);
  CHECK(number(result, "/tables/ByYear/rows") == Approx(1500e6 * 731 / 1826).margin(3));
  CHECK(number(result, "/workloads/one_large/statements/delete/rollback_s") >
        4 * number(result, "/workloads/four_small/statements/delete/rollback_s"));
}

TEST_CASE_METHOD(Program,
                 "stale statistics broadcast a large table, and frequent writes void a replicated one") {
  const Json stale = json({"run", example("upkeep/stale-statistics")});
  const auto broadcasts = [&](const std::string& name) {
    const Json& moves = stale.at("workloads").at("day").at("statements").at(name).at("moves");
    return std::ranges::count(moves.get<std::vector<std::string>>(), "BroadcastMoveOperation");
  };
  CHECK(broadcasts("stale") == 1);
  CHECK(broadcasts("fresh") == 0);
  CHECK(raises(stale, "stale-statistics"));

  const Json calm = json({"run", example("upkeep/replicated")}),
             churn = json({"run", example("upkeep/replicated-churn")});
  CHECK(calm.at("findings").empty());
  CHECK(raises(churn, "replicated-churn"));
  CHECK(mean_s(churn, "dashboard", "by_category") > mean_s(calm, "dashboard", "by_category"));
}

TEST_CASE_METHOD(Program, "a credential reaches no output") {
  const std::string copy =
      "COPY INTO t FROM 'https://u:HUSH1@lake.example/a/*?sig=HUSH2' "
      "WITH (CREDENTIAL = (IDENTITY = 'Shared Access Signature', SECRET = 'HUSH3'))";
  write("a.yaml",
        "tables: {t: {rows: 0, columns: {a: int}}}\nfiles: {'*/a/*': {rows: 1M}}\nworkloads:\n  w:\n    "
        "steps:\n"
        "      - sql: |\n          " +
            copy +
            "\n"
            "      - sql: |\n          DECLARE @secret varchar(9) = 'HUSH4'\n"
            "          EXEC ('COPY INTO t FROM ''https://lake.example/a/x'' WITH (CREDENTIAL = (SECRET = ''' "
            "+ @secret + '''))')\n");
  CHECK(number(json({"run", "a.yaml"}), "/tables/t/rows") == 2e6);
  for (Arguments command : std::vector<Arguments>{{"run", "a.yaml"},
                                                  {"check", "a.yaml"},
                                                  {"explain", "a.yaml", "w"},
                                                  {"show", "a.yaml", "exec-requests"},
                                                  {"show", "a.yaml", "request-steps"}}) {
    command.insert(command.end(), {"--format", "json"});
    CHECK_THAT(output(command), !Catch::Contains("HUSH"));
  }
}

}  // namespace
}  // namespace poolsim::test
