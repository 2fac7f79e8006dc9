#pragma once

#include <map>
#include <optional>

#include "models/catalog/measured.hpp"
#include "models/schema/definitions.hpp"
#include "models/storage/stored_table.hpp"

namespace poolsim {

// Starts tables as a real pool showed them, as far as the figures still hold for the design that the scenario
// gives them now; see docs/models/measured.md.
class MeasuredTables {
 public:
  // `is_projected`: the clock has moved on from the day of the figures.
  MeasuredTables(const std::vector<TableDescription>& described, const std::vector<Definition>& statements,
                 bool is_projected, Notes& notes);

  struct Placed {
    std::optional<PerDistribution> lie_in;
    const std::vector<MeasuredGroups>* rowgroups = nullptr;
  };
  // Shapes the contents by the figures. Returns those that say how the rows are stored.
  Placed apply(const std::string& key, const TableDesign& design, TableContents& contents,
               std::uint64_t placement_seed) const;

 private:
  struct Table {
    const Measured* measured = nullptr;
    Definition ddl;
  };

  TableDesign design_then(const Table& table, const TableDesign& now) const;
  void shape_partitions(const Measured& measured, const TableDesign& then, TableContents& contents) const;
  void set_aside(const TableDesign& design, const char* key, const std::string& reason) const;

  std::map<std::string, Table> tables_;
  bool is_projected_;
  Notes& notes_;
};

}  // namespace poolsim
