#include "sim/runtime/ledger.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace poolsim {
namespace {

// A loop may send any number of requests.
constexpr std::ptrdiff_t first_requests_kept = 200, last_requests_kept = 50;

void count(Tally& tally, Fate fate, const Progress& progress, Seconds latency) {
  ++(fate == Fate::completed ? tally.completed : fate == Fate::failed ? tally.failed : tally.rejected);
  if (fate == Fate::failed) tally.failed_after.add(latency);
  if (fate != Fate::completed) return;
  tally.latency.add(latency);
  tally.queue_wait.add(progress.queue_wait);
  tally.lock_wait.add(progress.lock_wait);
}

void add_counts(Sent& sum, const Sent& part) {
  sum.requests += part.requests;
  sum.result_cache_hits += part.result_cache_hits;
  sum.retries += part.retries;
  for (const auto& [view, requests] : part.views_used) sum.views_used[view] += requests;
}

// `part` is an Execution or a StatementResult.
void add_bytes(StatementResult& sum, const auto& part) {
  sum.moved += part.moved;
  sum.scanned += part.scanned;
  sum.spilled += part.spilled;
  sum.logged += part.logged;
  sum.sent.cold += part.sent.cold;
}

double executions_of(const Tally& tally) {
  return static_cast<double>(std::max<std::int64_t>(1, tally.completed + tally.failed));
}

Times times_of(const Tally& tally, const DoubtTally& doubt) {
  Times times{.latency = summary_of(tally.latency),
              .queue_wait = summary_of(tally.queue_wait),
              .lock_wait = summary_of(tally.lock_wait),
              .failed_after = summary_of(tally.failed_after)};
  doubt.report(times);
  return times;
}

// Edges are a fortieth of a decade apart, or a multiple of that, and start no lower than a millisecond.
LatencyBins bins_of(const Histogram& latency) {
  constexpr int per_decade = 40, most_bins = 32;
  if (latency.count() == 0) return {};
  const auto edge_above = [](Seconds time) {
    return static_cast<int>(std::ceil(per_decade * std::log10(std::max(time.value, 1e-3))));
  };
  const int first = edge_above(latency.at_rank(1)) - 1, last = edge_above(latency.max());
  const int stride = (last - first + most_bins - 1) / most_bins;
  const auto time_at = [](int edge) { return Seconds{std::pow(10, static_cast<double>(edge) / per_decade)}; };
  LatencyBins bins{.edges = {time_at(first)}};
  std::int64_t below = 0;
  for (int edge = first + stride; below < latency.count(); edge += stride) {
    const std::int64_t up_to = latency.count_up_to(bins.edges.emplace_back(time_at(edge)));
    bins.counts.push_back(up_to - std::exchange(below, up_to));
  }
  return bins;
}

}  // namespace

void Progress::add(const Progress& part) {
  queue_wait += part.queue_wait;
  lock_wait += part.lock_wait;
  connection_wait += part.connection_wait;
  retries += part.retries;
  spent.add(part.spent);
}

void Execution::add(Receipt receipt) {
  progress.add(
      {.queue_wait = receipt.queue_wait, .lock_wait = receipt.lock_wait, .spent = receipt.account.spent});
  unmeasured.add(receipt.account.unmeasured);
  demand.machines += receipt.account.demand.machines;
  demand.seats += receipt.account.demand.seats;
  if (receipt.ending.kind == Ending::Kind::completed || receipt.ending.steps_done > 0) {
    if (receipt.request->result_cache_hit == 1) ++sent.result_cache_hits;
    sent.cold += receipt.request->cold_bytes;
    for (const std::string& view : receipt.request->views_used) ++sent.views_used[view];
  }
  double steps_left = receipt.ending.steps_done;
  for (const Step& step : receipt.request->steps) {
    if (steps_left <= 0) break;
    const double share = std::min(1.0, steps_left--);
    if (is_move(step.kind)) moved += share * step.bytes;
    scanned += share * step.scanned;
    spilled += share * step.spilled;
    logged += {share * total(step.logged_bytes)};
  }
  if (receipt.request->is_rollback) rollback = rollback.value_or(Seconds{}) + receipt.elapsed;
  if (receipt.ending.kind == Ending::Kind::rejected) rejected = true;
  if (std::ssize(requests) == first_requests_kept + last_requests_kept)
    requests.erase(requests.begin() + first_requests_kept);
  requests.push_back(std::move(receipt.request));
  dwu = receipt.dwu;
}

void Execution::add_pool_change(Seconds took, const ProfileErrors& errors) {
  progress.spent.add({.split = {.stays = took}, .range = range_about(took, WorkKind::overheads, errors)});
  unmeasured[Unmeasured::pool_changes] += took.value;
}

Fate Ledger::end_entry(std::size_t entry, Execution&& execution, Seconds now) {
  const Fate fate = execution.rejected        ? Fate::rejected
                    : execution.error.empty() ? Fate::completed
                                              : Fate::failed;
  if (workload_.entries[entry].parts == 0) connection_wait_ += execution.progress.connection_wait;
  if (workload_.entries[entry].is_skipped) return fate;
  Account& account = entries_[entry];
  count(account.tally, fate, execution.progress, now - execution.progress.began);
  StatementResult& sums = account.sums;
  add_counts(sums.sent, execution.sent);
  if (fate == Fate::rejected) return fate;
  const Seconds latency = now - execution.progress.began;
  account.doubt.add(execution.progress.spent, latency, fate == Fate::completed, errors_);
  if (workload_.entries[entry].parts == 0) account.doubt.add_unmeasured(execution.unmeasured, latency);
  demand_.machines += execution.demand.machines;
  demand_.seats += execution.demand.seats;
  if (fate == Fate::failed) ++sums.errors[execution.error];
  add_bytes(sums, execution);
  if (execution.rollback) {
    sums.rollback = sums.rollback.value_or(Seconds{}) + *execution.rollback;
    ++account.rolled_back;
  }
  // An attempt that could not connect leaves the plan of the one before.
  if (fate == Fate::completed || !execution.requests.empty()) {
    sums.requests = std::move(execution.requests);
    sums.plan.dwu = execution.dwu;
  }
  return fate;
}

void Ledger::leave_unfinished(std::size_t entry, const Execution& execution, Seconds now) {
  entries_[entry].tally.unfinished.push_back(now - execution.progress.began);
  add_counts(entries_[entry].sums.sent, execution.sent);
  connection_wait_ += execution.progress.connection_wait;
}

void Ledger::end_arrival(Fate fate, const Progress& progress, Seconds latency) {
  count(tally_, fate, progress, latency);
  if (fate != Fate::rejected) doubt_.add(progress.spent, latency, fate == Fate::completed, errors_);
}

WorkloadResult Ledger::result() const {
  DoubtTally doubt = doubt_;
  for (const Account& account : entries_) doubt.add_unmeasured(account.doubt);
  WorkloadResult result{
      .name = workload_.name,
      .resource_class = workload_.resource_class,
      .completed = tally_.completed,
      .failed = tally_.failed,
      .rejected = tally_.rejected,
      .unfinished = std::ssize(tally_.unfinished),
      .times = times_of(tally_, doubt),
      .waited_for = {.connections = connection_wait_},
      .demand = {demand_.machines / executions_of(tally_), demand_.seats / executions_of(tally_)},
      .latency_bins = bins_of(tally_.latency)};
  for (std::size_t e = 0; e < entries_.size(); ++e) {
    result.statements.push_back(result_of(e));
    add_counts(result.sent, entries_[e].sums.sent);
    result.sent.cold += entries_[e].sums.sent.cold / executions_of(tally_);
  }
  return result;
}

StatementResult Ledger::result_of(std::size_t entry) const {
  const Account& account = entries_[entry];
  StatementResult statement = account.sums;
  DoubtTally doubt = account.doubt;
  for (std::size_t part = entry + 1; part <= entry + workload_.entries[entry].parts; ++part) {
    add_counts(statement.sent, entries_[part].sums.sent);
    add_bytes(statement, entries_[part].sums);
    doubt.add_unmeasured(entries_[part].doubt);
  }
  statement.name = workload_.entries[entry].name;
  statement.parts = workload_.entries[entry].parts;
  statement.completed = account.tally.completed;
  statement.failed = account.tally.failed;
  statement.rejected = account.tally.rejected;
  statement.unfinished = std::ssize(account.tally.unfinished);
  statement.times = times_of(account.tally, doubt);
  if (statement.rollback) statement.rollback = *statement.rollback / static_cast<double>(account.rolled_back);
  for (Bytes* bytes :
       {&statement.moved, &statement.scanned, &statement.spilled, &statement.logged, &statement.sent.cold})
    *bytes = *bytes / executions_of(account.tally);
  return statement;
}

Verdict Ledger::verdict(const Target& target) const {
  return judge(target, target.entry ? entries_[*target.entry].tally : tally_);
}

}  // namespace poolsim
