#include "sim/compare/facts.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "sim/report/fields.hpp"

namespace poolsim::comparing {
namespace {

using Json = nlohmann::ordered_json;

// For what `check` leaves out, and what is null without samples.
template <class T = double>
std::optional<T> given(const Json& object, const char* key, const char* inner = nullptr) {
  if (!object.contains(key) || object.at(key).is_null()) return std::nullopt;
  if (inner == nullptr) return object.at(key).get<T>();
  const Json& value = object.at(key).at(inner);
  return value.is_null() ? std::nullopt : std::optional(value.get<T>());
}

using Amounts = std::map<std::string, double>;

Amounts amounts_in(const Json& object, const char* key) {
  return given<Amounts>(object, key).value_or(Amounts{});
}

const Json::object_t& members_in(const Json& object, const char* key) {
  return object.at(key).get_ref<const Json::object_t&>();
}

const Json::array_t& items_in(const Json& object, const char* key) {
  return object.at(key).get_ref<const Json::array_t&>();
}

WorkFacts work_facts(const std::string& name, const Json& work, bool is_simulated) {
  WorkFacts facts{.name = name, .errors = amounts_in(work, "errors"), .is_page = work.contains("parts")};
  for (const auto& [view, uses] : amounts_in(work, "views_used")) facts.views.push_back(view);
  if (!is_simulated) return facts;
  facts.completed = work.at("completed").get<double>();
  facts.lost = work.at("failed").get<double>() + given(work, "rejected").value_or(0);
  facts.unfinished = given(work, "unfinished").value_or(0);
  facts.mean_s = given(work.at("latency_s"), "mean");
  facts.p95_s = given(work, "latency_s", "p95");
  facts.queue_wait = {given(work, "queue_wait_s", "mean").value_or(0)};
  facts.lock_wait = {given(work, "lock_wait_s", "mean").value_or(0)};
  facts.shrinks = {given(work, "split_s", "shrinks").value_or(0)};
  facts.stays = {given(work, "split_s", "stays").value_or(0)};
  facts.waits = {given(work, "split_s", "waits").value_or(0)};
  facts.cold = {given(work, "cold_bytes").value_or(0)};
  facts.cached_share =
      given(work, "result_cache_hits").value_or(0) / std::max(1.0, given(work, "requests").value_or(0));
  for (const auto& [key, pct] : amounts_in(work, "unmeasured_pct")) facts.mechanisms[key] = pct / 100;
  for (const auto& [key, seconds] : amounts_in(work, "waited_for_s")) facts.waited_for[key] = {seconds};
  return facts;
}

WorkFacts statement_facts(const std::string& name, const Json& statement, bool is_simulated) {
  WorkFacts facts = work_facts(name, statement, is_simulated);
  facts.moves = statement.at("moves").get<std::vector<std::string>>();
  facts.moved = {given(statement, "moved_bytes").value_or(0)};
  facts.scanned = {given(statement, "scanned_bytes").value_or(0)};
  facts.spilled = {given(statement, "spilled_bytes").value_or(0)};
  facts.logged = {given(statement, "log_bytes").value_or(0)};
  return facts;
}

void add_to_whole(const WorkFacts& statement, double executions_per_arrival, WorkFacts& whole) {
  whole.moves.insert(whole.moves.end(), statement.moves.begin(), statement.moves.end());
  for (const auto& [message, count] : statement.errors) whole.errors[message] += count;
  for (const auto bytes : {&WorkFacts::moved, &WorkFacts::scanned, &WorkFacts::spilled, &WorkFacts::logged})
    whole.*bytes += statement.*bytes * executions_per_arrival;
}

WorkloadFacts workload_facts(const std::string& name, const Json& workload, bool is_simulated) {
  WorkloadFacts facts{.whole = work_facts(name, workload, is_simulated)};
  WorkFacts& whole = facts.whole;
  whole.group = given<std::string>(workload, "group").value_or("");
  for (const auto& [key, value] : members_in(workload, "statements")) {
    WorkFacts& statement = facts.statements.emplace_back(statement_facts(key, value, is_simulated));
    statement.group = whole.group;
    statement.waited_for = whole.waited_for;
    if (statement.is_page) continue;  // its parts are counted
    const double share = (statement.completed + statement.lost) / std::max(1.0, whole.completed + whole.lost);
    add_to_whole(statement, is_simulated ? share : 1, whole);
  }
  return facts;
}

TableFacts table_facts(const std::string& name, const Json& table) {
  const Json& rowgroups = table.at("rowgroups");
  return {.name = name,
          .distribution = table.at("distribution").get<std::string>(),
          .index = table.at("index").get<std::string>(),
          .rows = table.at("rows").get<double>(),
          .partitions = table.at("partitions").get<double>(),
          .size = {table.at("size_bytes").get<double>()},
          .max_over_mean = given(table, "placement", "p50").value_or(1),
          .mean_compressed_rows = rowgroups.at("mean_compressed_rows").get<double>(),
          .delta_rows = rowgroups.at("delta_rows").get<double>(),
          .deleted_rows = rowgroups.at("deleted_rows").get<double>()};
}

PoolFacts pool_facts(const Json& pool) {
  return {.level = pool.at("level").get<std::string>(),
          .saturation = given<std::string>(pool, "saturation").value_or(""),
          .nodes = pool.at("nodes").get<double>(),
          .cost_usd_per_month = pool.at("cost_usd_per_month").get<double>(),
          .storage_usd_per_month = given(pool, "storage_cost_usd_per_month").value_or(0),
          .cpu_pct = given(pool, "cpu_pct").value_or(0),
          .peak_running = given(pool, "peak_running").value_or(0),
          .paused = {given(pool, "paused_s").value_or(0)},
          .billed_hours = amounts_in(pool, "billed_hours")};
}

TargetFacts target_facts(const Json& target) {
  return {.name = target.at("target").get<std::string>(),
          .note = given<std::string>(target, "note").value_or(""),
          .met = given<bool>(target, "met"),
          .is_within_doubt = given<bool>(target, "within_doubt").value_or(false)};
}

}  // namespace

double WorkFacts::share_of(const std::string& mechanism) const {
  return mechanisms.contains(mechanism) ? mechanisms.at(mechanism) : 0;
}

Facts facts_of(const Json& result) {
  Facts facts{.is_simulated = result.at("pool").contains("requests"), .pool = pool_facts(result.at("pool"))};
  for (const auto& [name, workload] : members_in(result, "workloads"))
    facts.workloads.push_back(workload_facts(name, workload, facts.is_simulated));
  for (const auto& [name, table] : members_in(result, "tables"))
    facts.tables.push_back(table_facts(name, table));
  for (const Json& target : items_in(result, "targets")) facts.targets.push_back(target_facts(target));
  for (const Json& finding : items_in(result, "findings")) {
    const auto text = [&](const char* key) { return finding.at(key).get<std::string>(); };
    facts.findings.push_back({text("code"), text("object"), text("message"), text("fix")});
  }
  return facts;
}

std::optional<MainWait> main_queue_cause(const WorkFacts& workload) {
  std::optional<MainWait> main;
  Seconds longest;
  for (const WaitCause& cause : wait_causes) {
    const auto found = workload.waited_for.find(std::string(cause.key));
    if (cause.key == "locks" || cause.key == "connections" || found == workload.waited_for.end() ||
        found->second <= longest)
      continue;
    longest = found->second;
    main = {found->first, std::string(cause.words)};
  }
  return main;
}

}  // namespace poolsim::comparing
