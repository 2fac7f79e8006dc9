#include <algorithm>
#include <map>
#include <ostream>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "sim/trials/text_rows.hpp"

namespace poolsim::trials {
namespace {

constexpr std::size_t most_layout_tables = 4, most_layouts = 24;

struct Layout {
  Cells names, facts;
};

Cells layout_facts(const Json& table) {
  const Json& groups = table.at("rowgroups");
  const double rows = table.at("rows"), in_delta = groups.at("delta_rows");
  return {clipped(table.at("distribution").get<std::string>(), longest_cell),
          clipped(table.at("index").get<std::string>(), longest_cell),
          format_count(rows),
          table.at("partitions").dump(),
          format_bytes({table.at("size_bytes").get<double>()}),
          fmt::format("{:.2f}", table.at("max_over_mean").get<double>()),
          format_count(groups.at("compressed")),
          groups.at("compressed") == 0 ? "-" : format_count(groups.at("mean_compressed_rows")),
          format_count(in_delta),
          format_share(rows > 0 ? in_delta / rows : 0)};
}

// Empties each column of names without which the others still decide the facts, as the level does not decide
// a table's rowgroups.
void drop_idle_names(std::vector<Layout>& layouts) {
  for (std::size_t column = 0; column < layouts.front().names.size(); ++column) {
    std::map<Cells, Cells> facts_by_names;
    const bool is_idle = std::ranges::all_of(layouts, [&](Layout layout) {
      layout.names[column].clear();
      return facts_by_names.try_emplace(layout.names, layout.facts).first->second == layout.facts;
    });
    if (!is_idle) continue;
    for (Layout& layout : layouts) layout.names[column].clear();
  }
  std::set<Cells> seen;
  std::erase_if(layouts, [&](const Layout& layout) { return !seen.insert(layout.names).second; });
}

bool differ(const std::vector<Layout>& layouts) {
  return std::ranges::any_of(layouts, [&](const Layout& one) { return one.facts != layouts.front().facts; });
}

void write_layouts(std::ostream& out, const std::string& table, std::vector<Layout> layouts,
                   const Cells& names) {
  drop_idle_names(layouts);
  const Cells headings{"distribution", "index",     "rows",      "partitions", "size",
                       "max/mean",     "rowgroups", "rows each", "delta rows", "in delta"};
  std::vector<Cells> rows(std::min(layouts.size(), most_layouts) + 1);
  std::string alignments;
  const auto add = [&](const std::string& heading, Cells Layout::*part, std::size_t column, char alignment) {
    alignments += alignment;
    rows.front().push_back(heading);
    for (std::size_t i = 1; i < rows.size(); ++i) rows[i].push_back((layouts[i - 1].*part)[column]);
  };
  for (std::size_t c = 0; c < names.size(); ++c) {
    if (!layouts.front().names[c].empty()) add(names[c], &Layout::names, c, 'l');
  }
  const Cells name_headings = rows.front();
  for (std::size_t c = 0; c < headings.size(); ++c) {
    const bool varies = std::ranges::any_of(
        layouts, [&](const Layout& one) { return one.facts[c] != layouts.front().facts[c]; });
    if (varies && std::ranges::find(name_headings, headings[c]) == name_headings.end())
      add(headings[c], &Layout::facts, c, c < 2 ? 'l' : 'r');
  }
  out << "\nTable " << clipped(table, page_width / 2) << '\n';
  for (const std::string& line : aligned(rows, alignments)) out << "  " << line << '\n';
  if (layouts.size() > most_layouts) out << fmt::format("  and {} more\n", layouts.size() - most_layouts);
}

}  // namespace

void write_differing_tables(std::ostream& out, const Study& study) {
  const Naming naming = naming_of(study);
  std::map<std::string, std::vector<Layout>> by_table;
  for (std::size_t i = 0; i < study.runs.size(); ++i) {
    const Json tables = study.runs[i].member_of_result("tables");
    for (const auto& table : tables.items())
      by_table[table.key()].push_back({naming.runs[i], layout_facts(table.value())});
  }
  // A table that a setting names comes before those that only feel it.
  std::vector<std::pair<bool, std::string>> differing;
  for (const auto& entry : by_table) {
    if (!differ(entry.second)) continue;
    const bool is_named =
        std::ranges::any_of(study.runs.back().variant.settings, [&](const Setting& setting) {
          return lower(setting.path).find(lower(entry.first)) != std::string::npos;
        });
    differing.emplace_back(!is_named, entry.first);
  }
  std::ranges::sort(differing);
  for (std::size_t t = 0; t < std::min(differing.size(), most_layout_tables); ++t)
    write_layouts(out, differing[t].second, by_table[differing[t].second], naming.headings);
  if (differing.size() > most_layout_tables)
    out << fmt::format("\nMore tables differ ({}).\n", differing.size() - most_layout_tables);
}

}  // namespace poolsim::trials
