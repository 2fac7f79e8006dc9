#include <utility>

#include <nlohmann/json.hpp>

#include "sim/report/doubt_fields.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/json_parts.hpp"
#include "sim/report/run_grids.hpp"
#include "sim/report/terminal.hpp"
#include "sim/result/wording.hpp"

namespace poolsim::json_parts {
namespace {

Json time_json(const std::optional<TimeSummary>& time) {
  Json json;
  for (const SummaryFigure& each : summary_figures)
    json[std::string(each.key)] = time ? number(((*time).*each.time).value) : Json();
  return json;
}

Json ranges_json(const std::optional<SummaryRange>& range) {
  Json json;
  for (const SummaryFigure& each : summary_figures)
    json[std::string(each.key)] = range_json(range_of(range, each.time));
  return json;
}

void add_times(Json& json, const Times& times) {
  json["latency_s"] = time_json(times.latency);
  json["queue_wait_s"] = time_json(times.queue_wait);
  json["lock_wait_s"] = time_json(times.lock_wait);
  json["failed_after_s"] = time_json(times.failed_after);
  json["latency_range_s"] = ranges_json(times.latency_range);
  json["queue_wait_range_s"] = ranges_json(times.queue_wait_range);
  json["lock_wait_range_s"] = ranges_json(times.lock_wait_range);
  json["failed_after_range_s"] = ranges_json(times.failed_after_range);
  json["split_s"] = split_json(times.split);
  json["unmeasured_pct"] = unmeasured_json(times.unmeasured);
}

void add_sent(Json& json, const Sent& sent) {
  json["requests"] = sent.requests;
  json["retries"] = sent.retries;
  json["result_cache_hits"] = sent.result_cache_hits;
  json["cold_bytes"] = bytes(sent.cold);
  json["views_used"] = sent.views_used;
}

// After `check`, as its requests are planned.
Json planned_views(const StatementResult& statement) {
  std::map<std::string, std::int64_t> views;
  for (const auto& request : statement.requests) {
    for (const std::string& view : request->views_used) ++views[view];
  }
  return views;
}

Json plan_json(const StatementResult& statement, const Result& result) {
  constexpr std::size_t longest_command = 100;
  const PlanOutline& plan = statement.plan;
  Json steps = Json::array();
  const Request* before = nullptr;
  for (const PlanOutline::Line& line : plan.lines) {
    const Request& request = *statement.requests.at(line.request);
    const Step& step = request.steps.at(line.step);
    steps.push_back({{"operation", operation_name(step.kind)},
                     {"rows", json_of(whole(step.rows))},
                     {"bytes", bytes(step.bytes)},
                     {"seconds", number(line.time.value)},
                     {"max_over_mean", number(step.max_over_mean)},
                     {"reason", step.reason}});
    if (std::exchange(before, &request) != &request && statement.requests.size() > 1)
      steps.back()["command"] = clipped(request.command, longest_command);
  }
  return {{"level", (plan.dwu > 0 ? ServiceLevel{.dwu = plan.dwu} : result.pool.level).name()},
          {"seconds", number(plan.time.value)},
          {"steps", steps},
          {"steps_left_out", plan.left_out}};
}

Json bins_json(const LatencyBins& bins) {
  Json edges = Json::array();
  for (const Seconds edge : bins.edges) edges.push_back(number(edge.value));
  return {{"edges_s", edges}, {"counts", bins.counts}};
}

Json statement_json(const StatementResult& statement, const Result& result) {
  const bool simulated = result.simulated;
  Json json = Json::object();
  if (simulated) {
    json["completed"] = statement.completed;
    json["failed"] = statement.failed;
    add_times(json, statement.times);
    json["rollback_s"] = statement.rollback ? number(statement.rollback->value) : Json();
    json["rollback_range_s"] =
        statement.rollback ? range_json(range_about(*statement.rollback, WorkKind::writes, result.errors))
                           : Json();
  }
  if (const auto errors = errors_of(statement, simulated); simulated || !errors.empty())
    json["errors"] = errors;
  json["moves"] = move_names(statement);
  json["moved_bytes"] = bytes(statement.moved);
  json["scanned_bytes"] = bytes(statement.scanned);
  json["spilled_bytes"] = bytes(statement.spilled);
  json["log_bytes"] = bytes(statement.logged);
  if (simulated) {
    json["rejected"] = statement.rejected;
    json["unfinished"] = statement.unfinished;
    add_sent(json, statement.sent);
  } else if (const Json views = planned_views(statement); !views.empty()) {
    json["views_used"] = views;
  }
  if (!statement.plan.lines.empty()) json["plan"] = plan_json(statement, result);
  return json;
}

Json statements_json(const WorkloadResult& workload, const Result& result) {
  Json statements = Json::object();
  const std::vector<std::string> pages = pages_of(workload);
  for (std::size_t i = 0; i < pages.size(); ++i) {
    const std::string& name = workload.statements[i].name;
    statements[name] = statement_json(workload.statements[i], result);
    if (pages[i].empty()) continue;
    statements[name]["page"] = pages[i];
    statements[pages[i]]["parts"].push_back(name);
  }
  return statements;
}

}  // namespace

Json workload_json(const WorkloadResult& workload, const Result& result) {
  Json json = Json::object();
  if (result.simulated) {
    json["completed"] = workload.completed;
    json["failed"] = workload.failed;
    json["rejected"] = workload.rejected;
    json["unfinished"] = workload.unfinished;
    json["peak_running"] = workload.peak_running;
    add_times(json, workload.times);
    json["latency_histogram"] = bins_json(workload.latency_bins);
    for (const WaitCause& cause : wait_causes)
      json["waited_for_s"][std::string(cause.key)] = number((workload.waited_for.*cause.time).value);
    add_sent(json, workload.sent);
    json["skipped"] = workload.jobs.skipped;
    json["not_run"] = workload.jobs.not_run;
    json["unmatched"] = workload.jobs.unmatched;
    const WorkloadCost cost = cost_of(workload, result);
    json["cost_usd"] = number(cost.usd);
    json["cost_usd_per_thousand"] = json_of(figure_or_nothing(cost.per_thousand));
  }
  json["group"] = group_name(workload.placement, workload.resource_class);
  json["classifier"] = json_of(text_or_nothing(workload.placement.classifier));
  json["importance"] = to_string(workload.placement.importance);
  json["statements"] = statements_json(workload, result);
  return json;
}

Json critical_paths_json(const Result& result) {
  Json paths = Json::array();
  for (const WorkloadResult& workload : result.workloads) {
    const std::vector<Occurrence>& path = workload.jobs.critical_path;
    if (path.empty()) continue;
    paths.push_back({{"seconds", number((path.back().end - path.front().due).value)},
                     {"seconds_range", range_json(range_of_path(path, result))},
                     {"jobs", array_of(path_grid(path, result))}});
  }
  return paths;
}

}  // namespace poolsim::json_parts
