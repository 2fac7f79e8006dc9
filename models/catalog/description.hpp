#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/catalog/design.hpp"
#include "models/core/source.hpp"
#include "models/pool/resource_class.hpp"

namespace poolsim {

// What a scenario or a CREATE TABLE says about a table, before names are resolved and gaps are filled.
// Values stay text until the column's type is known.

using Word = Located<std::string>;
template <class T>
using Stated = std::optional<Located<T>>;

struct TopValue {
  Word value;
  double share = 0;  // of all rows
};

struct ColumnDescription {
  Word name;
  Stated<DataType> type;
  Stated<bool> nullable;
  Stated<bool> unique;
  Stated<double> distinct;  // includes `top`, excludes NULL
  Stated<double> nulls;     // share of all rows
  Stated<double> zipf;
  Stated<double> avg_length;  // characters
  Stated<double> run_length;  // how many neighbouring rows share a value
  Stated<std::vector<TopValue>> top;
  Stated<std::vector<Word>> orphans;
  Stated<std::string> from, to;
  Stated<Period> grain;            // day or month
  Stated<std::string> references;  // Schema.Table.Column
  Stated<std::string> follows;     // a column of the same table
  bool lost_type = false;          // one was written, and drew an error
  bool identity = false;
  std::optional<ColumnDefault> default_value;
};

template <class Kind>
struct KeyedChoice {
  Kind kind{};
  std::vector<Word> columns;
};

struct PartitionDescription {
  Stated<std::string> column;
  Stated<std::optional<Period>> by;  // stated but empty: `by: none`
  Stated<int> ahead;
  Stated<Interval> keep;
  Stated<std::vector<Word>> boundaries;
  Stated<RangeSide> range;
  bool is_faulty = false;  // a key drew an error, so the others need not agree
};

enum class Maintenance { none, reorganize, rebuild };

// The rhythm of loads that left a table as it is.
struct LoadHistory {
  Interval loaded_every;
  ResourceClass resource_class = ResourceClass::smallrc;
  Maintenance maintenance = Maintenance::none;  // after each load
};

struct Measured;

struct TableDescription {
  Word name;
  Stated<std::string> like;
  Stated<std::int64_t> rows;
  Stated<KeyedChoice<DistributionKind>> distribution;
  Stated<KeyedChoice<IndexKind>> index;
  Stated<std::vector<std::vector<Word>>> secondary_indexes;
  Stated<std::vector<Word>> primary_key;
  PartitionDescription partition;
  Stated<std::string> sorted_by;
  Stated<LoadHistory> history;
  Stated<bool> has_statistics;
  Stated<double> growth;              // a year: 0.3 is 30 %
  std::int64_t rows_when_filled = 0;  // of a table that starts empty: those of the one it is `like`
  std::vector<ColumnDescription> columns;
  std::shared_ptr<const Measured> measured;  // only as the scenario gives it: `like` does not copy it
  // What was written there drew an error, so the gap that it leaves is no second fault.
  bool lost_rows = false;
  bool lost_columns = false;  // `columns` as a whole, or `like`
};

}  // namespace poolsim
