#include "models/dialect/dialect.hpp"

#include <array>

#include <fmt/core.h>

#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"

namespace poolsim {

Dialect parse_dialect(const Located<std::string>& name) {
  const std::string word = lower(trim(name.value));
  if (word == "tsql") return Dialect::synapse;
  for (const Dialect one : {Dialect::synapse, Dialect::teradata, Dialect::netezza}) {
    if (word == name_of(one)) return one;
  }
  throw InputError(name.where, fmt::format("unknown dialect '{:.40}'", name.value),
                   suggest(word, {"synapse", "teradata", "netezza"}));
}

std::string_view name_of(Dialect dialect) {
  return std::array{"synapse", "teradata", "netezza"}.at(static_cast<std::size_t>(dialect));
}

std::string_view title_of(Dialect dialect) {
  return std::array{"Synapse", "Teradata", "Netezza"}.at(static_cast<std::size_t>(dialect));
}

}  // namespace poolsim
