#pragma once

#include "sim/advisor/space.hpp"

namespace poolsim::advisor {

// How this knob's choice helps, given the rest of the design.
std::string reason_for(std::size_t knob, const Design& design, const Space& space, const Survey& survey);

}  // namespace poolsim::advisor
