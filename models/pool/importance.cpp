#include "models/pool/importance.hpp"

#include <array>

namespace poolsim {

std::string to_string(Importance importance) {
  constexpr std::array names{"low", "below_normal", "normal", "above_normal", "high"};
  return names.at(static_cast<std::size_t>(importance));
}

}  // namespace poolsim
