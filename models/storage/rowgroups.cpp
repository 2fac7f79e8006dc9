#include "models/storage/rowgroups.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "models/storage/slices.hpp"

namespace poolsim {
namespace {

double ticks_of_a_group(const GroupRun& run) {
  return run.range.width() / static_cast<double>(run.slices);
}

// Roughly the rows that would be misdescribed: by their group's size, as deleted, and by their range.
double loss_in_joining(const GroupRun& a, const GroupRun& b) {
  const auto ratio = [](std::int64_t x, std::int64_t y) {
    return static_cast<double>(x) / static_cast<double>(y);
  };
  const auto apart = [](double x, double y) { return x == y ? 0 : std::abs(x - y) / std::max(x, y); };
  const double hull = a.range.with(b.range).width();
  const double gap = hull > 0 ? std::max(0.0, 1 - (a.range.width() + b.range.width()) / hull) : 0;
  constexpr double tie_break = 1e-3;  // among equals, the shortest runs
  return static_cast<double>(a.rows + b.rows) *
         (tie_break + apart(ratio(a.rows, a.count), ratio(b.rows, b.count)) +
          std::abs(ratio(a.deleted, a.rows) - ratio(b.deleted, b.rows)) + gap +
          apart(ticks_of_a_group(a), ticks_of_a_group(b)));
}

}  // namespace

std::string_view to_string(Trim trim) {
  constexpr std::array names{"NO_TRIM",         "BULKLOAD",          "REORG",
                             "DICTIONARY_SIZE", "MEMORY_LIMITATION", "RESIDUAL_ROW_GROUP"};
  return trim == Trim::auto_merge ? "AUTO_MERGE" : names.at(static_cast<std::size_t>(trim) - 1);
}

std::string_view to_string(Transition transition) {
  constexpr std::array names{"NOT_APPLICABLE", "INDEX_BUILD", "TUPLE_MOVER", "REORG_NORMAL",
                             "REORG_FORCED",   "BULKLOAD",    "MERGE"};
  return names.at(static_cast<std::size_t>(transition) - 1);
}

GroupRun GroupRun::part(std::int64_t first, std::int64_t end, const ValueOrder& order) const {
  const auto share = [&](std::int64_t all) {
    return all / count * (end - first) + std::clamp<std::int64_t>(all % count - first, 0, end - first);
  };
  const std::int64_t low = slice_of_group(*this, first);
  const std::int64_t high = slice_of_group(*this, end - 1) + 1;
  const auto whole = static_cast<double>(slices);
  return {end - first,
          share(rows),
          share(deleted),
          order.part(range, {static_cast<double>(low) / whole, static_cast<double>(high) / whole}),
          high - low,
          trim,
          how};
}

GroupRun joined(const GroupRun& a, const GroupRun& b) {
  if (a.count == 0 || b.count == 0) return a.count == 0 ? b : a;
  GroupRun run{
      a.count + b.count, a.rows + b.rows, a.deleted + b.deleted, a.range.with(b.range), 1, a.trim, a.how};
  // As many slices as keep the mean row's group as wide as it was.
  const double width = std::lerp(ticks_of_a_group(a), ticks_of_a_group(b),
                                 static_cast<double>(b.rows) / static_cast<double>(run.rows));
  if (width > 0)
    run.slices = std::llround(std::clamp(run.range.width() / width, 1.0, static_cast<double>(run.count)));
  return run;
}

std::int64_t Cell::live_rows() const {
  std::int64_t rows = page_rows;
  for (const GroupRun& run : runs) rows += run.live();
  return rows;
}

void bound_runs(Cell& cell) {
  std::vector<GroupRun>& runs = cell.runs;
  while (runs.size() > most_runs) {
    auto kept = runs.end();
    auto absorbed = runs.end();
    double least = std::numeric_limits<double>::infinity();
    for (auto a = runs.begin(); a != runs.end(); ++a) {
      const auto b = std::find_if(
          a + 1, runs.end(), [&](const GroupRun& run) { return run.trim == a->trim && run.how == a->how; });
      if (b == runs.end()) continue;
      if (const double loss = loss_in_joining(*a, *b); loss < least) {
        least = loss;
        kept = a;
        absorbed = b;
      }
    }
    if (kept == runs.end()) return;  // each is of another kind
    *kept = joined(*kept, *absorbed);
    runs.erase(absorbed);
  }
}

}  // namespace poolsim
