#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/study/runner.hpp"
#include "sim/trials/figures.hpp"
#include "sim/trials/saved_runs.hpp"
#include "sim/trials/variant.hpp"

namespace poolsim::trials {

// A variant and what became of its replications. If one crashed or was refused, it has no figures at all.
struct Trial {
  Variant variant;
  Finished::State state = Finished::State::done;
  std::string error;             // unless it is done
  std::string name;              // of its scenario
  std::string result;            // the JSON of its first replication, on one line
  std::vector<Figures> samples;  // one for each replication
  std::vector<Figures> fresh;    // as many more, on seeds that had no part in choosing it; or none

  bool is_done() const { return state == Finished::State::done; }
  Json result_json() const;                             // parsed anew at each call; null without one
  Json member_of_result(const std::string& key) const;  // much quicker; null if there is none
};

struct Progress {
  std::size_t done = 0, total = 0;  // simulations that have to be run
  std::size_t resumed = 0;          // those that were found saved, besides
  std::size_t jobs = 1;             // that run at once
};

inline constexpr std::size_t default_replications = 5, most_replications = 1'000;
inline constexpr std::size_t most_simulations = 200'000;

// Replication 0 has the scenario's own seed, and each other a seed drawn from it, so variants are paired. The
// placement follows the seed unless the scenario states `placement_seed`.
struct Plan {
  StudyInput input;
  std::size_t replications = default_replications;
  std::size_t first_replication = 0;
  std::size_t jobs = 0;              // 0: one for each core
  bool keeps_results = true;         // false leaves Trial::result empty, for a long search
  std::shared_ptr<SavedRuns> saved;  // where runs are saved, and found again; may be null
  std::function<void(const Progress&)> on_progress;
};

// Throws InputError for a wrong path, value or name in any variant, or for too many simulations. Every
// variant is read; tables are built and SQL is bound only until each setting and file has been seen once.
void check_variants(const Plan& plan, const std::vector<Variant>& variants);

// A process for each replication of each variant; the caller must not have started SimGrid. A variant that is
// refused or crashes is returned as such. The answer does not depend on `jobs`.
std::vector<Trial> run_trials(const Plan& plan, const std::vector<Variant>& variants);

// Adds the plan's other replications to trials that have had its first. One that fails loses all its figures.
void run_on_other_seeds(const Plan& plan, const std::vector<Trial*>& due);

// The same for `fresh`, which is empty, with as many seeds again.
void run_on_fresh_seeds(const Plan& plan, const std::vector<Trial*>& due);

// What a saved `run --format json` amounts to: one replication.
Trial trial_of_result(const std::string& label, const Json& result);

}  // namespace poolsim::trials
