#pragma once

#include "sim/advisor/advice.hpp"
#include "sim/advisor/apply_time.hpp"
#include "sim/advisor/judge.hpp"
#include "sim/advisor/rules.hpp"
#include "sim/advisor/screen.hpp"

namespace poolsim::advisor {

// What the changes are worked out from.
struct Evidence {
  const Survey& survey;
  const Space& space;
  const RulesAnswer& rules;
  Screen& screen;
  Judge& judge;
  std::size_t simulations = 0;  // that may be spent on the gains
};

// One for each table and field that differs, the largest gain first.
std::vector<Change> list_changes(const Design& design, const Evidence& evidence, const ApplyTime& applying);

}  // namespace poolsim::advisor
