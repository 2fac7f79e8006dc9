#include "sim/compare/comparison.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "sim/compare/facts.hpp"
#include "sim/compare/verdict.hpp"
#include "sim/report/json_values.hpp"
#include "sim/report/terminal.hpp"
#include "sim/result/wording.hpp"
#include "sim/trials/judging.hpp"

namespace poolsim::comparing {
namespace {

using trials::Series;
using trials::Trial;

// Lays the replications over the figures of the first, and holds them to the threshold.
class Judge {
 public:
  Judge(const Trial& before, const Trial& after, std::optional<double> threshold, Contrast& contrast)
      : before_(before), after_(after), threshold_(threshold), contrast_(contrast) {}

  void judge_bill() {
    Shift& bill = contrast_.difference.cost_usd_per_month;
    const Standing exact = bill.standing;
    if (settle(bill, trials::cost_series(before_), trials::cost_series(after_))) {
      regress(fmt::format("the monthly bill rises from {} to {} ({})", dollars_text(*bill.before),
                          dollars_text(*bill.after), change_text(bill)));
    }
    if (bill.standing == Standing::tie) bill.standing = exact;
  }

  void judge(Effect& effect) {
    const trials::Subject subject{effect.workload, effect.statement};
    const auto judge_time = [&](Shift& shift, trials::TimeFigure figure, const char* words, bool is_checked) {
      if (settle(shift, series_of(before_, subject, figure), series_of(after_, subject, figure),
                 is_checked)) {
        regress(fmt::format("{} {} rises from {} to {} ({})", effect.name(), words,
                            format_time({*shift.before}), format_time({*shift.after}), change_text(shift)));
      }
    };
    const bool is_whole = effect.statement.empty();
    judge_time(effect.mean_s, &trials::Served::mean_s, "mean", true);
    // A statement may run too seldom for a percentile.
    judge_time(effect.p95_s, &trials::Served::p95_s, "p95", is_whole);
    if (!effect.mean_s.after && effect.mean_s.standing == Standing::worse)
      regress(effect.name() + " no longer completes");
    if (settle(effect.failed, lost_shares(before_, subject), lost_shares(after_, subject), is_whole)) {
      regress(fmt::format("{} fails in {} of its arrivals, up from {}", effect.name(),
                          format_share(*effect.failed.after), format_share(*effect.failed.before)));
    }
  }

  // Work that is left out or left over makes the rest look fast.
  void judge_completeness(const Facts& before, const Facts& after) {
    const double skipped = after_.samples.front().skipped - before_.samples.front().skipped;
    if (skipped > 0) regress("it skips " + counted(as_count(skipped), "more statement"));
    if (contrast_.is_timed && contrast_.difference.effects.empty() && !before.workloads.empty())
      regress("no workload of the baseline is left, so no time could be checked");
    if (contrast_.is_timed && before.pool.saturation.empty() && !after.pool.saturation.empty())
      regress("the pool no longer keeps up: " + after.pool.saturation);
  }

 private:
  static Series lost_shares(const Trial& trial, const trials::Subject& subject) {
    Series series = trials::lost_series(trial, subject);
    for (auto& pct : series) pct = pct ? std::optional(*pct / 100) : pct;
    return series;
  }

  // True if it is checked and is worse by more than the threshold, and luck cannot account for its being
  // worse.
  bool settle(Shift& shift, Series before, Series after, bool is_checked = true) {
    before.resize(std::min(before.size(), after.size()));
    after.resize(before.size());
    for (std::size_t r = 0; r < before.size(); ++r) {
      if (!before[r] || !after[r]) before[r] = after[r] = std::nullopt;
    }
    const auto change = trials::paired_change(after, before);
    if (!change) return false;
    shift = {trials::estimate_of(before)->mean, trials::estimate_of(after)->mean, change->standing};
    constexpr double rounding = 1e-9;
    if (!is_checked || !threshold_ || *shift.change() <= *threshold_ + rounding) return false;
    if (change->difference.low <= 0) ++contrast_.unclear_rises;
    return change->difference.low > 0;
  }

  void regress(std::string sentence) {
    if (threshold_) contrast_.regressions.push_back(std::move(sentence));
  }

  const Trial &before_, &after_;
  std::optional<double> threshold_;
  Contrast& contrast_;
};

Contrast contrast_of(const trials::Study& study, std::size_t run, std::size_t baseline,
                     std::optional<double> threshold) {
  const Trial &before = study.runs[baseline], &after = study.runs[run];
  const trials::Json from = before.result_json(), to = after.result_json();
  const Facts was = facts_of(from), is = facts_of(to);
  Contrast contrast{run, baseline, difference_between(from, to), was.is_simulated && is.is_simulated};
  Judge judge(before, after, threshold, contrast);
  judge.judge_completeness(was, is);
  if (contrast.is_timed) {
    for (Effect& effect : contrast.difference.effects) judge.judge(effect);
  }
  judge.judge_bill();
  return contrast;
}

void note_unpaired_seeds(Comparison& comparison) {
  trials::Study& study = comparison.study;
  for (const Contrast& contrast : comparison.contrasts) {
    const Trial &before = study.runs[contrast.baseline], &after = study.runs[contrast.run];
    if (before.samples.front().seed == after.samples.front().seed) continue;
    study.assumptions.push_back({after.variant.label, "seed", "not paired",
                                 "it differs from the baseline's, so some of each change is luck"});
  }
}

}  // namespace

bool Comparison::has_regression() const {
  return std::ranges::any_of(contrasts, [](const Contrast& each) { return !each.regressions.empty(); });
}

Comparison compare_operands(std::vector<trials::Study> operands, std::optional<double> threshold) {
  trials::Study& first = operands.front();
  const std::size_t first_runs = first.runs.size(), baseline = first.baseline.value_or(0);
  Comparison comparison{.study = {.command = "compare",
                                  .name = first.name,
                                  .baseline = baseline,
                                  .assumptions = first.assumptions},
                        .threshold = threshold};
  std::vector<Trial>& runs = comparison.study.runs;
  for (trials::Study& operand : operands) std::ranges::move(operand.runs, std::back_inserter(runs));
  for (std::size_t run = operands.size() == 1 ? 0 : first_runs; run < runs.size(); ++run) {
    std::size_t against = baseline;
    const auto& settings = runs[run].variant.settings;
    for (std::size_t i = 0; i < first_runs && run >= first_runs && !settings.empty(); ++i) {
      if (runs[i].variant.settings == settings) against = i;
    }
    if (run != against && runs[run].is_done() && runs[against].is_done())
      comparison.contrasts.push_back(contrast_of(comparison.study, run, against, threshold));
  }
  note_unpaired_seeds(comparison);
  comparison.study.verdict = verdict_of(comparison);
  return comparison;
}

}  // namespace poolsim::comparing
