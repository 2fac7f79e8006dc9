#pragma once

#include "sim/import/exports.hpp"
#include "sim/import/profile_values.hpp"
#include "sim/import/project.hpp"

namespace poolsim::importing {

// Why a scenario would refuse the column; empty if it would not.
std::string refusal_of(const ColumnDescription& said, const ProjectTable& table, std::size_t column,
                       double rows);

// A column's profile in a scenario's words, less whatever a scenario would refuse, which goes to `notes` as a
// skip. Throws InputError for a value that is damaged.
std::optional<ColumnDescription> describe_profiled(const ColumnProfile& profile, const ProfileValues& values,
                                                   const ProjectTable& table, std::size_t column,
                                                   std::optional<double> table_rows, Notes& notes);

}  // namespace poolsim::importing
