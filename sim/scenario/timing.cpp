#include "sim/scenario/timing.hpp"

#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/scenario/days.hpp"
#include "sim/scenario/limits.hpp"
#include "sim/scenario/quantities.hpp"

namespace poolsim::reader {
namespace {

Seconds until_next(Seconds clock, Instant start) {
  return {std::fmod((clock - time_of_day(start) + one_day).value, one_day.value)};
}

Seconds parse_first(const Word& at, const RunSpan& run) {
  const Seconds offset = offset_in_run(at, run);
  if (offset >= run.duration.value_or(longest_run)) {
    throw InputError(at.where,
                     fmt::format("'at' is {} after the start, but the run ends after {}", format_time(offset),
                                 format_time(run.duration.value_or(longest_run))),
                     "move it earlier, or change 'start' or 'duration'");
  }
  return offset;
}

std::optional<DailyWindow> read_window(const Members& workload, Notes& notes) {
  const auto ends = workload.words("between");
  if (!ends) return std::nullopt;
  if (ends->value.size() != 2) {
    notes.error(ends->where, "'between' needs two times of day", R"(write it like ["08:00", "18:00"])");
    return std::nullopt;
  }
  DailyWindow window;
  const bool has_start = notes.attempt([&] { window.start = parse_clock(ends->value[0]); });
  const bool has_end = notes.attempt([&] { window.end = parse_clock(ends->value[1]); });
  if (window.start == one_day) window.start = {};
  return has_start && has_end ? std::optional(window) : std::nullopt;
}

bool check_one_source(const Members& workload) {
  const std::string advice = "arrivals come from one of 'rate', 'every' and 'clients'";
  return !workload.refuse_both("clients", "rate", advice) && !workload.refuse_both("every", "rate", advice) &&
         !workload.refuse_both("clients", "every", advice);
}

void check_open(const Members& workload, std::string_view key, const RunSpan& run) {
  workload.refuse_both("think", key, "only clients think; remove it");
  if (run.is_endless && workload.lacks("repeat")) {
    workload.refuse(key, fmt::format("'{}' never ends without a duration", key),
                    "add 'duration' at the top of the scenario, or 'repeat' here");
  }
}

// The key that makes a workload without other timing recur on its days, if any. With `think` it is a loop.
std::string_view recurring_key(const Members& workload) {
  for (const std::string_view key : {"rate", "every", "clients", "think", "after", "log"}) {
    if (!workload.lacks(key)) return {};
  }
  return workload.has("days") ? "days" : workload.has("day_of_month") ? "day_of_month" : "";
}

void check_keys(const Members& workload, const RunSpan& run) {
  if (workload.has("growth") && workload.lacks("rate") && workload.lacks("clients") &&
      workload.lacks("log")) {
    workload.refuse("growth", "'growth' needs a 'rate' or 'clients' to raise",
                    "remove it; a load grows with the table that it fills");
  }
  if (workload.has("after")) {
    for (const std::string_view key : {"rate", "every", "clients", "think", "repeat", "at", "between"}) {
      workload.refuse_both(key, "after", "it runs when the workloads before it have run, so remove one key");
    }
    return;
  }
  if (const std::string_view key = recurring_key(workload); !key.empty())
    return check_open(workload, key, run);
  if (!check_one_source(workload)) return;
  if (workload.has("rate")) return check_open(workload, "rate", run);
  if (workload.has("every")) return check_open(workload, "every", run);
  if (workload.has("think") && workload.lacks("clients") && workload.lacks("repeat")) {
    workload.refuse("think", "'think' means nothing for a workload that runs once",
                    "add 'clients' or 'repeat'");
  }
}

void check_length(const Timing& timing, const Members& workload) {
  if (!timing.repeat) return;
  Seconds gap = timing.think;
  if (timing.rate_per_s) gap = {1 / *timing.rate_per_s};
  if (timing.every) gap = timing.every->time + timing.every->months * one_month;
  if (gap * static_cast<double>(*timing.repeat - 1) <= longest_run) return;
  workload.refuse("repeat", fmt::format("these repeats would last more than {}", format_time(longest_run)),
                  "lower 'repeat', or add 'duration'");
}

}  // namespace

Seconds offset_of(const Word& at, Instant start) {
  if (const auto clock = parse_time_of_day(at.value)) return until_next(*clock, start);
  const bool is_dated = at.value.find_first_of("-/", 1) != std::string::npos || parse_instant(at.value);
  if (is_dated) return parse_moment(at) - start;
  if (at.value.find(':') != std::string::npos) return parse_clock(at);
  constexpr Seconds whole_calendar = 10'000 * 12 * one_month;
  if (const Seconds offset = parse_time(at); offset <= whole_calendar) return offset;
  throw InputError(at.where, fmt::format("'{}' lies beyond the year 9999", excerpt(at.value)),
                   "move it earlier");
}

Seconds offset_in_run(const Word& at, const RunSpan& run) {
  const Seconds offset = offset_of(at, run.start);
  if (run.is_start_faulty) return {};
  if (offset >= Seconds{}) return offset;
  throw InputError(at.where, fmt::format("'at' is before the start, {}", format_timestamp(run.start)),
                   "move it, or set 'start'");
}

Timing read_timing(const Members& workload, const RunSpan& run, Notes& notes) {
  Timing timing{.between = read_window(workload, notes), .calendar = read_calendar(workload, notes)};
  if (const auto at = workload.parsed("at", [&](const Word& word) { return parse_first(word, run); })) {
    timing.first = at->value;
  }
  if (const auto rate = workload.number("rate")) timing.rate_per_s = rate->value;
  if (const auto every = workload.interval("every")) timing.every = every->value;
  if (const auto clients = workload.whole<int>("clients")) timing.clients = clients->value;
  if (const auto think = workload.number("think")) timing.think = {think->value};
  if (const auto repeat = workload.whole<std::int64_t>("repeat")) timing.repeat = repeat->value;
  if (const auto growth = workload.number("growth")) timing.growth_per_year = growth->value;
  const bool recurs = !recurring_key(workload).empty();
  if (recurs && timing.between && workload.lacks("at"))
    timing.first = until_next(timing.between->start, run.start);
  if (timing.every || recurs) fit_to_calendar(workload, timing.calendar, run, timing.first, timing.every);
  check_keys(workload, run);
  if (run.is_endless) check_length(timing, workload);
  return timing;
}

}  // namespace poolsim::reader
