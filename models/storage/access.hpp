#pragma once

#include <string>
#include <vector>

#include "models/storage/stored_table.hpp"

namespace poolsim {

// What a scan knows beforehand about the rows that it wants, from one column.
struct ColumnBounds {
  std::size_t column = 0;
  Stretches wanted;
  PerDistribution rows{};  // that match
  double probes = 1;       // separate values or ranges that a seek would look up
  bool from_join = false;  // known only once the other side is read: too late to eliminate partitions
};

struct ScanRequest {
  ColumnList columns;
  std::vector<ColumnBounds> bounds;
  PerDistribution takes_part = filled(1);  // 0 where an equality on the hash key rules a distribution out
};

// What one way of reading touches in one distribution.
struct Touched {
  double partitions = 0, segments = 0, seeks = 0;
  double compressed_rows = 0, page_rows = 0;
  Bytes compressed, pages;
};

struct Access {
  std::string method;                  // "scan", "seek on OrderID"
  std::vector<Touched> distributions;  // 60; or 1, a node's copy of a replicated table
  std::size_t partitions = 0;          // left after elimination
  bool batch_mode = false;
  TickSpan span;  // of span_column(), that holds the rowgroups read; empty if that cannot be told
};

// The column whose values best tell where a rowgroup lies: the range column, unless the partitions cut
// across it.
std::optional<std::size_t> span_column(const StoredTable& table);

// The scan first, then each seek that an index allows.
std::vector<Access> ways_to_read(const StoredTable& table, const ScanRequest& request);

}  // namespace poolsim
