#pragma once

#include <string>

#include "sim/sizing/attempt.hpp"

namespace poolsim::sizing {

// Why a candidate is not the answer.
struct Limit {
  std::string target;   // empty if none is missed
  std::string cause;    // a code: slots, cpu, skew ...
  std::string message;  // what it misses, and why, with its numbers
  std::string fix;
};

Limit limit_of(const Attempt& attempt, const Scenario& scenario);

// 7.2 s, 06:20, $8,760, 3 or 1.5 %.
std::string actual_text(double actual, const Target& target);

}  // namespace poolsim::sizing
