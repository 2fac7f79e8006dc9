#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "models/core/diagnostics.hpp"
#include "sim/import/profile_sql.hpp"

namespace poolsim::importing {

struct Request {
  std::vector<std::string> operands;  // files and folders
  Dialect dialect = Dialect::synapse;
  std::optional<std::string> table;  // of the exports that name none
  std::filesystem::path home;        // the scenario's folder, in full, unless it is the current one
};

struct Answer {
  std::string text;
  std::vector<std::string> warnings;
};

// Each throws InputError.
Answer starter_scenario(const Request& request);
Answer synapse_ddl(const Request& request);
Answer profiling_script(const Request& request, const ProfileForm& form);

}  // namespace poolsim::importing
