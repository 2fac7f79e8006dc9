#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/workload/targets.hpp"
#include "sim/runtime/control_node.hpp"
#include "sim/runtime/doubt_tally.hpp"

namespace poolsim {

enum class Fate { completed, failed, rejected };

// An arrival, or one execution of an entry, on its way.
struct Progress {
  Seconds began, queue_wait, lock_wait, connection_wait;
  int retries = 0;
  Spent spent;  // all but its waits for a connection or a turn

  void add(const Progress& part);
};

// One execution of an entry: what its requests that have ended did.
struct Execution {
  Progress progress;
  Bytes moved, scanned, spilled, logged;
  std::optional<Seconds> rollback;
  Sent sent;
  UnmeasuredAmounts unmeasured;  // seconds
  Demand demand;
  bool rejected = false;
  std::string error;                                     // empty unless it failed or was rejected
  std::optional<PoolAction> pool_action;                 // that one of its requests asked for
  std::vector<std::shared_ptr<const Request>> requests;  // the first and the last, if they are many
  int dwu = 0;                                           // at which the last one ran

  void add(Receipt receipt);
  void add_pool_change(Seconds took, const ProfileErrors& errors);
};

// The accounts of one workload.
class Ledger {
 public:
  Ledger(const Workload& workload, const ProfileErrors& errors)
      : workload_(workload), errors_(errors), entries_(workload.entries.size()) {}

  // Each attempt at an entry counts. A page's bytes and requests are taken from its parts.
  Fate end_entry(std::size_t entry, Execution&& execution, Seconds now);
  void leave_unfinished(std::size_t entry, const Execution& execution, Seconds now);
  void count_retry(std::size_t entry) { ++entries_[entry].sums.sent.retries; }

  void end_arrival(Fate fate, const Progress& progress, Seconds latency);
  void leave_unfinished(Seconds age) { tally_.unfinished.push_back(age); }

  WorkloadResult result() const;
  Verdict verdict(const Target& target) const;

 private:
  struct Account {
    Tally tally;
    DoubtTally doubt;
    StatementResult sums;  // its bytes and its rollback are totals
    std::int64_t rolled_back = 0;
  };

  StatementResult result_of(std::size_t entry) const;

  const Workload& workload_;
  ProfileErrors errors_;
  Tally tally_;
  DoubtTally doubt_;
  Demand demand_;  // of all arrivals
  Seconds connection_wait_;
  std::vector<Account> entries_;
};

}  // namespace poolsim
