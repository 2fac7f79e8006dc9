#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/compare/causes.hpp"
#include "sim/result/wording.hpp"

namespace poolsim::comparing {
namespace {

constexpr double mentioned_spread = 0.05, mentioned_share = 0.01;  // assumed

void add_row_share(const char* code, const char* words, double TableFacts::*rows, Sides<TableFacts> table,
                   std::vector<Cause>& causes) {
  const auto share = [&](const TableFacts& side) {
    return side.*rows / std::max(1.0, side.rows + side.deleted_rows);
  };
  const double from = share(table.before), to = share(table.after);
  if (std::abs(to - from) < mentioned_share) return;
  causes.push_back(
      {code, fmt::format("{} of its rows {} instead of {}", format_share(to), words, format_share(from)),
       to < from});
}

std::string hours_text(const PoolFacts& pool) {
  std::vector<std::string> parts;
  parts.reserve(pool.billed_hours.size());
  for (const auto& [level, hours] : pool.billed_hours)
    parts.push_back(fmt::format("{} h at {}", hours, level));
  return parts.empty() ? "no hours" : join(parts, " and ");
}

bool changes_level(const PoolFacts& pool) {
  return pool.paused > Seconds{} || pool.billed_hours.size() > pool.billed_hours.count(pool.level);
}

}  // namespace

std::vector<Cause> table_causes(Sides<TableFacts> table) {
  const TableFacts &before = table.before, &after = table.after;
  std::vector<Cause> causes;
  // A small round-robin table is uneven, harmlessly.
  const auto skew = [](const TableFacts& side) {
    return side.distribution.starts_with("hash") ? side.max_over_mean : 1;
  };
  if (spread_of(skew(before), skew(after)) >= mentioned_spread) {
    const bool is_less = skew(after) < skew(before);
    causes.push_back(
        {"skew",
         fmt::format("{} skew: its fullest distribution holds {:.2f} times the mean instead of {:.2f}",
                     is_less ? "less" : "more", after.max_over_mean, before.max_over_mean),
         is_less});
  }
  const double from = before.mean_compressed_rows, to = after.mean_compressed_rows;
  if (from > 0 && to > 0 && spread_of(from, to) >= mentioned_spread) {
    causes.push_back({"rowgroups",
                      fmt::format("{} rowgroups: {} rows each instead of {}",
                                  to > from ? "fuller" : "smaller", format_count(to), format_count(from)),
                      to > from});
  }
  add_row_share("delta_store", "lie in delta stores", &TableFacts::delta_rows, table, causes);
  add_row_share("deleted_rows", "are deleted but still stored", &TableFacts::deleted_rows, table, causes);
  if (spread_of(before.rows, after.rows) >= mentioned_share) {
    causes.push_back(
        {"rows", fmt::format("{} rows instead of {}", format_count(after.rows), format_count(before.rows)),
         after.rows < before.rows});
  }
  if (spread_of(before.size.value, after.size.value) >= mentioned_spread) {
    causes.push_back(
        {"size",
         fmt::format("it takes {} instead of {}", format_bytes(after.size), format_bytes(before.size)),
         after.size < before.size});
  }
  return causes;
}

std::vector<Cause> bill_causes(Sides<PoolFacts> pool) {
  const PoolFacts &before = pool.before, &after = pool.after;
  const double from = before.cost_usd_per_month - before.storage_usd_per_month;
  const double to = after.cost_usd_per_month - after.storage_usd_per_month;
  std::vector<Cause> causes;
  if (spread_of(from, to) > 1e-6) {
    const bool has_hours = !before.billed_hours.empty() && !after.billed_hours.empty();
    if (has_hours && (changes_level(before) || changes_level(after)) &&
        before.billed_hours != after.billed_hours) {
      causes.push_back(
          {"billed_hours",
           fmt::format("the run is billed {} instead of {}", hours_text(after), hours_text(before)),
           to < from});
    } else if (before.level != after.level) {
      causes.push_back(
          {"level", fmt::format("it runs at {} instead of {}", after.level, before.level), to < from});
    } else {
      causes.push_back({"compute",
                        fmt::format("compute costs {} instead of {}", dollars_text(to), dollars_text(from)),
                        to < from});
    }
  }
  if (before.storage_usd_per_month != after.storage_usd_per_month) {
    causes.push_back({"storage",
                      fmt::format("storage costs {} instead of {}", dollars_text(after.storage_usd_per_month),
                                  dollars_text(before.storage_usd_per_month)),
                      after.storage_usd_per_month < before.storage_usd_per_month});
  }
  return causes;
}

}  // namespace poolsim::comparing
