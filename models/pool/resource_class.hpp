#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "models/pool/service_level.hpp"

namespace poolsim {

enum class ResourceClass {
  smallrc,
  mediumrc,
  largerc,
  xlargerc,
  staticrc10,
  staticrc20,
  staticrc30,
  staticrc40,
  staticrc50,
  staticrc60,
  staticrc70,
  staticrc80,
};

inline constexpr std::size_t resource_class_count = 12;

constexpr std::size_t index_of(ResourceClass resource_class) {
  return static_cast<std::size_t>(resource_class);
}

// Its grant is a percentage of the pool, and so grows with the level.
constexpr bool is_dynamic(ResourceClass resource_class) {
  return resource_class <= ResourceClass::xlargerc;
}

std::string_view name_of(ResourceClass resource_class);
std::string to_string(ResourceClass resource_class);
std::optional<ResourceClass> find_resource_class(std::string_view name);
ResourceClass parse_resource_class(std::string_view text, const Position& where);  // throws InputError

// What a governed request holds from admission to its end.
struct Grant {
  int slots = 0;
  double memory_pct = 0;  // of the pool
  Bytes per_distribution;
};

// Sums of percentages that differ by less are equal.
inline constexpr double rounding_pct = 1e-9;

// Documented: the table of dynamic classes in "Memory and concurrency limits" stops at 32 queries. It only
// ever holds back a 33rd grant of 3 %, so it counts as a limit of memory.
inline constexpr int max_running_dynamic = 32;

Grant grant_for(ResourceClass resource_class, const ServiceLevel& level);

// How many requests of this class can run at once when there are no others.
int max_concurrency(ResourceClass resource_class, const ServiceLevel& level);

}  // namespace poolsim
