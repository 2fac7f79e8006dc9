#pragma once

#include <optional>
#include <string>

#include "models/dialect/dialect.hpp"
#include "sim/import/project.hpp"

namespace poolsim::importing {

struct ProfileForm {
  std::optional<Dialect> dialect;  // nothing for standard SQL
  std::size_t top_values = 20;
};

// Read-only queries whose saved output imports as column profiles. They cover the columns that matter in the
// tables that statements use, or in all tables if none is used.
std::string profiling_queries(const Project& project, const ProfileForm& form);

}  // namespace poolsim::importing
