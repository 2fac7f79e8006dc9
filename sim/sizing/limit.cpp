#include "sim/sizing/limit.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"
#include "sim/result/wording.hpp"
#include "sim/trials/judging.hpp"

namespace poolsim::sizing {
namespace {

using comparing::FindingFacts;
using comparing::WorkFacts;

// Assumed: the share of the time from which one cause is named, and the use from which the CPU is full.
constexpr double leading_share = 0.3, full_cpu_pct = 85;

constexpr double near_limit = 0.9;  // assumed: fixed time beyond this share of a limit leaves no room

struct Reason {
  std::string cause, words;
  std::vector<std::string_view> findings;  // codes whose fix would help, the likeliest first
  std::string fix;                         // without any of them
};

// A deadline is kept or missed by all the jobs that lead to it, so the longest of those is the one to
// explain.
const WorkFacts& subject_of(const Target& target, const Attempt& attempt, const Scenario& scenario) {
  const auto& workloads = attempt.facts.workloads;
  if (target.entry) {
    const auto& statements = workloads.at(target.workload).statements;
    const std::string& name = scenario.workloads[target.workload].entries[*target.entry].name;
    if (const auto found = std::ranges::find(statements, name, &WorkFacts::name); found != statements.end())
      return *found;
  }
  std::set<std::size_t> chain{target.workload};
  for (std::size_t known = 0; target.measure == Measure::done_by && known != chain.size();) {
    known = chain.size();
    for (const std::size_t w : std::set(chain))
      chain.insert(scenario.workloads[w].timing.after.begin(), scenario.workloads[w].timing.after.end());
  }
  const auto weight = [&](std::size_t w) {
    return std::pair(workloads.at(w).whole.lost, workloads[w].whole.mean_s);
  };
  return workloads[*std::ranges::max_element(chain, {}, weight)].whole;
}

double cpu_while_queued(const Attempt& attempt) {
  double queued = 0, weighed = 0;
  for (const Moment& moment : attempt.timeline) {
    queued += moment.queued;
    weighed += moment.queued * moment.cpu_pct;
  }
  return queued > 0 ? weighed / queued : attempt.facts.pool.cpu_pct;
}

Reason failure_reason(const WorkFacts& work) {
  const auto& [message, count] =
      *std::ranges::max_element(work.errors, {}, [](const auto& error) { return error.second; });
  const std::string words = fmt::format("{} has {} with the error \"{}\"", work.name,
                                        counted(static_cast<std::size_t>(count), "failure"),
                                        clipped(message.substr(0, message.find_last_not_of('.') + 1), 160));
  if (message.find("tempdb") != std::string::npos)
    return {"tempdb", words, {"tempdb-full", "large-move", "spill"}, "Move or spill fewer rows."};
  return {"failures", words, {"large-transaction"}, "'poolsim run' lists the errors of each statement."};
}

std::string part_text(const WorkFacts& work, double share) {
  return fmt::format("{} of the {} that {} takes on average", format_share(std::min(share, 1.0)),
                     format_time({work.mean_s.value_or(0)}), work.name);
}

Seconds fixed_time(const WorkFacts& work) {
  return Seconds{work.mean_s.value_or(0)} - work.shrinks - work.waits;
}

// Most of a mean may be fixed while the slow tail that misses a percentile is not. So the fixed time must
// also come near the limit, in the work itself or in one of its statements.
bool is_held_by_fixed_time(const WorkFacts& work, const Target& target, const Attempt& attempt) {
  const auto holds = [&](const WorkFacts& each) {
    return fixed_time(each) > each.shrinks + each.waits &&
           (target.measure > Measure::max || fixed_time(each).value > near_limit * target.limit);
  };
  return holds(work) ||
         (!target.entry && target.measure <= Measure::max && fixed_time(work) > work.shrinks + work.waits &&
          std::ranges::any_of(attempt.facts.workloads[target.workload].statements, holds));
}

Reason running_reason(const WorkFacts& work, bool is_fixed) {
  const double mean = work.mean_s.value_or(0);
  const auto is_leading = [&](const char* key) {
    return work.share_of(key) > 0 && work.share_of(key) * mean >= leading_share * work.running().value;
  };
  if (is_leading("skew")) {
    return {"skew",
            "skew: " + part_text(work, work.share_of("skew")) +
                " is spent waiting for the fullest distribution, which only one node can work on",
            {"data-skew", "processing-skew", "null-hash-key", "few-hash-keys", "date-hash-key"},
            "Choose a more even hash key; 'poolsim advise' searches for one."};
  }
  if (is_leading("spills")) {
    return {"memory",
            fmt::format("it lacks memory: {} goes to spilling {} to tempdb",
                        part_text(work, work.share_of("spills")), format_bytes(work.spilled)),
            {"spill"},
            "Give it a larger resource class; --try classes searches for one."};
  }
  if (is_fixed) {
    return {
        "fixed_time",
        part_text(work, fixed_time(work).value / mean) +
            " is fixed time, which no level shortens: compiling, starting steps, or work on a single node",
        {"singleton-inserts", "unsplit-gzip", "large-result", "sorted-load", "processing-skew", "large-move"},
        "Send fewer statements or steps, or relax the target; 'poolsim explain' times each step."};
  }
  return {"cpu",
          "it is short of CPU or disk speed: " + part_text(work, work.shrinks.value / mean) +
              " is work that a higher level would speed up",
          {"large-move", "over-partitioned", "delta-store", "join-fan-out"},
          "A higher level, or cheaper queries; 'poolsim advise' searches for table designs."};
}

Reason waiting_reason(const WorkFacts& work, const Attempt& attempt) {
  const std::string part = work.mean_s > 0 ? part_text(work, work.waits.value / *work.mean_s) : work.name;
  if (work.lock_wait > 0.5 * work.waits)
    return {"locks",
            part + " is spent waiting, mostly for locks",
            {"queueing"},
            "Move the writers to other hours."};
  if (const double cpu = cpu_while_queued(attempt); cpu >= full_cpu_pct) {
    return {"cpu",
            fmt::format("the CPU is {} busy, so {} is spent waiting", format_share(cpu / 100), part),
            {"queueing"},
            "A higher level, or cheaper queries."};
  }
  if (const auto wait = comparing::main_queue_cause(work);
      wait && work.queue_wait >= leading_share * work.waits) {
    return {wait->key,
            fmt::format("{} is spent queueing for {}", part, wait->words),
            {"queueing"},
            "Give it a smaller resource class; --try classes searches for one."};
  }
  return {"connections",
          part + " is spent waiting for a connection or for an earlier occurrence",
          {"queueing"},
          "Allow more connections, or shorten the work."};
}

Reason reason_of(const Target& target, bool is_by_losses, const Attempt& attempt, const Scenario& scenario) {
  const WorkFacts& work = subject_of(target, attempt, scenario);
  if (is_by_losses && !work.errors.empty() && attempt.facts.pool.saturation.empty())
    return failure_reason(work);
  if (!work.mean_s && !work.errors.empty()) return failure_reason(work);
  if (!work.mean_s) {
    return {"unfinished",
            fmt::format("no arrival of {} ends within the run", work.name),
            {"queueing"},
            "A higher level, or a longer duration."};
  }
  const bool is_fixed = is_held_by_fixed_time(work, target, attempt);
  const bool is_waiting = !is_fixed && work.waits > leading_share * (work.waits + work.shrinks);
  return is_waiting ? waiting_reason(work, attempt) : running_reason(work, is_fixed);
}

// A finding is on a table, on the pool, or on a workload or one of its statements.
bool is_on_other_work(const FindingFacts& finding, const WorkFacts& work, const comparing::Facts& facts) {
  return std::ranges::any_of(facts.workloads, [&](const comparing::WorkloadFacts& workload) {
    const std::string& name = workload.whole.name;
    if (&workload.whole == &work) return false;
    if (finding.object == name) {
      return std::ranges::none_of(workload.statements, [&](const WorkFacts& each) { return &each == &work; });
    }
    return std::ranges::any_of(workload.statements, [&](const WorkFacts& each) {
      return &each != &work && finding.object == name + "." + each.name;
    });
  });
}

std::string fix_of(const Reason& reason, const WorkFacts& work, const Attempt& attempt) {
  for (const std::string_view code : reason.findings) {
    const auto found = std::ranges::find_if(attempt.facts.findings, [&](const FindingFacts& finding) {
      return finding.code == code && !is_on_other_work(finding, work, attempt.facts);
    });
    if (found != attempt.facts.findings.end())
      return fmt::format("{} in {}: {} {}", found->code, found->object, found->message, found->fix);
  }
  return reason.fix;
}

// The worst of those that are missed; the bill only if no other is.
std::optional<std::size_t> limiting_target(const std::vector<trials::TargetSummary>& summaries,
                                           const Scenario& scenario) {
  std::optional<std::size_t> worst;
  std::pair<bool, double> worst_rank;
  for (std::size_t t = 0; t < summaries.size(); ++t) {
    if (summaries[t].met == true) continue;
    const auto& actual = summaries[t].actual;
    const std::pair rank(
        scenario.targets[t].measure != Measure::cost_per_month,
        shortfall({.actual = actual ? std::optional(actual->high) : std::nullopt}, scenario.targets[t]));
    if (!worst || rank > worst_rank) std::tie(worst, worst_rank) = std::pair(t, rank);
  }
  return worst;
}

std::string miss_text(const trials::TargetSummary& summary, const Target& target, const Attempt& attempt) {
  if (!attempt.facts.pool.saturation.empty())
    return fmt::format("is overloaded, and so misses {}", summary.target);
  if (!summary.actual || std::isinf(summary.actual->high)) return "misses " + summary.target;
  const std::string high = actual_text(summary.actual->high, target);
  if (summary.actual->low == summary.actual->high)
    return fmt::format("misses {} with {}", summary.target, high);
  return fmt::format("does not meet {} reliably, with up to {} on {} seeds", summary.target, high,
                     attempt.grade == Grade::unconfirmed ? "fresh" : "other");
}

}  // namespace

std::string actual_text(double actual, const Target& target) {
  if (!std::isfinite(actual)) return "fails";
  if (target.measure == Measure::cost_per_month) return dollars_text(actual);
  if (target.measure == Measure::done_by)
    return clock_text({std::fmod(actual + 7 * one_day.value, one_day.value)});
  if (target.measure != Measure::failed) return format_time({actual});
  return target.is_share ? format_share(actual) : format_count(actual);
}

Limit limit_of(const Attempt& attempt, const Scenario& scenario) {
  if (!attempt.trial.is_done()) {
    const bool is_refused = attempt.grade == Grade::refused;
    return {.cause = is_refused ? "refused" : "crashed",
            .message =
                fmt::format("{} {}: {}", attempt.label(), is_refused ? "cannot run this scenario" : "crashed",
                            clipped(attempt.trial.error, 300))};
  }
  const auto summaries =
      trials::summarise_targets(attempt.grade == Grade::unconfirmed ? attempt.fresh : attempt.trial);
  const auto missed = limiting_target(summaries, scenario);
  if (!missed) {
    return {.cause = "cost",
            .message = fmt::format("{} meets the targets too, but costs {} a month.", attempt.label(),
                                   dollars_text(attempt.cost_usd()))};
  }
  const trials::TargetSummary& summary = summaries[*missed];
  const Target& target = scenario.targets[*missed];
  if (!summary.met) {
    const std::string& note = attempt.facts.targets[*missed].note;
    return {summary.target, "not_judged",
            fmt::format("At {}, {} cannot be judged: {}.", attempt.label(), summary.target,
                        note.empty() ? "some seeds give it no sample" : note),
            "'poolsim check' lists the statements that are skipped. A longer duration gives more samples."};
  }
  const std::string miss = attempt.label() + " " + miss_text(summary, target, attempt);
  if (target.measure == Measure::cost_per_month) {
    if (!attempt.facts.pool.saturation.empty())
      return {summary.target, "overloaded", fmt::format("{}: {}.", miss, attempt.facts.pool.saturation),
              "A higher level."};
    return {summary.target, "cost", miss + ", though it meets every other target.",
            "Raise that limit, or add --try pause,scale,classes."};
  }
  const bool is_by_losses =
      target.measure == Measure::failed || !summary.actual || std::isinf(summary.actual->high);
  const Reason reason = reason_of(target, is_by_losses, attempt, scenario);
  const WorkFacts& work = subject_of(target, attempt, scenario);
  std::string words = reason.words;
  if (!words.starts_with(work.name)) words.front() = upper(words.substr(0, 1)).front();
  return {summary.target, reason.cause, fmt::format("{}. {}.", miss, words), fix_of(reason, work, attempt)};
}

}  // namespace poolsim::sizing
