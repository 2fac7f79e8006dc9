#pragma once

#include <filesystem>
#include <vector>

#include "sim/trials/study.hpp"

namespace poolsim::trials {

struct SavedShard {
  std::filesystem::path path;
  Study study;  // which has a `shard`
};

// The sweep that these shards are the parts of, in any order, exactly as it would have been unsharded.
// Throws InputError, naming the shards that are missing, repeated or of another sweep.
Study merge_shards(std::vector<SavedShard> shards);

}  // namespace poolsim::trials
