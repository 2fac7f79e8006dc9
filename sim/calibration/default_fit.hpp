#pragma once

#include <set>
#include <string_view>

#include "sim/calibration/cases.hpp"

namespace poolsim::calibration {

struct DefaultFit {
  Profile profile;
  std::set<std::string_view> measured;  // the keys that the cases constrain; the rest are at their priors
};

// The weight of each case when those of `without` are left out: every origin that remains weighs the same.
Numbers weights_of(const Cases& cases, const std::string& without);

// Fills in each case's `predicted` and `left_out`. The built-in profile plays no part.
DefaultFit fit_defaults(Cases& cases, std::size_t jobs, std::ostream& progress);

}  // namespace poolsim::calibration
