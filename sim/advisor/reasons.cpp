#include "sim/advisor/reasons.hpp"

#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/advisor/keys.hpp"

namespace poolsim::advisor {
namespace {

// The tables whose rows lie with this one's.
std::vector<std::string> partners(TableId id, const ColumnList& key, const Design& design, const Space& space,
                                  const Survey& survey) {
  std::set<std::string> names;
  const auto note = [&](TableId other, const ColumnList& columns) {
    if (other != id && design_of(other, design, space, survey).hash_columns == columns)
      names.insert(survey.table(other).design.name);
  };
  for (const auto& entry : survey.links) {
    if (entry.first.left == id && entry.first.left_columns == key)
      note(entry.first.right, entry.first.right_columns);
  }
  for (const TableId copy : copies_of(survey, id)) note(copy, key);
  return {names.begin(), names.end()};
}

std::string why_hashed(TableId id, const ColumnList& key, const Design& design, const Space& space,
                       const Survey& survey) {
  const std::string columns = join(survey.table(id).design.names_of(key), ", ");
  if (const auto names = partners(id, key, design, space, survey); !names.empty())
    return fmt::format("its rows meet those of {} on {} without a move", join(names, ", "), columns);
  const EntryFacts::Uses& use = survey.uses[id].columns[key.front()];
  if (use.group_bys > 0) return fmt::format("grouping by {} needs no move", columns);
  if (use.joins > 0) return fmt::format("its rows stay in place for joins on {}", columns);
  if (use.filters > 0)
    return fmt::format("{} spreads its rows evenly, and a lookup by it reads one distribution", columns);
  return fmt::format("{} spreads its rows evenly", columns);
}

std::string why_distributed(TableId id, const Choice& choice, const Design& design, const Space& space,
                            const Survey& survey) {
  const StoredTable& table = survey.table(id);
  std::string reason = choice.distribution == DistributionKind::hash
                           ? why_hashed(id, choice.columns, design, space, survey)
                       : choice.distribution == DistributionKind::replicate
                           ? "a copy on every node spares its joins their moves"
                           : "round robin spreads its rows evenly, and loads need no shuffle";
  if (table.is_replicated()) return reason + ", and the nodes no longer rebuild and each read a whole copy";
  const double skew = table.design.hash_columns.empty() ? 1 : expected_skew(table, table.design.hash_columns);
  if (skew < 2) return reason;
  return fmt::format("{}; the old key puts about {:.0f} times the mean in one distribution", reason, skew);
}

std::string why_indexed(const TableDesign& table, const Choice& choice) {
  const std::string columns = join(table.names_of(choice.columns), ", ");
  if (choice.index == IndexKind::columnstore)
    return table.is_columnstore() ? "loads no longer sort its rows"
                                  : "scans read only the columns that they need, compressed";
  if (choice.index == IndexKind::heap) return "a heap takes rows without compressing or sorting them";
  return choice.index == IndexKind::ordered ? fmt::format("filters on {} skip most rowgroups", columns)
                                            : fmt::format("filters on {} seek instead of scanning", columns);
}

std::string why_partitioned(const StoredTable& table, const Choice& choice) {
  if (!choice.by) return "without partitions, its rows fill fewer and larger rowgroups";
  const std::size_t column = choice.columns.front();
  const double rows = rows_per_partition(table, column, *choice.by);
  const auto& given = table.design.partitioning;
  const bool is_coarser =
      given && given->column == column &&
      rows * static_cast<double>(table.design.partition_count()) > static_cast<double>(table.contents.rows);
  return is_coarser ? fmt::format("partitions of {} rows fill their rowgroups better", format_count(rows))
                    : fmt::format("filters on {} skip the other partitions, of {} rows each",
                                  table.design.columns[column].name, format_count(rows));
}

}  // namespace

std::string reason_for(std::size_t knob, const Design& design, const Space& space, const Survey& survey) {
  const Knob& turned = space.knobs[knob];
  const Choice& choice = turned.choices[design[knob]];
  const StoredTable& table = survey.table(turned.table());
  if (turned.field == Field::distribution)
    return why_distributed(turned.table(), choice, design, space, survey);
  if (turned.field == Field::index) return why_indexed(table.design, choice);
  if (turned.field == Field::partition) return why_partitioned(table, choice);
  return choice.resource_class > turned.choices.front().resource_class
             ? "more memory lets its writes spill less and build fuller rowgroups"
             : "a smaller grant lets more requests run beside it";
}

}  // namespace poolsim::advisor
