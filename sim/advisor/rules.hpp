#pragma once

#include <map>

#include "sim/advisor/space.hpp"

namespace poolsim::advisor {

struct RulesAnswer {
  Design design;
  std::map<std::size_t, std::string> reasons;  // by knob: the rule that applies, with the table's numbers
  std::vector<Held> passed_over;               // tables that a reader might expect a rule to change
};

// The usual rules of thumb, which time nothing. What they choose is added to the space if it is missing.
RulesAnswer apply_rules(const Survey& survey, Space& space, bool multi_column);

}  // namespace poolsim::advisor
