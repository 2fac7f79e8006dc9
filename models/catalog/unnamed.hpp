#pragma once

#include <optional>
#include <string>
#include <string_view>

// Text that stands for a value which nobody named, so that a parameter can hold it: <value 17>.
namespace poolsim {

// `index` counts ticks from first_unnamed.
std::string unnamed_text(double index);
std::optional<double> unnamed_index(std::string_view text);

}  // namespace poolsim
