#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "sim/trials/trial.hpp"

namespace poolsim::sizing {

struct Options {
  std::vector<ServiceLevel> levels;  // to try, smallest first; empty for all
  bool keeps_levels = false;         // those of the schedule and of steps stay as stated
  bool tries_classes = false, tries_pause = false, tries_scale = false;
};

// One way to run the pool.
struct Candidate {
  trials::Variant variant;
  std::size_t rung = 0;  // of the ladder; for a derived schedule, that of its peak
  double least_usd = 0;  // its monthly bill cannot be lower
};

struct Rung {
  ServiceLevel level;  // `pool.level`
  Candidate candidate;
};

// One combination of --vary, and the levels to try for it.
struct Question {
  trials::Variant variant;
  Scenario scenario;
  std::vector<Rung> ladder;        // smallest first
  std::optional<std::size_t> own;  // the rung that the scenario states
  bool is_narrowed = false;        // to the levels that --vary names
  std::vector<Assumption> assumptions;
};

// Throws InputError if the scenario has no target, or does not suit the options.
Question question_of(const trials::Plan& plan, const trials::Variant& variant, const Options& options);

bool has_pool_steps(const Scenario& scenario);             // `scale` or `pause`
double least_bill(double mean_dwu, const Prices& prices);  // for a month, with the least storage
std::string workload_path(const Workload& workload);       // as --set spells it

}  // namespace poolsim::sizing
