#pragma once

#include <map>
#include <optional>

#include "models/session/context.hpp"

namespace poolsim {

// Everything that a loop's exits rest on, directly or through what its body assigns and writes, as it stands
// between two turns. Nothing else can steer the loop, so if it comes back to the same footing it never ends.
struct LoopFooting {
  Variables variables;  // with @@rowcount and the like
  std::map<TableId, std::int64_t> rows;
  std::map<TableColumn, ValuesPtr> columns;

  bool is_same_as(const LoopFooting& other) const;
};

// Nothing if the exits rest on the clock, or if the body holds a statement whose effect is not followed, such
// as EXEC, DDL, WAITFOR or another loop.
std::optional<LoopFooting> footing_of(const sql::While& loop, const sql::Statement& statement,
                                      const Context& context);

}  // namespace poolsim
