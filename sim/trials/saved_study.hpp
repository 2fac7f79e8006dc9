#pragma once

#include <filesystem>
#include <vector>

#include "sim/trials/study.hpp"

namespace poolsim::trials {

bool is_saved_result(const std::filesystem::path& path);  // a folder, or a name that ends in .json

// Reads a result.json, or the one in a folder. That of `run` gives a study of one trial, labelled with the
// path, whose command is "run". Throws InputError.
Study load_study(const std::filesystem::path& path);

// The sweep that these shards are the parts of, in any order, exactly as it would have been unsharded.
// Throws InputError, naming the shards that are missing, repeated or of another sweep.
Study merge_shards(const std::vector<std::filesystem::path>& paths);

}  // namespace poolsim::trials
