#pragma once

#include "models/estimate/cells.hpp"
#include "models/estimate/relation.hpp"
#include "models/query/logical_plan.hpp"

namespace poolsim {

// An aggregate gives one row for each group; a window function keeps them all.
enum class CallKind { aggregate, window };

// The values of an aggregate or window function, so that HAVING and filters on a rank can be estimated.
ColumnEstimate estimate_call(const Relation& input, const AggregateCall& call, const DataType& type,
                             const Spread& spread, CallKind kind);

}  // namespace poolsim
