#include "sim/advisor/reasons.hpp"

#include <algorithm>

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

bool is_guessed(const std::string& column, const Survey& survey) {
  return std::ranges::any_of(survey.prepared.shared().notes.assumptions(), [&](const Assumption& one) {
    return one.object == column && one.field == "distinct";
  });
}

void caution_on_types(std::vector<std::string>& cautions, const Survey& survey) {
  std::set<std::pair<TableColumn, TableColumn>> joins;
  for (const auto& [a, b] : survey.prepared.start().audit.clues.joins) joins.insert(std::minmax(a, b));
  for (const auto& [a, b] : joins) {
    const StoredTable &left = survey.table(a.table), &right = survey.table(b.table);
    if (a.column >= left.design.columns.size() || b.column >= right.design.columns.size()) continue;
    const Column &one = left.design.columns[a.column], &other = right.design.columns[b.column];
    if (one.type == other.type || std::min(left.contents.rows, right.contents.rows) < fewest_rows_that_matter)
      continue;
    cautions.push_back(
        fmt::format("{}.{} is {} and {}.{} is {}, so no hash keeps their join in place. Give them one type "
                    "and ask again.",
                    left.design.name, one.name, to_string(one.type), right.design.name, other.name,
                    to_string(other.type)));
  }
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

std::vector<std::string> cautions_for(const Design& design, const Space& space, const Survey& survey) {
  std::vector<std::string> guessed, wide, partitioned, unpartitioned, uncompressed;
  for (std::size_t k = 0; k < design.size(); ++k) {
    if (design[k] == 0) continue;
    const Knob& knob = space.knobs[k];
    const Choice& choice = knob.choices[design[k]];
    const TableDesign& table = survey.table(knob.table()).design;
    if (knob.field == Field::partition && (choice.by || table.window()))
      (choice.by ? partitioned : unpartitioned).push_back(table.name);
    const std::int64_t rows = survey.table(knob.table()).contents.rows;
    if (knob.field == Field::index && table.is_columnstore() &&
        (rows == 0 || static_cast<double>(rows) >= full_partition_rows) &&
        !design_of(knob.table(), design, space, survey).is_columnstore())
      uncompressed.push_back(table.name);
    if (knob.field != Field::distribution) continue;
    if (choice.columns.size() > 1) wide.push_back(table.name);
    for (const std::string& name : table.names_of(choice.columns)) {
      if (std::string column = fmt::format("{}.{}", table.name, name); is_guessed(column, survey))
        guessed.push_back(std::move(column));
    }
  }
  std::vector<std::string> cautions;
  const auto add = [&](std::string_view sentence, const std::vector<std::string>& names) {
    if (!names.empty()) cautions.push_back(fmt::format("{}: {}.", sentence, join(names, ", ")));
  };
  add("The number of values is guessed, so count them, the NULLs and the commonest before hashing on",
      guessed);
  add("Hashing on several columns needs DW_COMPATIBILITY_LEVEL 50 or later", wide);
  add("Scans of a large rowstore are slow, so make sure that the scenario has all the queries on",
      uncompressed);
  add("Loads must SPLIT a partition before each new period's rows arrive", partitioned);
  add("Without partitions, old rows must leave by DELETE", unpartitioned);
  caution_on_types(cautions, survey);
  return cautions;
}

}  // namespace poolsim::advisor
