#include "sim/import/matching.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/schema/ddl.hpp"
#include "sim/import/profile_values.hpp"

namespace poolsim::importing {
namespace {

std::string stem_of(const ExportedTable& table) {
  return std::filesystem::path(file_of(table.where)).stem().string();
}

// _sales_orders_ for Sales.Orders, so that one name can be found among the words of another.
std::string as_words(std::string_view name) {
  std::string words = "_" + lower(name) + "_";
  std::ranges::replace_if(
      words, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, '_');
  return words;
}

class Matcher {
 public:
  explicit Matcher(const std::vector<ProjectTable>& tables) : tables_(tables) {
    for (std::size_t t = 0; t < tables.size(); ++t) {
      by_key_.emplace(tables[t].key, t);
      for (const std::string& other : tables[t].other_keys) by_key_.emplace(other, t);
      by_bare_name_.emplace(bare_name_of(t), t);
    }
  }

  // A schema that only one side gives does not keep them apart, unless it leaves a choice.
  std::vector<std::size_t> named(const std::vector<std::string>& parts) const {
    if (const auto exact = by_key_.find(object_key(parts)); exact != by_key_.end()) return {exact->second};
    std::vector<std::size_t> found;
    const auto [first, end] = by_bare_name_.equal_range(lower(parts.back()));
    for (auto entry = first; entry != end; ++entry) {
      if (parts.size() == 1 || same_name(tables_[entry->second].design.name, parts.back()))
        found.push_back(entry->second);
    }
    return found;
  }

  // The only table, or the one with the longest name that is among the words of the file's.
  std::vector<std::size_t> in_file_name(const std::string& stem) const {
    if (tables_.size() == 1) return {0};
    const std::string words = as_words(stem);
    std::vector<std::size_t> found;
    std::size_t longest = 1;
    for (std::size_t t = 0; t < tables_.size(); ++t) {
      const auto length = [&](const std::string& name) {
        return words.find(as_words(name)) == std::string::npos ? 0 : name.size();
      };
      const std::size_t size = std::max(length(tables_[t].key), length(bare_name_of(t)));
      if (size > longest) found.clear();
      if (size >= longest) found.push_back(t);
      longest = std::max(longest, size);
    }
    return found;
  }

 private:
  std::string bare_name_of(std::size_t t) const {
    return tables_[t].key.substr(tables_[t].key.find('.') + 1);
  }

  const std::vector<ProjectTable>& tables_;
  std::map<std::string, std::size_t> by_key_;
  std::multimap<std::string, std::size_t> by_bare_name_;
};

std::string why_unmatched(const ExportedTable& table, const std::vector<std::size_t>& candidates) {
  if (table.name.empty())
    return "this export names no table, so it is not used; give --table NAME, or name the file after its "
           "table, as in Sales.Orders.csv";
  double rows = 0;
  for (const auto& place : table.counts.by_place) rows += place.second;
  return fmt::format("{}{} matches {}, so it is left out", join(table.name, "."),
                     table.counts.lines > 0 ? fmt::format(" ({:.0f} rows)", rows) : "",
                     candidates.empty() ? "no CREATE TABLE" : "tables in several schemas");
}

void add_stand_in(ProjectTable& table, const std::string& name, const DataType& type) {
  if (name.empty() || table.design.find_column(name)) return;
  table.design.columns.push_back({name, type});
  table.description.columns.push_back({.name = {name}, .type = {{type}}});
}

}  // namespace

std::vector<ProjectTable> tables_of_exports(const std::vector<ExportedTable>& exported,
                                            const std::optional<std::string>& given) {
  std::vector<ProjectTable> tables;
  std::map<std::string, std::size_t> index;
  const auto table_named = [&](const std::vector<std::string>& parts) -> ProjectTable& {
    const auto [entry, is_new] = index.emplace(object_key(parts), tables.size());
    if (is_new) tables.push_back({entry->first, {.name = display_name(parts)}});
    return tables[entry->second];
  };
  for (const ExportedTable& one : exported) {
    if (one.name.empty()) continue;
    ProjectTable& table = table_named(one.name);
    for (const ColumnProfile& column : one.columns)
      add_stand_in(table, join(split_name(column.name.value), "."), likely_type(column));
  }
  const bool has_names = !tables.empty();
  for (const ExportedTable& one : exported) {
    if (!one.name.empty()) {
      add_stand_in(table_named(one.name), one.hash_column, {TypeKind::bigint});
    } else if (given || !has_names) {
      table_named(split_name(given.value_or(stem_of(one))));
    }
  }
  constexpr int stand_in_bytes = 100;  // assumed
  for (ProjectTable& table : tables)
    add_stand_in(table, "unknown_columns", {TypeKind::varchar, stand_in_bytes});
  return tables;
}

std::vector<std::vector<const ExportedTable*>> match_exports(const std::vector<ExportedTable>& exported,
                                                             const std::vector<ProjectTable>& tables,
                                                             const std::optional<std::string>& given,
                                                             Notes& notes) {
  const Matcher matcher(tables);
  if (given && matcher.named(split_name(*given)).size() != 1) {
    std::vector<std::string> names;
    names.reserve(tables.size());
    for (const ProjectTable& table : tables) names.push_back(table.design.name);
    throw InputError({}, fmt::format("--table '{}' names no one table", *given), suggest(*given, names));
  }
  std::vector<std::vector<const ExportedTable*>> matched(tables.size());
  for (const ExportedTable& one : exported) {
    const std::vector<std::size_t> found = !one.name.empty() ? matcher.named(one.name)
                                           : given           ? matcher.named(split_name(*given))
                                                             : matcher.in_file_name(stem_of(one));
    if (found.size() != 1) {
      notes.skip({one.where, "table", why_unmatched(one, found)});
      continue;
    }
    matched[found.front()].push_back(&one);
    if (one.name.empty() && !given)
      notes.skip({one.where, "table",
                  fmt::format("this export names no table, and is taken to be of {}",
                              tables[found.front()].design.name)});
  }
  return matched;
}

}  // namespace poolsim::importing
