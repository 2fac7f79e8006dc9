#pragma once

#include <string>
#include <vector>

#include "models/cost/profile.hpp"
#include "sim/study/study.hpp"

namespace poolsim::calibration {

using Numbers = std::vector<double>;

// Constants that a fit scales by one factor.
struct Family {
  std::string name;
  std::vector<const ProfileConstant*> constants;
};

bool is_rate(const ProfileConstant& constant);  // a larger one is faster

// `shift` holds, for each family, the logarithm of how much slower it becomes. A constant that moves is kept
// within its range and rounded to four figures, so that what is simulated is what is written.
Profile shifted(Profile profile, const std::vector<Family>& families, const Numbers& shift);

// Those that differ from the built-in ones.
std::vector<const ProfileConstant*> changed_constants(const Profile& profile);

StudyInput with_profile(StudyInput input, const Profile& profile);

double to_figures(double value, int figures);

}  // namespace poolsim::calibration
