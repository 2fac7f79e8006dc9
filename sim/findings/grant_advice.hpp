#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/findings/observed.hpp"

namespace poolsim {

// Names the smallest class that grants a distribution so much, at a higher level if need be. `need_less` is
// what to work on otherwise.
std::string advise_class(Bytes needed, const ServiceLevel& level, std::string_view need_less);

// The same for a statement, which may run in one of the user's groups.
std::string advise_grant(const ObservedStatement& statement, Bytes needed, const ServiceLevel& level,
                         std::string_view need_less);

// By rising grant at this level; a dynamic class comes before a static one of the same grant.
std::vector<ResourceClass> classes_by_grant(const ServiceLevel& level);

}  // namespace poolsim
