#include "sim/study/logs.hpp"

#include <algorithm>
#include <map>

#include "models/workload/log.hpp"

namespace poolsim {
namespace {

using WeightedTimes = std::vector<std::pair<double, double>>;  // seconds, and requests

// By nearest rank, as the predicted times are.
std::optional<ObservedTimes> summarise_observed(WeightedTimes times) {
  if (times.empty()) return std::nullopt;
  std::ranges::sort(times);
  double requests = 0, sum = 0;
  for (auto& [seconds, count] : times) {
    sum += seconds * count;
    count = requests += count;
  }
  const auto percentile = [&](double percent) {
    return Seconds{
        std::ranges::lower_bound(times, percent * requests / 100, {}, &WeightedTimes::value_type::second)
            ->first};
  };
  return ObservedTimes{{sum / requests}, percentile(50), percentile(95)};
}

// A timed replay is compared with just the requests that it replays.
WeightedTimes observed_of(const LoggedStatement& statement, const Workload& workload,
                          const Scenario& scenario) {
  WeightedTimes times;
  const auto& replay = workload.timing.replay;
  for (const std::uint32_t row : statement.rows) {
    const LoggedRequest& request = workload.log->requests[row];
    const bool is_outside =
        replay &&
        (row < replay->first || (scenario.duration && request.at - replay->origin >= *scenario.duration));
    if (request.microseconds >= 0 && !is_outside)
      times.emplace_back(static_cast<double>(request.microseconds) / 1e6, request.count);
  }
  return times;
}

const char* name_of_fate(const LoggedStatement& statement) {
  switch (statement.fate) {
    case LoggedFate::replayed:
      return statement.covered < statement.requests ? "partly_understood" : "replayed";
    case LoggedFate::no_work:
      return "no_work";
    case LoggedFate::needs_session:
      return "needs_session";
    case LoggedFate::not_understood:
      break;
  }
  return "not_understood";
}

// The first skip on the lines of one of its samples.
std::string reason_for(const LoggedStatement& statement, const std::map<int, const Skipped*>& skips) {
  for (const LoggedStatement::Sample& sample : statement.samples) {
    const auto skip = skips.lower_bound(sample.first_line);
    if (skip != skips.end() && skip->first <= sample.last_line) return skip->second->reason;
  }
  return statement.covered < statement.requests ? "a procedure that it calls has statements that are skipped"
                                                : "";
}

LogResult result_of_log(const Scenario& scenario, std::size_t w, const std::vector<Skipped>& skipped) {
  const Workload& workload = scenario.workloads[w];
  const Log& log = *workload.log;
  LogResult result{.workload = w,
                   .file = log.file,
                   .source = log.source,
                   .dialect = log.dialect,
                   .is_timed = workload.timing.replay.has_value(),
                   .truncated = log.truncated.requests,
                   .rare = log.rare.requests,
                   .failed = log.failed.requests,
                   .empty = log.empty.requests};
  if (log.has_times) {
    result.first = log.requests.front().at;
    result.last = log.requests.back().at;
  }
  std::map<int, const Skipped*> skips;
  for (const Skipped& skip : skipped) {
    if (file_of(skip.where) == log.file) skips.emplace(skip.where.line, &skip);
  }
  WeightedTimes all;
  for (const LoggedStatement& statement : log.statements) {
    result.covered += statement.covered;
    result.not_understood += statement.requests - statement.covered;
    if (statement.fate == LoggedFate::no_work) result.no_work += statement.covered;
    if (statement.fate == LoggedFate::needs_session) result.needs_session += statement.covered;
    WeightedTimes times = observed_of(statement, workload, scenario);
    if (statement.fate == LoggedFate::replayed) all.insert(all.end(), times.begin(), times.end());
    result.statements.push_back({.outline = statement.outline,
                                 .state = name_of_fate(statement),
                                 .reason = reason_for(statement, skips),
                                 .line = statement.samples.front().first_line,
                                 .requests = statement.requests,
                                 .texts = statement.texts,
                                 .samples = statement.samples.size(),
                                 .observed = summarise_observed(std::move(times))});
  }
  result.observed = summarise_observed(std::move(all));
  return result;
}

}  // namespace

void add_logs(const Prepared& prepared, Result& result) {
  const Scenario& scenario = prepared.scenario();
  double covered = 0, requests = 0;
  for (std::size_t w = 0; w < scenario.workloads.size(); ++w) {
    if (!scenario.workloads[w].log) continue;
    const LogResult& log = result.logs.emplace_back(result_of_log(scenario, w, result.skipped));
    covered += log.covered;
    requests += log.requests();
  }
  if (requests > 0) result.read.coverage_pct = 100 * covered / requests;
}

}  // namespace poolsim
