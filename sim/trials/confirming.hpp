#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "sim/trials/trial.hpp"

namespace poolsim::trials {

// The best of many variants is partly the luckiest, so it is tried again on seeds that did not choose it.

using FreshRunner = std::function<void(const std::vector<Trial*>&)>;  // sets their `fresh`

// With targets, the best, and then the next best for as long as one misses there. Without, the best and the
// baseline.
void confirm_best(std::vector<Trial>& runs, std::size_t baseline, const FreshRunner& run_fresh);

// Of a shard, all that `confirm_best` could ask for once the shards are merged, when nothing is simulated.
void confirm_contenders(std::vector<Trial>& runs, std::optional<std::size_t> baseline,
                        const FreshRunner& run_fresh);

}  // namespace poolsim::trials
