#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "models/catalog/incoming.hpp"
#include "models/cost/evaluation.hpp"
#include "models/cost/flow.hpp"
#include "models/load/column_maker.hpp"
#include "models/load/keys.hpp"
#include "models/schema/definitions.hpp"

namespace poolsim {

// Rows on their way into the pool, by the `load` action or by COPY INTO.
struct Delivery {
  LoadMethod method = LoadMethod::copy;
  Stated<std::int64_t> batch;
  NewRows rows;
  ColumnList columns;  // of the target, that the input fills; empty for all
};

// Knows what lies outside the pool, and which keys have been handed out. Copies are independent.
// `Notes` hear what was guessed; faults in the descriptions are thrown as InputError.
class Intake {
 public:
  Intake() = default;
  // `tables` are as at the start, in the order of `defined`.
  Intake(const Definitions& defined, const std::vector<StoredTable>& tables, std::vector<FileSet> files,
         Instant start, double years_projected = 0);

  // What `files` says of these locations together, or what exports left there. Each entry counts once.
  // Throws InputError if nothing describes one of them.
  NewRows files_at(const std::vector<Word>& locations) const;
  // Lists the entries that are counted whole although the locations name only parts of them.
  void list_parts(const std::vector<Word>& locations, Notes& notes) const;
  // Makes known the files of an external table that CETAS wrote. They outlast the table.
  void remember_export(const StoredTable& table);
  bool holds_export(const std::vector<Word>& locations) const;
  // The table that AUTO_CREATE_TABLE makes.
  static TableDesign design_for(const std::string& name, const NewRows& rows);
  // Reports the columns, values and tables that a delivery names wrongly.
  void check(const NewRows& rows, const TableDesign& target, const Schema& schema, Notes& notes) const;

  // What is described as `rows`, after the growth of `target` up to `now`.
  NewRows grown(NewRows rows, const TableDesign& target, Instant now, Notes& notes) const;
  // The steps and the effect of a load. Throws ServiceError too.
  Evaluation load(const Delivery& delivery, TableId target, const Schema& schema, const Setting& setting,
                  Notes& notes);
  // An external table as a query finds it now.
  StoredTable external_table(const TableDesign& design, const Schema& schema, const Setting& setting,
                             Notes& notes);

 private:
  struct Outside {
    Origins origins;
    Instant start;
    double years_projected = 0;
  };
  // An external table's files stay the same for a day.
  struct Reading {
    Instant day;
    std::shared_ptr<const StoredTable> table;
  };

  const StoredTable* export_of(const FileSet& set) const;  // null for an entry of `files`

  std::shared_ptr<const Outside> outside_ = std::make_shared<const Outside>();
  // Those of the scenario, and then one entry for each of `exports_`, which go by their pattern.
  std::shared_ptr<const std::vector<FileSet>> files_ = std::make_shared<const std::vector<FileSet>>();
  std::map<std::string, std::shared_ptr<const StoredTable>> exports_;
  std::shared_ptr<ColumnMaker> maker_ =
      std::make_shared<ColumnMaker>();  // only remembers, so copies share it
  KeyBook keys_;
  std::map<std::string, Reading> readings_;
};

}  // namespace poolsim
