#include "models/pool/cpu_shares.hpp"

#include <algorithm>

namespace poolsim {

std::vector<CpuBounds> cpu_bounds(std::span<const EffectiveGroup> groups) {
  // Assumed: the request that runs outside the reservations has a smallrc's share too, and so never stalls.
  const EffectiveGroup& smallest = groups.front();
  const double outside = smallest.is_crowded_out ? smallest.min_grant.memory_pct / 100 : 0;
  std::vector<CpuBounds> bounds;
  for (const EffectiveGroup& group : groups.subspan(resource_class_count - 1))
    bounds.push_back({(1 - outside) * group.min_pct / 100, std::max(outside, group.cap_pct / 100)});
  return bounds;
}

// Documented: "Workload isolation" calls the limits on CPU soft. Assumed: the weights.
void share_cpu(double cores, std::span<CpuDemand> demands) {
  const auto within = [&](const CpuDemand& demand, double share) {
    return std::min(demand.wanted, share * cores);
  };
  double within_caps = 0;
  for (CpuDemand& demand : demands) {
    within_caps += within(demand, demand.bounds.most);
    demand.served = 0;
    demand.is_settled = demand.wanted == 0;
  }
  const auto bounded = [&, is_contended = within_caps >= cores](const CpuDemand& demand, double fair) {
    const double cap = within(demand, demand.bounds.most);
    return is_contended ? std::min(std::max(fair, within(demand, demand.bounds.least)), cap)
                        : std::clamp(fair, cap, demand.wanted);
  };
  // Each round deals what is left by weight. If the bounds add to that, the groups that they raise are
  // settled, since the others' shares can only fall; if they take away, those that they lower.
  for (bool is_done = false; !is_done;) {
    double left = cores, weight = 0, excess = 0;
    for (const CpuDemand& demand : demands) {
      if (demand.is_settled)
        left -= demand.served;
      else
        weight += demand.weight;
    }
    const auto fair = [&](const CpuDemand& demand) { return std::max(0.0, left) * demand.weight / weight; };
    for (CpuDemand& demand : demands) {
      if (demand.is_settled) continue;
      demand.served = bounded(demand, fair(demand));
      excess += demand.served - fair(demand);
    }
    is_done = true;
    for (CpuDemand& demand : demands) {
      if (demand.is_settled || (demand.served - fair(demand)) * excess <= 0) continue;
      demand.is_settled = true;
      is_done = false;
    }
  }
}

}  // namespace poolsim
