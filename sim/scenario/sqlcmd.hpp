#pragma once

#include "sim/scenario/scenario.hpp"
#include "sim/scenario/sql_files.hpp"

namespace poolsim::reader {

// Does what SQLCMD and deployment tools do before the pool sees a script: puts values in the place of
// placeholders, and follows :setvar and :r. A file that a definition includes becomes a definition of its
// own; one that an entry includes becomes part of its text. A placeholder without a value stays, and is
// listed. `variables` may be null.
void expand_scripts(const Node* variables, Scenario& scenario, SqlFiles& files, Notes& notes);

}  // namespace poolsim::reader
