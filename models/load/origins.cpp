#include "models/load/origins.hpp"

#include <algorithm>

#include "models/catalog/guesses.hpp"
#include "models/core/text.hpp"
#include "models/load/column_maker.hpp"

namespace poolsim {

bool acts_as_key(const TableDesign& design, const TableContents& contents, std::size_t column) {
  const Column& defined = design.columns[column];
  if (defined.identity || design.primary_key == ColumnList{column}) return true;
  const Values& values = *contents.columns[column].values;
  if (values.axis.holds_dates()) return false;
  const auto rows = static_cast<double>(contents.rows);
  const auto extent = values.extent();
  if (rows > 0 && (!extent || extent->distinct < 0.99 * rows)) return false;
  if (names_own_key(design.name, defined.name)) return true;
  // In a small table any column may happen to have no repeats, and keys taken from a larger table have gaps.
  constexpr double small_table = 1000;
  return rows > small_table && (values.has_unnamed() || extent->width() <= 1.01 * extent->distinct) &&
         (names_a_key(defined.name) || design.hash_columns == ColumnList{column} ||
          defined.type.kind == TypeKind::uniqueidentifier);
}

bool Origin::is_key(std::size_t column) const {
  const ColumnDescription& said = description.columns[column];
  if (said.references) return false;
  if (said.unique) return said.unique->value;
  return !said.distinct && !said.top && !said.zipf && acts_as_key(design, contents, column);
}

Origins::Origins(const Definitions& defined, const std::vector<StoredTable>& tables) {
  for (std::size_t t = 0; t < std::min(tables.size(), defined.descriptions.size()); ++t) {
    const TableDesign& design = tables[t].design;
    const TableDescription& said = defined.descriptions[t];
    tables_.push_back({design, said, tables[t].contents, !std::ranges::all_of(said.columns, says_nothing)});
    has_growth_ = has_growth_ || said.growth;
    index_.emplace(object_key(design.name), t);
    for (std::size_t c = 0; c < design.columns.size(); ++c)
      columns_[lower(design.columns[c].name)].push_back({t, c});
  }
}

const Origin* Origins::named(const std::string& table) const {
  const auto found = index_.find(object_key(table));
  return found == index_.end() ? nullptr : &tables_[found->second];
}

const std::vector<TableColumn>& Origins::columns_named(const std::string& column) const {
  static const std::vector<TableColumn> none;
  const auto found = columns_.find(lower(column));
  return found == columns_.end() ? none : found->second;
}

const Origin* Origins::model_for(const TableDesign& design) const {
  const Origin* own = named(design.name);
  for (const Origin* table = own; table != nullptr && table->description.like;) {
    table = named(table->description.like->value);
    if (table != nullptr && table->has_given_rows()) return table;
  }
  std::map<std::size_t, std::size_t> shared;
  for (const Column& column : design.columns) {
    for (const TableColumn at : columns_named(column.name)) {
      const Origin& table = tables_[at.table];
      if (&table != own && (table.has_given_rows() || table.describes_values)) ++shared[at.table];
    }
  }
  const auto best = std::ranges::max_element(shared, {}, [&](const auto& entry) {
    return std::pair(entry.second, tables_[entry.first].contents.rows);
  });
  const bool is_alike = best != shared.end() && 2 * best->second >= design.columns.size() &&
                        2 * best->second >= tables_[best->first].design.columns.size();
  return is_alike ? &tables_[best->first] : nullptr;
}

const Origin* Origins::pace_for(const TableDesign& design) const {
  if (!has_growth_) return nullptr;
  const Origin* pace = named(design.name);
  if (pace == nullptr || (!pace->description.growth && !pace->has_given_rows())) pace = model_for(design);
  return pace != nullptr && pace->description.growth && pace->description.growth->value != 0 ? pace : nullptr;
}

const Origin* Origins::owner_of(const std::string& column) const {
  const Origin* owner = nullptr;
  if (same_name(column, "id")) return owner;
  for (const TableColumn at : columns_named(column)) {
    const Origin& table = tables_[at.table];
    if ((owner == nullptr || table.contents.rows > owner->contents.rows) &&
        names_own_key(table.design.name, column))
      owner = &table;
  }
  return owner;
}

}  // namespace poolsim
