#include "sim/html/page.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "sim/html/datum.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::html {

void Datatable::drop_empty_columns() {
  for (auto column = std::ssize(columns) - 1; column > 0; --column) {
    if (std::ranges::any_of(rows, [&](const Row& row) { return row.begin()[column].text != dash; })) continue;
    for (Row& row : rows) row.erase(row.begin() + column);
    columns.erase(columns.begin() + column);
    kinds.erase(kinds.begin() + column);
  }
}

void Chart::add_row(std::string label) {
  constexpr int row_height = 36;
  const auto row = static_cast<double>(labels.size());
  labels.push_back({x.from, row + 0.45, std::move(label)});
  y = {.from = row + 1, .to = 0};
  height = row_height * static_cast<int>(labels.size());
}

void Chart::add_bar(double from, double to, std::string fill, std::string tip) {
  boxes.push_back({from, to, y.from - 0.55, y.from - 0.15, std::move(fill), std::move(tip)});
}

std::string shown_of(std::size_t shown, std::string_view which, std::size_t all, std::string_view noun) {
  if (shown >= all) return "";
  return fmt::format("Shown: the {} {} of {}. result.json has them all.", which, shown, counted(all, noun));
}

}  // namespace poolsim::html
