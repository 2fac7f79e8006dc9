#include "sim/sizing/reason.hpp"

#include <algorithm>
#include <set>
#include <string_view>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"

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
          "Make the queries cheaper; 'poolsim advise' searches for table designs."};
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
            "Make the queries cheaper, or send fewer."};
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

}  // namespace

Limit why_missed(const Target& target, bool is_by_losses, const Attempt& attempt, const Scenario& scenario) {
  const Reason reason = reason_of(target, is_by_losses, attempt, scenario);
  const WorkFacts& work = subject_of(target, attempt, scenario);
  std::string words = reason.words;
  if (!words.starts_with(work.name)) words.front() = upper(words.substr(0, 1)).front();
  return {.cause = reason.cause, .message = words + ".", .fix = fix_of(reason, work, attempt)};
}

}  // namespace poolsim::sizing
