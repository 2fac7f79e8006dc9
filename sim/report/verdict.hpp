#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/result/result.hpp"

namespace poolsim {

// What a report says first, in every format.

// Plain sentences, the answer first.
std::vector<std::string> verdict_of(const Result& result);
std::vector<std::string> verdict_of(const Explanation& explanation);

// The three parts of a result's verdict.
std::string outcome_in_words(const Result& result);
std::string saturation_in_words(const Result& result);  // empty unless it is saturated
std::string findings_in_words(const std::vector<Finding>& findings);

std::string describe_actual(const TargetResult& target);  // actual 2.18 s, range 490 ms-39 s

inline constexpr std::string_view caveat_on_times =
    "Times are estimates. Ranges this wide held about 9 in 10 of the real timings left out of the profile's "
    "fit.";

}  // namespace poolsim
