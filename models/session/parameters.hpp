#pragma once

#include <span>

#include "models/core/diagnostics.hpp"
#include "models/query/surroundings.hpp"
#include "models/workload/workload.hpp"

// An entry's `params`, as variables of each of its batches.
namespace poolsim {

struct Context;

// For the check before the run: their types, without values. A fault is added to `faults`, and leaves its
// parameter a NULL, to which no statement objects.
Variables declare_parameters(std::span<const Parameter> params, const Schema& schema, Instant start,
                             std::vector<Diagnostic>& faults);

// For the same check: `variables` again for each listed value, with that value in its parameter's place.
std::vector<Variables> with_listed_values(std::span<const Parameter> params, const Variables& variables,
                                          Instant start);

// Their values for the context's arrival. Throws ServiceError if a column's table does not exist now.
Variables draw_parameters(std::span<const Parameter> params, const Context& context);

}  // namespace poolsim
