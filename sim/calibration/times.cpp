#include "sim/calibration/times.hpp"

#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "sim/report/json_values.hpp"
#include "sim/study/prepared.hpp"
#include "sim/study/runner.hpp"

namespace poolsim::calibration {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Timed, of, name, short_name, kind, has_completed, has_skips, seconds,
                                   unqueued_seconds, longest_seconds, sole_statement)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunTimes, timed, requests)

namespace {

using Requests = std::vector<std::shared_ptr<const Request>>;

WorkKind kind_of(const Requests& requests, const WorkloadResult& workload) {
  const auto any = [&](auto test) {
    return std::ranges::any_of(requests, [&](const auto& request) { return test(request->observed); });
  };
  if (any([](const Observations& seen) { return !seen.inputs.empty(); })) return WorkKind::loads;
  if (any([](const Observations& seen) { return !seen.writes.empty(); })) return WorkKind::writes;
  return workload.peak_running > 1 ? WorkKind::concurrent : WorkKind::queries;
}

Timed with_times(Timed timed, const Times& times) {
  if (!times.latency) return timed;
  timed.has_completed = true;
  timed.seconds = timed.unqueued_seconds = times.latency->mean.value;
  timed.longest_seconds = times.latency->max.value;
  for (const auto& wait : {times.queue_wait, times.lock_wait})
    timed.unqueued_seconds -= wait ? wait->mean.value : 0;
  return timed;
}

// The history holds only the latest requests. A label that has left it keeps the times of its statement.
void time_labels(const History& history, std::map<std::string, Timed>& labels) {
  struct Sum {
    double count = 0, seconds = 0, queued = 0, longest = 0;
  };
  std::map<std::string, Sum> sums;
  for (const RequestRecord& record : history) {
    const Request& request = *record.request;
    if (request.label.empty() || request.result_cache_hit == 1) continue;
    if (!record.ended || record.ending.kind != Ending::Kind::completed) continue;
    labels.try_emplace(lower(request.label), Timed{Timed::Of::label, request.label, request.label});
    Sum& sum = sums[lower(request.label)];
    sum.count += 1;
    sum.seconds += (*record.ended - record.submitted).value;
    sum.longest = std::max(sum.longest, (*record.ended - record.submitted).value);
    if (record.started && record.compiled) sum.queued += (*record.started - *record.compiled).value;
  }
  for (const auto& [key, sum] : sums) {
    Timed& timed = labels.at(key);
    timed.has_completed = true;
    timed.seconds = sum.seconds / sum.count;
    timed.unqueued_seconds = (sum.seconds - sum.queued) / sum.count;
    timed.longest_seconds = sum.longest;
  }
}

bool has_one_label(const Requests& requests, const std::string& label) {
  return std::ranges::all_of(requests, [&](const auto& request) {
    return request->label.empty() || same_name(request->label, label);
  });
}

}  // namespace

const Timed* RunTimes::find(Timed::Of of, const std::string& name) const {
  const auto found = std::ranges::find_if(
      timed, [&](const Timed& one) { return one.of == of && same_name(one.name, name); });
  return found == timed.end() ? nullptr : &*found;
}

RunTimes simulate_times(const StudyInput& input, std::optional<Seconds> stop_at) {
  Prepared prepared(input);
  Simulation simulation = prepared.simulation();
  simulation.keep_history = true;
  simulation.on_progress = nullptr;
  simulation.stop_at = stop_at;
  const Outcome outcome = simulate(simulation);
  prepared.check_strictness();

  RunTimes run{.requests = outcome.pool.requests};
  std::map<std::string, Timed> labels;
  for (std::size_t w = 0; w < outcome.workloads.size(); ++w) {
    const WorkloadResult& workload = outcome.workloads[w];
    Requests all;
    for (std::size_t e = 0; e < workload.statements.size(); ++e) {
      const StatementResult& statement = workload.statements[e];
      const Timed timed = with_times({.name = workload.name + "." + statement.name,
                                      .short_name = statement.name,
                                      .kind = kind_of(statement.requests, workload),
                                      .has_skips = prepared.facts(w, e).has_skips},
                                     statement.times);
      run.timed.push_back(timed);
      for (const auto& request : statement.requests) {
        all.push_back(request);
        if (request->label.empty()) continue;
        Timed label{Timed::Of::label, request->label, request->label, kind_of({request}, workload)};
        if (has_one_label(statement.requests, label.name)) label.sole_statement = timed.name;
        Timed& known =
            labels
                .try_emplace(lower(label.name),
                             statement.requests.size() == 1 ? with_times(label, statement.times) : label)
                .first->second;
        if (known.sole_statement != timed.name) known.sole_statement.clear();
      }
    }
    run.timed.push_back(with_times({Timed::Of::workload, workload.name, workload.name, kind_of(all, workload),
                                    false, prepared.has_skips(w)},
                                   workload.times));
    if (workload.statements.size() == 1)
      run.timed.back().sole_statement = workload.name + "." + workload.statements.front().name;
  }
  time_labels(outcome.history, labels);
  for (const auto& label : labels) run.timed.push_back(label.second);
  return run;
}

RunTimes times_apart(const StudyInput& input, std::optional<Seconds> stop_at) {
  const Task task = [&] { return one_line(nlohmann::json(simulate_times(input, stop_at))); };
  return nlohmann::json::parse(run_apart({task}, 1).front().answer()).get<RunTimes>();
}

}  // namespace poolsim::calibration
