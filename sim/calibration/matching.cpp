#include "sim/calibration/matching.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::calibration {
namespace {

[[noreturn]] void refuse_unmatched(const Timing& timing, bool is_label, const RunTimes& run) {
  const bool is_qualified = timing.name.find('.') != std::string::npos;
  std::vector<std::string> names;
  for (const Timed& timed : run.timed) names.push_back(is_qualified ? timed.name : timed.short_name);
  throw InputError(
      timing.where,
      fmt::format("{}'{}' matches no statement of the scenario", is_label ? "the label " : "",
                  clipped(timing.name, 80)),
      suggest(timing.name, names,
              is_label ? "remove its rows, or give the scenario's statement that OPTION (LABEL = '...')"
                       : "remove its rows, or add the statement; 'poolsim check' lists the names"));
}

const Timed& subject_of(const Timing& timing, bool is_label, const RunTimes& run) {
  const Timed* label = run.find(Timed::Of::label, timing.name);
  if (is_label && label != nullptr) return *label;
  if (const Timed* statement = run.find(Timed::Of::statement, timing.name)) return *statement;
  std::vector<const Timed*> named;
  for (const Timed& timed : run.timed) {
    if (timed.of == Timed::Of::statement && same_name(timed.short_name, timing.name)) named.push_back(&timed);
  }
  if (named.size() == 1) return *named.front();
  if (const Timed* workload = run.find(Timed::Of::workload, timing.name)) return *workload;
  if (!named.empty()) {
    throw InputError(timing.where, fmt::format("several workloads have a statement '{}'", timing.name),
                     fmt::format("write {} or {}", named[0]->name, named[1]->name));
  }
  if (label == nullptr) refuse_unmatched(timing, is_label, run);
  return *label;
}

void require_time(const Timing& timing, const Timed& timed) {
  if (timed.has_skips) {
    throw InputError(
        timing.where,
        fmt::format("some of the SQL of '{}' is skipped, so its time cannot be compared", timed.name),
        "remove its rows; 'poolsim check' gives the reason");
  }
  if (!timed.has_completed || timed.unqueued_seconds <= 0) {
    throw InputError(
        timing.where,
        fmt::format("'{}' has no simulated time: it fails, never runs or does nothing", timed.name),
        "remove its rows; 'poolsim run' shows what becomes of it");
  }
}

// A label may time only a part of its statement, or leave out its cache hits.
bool is_same_time(const Timed& one, const Timed& other) {
  constexpr double rounding = 1e-6;
  return one.identity() == other.identity() &&
         std::abs(one.seconds - other.seconds) <= rounding * one.seconds;
}

}  // namespace

double Match::observed() const {
  return std::accumulate(seconds.begin(), seconds.end(), 0.0) / static_cast<double>(seconds.size());
}

std::vector<Match> match_timings(const Observed& observed, const RunTimes& run, Notes& notes) {
  std::vector<Match> matches;
  std::map<const Timed*, std::size_t> places;
  std::map<std::string, const Timed*> subjects;  // null for a name that was refused
  for (const Timing& timing : observed.timings) {
    const auto [known, is_new] = subjects.try_emplace(lower(timing.name));
    const Timed*& subject = known->second;
    if (is_new) {
      notes.attempt([&] {
        const Timed& timed = subject_of(timing, observed.is_by_label, run);
        require_time(timing, timed);
        subject = &timed;
      });
    }
    if (subject == nullptr) continue;
    if (!places.contains(subject)) {
      const auto same = std::ranges::find_if(
          matches, [&](const Match& match) { return is_same_time(match.timed, *subject); });
      places[subject] = static_cast<std::size_t>(same - matches.begin());
      if (same == matches.end()) matches.push_back({*subject, {}, timing});
    }
    Match& match = matches[places.at(subject)];
    match.seconds.push_back(timing.seconds);
    if (timing.seconds > match.longest.seconds) match.longest = timing;
  }
  return matches;
}

}  // namespace poolsim::calibration
