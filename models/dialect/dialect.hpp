#pragma once

#include <string>
#include <string_view>

#include "models/core/source.hpp"

namespace poolsim {

enum class Dialect { synapse, teradata, netezza };

// In any letter case; tsql means synapse. Throws InputError.
Dialect parse_dialect(const Located<std::string>& name);

std::string_view name_of(Dialect dialect);   // as a scenario spells it
std::string_view title_of(Dialect dialect);  // as its maker does

}  // namespace poolsim
