#include "models/pool/resource_class.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include <fmt/core.h>

#include "models/core/diagnostics.hpp"
#include "models/core/distributions.hpp"
#include "models/core/text.hpp"

namespace poolsim {
namespace {

// Documented: "Resource classes for workload management" and "Memory and concurrency limits".
constexpr std::array<std::string_view, resource_class_count> class_names{
    "smallrc",    "mediumrc",   "largerc",    "xlargerc",   "staticrc10", "staticrc20",
    "staticrc30", "staticrc40", "staticrc50", "staticrc60", "staticrc70", "staticrc80"};
constexpr std::array dynamic_pct{3, 10, 22, 70};
constexpr Bytes slot_per_distribution = 250 * megabyte;

// Derived: staticrc40 is documented as 19.2 % with 8 of 40 slots, and as 9.6 % with 8 of 80.
constexpr double pct_of_all_slots = 96;

std::size_t static_rank(ResourceClass resource_class) {
  return index_of(resource_class) - index_of(ResourceClass::staticrc10);
}

Grant dynamic_grant(int nominal_pct, const ServiceLevel& level) {
  const double pct = std::max<double>(nominal_pct, level.min_grant_pct);
  return {.slots = std::max(1, nominal_pct * level.slots() / 100),
          .memory_pct = pct,
          .per_distribution = level.memory() * pct / (100.0 * distribution_count)};
}

Grant static_grant(std::size_t rank, const ServiceLevel& level) {
  const auto slots =
      static_cast<int>(std::min(1U << rank, std::bit_floor(static_cast<unsigned>(level.slots()))));
  return {.slots = slots,
          .memory_pct = pct_of_all_slots * slots / level.slots(),
          .per_distribution = slot_per_distribution * slots};
}

}  // namespace

std::string_view name_of(ResourceClass resource_class) {
  return class_names[index_of(resource_class)];
}

std::string to_string(ResourceClass resource_class) {
  return std::string(name_of(resource_class));
}

std::optional<ResourceClass> find_resource_class(std::string_view name) {
  for (std::size_t i = 0; i < resource_class_count; ++i)
    if (same_name(name, class_names[i])) return static_cast<ResourceClass>(i);
  return std::nullopt;
}

ResourceClass parse_resource_class(std::string_view text, const Position& where) {
  if (const auto found = find_resource_class(trim(text))) return *found;
  throw InputError(where, fmt::format("unknown resource class '{}'", text),
                   suggest(text, std::vector<std::string>(class_names.begin(), class_names.end())));
}

Grant grant_for(ResourceClass resource_class, const ServiceLevel& level) {
  return is_dynamic(resource_class) ? dynamic_grant(dynamic_pct[index_of(resource_class)], level)
                                    : static_grant(static_rank(resource_class), level);
}

int max_concurrency(ResourceClass resource_class, const ServiceLevel& level) {
  const Grant grant = grant_for(resource_class, level);
  return std::min({level.max_running, level.slots() / grant.slots,
                   static_cast<int>((100 + rounding_pct) / grant.memory_pct),
                   is_dynamic(resource_class) ? max_running_dynamic : level.max_running});
}

}  // namespace poolsim
