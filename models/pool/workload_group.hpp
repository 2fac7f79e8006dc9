#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "models/pool/importance.hpp"
#include "models/pool/resource_class.hpp"

namespace poolsim {

// The resource classes are the system's groups, by `index_of`. The user's follow them.
using GroupId = std::size_t;

constexpr bool is_system_group(GroupId group) {
  return group < resource_class_count;
}

// A user's group, with the options as stated. All percentages are of the pool.
struct WorkloadGroup {
  std::string name;
  double min_pct = 0, cap_pct = 100, min_grant_pct = 0, max_grant_pct = 0;
  Importance importance = Importance::normal;
  Seconds timeout;          // of running time; 0 is none
  bool is_dropped = false;  // it keeps its GroupId, for the requests that it still has
};

// A group as it acts at one level, beside the others.
struct EffectiveGroup {
  WorkloadGroup stated;
  double min_pct = 0, cap_pct = 100;
  Grant min_grant, max_grant;
  int guaranteed_concurrency = 0, max_concurrency = 0;
  // Reservations leave it no room for a request. All such groups together run one at a time, outside the
  // pool's accounts.
  bool is_crowded_out = false;

  // The level's smallest grant is more than it reserves.
  bool loses_reservation() const { return stated.min_pct > 0 && min_pct == 0; }
};

// By GroupId: the resource classes, and then `user_groups`.
std::vector<EffectiveGroup> effective_groups(std::span<const WorkloadGroup> user_groups,
                                             const ServiceLevel& level);

// The largest grant of the group that is at most `spare_pct` above its smallest.
Grant flexible_grant(const EffectiveGroup& group, double spare_pct);

// Where requests are sent, by name.
struct Placement {
  std::string group = "smallrc";
  std::string classifier;  // empty if none of the user's matched
  Importance importance = Importance::normal;
};

}  // namespace poolsim
