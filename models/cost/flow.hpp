#pragma once

#include <optional>
#include <string>
#include <vector>

#include "models/core/random.hpp"
#include "models/cost/profile.hpp"
#include "models/cost/request.hpp"
#include "models/planner/physical_plan.hpp"
#include "models/storage/stored_table.hpp"

namespace poolsim {

// What evaluating a plan needs to know of the pool.
struct Setting {
  const std::vector<StoredTable>& tables;
  const Profile& profile;
  Hardware hardware;
  Bytes grant;  // in each distribution
  std::uint64_t placement_seed = 1;
  Instant now;
  Key luck{0};  // of this one execution
};

// A hash table or a sort.
struct MemoryUse {
  std::string operation;
  PerDistribution bytes{};       // to hold it all
  PerDistribution rows{};        // that would go to tempdb if none of it fitted,
  PerDistribution rows_bytes{};  // and their size
};

// The rows that one operator works on.
struct Pressure {
  std::string operation, cause, stored_in;  // as in Observations::Imbalance
  PerDistribution rows{};
};

// The work of the operators since the last move. For replicated rows, and rows on the control node, every
// element is the whole amount: who really does the work is settled when the step ends.
struct Load {
  PerDistribution cpu_s{}, disk_bytes{};
  Bytes scanned;
  UnmeasuredAmounts core_s;  // as in Marks
  std::vector<MemoryUse> memory;
  std::vector<Pressure> pressures;
  std::vector<std::string> reads;  // "scan of Sales, 1 of 36 partitions"
  std::vector<SegmentRead> segment_reads;

  void add_cpu(const PerDistribution& rows, double nanoseconds_each);
  void absorb(Load other);
};

// A join's keys let a scan skip rows that the join would drop. Until that join, only this share is handled.
struct Skip {
  const LocalJoin* join = nullptr;
  double kept = 1;
};

// An operator's output as it really is.
struct Flow {
  Relation relation;
  PerDistribution rows{};
  Load load;
  bool batch_mode = false;
  std::vector<TableId> tables;   // that it comes from
  bool is_one_table = false;     // nothing but filters, computed columns and a move has touched it
  std::string stored_in;         // the table whose placement `rows` still follows
  std::optional<Relation> done;  // between the two phases of an operator: its final output
  std::vector<Skip> skips;

  double handled() const;  // the share of `rows` that is left after the skips
  PerDistribution handled_rows() const { return scaled(rows, handled()); }
};

// Of these columns, the mean bytes of those that are strings.
double string_bytes(const Relation& relation, const std::vector<ColumnId>& columns);

// Where a relation's rows lie in this layout; evenly, if it is arbitrary.
PerDistribution place(const Relation& relation, const Layout& layout, std::uint64_t placement_seed);

// Replaces the flow's relation and works out where its rows now lie: where they were, in proportion, unless
// the values that they are hashed on have changed.
void become(Flow& flow, Relation relation, const Layout& layout, std::uint64_t placement_seed);

}  // namespace poolsim
