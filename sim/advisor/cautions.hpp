#pragma once

#include <string>
#include <vector>

#include "sim/advisor/rules.hpp"

namespace poolsim::advisor {

// What to check before acting on the design, and what no design can mend.
std::vector<std::string> cautions_for(const Design& design, const RulesAnswer& rules, const Space& space,
                                      const Survey& survey);

}  // namespace poolsim::advisor
