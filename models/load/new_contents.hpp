#pragma once

#include "models/load/keys.hpp"
#include "models/load/new_column.hpp"

namespace poolsim {

// What a load's rows hold, in the target's columns. Throws InputError, and ServiceError if keys run out.
TableContents new_contents(const LoadContext& load, KeyBook& keys);

}  // namespace poolsim
