#pragma once

#include "models/schema/definitions.hpp"

namespace poolsim {

// Scripts build an object under one name and then rename it: with RENAME OBJECT, or, in dbt's output, from
// x__dbt_tmp to x by a statement that dbt does not save. Where only the first name is defined, both stand for
// one object. It keeps its first name, unless the scenario describes it under the second.
std::map<std::string, std::string> other_names_in(const std::vector<Definition>& statements,
                                                  const std::map<std::string, std::size_t>& described,
                                                  Notes& notes);

// The object's name after the statement, which leaves it in its schema unless it names another.
std::vector<std::string> renamed(const sql::Rename& rename);

}  // namespace poolsim
