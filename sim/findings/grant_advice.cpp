#include "sim/findings/grant_advice.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

std::optional<ResourceClass> smallest_class_holding(Bytes needed, const ServiceLevel& level) {
  for (const ResourceClass each : classes_by_grant(level)) {
    if (grant_for(each, level).per_distribution >= needed) return each;
  }
  return std::nullopt;
}

}  // namespace

std::string advise_class(Bytes needed, const ServiceLevel& level, std::string_view need_less) {
  if (const auto holding = smallest_class_holding(needed, level)) {
    return fmt::format("Use resource_class: {}, which grants {} a distribution and runs {} at a time.",
                       to_string(*holding), format_bytes(grant_for(*holding, level).per_distribution),
                       max_concurrency(*holding, level));
  }
  for (const ServiceLevel& higher : service_levels()) {
    if (higher.dwu <= level.dwu) continue;
    if (const auto holding = smallest_class_holding(needed, higher)) {
      return fmt::format("No class at {} grants that much; {} at {} does. Otherwise work on {}.",
                         level.name(), to_string(*holding), higher.name(), need_less);
    }
  }
  return fmt::format("No class at any level grants that much. Work on {}.", need_less);
}

std::string advise_grant(const ObservedStatement& statement, Bytes needed, const ServiceLevel& level,
                         std::string_view need_less) {
  if (find_resource_class(statement.group)) return advise_class(needed, level, need_less);
  const double pct = std::ceil(statement.grant.memory_pct * (needed / statement.grant.per_distribution));
  if (pct > 100)
    return fmt::format("All of {} does not grant that much. Scale up, or work on {}.", level.name(),
                       need_less);
  return fmt::format(
      "Raise REQUEST_MIN_RESOURCE_GRANT_PERCENT of the group {} to {:.0f} or more, with a "
      "MIN_PERCENTAGE_RESOURCE that is a multiple of it and a cap that holds it.",
      statement.group, pct);
}

std::vector<ResourceClass> classes_by_grant(const ServiceLevel& level) {
  std::vector<ResourceClass> classes;
  for (std::size_t i = 0; i < resource_class_count; ++i) {
    classes.push_back(static_cast<ResourceClass>(i));
  }
  std::ranges::stable_sort(classes, {},
                           [&](ResourceClass each) { return grant_for(each, level).per_distribution; });
  return classes;
}

}  // namespace poolsim
