#pragma once

#include <string>

#include "sim/result/result.hpp"

namespace poolsim {

// How findings and reports name the same things.

std::string dollars_text(double usd);             // $0.0042, $12.50, $8,760
std::string clock_text(Seconds of_day);           // 06:00, or 05:42:10
std::string moment_text(Instant at);              // Mon 2025-01-06 06:00
std::string weekday_text(int days_since_monday);  // Mon

std::string action_name(const PoolAction& action);  // pause, resume or scale

// The group that its requests ran in, which is its resource class unless something placed them elsewhere.
std::string group_name(const Placement& placement, ResourceClass stated);

}  // namespace poolsim
