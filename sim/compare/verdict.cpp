#include "sim/compare/verdict.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"
#include "sim/result/wording.hpp"

namespace poolsim::comparing {
namespace {

constexpr std::size_t most_told_contrasts = 4;

std::vector<const Effect*> workloads_where(const Difference& difference, Shift Effect::*figure,
                                           Standing standing) {
  std::vector<const Effect*> effects;
  for (const Effect& effect : difference.effects) {
    if (effect.statement.empty() && (effect.*figure).standing == standing) effects.push_back(&effect);
  }
  const auto size = [&](const Effect* effect) {
    return std::abs(std::log1p((effect->*figure).change().value_or(-1)));
  };
  std::ranges::stable_sort(effects, std::greater(), size);
  return effects;
}

std::string named(const std::vector<const Effect*>& effects) {
  return effects.size() == 1 ? effects.front()->workload : counted(effects.size(), "workload");
}

std::string bill_words(const Shift& bill) {
  if (bill.standing == Standing::tie) return "costs the same";
  return fmt::format("costs {} a month {} ({})", dollars_text(std::abs(*bill.after - *bill.before)),
                     bill.standing == Standing::better ? "less" : "more", change_text(bill));
}

std::string headline(const Contrast& contrast, const trials::Study& study) {
  const Difference& difference = contrast.difference;
  std::vector<std::string> parts;
  const auto add = [&](Shift Effect::*figure, Standing standing, const char* words) {
    const auto effects = workloads_where(difference, figure, standing);
    if (!effects.empty()) parts.push_back(fmt::format(fmt::runtime(words), named(effects)));
  };
  add(&Effect::failed, Standing::worse, "fails more often in {}");
  add(&Effect::failed, Standing::better, "fails less often in {}");
  add(&Effect::mean_s, Standing::better, "is faster for {}");
  add(&Effect::mean_s, Standing::worse, "is slower for {}");
  if (parts.empty() && contrast.is_timed)
    parts.emplace_back(difference.effects.empty() ? "has no workload in common"
                                                  : "is not clearly faster or slower");
  const std::string speed = parts.empty() ? "" : join(parts, ", ") + " and ";
  return fmt::format("Against {}, {} {}{}.{}", study.runs[contrast.baseline].variant.label,
                     study.runs[contrast.run].variant.label, speed, bill_words(difference.cost_usd_per_month),
                     contrast.is_timed ? "" : " A result of 'check' has no times to compare.");
}

void tell(const Contrast& contrast, const trials::Study& study, std::vector<std::string>& sentences) {
  sentences.push_back(headline(contrast, study));
  for (const Standing standing : {Standing::worse, Standing::better}) {
    const auto effects = workloads_where(contrast.difference, &Effect::mean_s, standing);
    if (!effects.empty()) sentences.push_back("The mean time of " + describe(*effects.front()) + ".");
  }
  for (const TargetChange& change : contrast.difference.targets) {
    const char* words = !change.met_after   ? "can no longer judge"
                        : *change.met_after ? "now meets"
                                            : "now misses";
    sentences.push_back(fmt::format("It {} {}.", words, change.target));
  }
}

std::string threshold_sentence(const Comparison& comparison) {
  const std::string limit = fmt::format("{:.4g} %", 100 * *comparison.threshold);
  std::size_t count = 0, unclear = 0;
  std::string first;
  for (const Contrast& contrast : comparison.contrasts) {
    if (count == 0 && !contrast.regressions.empty())
      first = "in " + comparison.study.runs[contrast.run].variant.label + ", " + contrast.regressions.front();
    count += contrast.regressions.size();
    unclear += contrast.unclear_rises;
  }
  if (count == 0 && unclear > 0) {
    return fmt::format(
        "No regression is certain, but {} rose by more than {}, which may be luck; more --replications "
        "would tell.",
        counted(unclear, "figure"), limit);
  }
  if (count == 0) return fmt::format("Nothing that was compared is worse by more than {}.", limit);
  return fmt::format("{} beyond {}{} {}.", counted(count, "regression"), limit,
                     count == 1 ? ":" : ". The first:", first);
}

}  // namespace

std::vector<std::string> verdict_of(const Comparison& comparison) {
  const auto& contrasts = comparison.contrasts;
  if (contrasts.empty()) return {"Nothing could be compared, since too few runs ended."};
  std::vector<std::string> sentences;
  if (comparison.threshold) sentences.push_back(threshold_sentence(comparison));
  for (std::size_t i = 0; i < std::min(contrasts.size(), most_told_contrasts); ++i)
    tell(contrasts[i], comparison.study, sentences);
  if (contrasts.size() > most_told_contrasts)
    sentences.push_back(
        fmt::format("It leaves out {}.", counted(contrasts.size() - most_told_contrasts, "more run")));
  return sentences;
}

}  // namespace poolsim::comparing
