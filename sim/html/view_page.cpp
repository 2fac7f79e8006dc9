#include <algorithm>

#include <fmt/core.h>

#include "models/core/distributions.hpp"
#include "sim/html/sections.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::html {
namespace {

// If the view has exactly one row for each distribution, as space-used has for one table.
Chart view_chart(const std::vector<Datum>& rows) {
  if (rows.size() != distribution_count) return {};
  std::vector<double> counts(distribution_count);
  for (std::size_t d = 0; d < distribution_count; ++d) {
    if (rows[d]["distribution_id"].number() != static_cast<double>(d + 1)) return {};
    counts[d] = rows[d]["rows"].number();
  }
  return distributions_chart(counts);
}

}  // namespace

Page view_page(const Datum& view) {
  const std::string name = view["view"].text();
  const std::vector<Datum> rows = view["rows"].items();
  const auto all = view["row_count"].count();
  Datatable table{.caption = name, .columns = view["columns"].texts()};
  for (const std::string& column : table.columns)
    table.kinds +=
        std::ranges::any_of(rows, [&](const Datum& row) { return row[column].figure().has_value(); }) ? 'r'
                                                                                                      : 'l';
  for (const Datum& row : rows) {
    Datatable::Row& fields = table.rows.emplace_back();
    for (const std::string& column : table.columns) fields.emplace_back(clipped(row[column].text(), 200));
  }
  return {.command = "show",
          .title = name,
          .subtitle = "A system view of the simulated pool, with the service's column names and units",
          .verdict = {fmt::format("The view has {}.", counted(all, "row")),
                      shown_of(rows.size(), "first", all, "row")},
          .sections = {{.id = "rows",
                        .title = "Rows",
                        .panels = {{.charts = {view_chart(rows)}, .tables = {table}}}}},
          .has_estimates = false};
}

}  // namespace poolsim::html
