#include "sim/import/tables_section.hpp"

#include <algorithm>
#include <ostream>

#include <fmt/core.h>

#include "models/catalog/guesses.hpp"
#include "models/core/text.hpp"
#include "sim/import/yaml_text.hpp"

namespace poolsim::importing {
namespace {

using Ranked = std::pair<std::size_t, const Unknown*>;

std::string value_text(const std::string& value, const DataType& type) {
  return is_number(type) ? value : yaml_scalar(value);
}

std::vector<std::string> members_of(const ColumnDescription& said, const DataType& type) {
  std::vector<std::string> members;
  if (said.nullable) members.emplace_back("nullable: true");
  if (said.unique) members.emplace_back(said.unique->value ? "unique: true" : "unique: false");
  if (said.distinct) members.push_back("distinct: " + yaml_count(said.distinct->value));
  if (said.nulls) members.push_back("nulls: " + yaml_share(said.nulls->value));
  if (said.from) members.push_back("from: " + value_text(said.from->value, type));
  if (said.to) members.push_back("to: " + value_text(said.to->value, type));
  if (said.avg_length) members.push_back(fmt::format("avg_length: {}", said.avg_length->value));
  if (!said.top) return members;
  for (const TopValue& top : said.top->value) {
    members.push_back(fmt::format("{}{}: {}", &top == &said.top->value.front() ? "top: {" : "",
                                  value_text(top.value.value, type), yaml_share(top.share)));
  }
  members.back() += "}";
  return members;
}

std::string keys_to_fill(const Column& column) {
  if (is_date(column.type) || names_a_day(column.name)) return "from: FIRST, to: LAST";
  return column.nullable ? "distinct: COUNT, nulls: SHARE, top: {VALUE: SHARE}"
                         : "distinct: COUNT, top: {VALUE: SHARE}";
}

std::vector<std::string> as_counts(const std::vector<double>& rows) {
  std::vector<std::string> counts(rows.size());
  std::ranges::transform(rows, counts.begin(), yaml_count);
  return counts;
}

struct TableWriter {
  std::ostream& out;
  const ProjectTable& table;
  const TableFacts& facts;
  const std::vector<Ranked>& unknowns;
  bool is_defined;

  void write() const {
    out << "  " << yaml_scalar(table.design.name) << ":\n";
    write_rows();
    write_design();
    write_columns();
    write_measured();
  }

  void write_rows() const {
    const auto unknown =
        std::ranges::find_if(unknowns, [](const Ranked& one) { return !one.second->column; });
    std::string remark = "from " + facts.source;
    if (facts.size.value > 0) remark = fmt::format("{}, where it takes {}", remark, format_bytes(facts.size));
    if (unknown != unknowns.end()) {
      const std::string& reason = unknown->second->reason;
      remark = fmt::format("TODO {}: {}{}{}", unknown->first, facts.rows ? "estimated " + remark : "unknown",
                           reason.empty() ? "" : "; ", reason);
    }
    out << "    rows: " << (facts.rows ? yaml_count(*facts.rows) : "null") << "  ";
    write_comment(out, 0, remark);
  }

  void write_design() const {
    const auto write_key = [&](const char* key, const std::string& seen, const std::string& defined) {
      if (seen.empty() || (is_defined && seen == defined)) return;
      out << "    " << key << ": " << yaml_scalar(seen)
          << (is_defined ? "  # as exported; the DDL says otherwise\n" : "\n");
    };
    write_key("distribution", facts.distribution, describe_distribution(table.design));
    write_key("index", facts.index, describe_index(table.design));
  }

  void write_columns() const {
    std::vector<std::pair<std::string, std::vector<std::string>>> lines;
    for (std::size_t c = 0; c < table.design.columns.size(); ++c) {
      const Column& column = table.design.columns[c];
      const auto said = facts.columns.find(c);
      std::vector<std::string> members =
          said == facts.columns.end() ? std::vector<std::string>() : members_of(said->second, column.type);
      if (!is_defined) members.insert(members.begin(), "type: " + yaml_scalar(to_string(column.type)));
      if (!members.empty()) lines.emplace_back(yaml_scalar(column.name) + ":", std::move(members));
    }
    const bool has_unknowns =
        std::ranges::any_of(unknowns, [](const Ranked& one) { return one.second->column.has_value(); });
    if (!lines.empty() || has_unknowns)
      out << (lines.empty() ? "    # columns:\n"
              : is_defined  ? "    columns:\n"
                            : "    columns:  # TODO: stand-ins for its DDL\n");
    for (const auto& [key, members] : lines) write_list(out, 6, key, members, "{}");
    for (const auto& [rank, unknown] : unknowns) {
      if (!unknown->column) continue;
      const Column& column = table.design.columns[*unknown->column];
      const std::string line = fmt::format("{}: {{{}}}  # TODO {}: {}", yaml_scalar(column.name),
                                           keys_to_fill(column), rank, unknown->reason);
      out << (lines.empty() ? "    #   " : "      # ") << line << '\n';
    }
  }

  void write_measured() const {
    if (facts.rows_per_distribution.empty() && facts.rows_per_partition.empty() && facts.rowgroups.empty())
      return;
    out << "    measured:\n";
    // Where hash(...) cannot spell a column's name, the DDL's design is meant.
    const bool can_spell = std::ranges::none_of(table.design.columns, [](const Column& column) {
      return column.name.find(',') != std::string::npos;
    });
    if (can_spell)
      out << "      distribution: "
          << yaml_scalar(facts.distribution.empty() ? describe_distribution(table.design)
                                                    : facts.distribution)
          << '\n';
    if (can_spell && !facts.rowgroups.empty())
      out << "      index: " << yaml_scalar(facts.index.empty() ? describe_index(table.design) : facts.index)
          << '\n';
    if (!facts.rows_per_distribution.empty())
      write_list(out, 6, "rows_per_distribution:", as_counts(facts.rows_per_distribution));
    if (!facts.rows_per_partition.empty())
      write_list(out, 6, "rows_per_partition:", as_counts(facts.rows_per_partition));
    if (!facts.rowgroups.empty()) out << "      rowgroups:\n";
    for (const MeasuredGroups& groups : facts.rowgroups) {
      const std::string kind = groups.state == GroupState::open ? "state: open"
                               : groups.state == GroupState::closed
                                   ? "state: closed"
                                   : "trim_reason: " + trim_reason_names().at(groups.trim_reason);
      out << fmt::format("        - {{{}, count: {}, rows: {}{}}}\n", kind, groups.count, groups.rows,
                         groups.deleted > 0 ? fmt::format(", deleted: {}", groups.deleted) : "");
    }
  }
};

}  // namespace

void write_tables(std::ostream& out, const Project& project, const std::vector<TableFacts>& facts,
                  const std::vector<Unknown>& unknowns, bool is_defined) {
  std::vector<std::vector<Ranked>> unknowns_of(project.tables.size());
  for (std::size_t rank = 1; rank <= unknowns.size(); ++rank)
    unknowns_of[unknowns[rank - 1].table].emplace_back(rank, &unknowns[rank - 1]);
  std::vector<std::pair<double, std::size_t>> order;
  order.reserve(facts.size());
  for (std::size_t t = 0; t < facts.size(); ++t)
    order.emplace_back(-influence_of(project.tables[t], facts[t], project), t);
  std::ranges::sort(order);
  out << "tables:\n";
  for (const auto& [influence, t] : order)
    TableWriter{out, project.tables[t], facts[t], unknowns_of[t], is_defined}.write();
}

}  // namespace poolsim::importing
