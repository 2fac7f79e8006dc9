#pragma once

#include <string>
#include <vector>

#include "sim/sizing/search.hpp"

namespace poolsim::sizing {

// What there is to say of one answer, the answer first.
std::vector<std::string> sentences_of(const Answer& answer);

std::string range_words(const Answer& answer);  // DW200c to DW3000c

}  // namespace poolsim::sizing
