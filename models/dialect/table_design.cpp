// The distribution and the storage that stand for a table's own.
#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/table.hpp"
#include "models/schema/rules.hpp"

namespace poolsim::dialect {
namespace {

bool is_unbounded_column(const ColumnDraft& column) {
  return column.type.ends_with("(MAX)");
}

// Teradata takes the primary key, else the first unique constraint, else the first column. Netezza promises
// nothing, and usually takes the first column.
std::vector<std::string> implied_key(Reader& in, const TableDraft& table) {
  const auto primary = std::ranges::find_if(table.keys, &KeyDraft::primary);
  const auto is_constraint = [&](const KeyDraft& key) {
    return std::ranges::none_of(table.indexes,
                                [&](const KeyDraft& index) { return index.place == key.place; });
  };
  const auto key = primary != table.keys.end() ? primary : std::ranges::find_if(table.keys, is_constraint);
  const bool has_key = in.is_teradata() && key != table.keys.end();
  if (!has_key && (table.columns.empty() || table.columns.front().name.empty())) {
    in.note("distribution", "round_robin", "none is stated, and the first column is not known");
    return {};
  }
  std::vector<std::string> columns = has_key ? key->columns : std::vector{table.columns.front().name};
  in.note("distribution", fmt::format("hash({})", join(columns, ", ")),
          fmt::format("none is stated, and {} takes {}", title_of(in.dialect),
                      !has_key       ? "the first column"
                      : key->primary ? "the primary key"
                                     : "the first unique key"));
  return columns;
}

void drop_identity(Reader& in, TableDraft& table, const std::vector<std::string>& hash_key) {
  for (ColumnDraft& column : table.columns) {
    const auto is_it = [&](const std::string& name) { return same_name(name, column.name); };
    if (column.identity.empty() || std::ranges::none_of(hash_key, is_it)) continue;
    in.note("IDENTITY of " + column.name, "left out, with NOT NULL",
            "Synapse cannot distribute on one; the load must number the rows");
    column.identity.clear();
    column.not_null = false;
    const auto is_its_key = [&](const KeyDraft& key) {
      return key.columns.size() == 1 && is_it(key.columns.front());
    };
    if (std::ranges::none_of(table.keys, is_its_key))
      table.keys.push_back({.place = column.place, .columns = {column.name}});
  }
}

}  // namespace

std::vector<std::string> choose_hash_key(Reader& in, TableDraft& table) {
  std::vector<std::string> key = table.distribution ? table.distribution->columns : implied_key(in, table);
  std::erase_if(key, [&](const std::string& name) {
    const ColumnDraft* column = table.find(name);
    if (column == nullptr || !is_unbounded_column(*column)) return false;
    in.note(name, "not in the hash key", "Synapse cannot distribute on a (max) column");
    return true;
  });
  if (key.size() > most_hash_columns) {
    in.note(fmt::format("primary index of {} columns", key.size()),
            fmt::format("its first {}", most_hash_columns), "Synapse hashes no more");
    key.resize(most_hash_columns);
  }
  if (key.size() > 1)
    in.note("distribution", "hashes several columns",
            "that needs DW_COMPATIBILITY_LEVEL 50, and only joins on all of them stay local");
  drop_identity(in, table, key);
  return key;
}

Sql distribution_option(const TableDraft& table, const std::vector<std::string>& hash_key) {
  const Sql place = table.distribution ? table.distribution->place : "";
  return hash_key.empty() ? "DISTRIBUTION = ROUND_ROBIN"
                          : fmt::format("{0}DISTRIBUTION = HASH ({0}{1})", place, name_list(hash_key));
}

Sql storage_option(Reader& in, const TableDraft& table) {
  if (const auto wide = std::ranges::find_if(table.columns, is_unbounded_column);
      wide != table.columns.end()) {
    in.note("index", "heap",
            fmt::format("{} becomes {}, which a columnstore cannot hold", wide->name, wide->type));
    return "HEAP";
  }
  if (table.name.temporary && table.organized_on.empty()) return "HEAP";
  std::vector<std::string> order = table.organized_on;
  std::erase_if(order, [&](const std::string& name) {
    const ColumnDraft* column = table.find(name);
    if (column == nullptr || column->kind != Kind::text) return false;
    in.note("ORGANIZE ON " + name, "left out", "a columnstore cannot be ordered by a string");
    return true;
  });
  if (order.empty()) return "CLUSTERED COLUMNSTORE INDEX";
  in.note("ORGANIZE ON", "an ordered columnstore",
          "it sorts by one column after another, where Netezza clusters on all alike");
  return fmt::format("CLUSTERED COLUMNSTORE INDEX ORDER ({})", name_list(order));
}

}  // namespace poolsim::dialect
