#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/core/distributions.hpp"
#include "models/core/units.hpp"
#include "models/cost/marks.hpp"
#include "models/pool/lock_mode.hpp"
#include "models/pool/schedule.hpp"

namespace poolsim {

// Flushing and closing a shuffle's streams. Its threads give up their cores at every reply that they wait
// for, so on a busy node they get far less than a scan's share.
struct Streams {
  double cpu_s = 0;   // in each distribution
  double weight = 1;  // times the request's own
};

// What a step asks of the machines. It first waits `fixed`; then all its parts run side by side, and after
// the last of them it closes its `streams`.
struct Work {
  Seconds fixed;                 // shrinks with no level and slows with no crowd
  PerDistribution cpu_s{};       // core-seconds
  PerDistribution disk_bytes{};  // slower storage counts as that many more bytes of the local disk
  // Bytes that cross the network, for each compute node and then the control node; empty if none do.
  // Both have the same sum.
  std::vector<double> sent_bytes, received_bytes;
  Seconds control_cpu;
  Streams streams;
};

enum class StepKind {
  random_id,
  on,
  shuffle,
  broadcast,
  partition_move,
  control_move,
  trim,
  round_robin_move,
  hadoop_round_robin,
  hadoop_shuffle,
  external_export,
  return_rows
};

std::string operation_name(StepKind kind);  // ShuffleMoveOperation
bool is_move(StepKind kind);

// Compressed segments that a step reads, which the nodes' local cache may or may not hold.
struct SegmentRead {
  std::size_t table = 0;  // its TableId
  std::vector<std::size_t> columns;
  PerDistribution bytes{};
  double segments = 0;
  double low = 0,
         high = 0;  // they lie between these ticks of the table's span_column(); anywhere if low > high
};

struct Step {
  StepKind kind = StepKind::return_rows;
  bool on_control = false;  // it runs on the control node alone
  std::string reason;       // what it does and why it is needed
  Work work;
  double rows = 0;                // moved or returned
  double believed_rows = 0;       // what the planner expected
  Bytes bytes;                    // of those rows
  PerDistribution source_rows{};  // of `rows`, those that each distribution sends
  // Of the rows that it works on after filters, on its more uneven side.
  double max_over_mean = 1;
  Bytes scanned, spilled;
  PerDistribution spilled_bytes{};  // where `spilled` lies in tempdb, during the step
  PerDistribution tempdb_bytes{};   // its target table, held to the request's end
  PerDistribution logged_bytes{};
  std::vector<SegmentRead> segment_reads;  // `work` takes them to be cached
  Marks marks;
};

// Facts about one execution that findings are drawn from. They are recorded whatever their size:
// the findings own the thresholds. `tables` name the base tables behind an input.
struct Observations {
  struct JoinSide {
    std::string table;  // if these rows are one table's, filtered or not
    std::vector<std::string> columns;
    double rows = 0;
    Bytes hash_table;           // to hold all of these rows
    bool can_be_copied = true;  // false if the join keeps or drops each of its rows once, as a LEFT JOIN does
  };
  struct Move {
    StepKind kind = StepKind::shuffle;
    double rows = 0;
    Bytes bytes;
    bool for_join = false;
    std::vector<std::string> tables;
    // Set when the moved rows are one table's, filtered or not, and its distribution is why they move.
    std::string sole_table;
    std::vector<std::string> columns;  // the join or grouping columns of the moved side
    std::string reason;
    JoinSide own, partner;      // of a move for a join
    bool types_differ = false;  // both sides are hashed on the join's columns, and only that parts them
    bool delivers = false;      // it takes new rows to their table
  };
  struct Imbalance {
    std::string operation;  // "the shuffle on CustomerID", "the join on CustomerID", "the scan of Sales"
    std::string cause;      // "CustomerID is NULL in 30 % of the rows"
    std::string stored_in;  // the table whose stored skew it merely repeats; otherwise empty
    double max_over_mean = 1;
    double busiest_rows = 0, rows = 0;
    Seconds delay;  // how much later the busiest distribution ends than an even spread would
  };
  struct TypeMismatch {
    std::string left, left_type, right, right_type;  // Table.Column; it made rows move
  };
  struct FanOut {
    std::string condition;
    double left_rows = 0, right_rows = 0, rows = 0;  // recorded when rows exceeds both inputs
  };
  struct Spill {
    std::string operation;  // "the join on OrderID", "the sort by Name"
    Bytes needed;           // by the whole step, in its fullest distribution
    Bytes granted, spilled;
  };
  struct WideColumn {
    std::string table, column, type;  // a string that was moved, hashed or sorted
    double average_length = 0;        // characters
    int declared_length = 0;          // characters; (max) counts as the most that a row holds
    Bytes excess;                     // memory and move buffers charged beyond the real bytes
  };

  struct Write {
    std::string table;
    std::int64_t added = 0, removed = 0, delta_rows = 0;
    std::int64_t rowgroup_limit = 0;  // if memory trimmed rowgroups: to this many rows,
    Bytes memory_wanted, granted;     // in each distribution
  };
  struct Input {  // of a load, or of a query on an external table
    std::string table;
    bool is_query = false;  // the files were pulled into tempdb only to be read
    double rows = 0;
    Bytes bytes;
    std::int64_t files = 0, readers = 0, possible_readers = 0;
    bool is_gzip = false;
    std::string sorted_on_hash_key;  // the column, if the input came in its order
    std::int64_t statements = 0;     // of INSERT VALUES or of bcp: how many the rows came in
    Seconds time, ideal_time;        // alone on the pool; and as unsorted, splittable files by COPY
  };
  struct Misbelief {  // the plan was made on statistics that are not the truth
    std::string table;
    double believed_rows = 0, rows = 0;
    bool missing = false, is_temporary = false;
    Seconds time, informed_time;  // alone on the pool; and with the plan that fresh statistics give
    std::string consequence;      // "60 M rows are broadcast"
  };

  std::vector<Write> writes;
  std::vector<Input> inputs;
  std::vector<Misbelief> misbeliefs;
  Bytes transaction_log;  // of its transaction so far, in the fullest distribution
  double transaction_log_max_over_mean = 1;
  std::vector<Move> moves;
  std::vector<Imbalance> imbalances;
  std::vector<TypeMismatch> type_mismatches;
  std::vector<FanOut> fan_outs;
  std::vector<Spill> spills;
  std::vector<WideColumn> wide_columns;
  Bytes memory_needed;  // by the hungriest step, in its fullest distribution
  double result_rows = 0;
  Bytes result_bytes;
  Seconds result_time;  // to pass the control node
};

// One statement, ready to run.
struct Request {
  std::string command;  // its text
  std::string label;
  bool governed = true;      // it needs slots and counts against the query limit
  bool is_rollback = false;  // it cannot be cancelled
  Seconds compile;           // before it queues
  std::vector<Lock> locks;
  std::vector<Step> steps;
  std::string error;  // if not empty, it fails with this message after its steps
  Observations observed;
  // As exec_requests has it: 1 for a hit, 0 for a miss, or the negated bits of the reasons against caching.
  std::optional<int> result_cache_hit;
  std::vector<std::string> views_used;    // materialized ones
  Bytes cold_bytes;                       // of segments, that came from remote storage
  double reserves_pct = 0;                // it defines a group, and waits until this much of the pool is free
  std::optional<PoolAction> pool_action;  // to take once it has completed, which drops its connection too
};

}  // namespace poolsim
