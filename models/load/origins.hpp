#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/schema/definitions.hpp"
#include "models/storage/stored_table.hpp"

namespace poolsim {

// A table as it was described, and as it was at the start.
struct Origin {
  TableDesign design;
  TableDescription description;
  TableContents contents;
  bool describes_values = false;  // of any column

  // Its contents then say more than its description, since queries helped to fill the gaps.
  bool has_given_rows() const { return description.rows && contents.rows > 0; }
  bool is_key(std::size_t column) const;
};

// The tables that say what new rows are like. It never changes.
class Origins {
 public:
  Origins() = default;
  Origins(const Definitions& defined, const std::vector<StoredTable>& tables);

  const std::vector<Origin>& all() const { return tables_; }
  const Origin* named(const std::string& table) const;
  // The table with rows that this one is `like`; or else the one that has most of its columns, if that is
  // at least half of them.
  const Origin* model_for(const TableDesign& design) const;
  // The table whose `growth` the loads of this one follow: itself, or else its model. Null if they stay.
  const Origin* pace_for(const TableDesign& design) const;
  // The table whose own key has this column's name.
  const Origin* owner_of(const std::string& column) const;
  // Every column of this name.
  const std::vector<TableColumn>& columns_named(const std::string& column) const;

 private:
  std::vector<Origin> tables_;
  std::map<std::string, std::size_t> index_;
  std::map<std::string, std::vector<TableColumn>> columns_;
  bool has_growth_ = false;
};

// Whether a column that nobody called unique is meant to be: by its definition, or by its name and values.
bool acts_as_key(const TableDesign& design, const TableContents& contents, std::size_t column);

}  // namespace poolsim
