#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "sim/trials/figures.hpp"

namespace poolsim::trials {

template <class T>
std::optional<T> maybe(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional<T>(json.get<T>());
}

template <class T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

inline std::string one_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace poolsim::trials
