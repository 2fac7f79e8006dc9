#pragma once

#include <filesystem>
#include <vector>

#include "sim/report/report.hpp"

namespace poolsim {

// Throws InputError if the folder evidently cannot be made or written, so that no long run is lost to that.
void check_folder(const std::filesystem::path& folder);

// Creates the folder if need be. No file is replaced until all are written. Throws InputError.
void write_folder(const std::filesystem::path& folder, const std::vector<OutputFile>& files);

}  // namespace poolsim
