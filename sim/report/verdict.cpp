#include "sim/report/verdict.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/doubt_fields.hpp"
#include "sim/report/terminal.hpp"
#include "sim/result/wording.hpp"

namespace poolsim {
namespace {

std::string targets_verdict(const std::vector<TargetResult>& targets) {
  const auto missed = std::ranges::count(targets, std::optional(false), &TargetResult::met);
  const auto unjudged = std::ranges::count(targets, std::optional<bool>(), &TargetResult::met);
  const std::string all = counted(targets.size(), "target");
  if (missed + unjudged == 0) return targets.size() == 1 ? "The target is met." : "All " + all + " are met.";
  if (targets.size() == 1) return missed > 0 ? "The target is missed." : "The target cannot be judged.";
  std::vector<std::string> parts;
  if (missed > 0) parts.push_back(fmt::format("{} of {} missed", missed, all));
  if (unjudged > 0) parts.push_back(fmt::format("{} of {} cannot be judged", unjudged, all));
  return join(parts, "; ") + ".";
}

std::string what_happened(const Result& result) {
  std::int64_t completed = 0, failed = 0, rejected = 0, unfinished = 0;
  for (const WorkloadResult& workload : result.workloads) {
    for (const StatementResult& statement : workload.statements) {
      if (statement.parts == 0) completed += statement.completed;
    }
    failed += workload.failed;
    rejected += workload.rejected;
    unfinished += workload.unfinished;
  }
  if (result.workloads.empty()) return "There is no workload to run.";
  std::string text =
      fmt::format("{} completed in {}", counted(static_cast<std::size_t>(completed), "statement"),
                  format_time(result.pool.simulated));
  if (failed > 0) text += fmt::format(", {} failed", failed);
  if (rejected > 0) text += fmt::format(", {} rejected", rejected);
  if (unfinished > 0) text += fmt::format(", {} unfinished", unfinished);
  return text + ".";
}

std::string what_was_read(const ReadCounts& read) {
  return fmt::format("Read {}, {} and {} ({} understood). Nothing is simulated.",
                     counted(read.tables, "table"), counted(read.views, "view"),
                     counted(read.statements, "statement"), format_share(read.coverage_pct / 100));
}

std::string actual_in_words(const TargetResult& target, double actual) {
  if (target.measure == Measure::done_by) return clock_text({actual});
  if (target.measure == Measure::cost_per_month) return dollars_text(actual);
  if (target.measure != Measure::failed) return format_time({actual});
  return target.is_share ? format_share(actual) : fmt::format("{:.0f}", actual);
}

// A time of day says which day it is of, if that is not the actual's.
std::string finish_text(Seconds time) {
  const double minutes = std::round(time / one_minute);
  const double days = std::floor(minutes * one_minute / one_day);
  const std::string clock = clock_text(minutes * one_minute - days * one_day);
  return days == 0 ? clock : fmt::format("{} ({:+.0f} d)", clock, days);
}

std::string describe_range(const TargetResult& target) {
  if (!target.range) return "";
  const TimeRange& range = *target.range;
  std::string text = ", range ";
  if (target.measure != Measure::done_by)
    text += range_text(range);
  else
    text += finish_text(range.low) +
            (std::isinf(range.high.value) ? " or later" : " to " + finish_text(range.high));
  if (target.is_within_doubt)
    text += target.met == true ? "; a real pool may miss it" : "; a real pool may meet it";
  return text;
}

void add_doubt(std::vector<std::string>& sentences, const Explanation& explanation) {
  const TimeSplit& split = explanation.split;
  std::string text =
      fmt::format("Its range is {}. More DWU would shrink {} of it, and {} would stay",
                  range_text(explanation.range), format_time(split.shrinks), format_time(split.stays));
  if (split.waits > Seconds{}) text += fmt::format("; it waits for {}", format_time(split.waits));
  if (split.stated > Seconds{}) text += fmt::format("; its SQL states {}", format_time(split.stated));
  sentences.push_back(text + ".");
  std::vector<std::string> parts;
  for (const Reliance& each : material(explanation.unmeasured))
    parts.push_back(fmt::format("{} ({:.0f} % of the time)", each.words, 100 * each.share));
  if (!parts.empty()) sentences.push_back("Never measured on a real pool: " + join(parts, "; ") + ".");
}

}  // namespace

std::string describe_actual(const TargetResult& target) {
  if (!target.actual || !std::isfinite(*target.actual)) return target.note;
  return "actual " + actual_in_words(target, *target.actual) + describe_range(target) +
         (target.note.empty() ? "" : "; " + target.note);
}

std::string outcome_in_words(const Result& result) {
  std::vector<std::string> sentences;
  if (!result.targets.empty()) sentences.push_back(targets_verdict(result.targets));
  if (const auto close = std::ranges::count(result.targets, true, &TargetResult::is_within_doubt);
      close > 0) {
    sentences.push_back(result.targets.size() == 1 ? "That is within the doubt."
                                                   : fmt::format("For {}, that is within the doubt.", close));
  }
  sentences.push_back(result.simulated ? what_happened(result) : what_was_read(result.read));
  return join(sentences, " ");
}

std::string saturation_in_words(const Result& result) {
  return result.pool.saturated ? "The pool is saturated: " + result.pool.timeline.saturation + "." : "";
}

std::string findings_in_words(const std::vector<Finding>& findings) {
  if (findings.empty()) return "No findings.";
  return fmt::format("{}{} {} in {}.", counted(findings.size(), "finding"),
                     findings.size() == 1 ? ":" : ", led by", findings.front().code, findings.front().object);
}

std::vector<std::string> verdict_of(const Result& result) {
  std::vector sentences{outcome_in_words(result), saturation_in_words(result),
                        findings_in_words(result.findings)};
  std::erase(sentences, "");
  return sentences;
}

std::vector<std::string> verdict_of(const Explanation& explanation) {
  Seconds compiling;
  for (const Explanation::Timed& timed : explanation.requests)
    compiling += timed.is_beside ? Seconds{} : timed.request->compile;
  std::vector sentences{fmt::format("{} takes {} alone on {} in {}, {} of it to compile.", explanation.name,
                                    format_time(explanation.elapsed), explanation.level.name(),
                                    group_name(explanation.placement, explanation.resource_class),
                                    format_time(compiling))};
  sentences.insert(sentences.end(), explanation.notes.begin(), explanation.notes.end());
  add_doubt(sentences, explanation);
  return sentences;
}

}  // namespace poolsim
