#include "sim/advisor/space.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "models/catalog/partitions.hpp"
#include "sim/advisor/keys.hpp"

namespace poolsim::advisor {
namespace {

void repartition(TableDesign& design, const Choice& choice, const Survey& survey, TableId id) {
  const StoredTable& table = survey.table(id);
  const std::optional<Retention> window = table.design.window();
  design.partitioning.reset();
  design.retention = choice.by ? std::nullopt : window;
  if (!choice.by) return;
  const std::size_t column = choice.columns.front();
  const int ahead = partitions_ahead(survey, id);
  design.partitioning = {
      .column = column,
      .boundaries = calendar_boundaries({*choice.by}, dates_of(table, column).value(), ahead,
                                        table.contents.columns[column].values->axis),
      .range = RangeSide::right,
      .by = choice.by,
      .ahead = ahead,
      .keep = window ? std::optional(window->keep) : std::nullopt};
}

void choose(TableDesign& design, Field field, const Choice& choice) {
  if (field == Field::distribution) {
    design.distribution = choice.distribution;
    design.hash_columns = choice.columns;
  } else {
    design.index = choice.index;
    design.index_columns = choice.columns;
  }
}

}  // namespace

std::string name_of(Field field) {
  constexpr std::array names{"distribution", "index", "partition", "resource_class"};
  return names.at(static_cast<std::size_t>(field));
}

std::optional<std::size_t> Knob::find(const Choice& choice) const {
  const auto found = std::ranges::find(choices, choice);
  if (found == choices.end()) return std::nullopt;
  return static_cast<std::size_t>(found - choices.begin());
}

std::size_t Knob::add(const Choice& choice) {
  if (!find(choice)) choices.push_back(choice);
  return find(choice).value();
}

std::optional<std::size_t> Space::find(TableId table, Field field) const {
  for (std::size_t k = 0; k < knobs.size(); ++k) {
    if (knobs[k].field == field && std::ranges::count(knobs[k].tables, table) > 0) return k;
  }
  return std::nullopt;
}

// A slide rewrites the last partition of a columnstore to split it, unless that one is empty.
int partitions_ahead(const Survey& survey, TableId table) {
  const auto& given = survey.table(table).design.partitioning;
  return std::max(given ? given->ahead : 0, survey.commitments.slid.contains(survey.key(table)) ? 1 : 0);
}

TableDesign design_of(TableId table, const Design& design, const Space& space, const Survey& survey) {
  TableDesign result = survey.table(table).design;
  for (const Field field : table_fields) {
    const auto k = space.find(table, field);
    if (!k || design[*k] == 0) continue;
    const Choice& choice = space.knobs[*k].choices[design[*k]];
    if (field == Field::partition) {
      repartition(result, choice, survey, table);
    } else {
      choose(result, field, choice);
    }
  }
  return result;
}

Choice choice_in(const TableDesign& table, Field field) {
  if (field == Field::distribution)
    return {.distribution = table.distribution, .columns = table.hash_columns};
  if (field == Field::index) return {.index = table.index, .columns = table.index_columns};
  return table.partitioning ? Choice{.columns = {table.partitioning->column}, .by = table.partitioning->by}
                            : Choice();
}

std::string spell(const Choice& choice, Field field, const TableDesign& table) {
  if (field == Field::resource_class) return to_string(choice.resource_class);
  if (field == Field::partition) {
    constexpr std::array periods{"day", "week", "month", "quarter", "year"};
    if (choice.by) return periods.at(static_cast<std::size_t>(*choice.by));
    return choice.columns.empty() ? "none" : fmt::format("{} partitions", table.partition_count());
  }
  TableDesign chosen{.columns = table.columns};
  choose(chosen, field, choice);
  return field == Field::index ? describe_index(chosen) : describe_distribution(chosen);
}

}  // namespace poolsim::advisor
