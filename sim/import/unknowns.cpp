#include "sim/import/unknowns.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "models/catalog/guesses.hpp"
#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::importing {
namespace {

// All assumed; they only order a list. A hash key decides skew, a join the rows that move, and a filter or a
// grouping the rows that are left.
constexpr double hash_key_weight = 0.5, join_weight = 0.3, filter_weight = 0.15, other_weight = 0.05;
constexpr double unread_share = 1e-4;  // a table that nothing reads still costs storage

double share_reading(const ProjectTable& table, const Project& project) {
  return unread_share + table.executions / std::max(1.0, project.executions);
}

// A table that is hashed or partitioned is likely to be large, and one that is replicated small.
double likely_rows(const TableDesign& design) {
  if (design.distribution == DistributionKind::replicate) return 1e5;
  const double keys = static_cast<double>(std::ranges::count_if(design.columns, names_a_key, &Column::name));
  return (design.distribution == DistributionKind::hash ? 1e8 : 1e7) * (design.partitioning ? 10 : 1) *
         (1 + keys / 10);
}

std::string how_often(double executions, const Project& project) {
  if (project.executions == 0)
    return counted(static_cast<std::size_t>(executions), "statement") + " of procedures";
  return format_share(std::min(1.0, executions / project.executions)) + " of executions";
}

Unknown unknown_rows(std::size_t t, const Project& project, const TableFacts& facts) {
  const ProjectTable& table = project.tables[t];
  const std::string reason = table.executions == 0     ? ""
                             : project.executions == 0 ? "procedures use it"
                                                       : "used by " + how_often(table.executions, project);
  return {t, std::nullopt, influence_of(table, facts, project), reason};
}

Unknown unknown_values(std::size_t t, std::size_t column, const Project& project, const TableFacts& facts) {
  const ProjectTable& table = project.tables[t];
  double weight = 0;
  std::vector<std::string> reasons;
  const auto add = [&](double more, std::string reason) {
    weight += more;
    reasons.push_back(std::move(reason));
  };
  if (std::ranges::count(table.design.hash_columns, column) > 0) add(hash_key_weight, "the hash key");
  if (table.design.partitioning && table.design.partitioning->column == column)
    add(other_weight, "the partition column");
  const auto found = table.uses.find(column);
  const ColumnUse use = found == table.uses.end() ? ColumnUse{} : found->second;
  const auto add_use = [&](double executions, double most, const char* verb) {
    if (executions > 0)
      add(most * executions / std::max(executions, table.executions),
          fmt::format("{} in {}", verb, how_often(executions, project)));
  };
  add_use(use.joins, join_weight, "joined");
  add_use(use.filters, filter_weight, "filtered");
  add_use(use.group_bys, other_weight, "grouped");
  return {t, column, std::min(weight, 0.99) * influence_of(table, facts, project), join(reasons, ", ")};
}

}  // namespace

ColumnList columns_that_matter(const ProjectTable& table) {
  std::set<std::size_t> columns(table.design.hash_columns.begin(), table.design.hash_columns.end());
  if (table.design.partitioning) columns.insert(table.design.partitioning->column);
  for (const auto& [column, use] : table.uses) {
    if (use.joins + use.filters + use.group_bys > 0) columns.insert(column);
  }
  return {columns.begin(), columns.end()};
}

double influence_of(const ProjectTable& table, const TableFacts& facts, const Project& project) {
  return share_reading(table, project) * std::sqrt(facts.rows.value_or(likely_rows(table.design)));
}

std::vector<Unknown> find_unknowns(const Project& project, const std::vector<TableFacts>& facts) {
  std::vector<Unknown> unknowns;
  for (std::size_t t = 0; t < project.tables.size(); ++t) {
    const ProjectTable& table = project.tables[t];
    if (!facts[t].rows || facts[t].rows_are_estimated) unknowns.push_back(unknown_rows(t, project, facts[t]));
    for (const std::size_t column : facts[t].rows == 0 ? ColumnList{} : columns_that_matter(table)) {
      const bool is_settled =
          table.description.columns[column].unique && !is_date(table.design.columns[column].type);
      const bool is_placed = !facts[t].rows_per_distribution.empty() && !table.uses.contains(column);
      if (!facts[t].columns.contains(column) && !is_settled && !is_placed)
        unknowns.push_back(unknown_values(t, column, project, facts[t]));
    }
  }
  // Until a table that is read has its rows, nothing else about the answer can be trusted.
  std::ranges::stable_sort(unknowns, std::greater{}, [&](const Unknown& unknown) {
    const bool is_read = project.tables[unknown.table].executions > 0;
    return std::tuple(is_read, !unknown.column, unknown.influence);
  });
  return unknowns;
}

}  // namespace poolsim::importing
