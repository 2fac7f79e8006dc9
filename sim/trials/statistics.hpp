#pragma once

#include <optional>
#include <string>
#include <vector>

namespace poolsim::trials {

// One figure in each replication; absent where a replication has none.
using Series = std::vector<std::optional<double>>;

// A mean with its 95 % Student-t interval. One sample gives no interval: all three are then equal.
struct Estimate {
  double mean = 0, low = 0, high = 0;
};

std::optional<Estimate> estimate_of(const Series& series);  // absent without samples; infinite if one is
double mean_or(const Series& series, double fallback);

enum class Standing { better, tie, worse };

std::string to_string(Standing standing);

// Assumed: a smaller change is not worth acting on.
inline constexpr double tie_pct = 2;

// A figure against the baseline's, replication by replication. Lower is better.
struct Change {
  Estimate difference;
  std::optional<Estimate> pct;        // of the baseline's mean; absent if that is 0 or a side is infinite
  Standing standing = Standing::tie;  // a tie unless the whole interval of pct lies beyond tie_pct
};

// Over the replications that both have; absent if there are none.
std::optional<Change> paired_change(const Series& variant, const Series& baseline);

}  // namespace poolsim::trials
