#pragma once

#include <algorithm>
#include <sstream>

#include "models/core/text.hpp"
#include "models/sql/syntax.hpp"

namespace poolsim::sql {

// OPTION (EXPAND VIEWS), under which no materialized view is read.
inline bool expands_views(const Hint& hint) {
  std::string first, second;
  std::istringstream(hint.value) >> first >> second;
  return same_name(first, "EXPAND") && same_name(second, "VIEWS");
}

// Of any kind of statement.
template <class Body>
bool has_expand_views(const Body& body) {
  if constexpr (requires { body.hints; }) {
    return std::ranges::any_of(body.hints, expands_views);
  } else if constexpr (requires { body.select.hints; }) {
    return has_expand_views(body.select);
  } else if constexpr (requires { body.select->hints; }) {
    return body.select && has_expand_views(*body.select);
  } else {
    return false;
  }
}

}  // namespace poolsim::sql
