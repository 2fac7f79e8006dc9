#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/trials/trial.hpp"

namespace poolsim::trials {

// What reading a variant tells, before it is run.
struct Survey {
  Finished reading;  // the rest holds only if this is done
  std::string name, digest;
  std::uint64_t seed = 1;
  bool depends_on_seed = true;
  std::vector<Target> targets;  // their measures and limits
};

std::vector<Survey> survey_variants(const Plan& plan, const std::vector<Variant>& variants);

// The same, with the checks of check_variants.
std::vector<Survey> survey_and_check(const Plan& plan, const std::vector<Variant>& variants);

// run_trials, for variants that have been surveyed.
std::vector<Trial> run_surveyed(const Plan& plan, const std::vector<Variant>& variants,
                                const std::vector<Survey>& surveys);

}  // namespace poolsim::trials
