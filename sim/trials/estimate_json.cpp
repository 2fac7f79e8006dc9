#include "sim/trials/estimate_json.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "sim/report/json_parts.hpp"

namespace poolsim::trials {

Json estimate_json(const std::optional<Estimate>& estimate) {
  using json_parts::number;
  if (!estimate) return {};
  return {{"mean", number(estimate->mean)}, {"low", number(estimate->low)}, {"high", number(estimate->high)}};
}

// No figure is below 0, though the interval of a few scattered samples may reach there.
Json figure_json(const Series& series, const std::optional<Change>& change) {
  std::optional<Estimate> estimate = estimate_of(series);
  if (estimate && estimate->mean >= 0) estimate->low = std::max(estimate->low, 0.0);
  Json json = estimate_json(estimate);
  if (!estimate || !change) return json;
  Json& changed = json["change"] = estimate_json(change->difference);
  changed["pct"] = estimate_json(change->pct);
  changed["standing"] = to_string(change->standing);
  return json;
}

}  // namespace poolsim::trials
