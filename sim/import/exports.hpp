#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/catalog/measured.hpp"
#include "sim/import/headings.hpp"
#include "sim/sheet/sheet.hpp"

// What exports of system views and of profiling queries say, before it is matched with the definitions.
namespace poolsim::importing {

struct RowCounts {
  // Sums by distribution and node. The distribution is -1 for a node's copy, and where the export does not
  // say.
  std::map<std::pair<int, int>, double> by_place;
  std::map<std::size_t, double> by_partition;  // from 1
  bool has_distributions = false;
  bool has_parts = false;  // some column tells the table's lines apart
  std::size_t lines = 0;
  double least = 0, most = 0;  // of one line

  void add(double rows, int distribution, int node, std::size_t partition);
};

// Values stay text until the column's type is known.
struct ColumnProfile {
  Word name;
  std::optional<std::string> type;
  std::optional<double> rows, distinct, nulls, avg_length;
  Stated<std::string> least, greatest;
  std::vector<std::pair<Word, double>> top;  // with their rows
};

// One file's word on one table.
struct ExportedTable {
  ExportKind kind{};
  std::vector<std::string> name;  // its parts; none if the export does not name it
  Position where;
  RowCounts counts;
  Bytes size;
  std::string policy, hash_column, index;  // as Synapse's views spell them, in lower case
  std::vector<MeasuredGroups> rowgroups;
  bool lacks_trim_reasons = false;
  std::vector<ColumnProfile> columns;
};

// `sheet` has a header of some kind. Lines that say nothing of use go to `notes` as skips. Throws InputError.
std::vector<ExportedTable> read_export(sheet::Sheet& sheet, Notes& notes);

}  // namespace poolsim::importing
