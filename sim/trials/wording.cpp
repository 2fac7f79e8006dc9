#include "sim/trials/wording.hpp"

#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/result/wording.hpp"

namespace poolsim::trials {
namespace {

// One decimal where a whole number would say 0 or 100.
std::string pct_figure(double pct) {
  const bool needs_decimal = (pct > 0 && pct < 9.95) || (pct > 99 && pct < 100);
  return fmt::format("{:.{}f}", pct, needs_decimal ? 1 : 0);
}

}  // namespace

std::string mean_time_text(const Series& seconds) {
  const std::optional<Estimate> estimate = estimate_of(seconds);
  return estimate ? format_time({estimate->mean}) : "-";
}

std::string pct_text(double pct) {
  return pct > 0 && pct < 0.05 ? "under 0.1 %" : pct_figure(pct) + " %";
}

std::string change_text(const Change& change) {
  if (!change.pct) return "-";
  const double mean = change.pct->mean, half = change.pct->high - mean;
  const char* sign = std::abs(mean) < 0.05 ? "" : mean < 0 ? "-" : "+";
  return fmt::format("{}{} %{}", sign, pct_figure(std::abs(mean) < 0.05 ? 0 : std::abs(mean)),
                     half < 0.05 ? "" : " ±" + pct_figure(half));
}

// A target's text ends in its measure and its limit, whatever its workload is called.
std::string actual_text(const TargetSummary& target) {
  if (!target.actual) return "-";
  const double actual = target.actual->mean;
  if (std::isinf(actual)) return "lost requests";
  const std::string& text = target.target;
  if (text.ends_with(" USD")) return dollars_text(actual);
  if (text.ends_with(" %")) return pct_text(100 * actual);
  const std::string last_word = text.substr(text.rfind(' ') + 1);
  if (last_word.find(':') != std::string::npos)
    return clock_text({std::fmod(std::round(actual) + one_day.value, one_day.value)});
  return parse_number(last_word) ? fmt::format("{:.4g}", actual) : format_time({actual});
}

std::string outcome_text(const TargetSummary& target, std::size_t replications) {
  if (!target.met) return "not judged";
  const std::string actual = actual_text(target);
  if (*target.met) return actual + ", met";
  if (target.fresh_miss) return actual + ", not confirmed on fresh seeds";
  const bool is_close = target.actual && target.limit && target.actual->mean <= *target.limit;
  if (is_close && target.met_in == replications) return actual + ", too close to call";
  return target.met_in == 0
             ? actual + ", missed"
             : fmt::format("{}, missed in {} of {}", actual, replications - target.met_in, replications);
}

}  // namespace poolsim::trials
