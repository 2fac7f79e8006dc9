#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include "models/load/intake.hpp"
#include "models/session/catalog.hpp"
#include "models/session/statistics.hpp"
#include "models/storage/summary.hpp"

namespace poolsim {

struct ViewDefinition;

// A table's indexes as statements name them. One that the scenario describes has no name.
struct IndexNames {
  std::string clustered;
  std::vector<std::string> secondary;          // in the design's order
  std::map<std::string, ColumnList> disabled;  // by name in lower case
};

// What the pool knows of a table besides its rows.
struct TableState {
  // A write made since the oldest one that is still uncommitted.
  struct Undo {
    StoredTable before;
    std::vector<Change> changes;
    Instant at;
    std::int64_t owner = 0;  // the connection, until it commits
  };

  std::string key;  // empty once it is dropped
  // Each takes a new number when, in turn: anything that a scan meets changes; what the planner is told does;
  // the replicated copies become void.
  std::uint64_t version = 0, belief_version = 0, replica_version = 0;
  std::uint64_t statistics_version = 0;
  std::uint64_t data_version = 0;      // its rows, design or name; for the result-set cache
  std::uint64_t segments_version = 0;  // takes a new number when all its segments are written anew
  Statistics statistics;
  IndexNames indexes;
  TableActivity activity;
  std::deque<Undo> journal;
  bool replica_is_due = false;  // a build is waiting or running
  bool is_export = false;       // an external table that CETAS wrote
};

// The pool's objects and what its tables hold. Copies are independent.
class Warehouse {
 public:
  Catalog catalog;
  std::vector<StoredTable> tables;  // in the schema's order, with gaps where some were dropped
  std::vector<TableState> states;   // likewise
  Intake intake;
  std::uint64_t placement_seed = 1;
  std::uint64_t names_version = 0;  // takes a new number when a name could bind differently
  std::deque<TableId> replicas_wanted;
  // The materialized views, by the table that holds their rows.
  std::map<TableId, std::shared_ptr<const ViewDefinition>> views;

  TableId add(const std::string& key, StoredTable table);
  void drop(TableId id);
  void drop_temporary_tables(std::int64_t connection);
  void rename(TableId id, const std::string& key, const std::string& name);
  void replace(TableId id, StoredTable table);  // with other rows or another design

  // Gives a materialized view, new or not, these freshly built rows.
  void store_view(const std::shared_ptr<const ViewDefinition>& view, StoredTable rows);
  void disable_view(TableId id);
  void drop_view(const std::string& key);  // of either kind, if there is one

  // Applies a statement's effect, which was worked out at `version`. `owner` is the connection if its
  // transaction is open, and otherwise 0.
  void write(Effect effect, std::uint64_t version, std::int64_t owner, Instant now);
  void commit(TableId id, std::int64_t owner);
  void roll_back(TableId id, std::int64_t owner);

  // A statement is about to work on the table.
  void bring_up_to(TableId id, Instant now);
  void count_read(TableId id);
  void statistics_changed(TableId id);
  void finish_replica(TableId id);
  void change_nodes();  // voids the copies of every replicated table

  const PerDistribution& temporary_bytes() const { return temporary_bytes_; }
  std::uint64_t last_version() const { return last_version_; }

 private:
  std::uint64_t next_version() { return ++last_version_; }
  void void_replica(TableId id);
  void weigh_temporary_table(TableId id);
  void add_up_temporary_bytes();
  void reapply(TableId id, const std::vector<Change>& changes, Instant at);

  std::vector<TableId> free_;
  std::map<TableId, PerDistribution> temporary_;  // with their bytes
  PerDistribution temporary_bytes_{};
  std::uint64_t last_version_ = 0;
};

}  // namespace poolsim
