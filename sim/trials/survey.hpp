#pragma once

#include <cstdint>
#include <set>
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
  std::set<std::string> files;
  std::string stamp;            // of the files
  std::vector<Target> targets;  // their measures and limits
};

std::vector<Survey> survey_variants(const Plan& plan, const std::vector<Variant>& variants);

// The same, with the checks of check_variants.
std::vector<Survey> survey_and_check(const Plan& plan, const std::vector<Variant>& variants);

// Each simulation reads the files anew, so an edit would mix two scenarios in one study. Throws InputError if
// the variant is no longer what was surveyed.
void check_unchanged(const Plan& plan, const Variant& variant, Survey& survey);

// run_trials, for variants that have been surveyed.
std::vector<Trial> run_surveyed(const Plan& plan, const std::vector<Variant>& variants,
                                const std::vector<Survey>& surveys);

}  // namespace poolsim::trials
