#include "sim/calibration/family.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim::calibration {

bool is_rate(const ProfileConstant& constant) {
  return constant.key.ends_with("_per_s");
}

Profile shifted(Profile profile, const std::vector<Family>& families, const Numbers& shift) {
  for (std::size_t f = 0; f < families.size(); ++f) {
    if (shift[f] == 0) continue;
    for (const ProfileConstant* constant : families[f].constants) {
      double& value = profile.*constant->member;
      value = to_figures(value * std::exp(is_rate(*constant) ? -shift[f] : shift[f]), 4);
      value = std::clamp(value, constant->minimum, constant->maximum);
    }
  }
  return profile;
}

std::vector<const ProfileConstant*> changed_constants(const Profile& profile) {
  const Profile built_in = default_profile();
  std::vector<const ProfileConstant*> changed;
  for (const ProfileConstant& constant : profile_constants()) {
    if (profile.*constant.member != built_in.*constant.member) changed.push_back(&constant);
  }
  return changed;
}

StudyInput with_profile(StudyInput input, const Profile& profile) {
  std::vector<std::string> values;
  for (const ProfileConstant& constant : profile_constants())
    values.push_back(fmt::format("{}: {}", constant.key, profile.*constant.member));
  input.scenario.settings.push_back("pool.profile={" + join(values, ", ") + "}");
  return input;
}

double to_figures(double value, int figures) {
  return parse_number(fmt::format("{:.{}e}", value, figures - 1)).value_or(value);
}

}  // namespace poolsim::calibration
