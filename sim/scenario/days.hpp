#pragma once

#include <optional>

#include "sim/scenario/members.hpp"
#include "sim/scenario/timing.hpp"

namespace poolsim::reader {

// `days` and `day_of_month`, of a workload or of a line of the schedule.
Calendar read_calendar(const Members& members, Notes& notes);

// Ticks fall at `first` and then `every` apart, and those off the calendar are dropped. So that "every month
// on the 5th" or "on Sundays" is not dropped each time, this makes them daily, or moves the first onto its
// day.
void fit_to_calendar(const Members& members, const Calendar& calendar, const RunSpan& run, Seconds& first,
                     std::optional<Interval>& every);

bool has_day_in_run(const Calendar& calendar, const RunSpan& run);

}  // namespace poolsim::reader
