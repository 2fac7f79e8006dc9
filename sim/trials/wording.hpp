#pragma once

#include <string>

#include "sim/trials/judging.hpp"

namespace poolsim::trials {

// How the text of a study puts its figures. An absent one is a dash.

std::string mean_time_text(const Series& seconds);     // 4.2 s
std::string pct_text(double pct);                      // 0.4 %, 35 %
std::string change_text(const Change& change);         // -35 %, or "-35 % ±2" with an interval that shows
std::string actual_text(const TargetSummary& target);  // in the target's own unit

// "4.2 s, met"; "5.1 s, missed in 3 of 5"; or "4.9 s, too close to call" if only the interval misses.
std::string outcome_text(const TargetSummary& target, std::size_t replications);

}  // namespace poolsim::trials
