#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/advisor/commitments.hpp"
#include "sim/study/prepared.hpp"
#include "sim/trials/figures.hpp"

namespace poolsim::advisor {

// An entry of a workload.
struct Call {
  std::size_t workload = 0, entry = 0;
  std::string name;            // WORKLOAD.ENTRY
  double executions = 0;       // with the design as given
  std::size_t statements = 1;  // that read or write rows in one execution, and at least 1
  Seconds first_turn;
  std::set<std::string> keys, written;  // the tables that it names, and those that it changed in a rehearsal

  // What timing it once takes, in plain statements. Measured: planning a join of 8 tables takes over twice as
  // long as one of 6, and no longer beyond that.
  std::size_t work() const { return std::max<std::size_t>(statements, keys.size() > 6 ? 2 : 1); }
};

// Weighted by executions.
struct TableUse {
  double reads = 0, writes = 0;
  std::vector<EntryFacts::Uses> columns;
  std::map<ColumnList, double> groupings;  // of several columns
};

// Equal columns of equal types, on which two tables can be placed alike. The tables may be the same one.
struct Link {
  TableId left = 0, right = 0;
  ColumnList left_columns, right_columns;
  auto operator<=>(const Link&) const = default;

  Link reversed() const { return {right, left, right_columns, left_columns}; }
};

// The tables as they start, and how the workloads use them. It refers to `prepared`.
struct Survey {
  const Prepared& prepared;
  std::vector<Call> calls;       // in the order in which they first run
  std::vector<TableUse> uses;    // by TableId
  std::map<Link, double> links;  // each in both directions, with the executions that join on it
  Commitments commitments;
  double days = 0;  // that the run lasts

  const Warehouse& warehouse() const { return prepared.start().warehouse; }
  const StoredTable& table(TableId id) const { return warehouse().tables[id]; }
  const std::string& key(TableId id) const { return warehouse().states[id].key; }
  std::optional<TableId> find(const std::string& table_key) const;
  const TableDescription* described(TableId id) const;  // what the YAML says of it; null if nothing
};

// `given` is a run of the scenario as it is, which lasted `simulated`.
Survey take_survey(Prepared& prepared, const trials::Figures& given, Seconds simulated);

// Assumed: a loop has shown its statements by then.
inline constexpr std::size_t most_rehearsed_requests = 250;

}  // namespace poolsim::advisor
