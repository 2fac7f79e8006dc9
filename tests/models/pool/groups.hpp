#pragma once

#include <string>

#include "models/pool/management.hpp"

namespace poolsim::test {

// Each option stands on a line of its own: the name on 1, then 2 to 5 in the order of the parameters.
inline GroupDefinition group_of(const std::string& name, double min_pct, double cap_pct, double min_grant_pct,
                                std::optional<double> max_grant_pct = {}) {
  const auto on_line = [](int line, double value) { return Located<double>{value, {.line = line}}; };
  GroupDefinition group{.name = {name, {.line = 1}},
                        .min_pct = on_line(2, min_pct),
                        .cap_pct = on_line(3, cap_pct),
                        .min_grant_pct = on_line(4, min_grant_pct)};
  if (max_grant_pct) group.max_grant_pct = on_line(5, *max_grant_pct);
  return group;
}

inline Classifier classifier_of(const std::string& name, const std::string& group, const std::string& member,
                                std::optional<Importance> importance = {}) {
  return {
      .name = {name, {.line = 1}}, .group = {group, {.line = 2}}, .member = member, .importance = importance};
}

}  // namespace poolsim::test
