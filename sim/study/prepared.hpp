#pragma once

#include <optional>

#include "models/session/live_pool.hpp"
#include "models/session/start.hpp"
#include "sim/runtime/simulation.hpp"
#include "sim/study/study.hpp"

namespace poolsim {

// A scenario with its statements checked and its tables filled. Throws InputError.
class Prepared {
 public:
  // `extra_sql` becomes a last workload of its own.
  explicit Prepared(const StudyInput& input, const std::optional<std::string>& extra_sql = {});
  Prepared(const Prepared&) = delete;  // its parts refer to each other
  Prepared& operator=(const Prepared&) = delete;
  Prepared(Prepared&&) = delete;
  Prepared& operator=(Prepared&&) = delete;
  ~Prepared() = default;

  const Scenario& scenario() const { return scenario_; }
  Notes& notes() { return notes_; }
  const Program& program() const { return program_; }
  const Start& start() const { return start_; }
  const EntryFacts& facts(std::size_t workload, std::size_t entry) const;
  bool has_skips(std::size_t workload) const;

  // The pool that `simulation` runs on, and another as it was at the start.
  LivePool& pool() { return *pool_; }
  const Shared& shared() const { return pool_->shared(); }
  std::unique_ptr<LivePool> fresh_pool();
  Simulation simulation();

  // For a study that runs each entry once, before it uses a pool: see PoolSettings::draws_once.
  void draw_once();

  // Throws if the input is strict and something was skipped, before the run or during it.
  void check_strictness();

  // Those of the start in their order, then those that the run made.
  std::vector<TableId> table_ids(const Warehouse& warehouse) const;
  std::vector<const StoredTable*> tables() const;  // of the pool, as they are now

 private:
  PoolSettings settings() const;
  void mark_skipped_entries();

  bool strict_, draws_once_ = false;
  Backend backend_;
  std::function<void(const RunProgress&)> on_progress_;
  Notes notes_;
  Scenario scenario_;
  std::optional<Projection> projection_;
  Program program_;
  Start start_;
  std::unique_ptr<LivePool> pool_;
};

}  // namespace poolsim
