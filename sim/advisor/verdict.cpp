#include <cmath>
#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/advisor/advice.hpp"
#include "sim/report/terminal.hpp"
#include "sim/trials/wording.hpp"

namespace poolsim::advisor {
namespace {

std::string total_text(const Advice& advice, std::size_t run) {
  const auto estimate = trials::estimate_of(advice.total_times[run]);
  return estimate ? format_time({estimate->mean}) : "an unknown time";
}

std::string changes_text(const Advice& advice) {
  std::set<std::string> tables;
  for (const Change& change : advice.changes) tables.insert(change.table);
  return fmt::format("{} for {}", counted(advice.changes.size(), "change"),
                     tables.size() == 1 ? *tables.begin() : counted(tables.size(), "table"));
}

std::string effect_text(const Advice& advice) {
  const std::size_t best = *advice.study.best;
  const auto change = trials::paired_change(advice.total_times[best], advice.total_times.front());
  if (!change || !change->pct) return "nothing was timed";
  return fmt::format("the workloads' total time goes from {} to {}, which is {} {}", total_text(advice, 0),
                     total_text(advice, best), trials::pct_text(std::abs(change->pct->mean)),
                     change->pct->mean > 0 ? "more" : "less");
}

std::string check_text(const trials::Estimate& pct, std::size_t samples) {
  if (samples == 1) return "That rests on a single run.";
  const std::string low = fmt::format("{:+.1f}", pct.low), high = fmt::format("{:+.1f}", pct.high);
  return fmt::format("A check on {} of other random draws puts the change at {} %.",
                     counted(samples - 1, "run"), low == high ? low : fmt::format("{} to {}", low, high));
}

std::string slower_text(const std::vector<std::string>& slower) {
  if (slower.size() == 1) return fmt::format("One statement gets slower: {}.", slower.front());
  return fmt::format("{} statements get slower. The most time is lost as {}.", slower.size(), slower.front());
}

std::string answer_text(const Advice& advice) {
  if (advice.rules_only) {
    if (advice.changes.empty()) return "The rules of thumb ask for no change.";
    return fmt::format("The rules of thumb ask for {}: {}.", changes_text(advice), effect_text(advice));
  }
  if (advice.changes.empty())
    return "Keep the design: nothing that was tried is faster beyond a tie without failing requests or "
           "missing a target.";
  return fmt::format("Make {}: {}.", changes_text(advice), effect_text(advice));
}

void add_faults(std::vector<std::string>& verdict, const trials::Trial& best, const trials::Trial& given) {
  if (!best.is_done() || !given.is_done()) return;
  const trials::Standing completeness = trials::completeness(best, given);
  if (completeness != trials::Standing::tie) {
    verdict.emplace_back(completeness == trials::Standing::better
                             ? "Less of the work fails or is left undone than before."
                             : "More of the work fails or is left undone than before.");
  }
  const std::vector<trials::TargetSummary> now = trials::summarise_targets(best),
                                           before = trials::summarise_targets(given);
  std::vector<std::string> gained, lost, missed;
  for (std::size_t t = 0; t < now.size(); ++t) {
    if (now[t].met.value_or(false) && !before[t].met.value_or(false)) gained.push_back(now[t].target);
    if (now[t].met.value_or(false)) continue;
    (before[t].met.value_or(false) ? lost : missed)
        .push_back(fmt::format("{} ({})", now[t].target, trials::outcome_text(now[t], best.samples.size())));
  }
  if (!gained.empty()) verdict.push_back(fmt::format("Now met: {}.", join(gained, "; ")));
  if (!lost.empty()) verdict.push_back(fmt::format("Met before, but not surely now: {}.", join(lost, "; ")));
  if (!missed.empty())
    verdict.push_back(fmt::format("Not surely met, before or now: {}. `poolsim size` tries other levels.",
                                  join(missed, "; ")));
}

}  // namespace

std::vector<std::string> verdict_of(const Advice& advice) {
  const std::vector<trials::Trial>& runs = advice.study.runs;
  const std::size_t best = *advice.study.best;
  std::vector verdict{answer_text(advice)};
  if (best != 0 && advice.change && advice.change->pct)
    verdict.push_back(check_text(*advice.change->pct, runs[best].samples.size()));
  add_faults(verdict, runs[best], runs.front());
  if (advice.rules_only && advice.change && advice.change->standing == trials::Standing::worse)
    verdict.emplace_back("Here the rules do harm. Without --rules, the simulation decides.");
  for (std::size_t r = 1; r < runs.size(); ++r) {
    if (r != best && runs[r].variant.label == "rules" && runs[r].is_done())
      verdict.push_back(fmt::format("The rules of thumb alone give {}.", total_text(advice, r)));
  }
  if (!advice.slower.empty()) verdict.push_back(slower_text(advice.slower));
  if (advice.apply && *advice.apply > Seconds{}) {
    verdict.push_back(fmt::format("Applying it takes about {} on {}, with writes stopped.",
                                  format_time(*advice.apply), advice.level));
  }
  return verdict;
}

}  // namespace poolsim::advisor
