#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "models/core/calendar.hpp"

// How exports spell dates and times.
namespace poolsim::sheet {

enum DateOrder : unsigned { month_first, day_first, year_first };

// A date under each order of its parts; nothing where that order makes it impossible.
using DateReadings = std::array<std::optional<Instant>, 3>;

// Also 3.2.31, 03-Feb-31, a leading weekday, and a spreadsheet's serial number.
DateReadings read_date(std::string_view text);

struct MomentParts {
  std::string_view date;         // empty if it was lost
  std::optional<Seconds> clock;  // less its offset from UTC; nothing if it is not a time of day
};
MomentParts split_moment(std::string_view text);

}  // namespace poolsim::sheet
