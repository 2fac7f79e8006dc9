#include "sim/study/explained_times.hpp"

#include <algorithm>

#include "sim/runtime/timekeeper.hpp"

namespace poolsim {
namespace {

Seconds time_taken(const StatementResult& statement) {
  const Times& times = statement.times;
  return times.latency ? times.latency->max : times.failed_after ? times.failed_after->max : Seconds{};
}

// For each entry, whether it is a part of a page and not its slowest.
std::vector<bool> parts_beside(std::span<const Entry> entries, const std::vector<StatementResult>& ran) {
  std::vector<bool> is_beside(entries.size());
  for (std::size_t e = 0; e < entries.size(); ++e) {
    const auto parts = std::span(ran).subspan(e + 1, entries[e].parts);
    const auto slowest = std::ranges::max_element(parts, {}, time_taken);
    for (std::size_t part = 0; part < parts.size(); ++part)
      is_beside[e + 1 + part] = &parts[part] != &*slowest;
  }
  return is_beside;
}

// Requests are numbered from 1, in the order of their entries.
std::size_t entry_that_sent(std::int64_t id, const std::vector<StatementResult>& ran) {
  std::size_t entry = 0;
  while (entry + 1 < ran.size() && id > ran[entry].sent.requests) id -= ran[entry++].sent.requests;
  return entry;
}

}  // namespace

void add_times(Explanation& explanation, const Outcome& outcome, std::span<const Entry> entries,
               const Profile& profile) {
  const std::vector<StatementResult>& ran = outcome.workloads.front().statements;
  const std::vector<bool> is_beside = parts_beside(entries, ran);
  for (std::size_t e = 0; e < ran.size(); ++e)
    explanation.elapsed -= is_beside[e] ? time_taken(ran[e]) : Seconds{};
  if (std::ranges::count(is_beside, true) > 0)
    explanation.notes.emplace_back(
        "A page counts as its slowest part. Each part is timed alone; `poolsim run` lets them share the "
        "pool.");

  Timekeeper timekeeper(explanation.level, profile);
  Spent whole;
  UnmeasuredAmounts unmeasured;
  for (const RequestRecord& record : outcome.history) {
    const Request& request = *record.request;
    Explanation::Timed& timed = explanation.requests.emplace_back(Explanation::Timed{record.request});
    for (const StepRecord& step : record.steps) timed.step_times.push_back(step.end.value() - step.start);
    timed.step_times.resize(request.steps.size());
    timed.ending = record.ending.error;
    timed.is_beside = is_beside[entry_that_sent(record.id, ran)];
    const bool was_cancelled = record.ending.kind == Ending::Kind::cancelled;
    if (was_cancelled)
      explanation.notes.push_back("It is cut short, so the whole plan takes longer: " + timed.ending + ".");
    const Timekeeper::Account account = timekeeper.account(
        record.request, {.elapsed = record.ended.value_or(outcome.pool.simulated) - record.submitted,
                         .is_smallrc = !record.governed || record.placement.group == Placement{}.group,
                         .was_cancelled = was_cancelled});
    if (!timed.is_beside) {
      whole.add(account.spent);
      unmeasured.add(account.unmeasured);
    }
    timed.range = account.spent.range;
    for (std::size_t i = 0; i < request.steps.size(); ++i) {
      const Spent spent = timekeeper.of_step(request.steps[i], timed.step_times[i], account.kind);
      timed.step_ranges.push_back(spent.range);
      timed.step_splits.push_back(spent.split);
    }
  }
  explanation.errors = profile.errors;
  if (whole.split.sum() <= Seconds{}) return;
  // The history has only the last requests of a long loop.
  const double by = explanation.elapsed / whole.split.sum();
  explanation.split = whole.split.times(by);
  explanation.range = {whole.range.low * by, whole.range.high * by};
  explanation.unmeasured.add(unmeasured, 1 / whole.split.sum().value);
}

}  // namespace poolsim
