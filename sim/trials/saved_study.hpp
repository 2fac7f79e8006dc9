#pragma once

#include <filesystem>
#include <optional>

#include "sim/trials/study.hpp"

namespace poolsim::trials {

// Reads a result, whatever its name, or the result.json in a folder. That of `run` gives a study of one
// trial, labelled with the path, whose command is "run". Nothing if the file is a scenario. Throws
// InputError.
std::optional<Study> load_study(const std::filesystem::path& path);

}  // namespace poolsim::trials
