#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "tests/sim/report/fixtures.hpp"

namespace poolsim::test {
namespace {

using Json = nlohmann::ordered_json;

std::string keys_of(const Json& object) {
  std::string keys;
  for (const auto& item : object.items()) keys.append(keys.empty() ? "" : " ").append(item.key());
  return keys;
}

template <class Subject>
Json json_of(const Subject& subject) {
  return Json::parse(written(report_of(subject).json));
}

TEST_CASE("a result has the published fields, in order") {
  Json json = json_of(sample_result());
  CHECK(
      keys_of(json) ==
      "format version seed verdict scenario pool tables workloads targets findings assumptions skipped read "
      "column_usage logs log_statements workload_groups critical_paths profile_errors occurrences "
      "pool_events timeline "
      "snapshots");
  CHECK(keys_of(json["snapshots"][0]) == "workload statement command table at rows");
  CHECK(json["snapshots"][0]["rows"][1]["ROWS"] == 7);
  CHECK(json["snapshots"][1]["table"].is_null());
  CHECK(keys_of(json["pool"]) ==
        "level nodes simulated_s cost_usd compute_cost_usd cost_usd_per_month storage_cost_usd_per_month "
        "stored_tb storage_cost_usd idle_cost_usd own_work_cost_usd cost_usd_per_thousand_queries "
        "billed_hours idle_s paused_s requests peak_running peak_queued peak_tempdb_bytes cpu_pct "
        "memory_granted_pct saturated saturation events_left_out");
  Json& table = json["tables"]["Sales.Orders"];
  CHECK(keys_of(table) ==
        "rows size_bytes distribution index partitions rows_per_distribution skew_pct "
        "max_over_mean empty_distributions placement rowgroups");
  CHECK(keys_of(table["placement"]) == "p5 p50 p95 floor");
  CHECK(keys_of(table["rowgroups"]) ==
        "compressed open closed compressed_rows delta_rows deleted_rows mean_compressed_rows trim_reasons");
  Json& workload = json["workloads"]["dashboard"];
  CHECK(keys_of(workload) ==
        "completed failed rejected unfinished peak_running latency_s queue_wait_s lock_wait_s "
        "failed_after_s latency_range_s queue_wait_range_s lock_wait_range_s failed_after_range_s split_s "
        "unmeasured_pct latency_histogram "
        "waited_for_s requests retries result_cache_hits cold_bytes views_used skipped "
        "not_run unmatched cost_usd cost_usd_per_thousand group classifier importance statements");
  CHECK(keys_of(workload["latency_s"]) == "mean p50 p95 p99 max");
  CHECK(
      keys_of(workload["statements"]["by_store"]) ==
      "completed failed latency_s queue_wait_s lock_wait_s failed_after_s latency_range_s queue_wait_range_s "
      "lock_wait_range_s failed_after_range_s split_s unmeasured_pct rollback_s rollback_range_s errors "
      "moves moved_bytes scanned_bytes spilled_bytes log_bytes rejected unfinished requests retries "
      "result_cache_hits cold_bytes views_used");
  CHECK(keys_of(json["targets"][0]) == "target actual met actual_range within_doubt in_words");
  CHECK(keys_of(json["findings"][0]) == "code severity object message fix basis");
  CHECK(keys_of(json["assumptions"][0]) == "object field value reason");
  CHECK(keys_of(json["skipped"][0]) == "file line kind reason");
  CHECK(keys_of(json["read"]) == "files statements tables views procedures coverage_pct");
  CHECK(keys_of(json["column_usage"][0]) == "table column joins filters group_bys");
}

TEST_CASE("figures are derived and rounded, and absent ones are null") {
  Json json = json_of(sample_result());
  Json& table = json["tables"]["Sales.Orders"];
  CHECK(table["skew_pct"] == 100);
  CHECK(table["max_over_mean"] == 2);
  CHECK(table["empty_distributions"] == 1);
  CHECK(table["rowgroups"]["mean_compressed_rows"] == 1e6);
  CHECK(table["size_bytes"].dump() == "17400000000");
  Json& workload = json["workloads"]["dashboard"];
  CHECK(workload["latency_s"]["mean"].dump() == "0.333333333");
  CHECK(workload["lock_wait_s"].at("p95").is_null());
  CHECK(workload["statements"]["by_store"]["moves"].dump() == R"(["ShuffleMoveOperation"])");
  CHECK(json["targets"][1].dump() ==
        R"({"target":"dashboard max <= 1 min","actual":null,"met":false,"actual_range":null,)"
        R"("within_doubt":false,"note":"2 requests failed","in_words":"2 requests failed"})");
  CHECK(json["findings"][0]["basis"] == "documented");
}

TEST_CASE("a check has plans but no times") {
  Result result = sample_result();
  result.simulated = false;
  Json json = json_of(result);
  CHECK(keys_of(json["pool"]) == "level nodes cost_usd_per_month storage_cost_usd_per_month stored_tb");
  CHECK(keys_of(json["workloads"]["dashboard"]) == "group classifier importance statements");
  CHECK(keys_of(json["workloads"]["dashboard"]["statements"]["by_store"]) ==
        "moves moved_bytes scanned_bytes spilled_bytes log_bytes");
}

TEST_CASE("invalid UTF-8 and huge counts still give JSON") {
  Result result = sample_result();
  result.tables.front().name = "Caf\xE9s";
  result.tables.front().size = Bytes{1e30};
  CHECK(json_of(result)["tables"].at("Caf\uFFFDs")["size_bytes"] == 1e30);
}

TEST_CASE("an explanation lists the steps of all its requests") {
  Explanation explanation = sample_explanation();
  explanation.requests.push_back(explanation.requests.front());
  Json json = json_of(explanation);
  CHECK(json["seconds"] == 2.75);
  REQUIRE(json["steps"].size() == 6);
  Json& step = json["steps"][4];
  CHECK(step["request"] == 2);
  CHECK(step["operation"] == "ShuffleMoveOperation");
  CHECK(step["rows"] == 30'000);
  CHECK(step["estimated_rows"] == 20'000);
  CHECK(step["bytes"] == 360'000);
  CHECK(step["seconds"] == 2.5);
  CHECK(step["max_over_mean"] == 2);
}

TEST_CASE("a view is an array of objects") {
  const auto dumped = [](const Grid& view) {
    return Json::parse(written(report_of(view, "waits").json)).dump();
  };
  CHECK(dumped(grid_of({"id", "state"}, {{std::int64_t{1}, "Queued"}, {std::int64_t{2}, Grid::Field()}})) ==
        R"([{"id":1,"state":"Queued"},{"id":2,"state":null}])");
  CHECK(dumped(grid_of({"id"}, {})) == "[]");
}

}  // namespace
}  // namespace poolsim::test
