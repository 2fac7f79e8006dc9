#pragma once

#include <string>

namespace poolsim {

enum class Importance { low, below_normal, normal, above_normal, high };

std::string to_string(Importance importance);  // below_normal

}  // namespace poolsim
