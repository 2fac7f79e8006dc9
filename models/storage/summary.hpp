#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "models/core/distributions.hpp"
#include "models/core/units.hpp"
#include "models/storage/view_state.hpp"

namespace poolsim {

// max_over_mean across many hash functions, since the service's own is unpublished.
struct PlacementRange {
  double p5 = 1, p50 = 1, p95 = 1;
  double floor = 1;          // what no hash function beats
  bool is_measured = false;  // a real pool showed where the key lands, so luck has no part
};

struct RowgroupTotals {
  std::int64_t compressed = 0, open = 0, closed = 0;
  std::int64_t compressed_rows = 0, delta_rows = 0, deleted_rows = 0;  // compressed_rows includes the deleted
  std::map<std::string, std::int64_t> trim_reasons;                    // of compressed groups
};

struct HashKeyFacts {
  std::string columns;  // "CustomerID" or "a, b"
  double distinct = 0;
  double null_share = 0;
  double top_share = 0;   // of the commonest value other than NULL
  std::string top_value;  // empty if it has no name
  bool is_date = false;   // one column of whole days or months: a date, or a key that stands for one
  double median_skew_pct = 0, median_empty_distributions = 0;
  std::string better_key;  // a column that would spread the rows evenly, if there is one
};

// What the run did to a table.
struct TableActivity {
  std::int64_t writes = 0, reads = 0;                     // statements
  std::int64_t insert_statements = 0, inserted_rows = 0;  // by INSERT VALUES
  std::int64_t replica_builds = 0, reads_without_replica = 0;
};

// A table's state in figures.
struct TableSummary {
  std::string name;
  std::int64_t rows = 0;
  Bytes size;                       // of one copy
  std::string distribution, index;  // as a scenario spells them
  bool is_replicated = false, is_columnstore = false;
  std::size_t partitions = 1, filled_partitions = 0;
  std::string partition_column;
  Seconds partition_span;  // from its first date to its last; 0 unless the column holds dates
  RowsPerDistribution rows_per_distribution{};  // of a replicated table: its round-robin master copy
  PlacementRange placement;
  RowgroupTotals rowgroups;
  Bytes rowgroup_memory;  // to compress a full rowgroup
  std::optional<HashKeyFacts> hash_key;
  bool is_external = false;
  TableActivity activity;
  std::optional<ViewState> view;  // if these are the rows of a materialized view
};

}  // namespace poolsim
