#include "sim/advisor/cautions.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/advisor/keys.hpp"

namespace poolsim::advisor {
namespace {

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

// Another key is a matter of degree; another kind of distribution is not.
bool defies_rules(std::size_t k, const Design& design, const RulesAnswer& rules, const Space& space) {
  const std::vector<Choice>& choices = space.knobs[k].choices;
  return rules.reasons.contains(k) &&
         choices[design[k]].distribution != choices[rules.design[k]].distribution;
}

}  // namespace

std::vector<std::string> cautions_for(const Design& design, const RulesAnswer& rules, const Space& space,
                                      const Survey& survey) {
  std::vector<std::string> guessed, wide, partitioned, unpartitioned, uncompressed, unusual, numbered;
  for (std::size_t k = 0; k < design.size(); ++k) {
    if (design[k] == 0) continue;
    const Knob& knob = space.knobs[k];
    const Choice& choice = knob.choices[design[k]];
    const TableDesign& table = survey.table(knob.table()).design;
    if (knob.field == Field::partition && (choice.by || table.window()))
      (choice.by ? partitioned : unpartitioned).push_back(table.name);
    if (knob.field != Field::resource_class && std::ranges::any_of(table.columns, &Column::identity) &&
        std::ranges::count(numbered, table.name) == 0)
      numbered.push_back(table.name);
    const std::int64_t rows = survey.table(knob.table()).contents.rows;
    if (knob.field == Field::index && table.is_columnstore() &&
        (rows == 0 || static_cast<double>(rows) >= full_partition_rows) &&
        !design_of(knob.table(), design, space, survey).is_columnstore())
      uncompressed.push_back(table.name);
    if (knob.field != Field::distribution) continue;
    if (defies_rules(k, design, rules, space)) unusual.push_back(table.name);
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
  add("The simulation alone speaks for this distribution, against the rules of thumb, so time it on a copy "
      "of",
      unusual);
  add("The scripts write IDENTITY(1, 1) and no collations, so put in any others for", numbered);
  add("Hashing on several columns needs DW_COMPATIBILITY_LEVEL 50 or later", wide);
  add("Scans of a large rowstore are slow, so make sure that the scenario has all the queries on",
      uncompressed);
  add("Loads must SPLIT a partition before each new period's rows arrive", partitioned);
  add("Without partitions, old rows must leave by DELETE", unpartitioned);
  caution_on_types(cautions, survey);
  return cautions;
}

}  // namespace poolsim::advisor
