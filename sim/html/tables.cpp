#include <algorithm>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/html/sections.hpp"
#include "sim/report/foremost.hpp"

namespace poolsim::html {
namespace {

constexpr std::size_t most_tables = 200, most_charted_tables = 12, open_tables = 2;

std::string rowgroups_text(const Datum& groups) {
  if (groups["compressed"].number() == 0) return dash;
  return count_text(groups["compressed"]) + " × " + count_text(groups["mean_compressed_rows"]);
}

Datatable::Row table_row(const Datum& table) {
  const Datum groups = table["rowgroups"];
  const double delta = groups["delta_rows"].number(), stored = delta + groups["compressed_rows"].number();
  return {table.key(),
          count_text(table["rows"]),
          bytes_text(table["size_bytes"]),
          table["distribution"].text(),
          table["index"].text(),
          table["partitions"].text(),
          ratio_text(table["max_over_mean"]),
          rowgroups_text(groups),
          delta > 0 ? fmt::format("{:.1f} %", 100 * delta / stored) : dash};
}

Panel table_panel(const Datum& table, bool is_open) {
  const std::string distribution = table["distribution"].text();
  Panel panel{
      .title = table.key(),
      .aside = fmt::format("{} rows, {}, {}", count_text(table["rows"]), distribution, table["index"].text()),
      .fold = is_open ? Panel::Fold::open : Panel::Fold::closed,
      .is_tiled = true};
  std::vector<double> rows(table["rows_per_distribution"].size());
  std::ranges::transform(table["rows_per_distribution"].items(), rows.begin(), &Datum::number);
  panel.charts = {distributions_chart(rows), rowgroups_chart(table)};
  if (distribution == "replicate")
    panel.notes.emplace_back(
        "This is its master copy. Queries read a full copy on each node, so skew does not slow them.");
  if (table["placement"]["measured"].exists()) {
    panel.notes.emplace_back("A real pool showed how its rows are spread.");
  } else if (distribution.starts_with("hash")) {
    panel.notes.push_back(
        fmt::format("The service's hash function is unpublished, so which distribution is fullest is "
                    "illustrative. Over many such functions, max/mean is {} to {}.",
                    ratio_text(table["placement"]["p5"]), ratio_text(table["placement"]["p95"])));
  }
  std::vector<std::string> trims;
  for (const Datum& trim : table["rowgroups"]["trim_reasons"].items())
    trims.push_back(count_text(trim) + " " + trim.key());
  if (!trims.empty())
    panel.notes.push_back("Compressed rowgroups by trim reason: " + join(trims, ", ") + ".");
  return panel;
}

}  // namespace

Section tables_section(const Datum& result) {
  const Datum tables = result["tables"];
  if (tables.size() == 0) return {};
  std::set<std::string> with_findings;
  for (const Datum& finding : result["findings"].items()) with_findings.insert(finding["object"].text());
  const std::vector<Datum> listed = foremost(tables.items(), most_tables, [&](const Datum& table) {
    return std::pair(with_findings.contains(table.key()), table["size_bytes"].number());
  });
  Datatable overview{"Tables",
                     "lrrllrrrr",
                     {"Table", "Rows", "Size", "Distribution", "Index", "Partitions", "Max/mean",
                      "Rowgroups × rows", "In delta stores"}};
  overview.note = shown_of(listed.size(), "first", tables.size(), "table");
  Section section{
      .id = "tables",
      .title = "Tables",
      .intro = fmt::format("Those with findings, then the largest; the first {} with rows are drawn. A step "
                           "ends with the fullest of the 60 distributions, so max/mean is the slowdown from "
                           "skew, which is harmless in a small table. A full rowgroup has 1,048,576 rows.",
                           most_charted_tables)};
  for (const Datum& table : listed) {
    overview.rows.push_back(table_row(table));
    if (section.panels.size() < most_charted_tables && table["rows"].number() > 0)
      section.panels.push_back(table_panel(table, section.panels.size() < open_tables));
  }
  const bool is_long = listed.size() > most_charted_tables;
  section.panels.insert(section.panels.begin(), {.title = is_long ? "All tables" : "",
                                                 .aside = std::to_string(tables.size()),
                                                 .fold = is_long ? Panel::Fold::closed : Panel::Fold::never,
                                                 .tables = {overview}});
  return section;
}

}  // namespace poolsim::html
