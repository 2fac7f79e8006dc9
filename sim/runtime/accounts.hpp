#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "models/pool/billing.hpp"
#include "sim/runtime/reading.hpp"
#include "sim/runtime/simulation.hpp"

namespace poolsim {

// Each WORKLOAD.STEP that has paused or scaled the pool.
using Steering = std::set<std::string>;

OperationTimes operation_times(const Profile& profile);

// Turns a run's readings into its bill.
class Accounts {
 public:
  explicit Accounts(const Simulation& simulation);

  Seconds next_hour() const { return hours_.start_of_hour(now_) + one_hour; }

  // In order of time, and cut at the clock hours; a longer one is not searched for empty hours.
  void add(const MeterReading& reading);

  void note(Seconds at, const PoolAction& action) { actions_.push_back({at, action}); }

  // Fills in the bill and the targets on it.
  void report(Outcome& outcome, const Steering& steering);

 private:
  void close_hour();
  void note_storage();
  double monthly_dwu(const Steering& steering, Outcome& outcome) const;

  const Simulation& simulation_;
  BilledHours hours_;
  std::vector<TimedAction> actions_;
  Bill bill_;
  int empty_in_a_row_ = 0;  // hours
  Seconds now_;
  // Of the present clock hour.
  Seconds hour_began_;
  int hour_dwu_ = 0;
  std::vector<Seconds> hour_busy_;  // by workload, and then the pool's own
  Seconds storage_noted_, terabyte_time_;
};

// The month that the schedule alone gives, without a simulation: `per_month` and storage. `rehearsed` shows
// the statements that would scale the pool.
Bill planned_bill(const Simulation& simulation, std::vector<Assumption>& assumptions,
                  std::span<const WorkloadResult> rehearsed);

}  // namespace poolsim
