#pragma once

#include <optional>
#include <string_view>

// What a deployment tool replaces before it runs a script: SQLCMD's $(Name), and ${Name}, {{ Name }}, <Name>,
// #Name# and the @Name of @Name.table. One that is left in a script is read as a name, or as part of one.
namespace poolsim::sql {

struct Placeholder {
  std::string_view text, name;
};

std::optional<Placeholder> placeholder_at(std::string_view text, std::size_t offset);
std::optional<Placeholder> find_placeholder(std::string_view text, std::size_t from = 0);

}  // namespace poolsim::sql
