#include "models/storage/census.hpp"

#include <algorithm>
#include <numeric>

#include "models/storage/hole_fit.hpp"

namespace poolsim {
namespace {

const Recent& recent_of(const StoredTable& table) {
  static const Recent nothing;
  return table.recent ? *table.recent : nothing;
}

// Of columns that rise together, the first counts unless another is clearly narrower. A value that the table
// knows by no name says nothing here.
Box box_of(const TableContents& table, const Remove& change) {
  struct Side {
    std::size_t column = 0;
    double share = 1;
    TickSet ticks;
  };
  std::map<std::size_t, Side> by_leader;
  for (const std::size_t c : change.chosen_by) {
    const Values& held = *table.columns[c].values;
    const auto wanted = on_axis(*change.rows.columns[c].values, held.axis);
    if (!wanted) continue;
    TickSet ticks = ticks_held(*wanted);
    const double share = share_in(held, ticks);
    if (share <= 0 || share >= 1 - 1e-9) continue;
    const auto [side, is_first] = by_leader.try_emplace(table.columns[c].leader);
    if (is_first || share < 0.99 * side->second.share) side->second = {c, share, std::move(ticks)};
  }
  Box box;
  for (auto& [leader, side] : by_leader) box.emplace(side.column, std::move(side.ticks));
  return box;
}

ValuesPtr values_outside_lots(const StoredTable& table, std::size_t c) {
  std::vector<Ingredient> terms{{static_cast<double>(table.contents.rows), table.contents.columns[c].values}};
  for (const auto& lot : recent_of(table).lots)
    terms.push_back({-static_cast<double>(lot->rows), lot->columns[c].values});
  return std::make_shared<Values>(weighted_sum(terms));
}

}  // namespace

double Census::rows_in_lots() const {
  return std::accumulate(in_lots.begin(), in_lots.end(), 0.0);
}

Census take_census(const StoredTable& table, const Remove& change) {
  const Recent& recent = recent_of(table);
  Census census{box_of(table.contents, change)};
  census.independent = rows_in_box(table.contents, census.box);
  std::int64_t others = table.contents.rows;
  for (const auto& lot : recent.lots) {
    census.in_lots.push_back(rows_in_box(*lot, census.box));
    others -= lot->rows;
  }
  if (census.box.size() < 2) {
    census.elsewhere = std::max(0.0, census.independent - census.rows_in_lots());
  } else if (others > 0) {
    std::map<std::size_t, ValuesPtr> values;
    for (const auto& [c, ticks] : census.box) values[c] = values_outside_lots(table, c);
    BoxShare found = share_of_box(census.box, values, recent.holes);
    census.elsewhere = found.share * static_cast<double>(others);
    census.values_elsewhere = std::move(found.values);
  }
  return census;
}

Values values_counted(const StoredTable& table, const Census& census, std::size_t column) {
  const auto side = census.box.find(column);
  const auto chosen = [&](const ValuesPtr& values) -> ValuesPtr {
    if (side == census.box.end()) return values;
    Values part = only(*values, side->second);
    part.normalise();
    return std::make_shared<Values>(std::move(part));
  };
  const auto known = census.values_elsewhere.find(column);
  std::vector<Ingredient> terms{{0, table.contents.columns[column].values}};
  // Rounding leaves a trace elsewhere of values that only lots hold.
  if (census.elsewhere > std::min(0.5, 1e-6 * census.rows())) {
    terms.push_back({census.elsewhere, known != census.values_elsewhere.end()
                                           ? known->second
                                           : chosen(values_outside_lots(table, column))});
  }
  for (std::size_t i = 0; i < census.in_lots.size(); ++i) {
    if (census.in_lots[i] > 0)
      terms.push_back({census.in_lots[i], chosen(table.recent->lots[i]->columns[column].values)});
  }
  return weighted_sum(terms);
}

}  // namespace poolsim
