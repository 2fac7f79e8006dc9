#pragma once

#include <memory>
#include <vector>

#include "models/cost/profile.hpp"
#include "models/cost/request.hpp"
#include "sim/result/range.hpp"

namespace poolsim {

// What a stretch of time went on.
struct Spent {
  TimeSplit split;
  Seconds crowding;  // of `split.shrinks`
  TimeRange range;   // if every estimate is off by its error, and the queues stay as long as they were

  void add(const Spent& part);
};

// Accounts for the time of requests at one level.
class Timekeeper {
 public:
  // How a request fared.
  struct Course {
    Seconds elapsed, queue_wait, lock_wait;
    bool had_company = false;  // another request was on the pool meanwhile
    bool is_smallrc = true;
    bool was_cancelled = false;  // so a clock decided its length
    double seat_share = 0;       // of the room for running requests
  };
  struct Account {
    Spent spent;
    UnmeasuredAmounts unmeasured;  // seconds
    Demand demand;
    WorkKind kind = WorkKind::overheads;
  };

  Timekeeper(const ServiceLevel& level, const Profile& profile);

  Account account(const std::shared_ptr<const Request>& request, const Course& course);
  Spent of_step(const Step& step, Seconds took, WorkKind of_request) const;  // alone on the pool

 private:
  // Of steps that have the pool to themselves.
  struct Anatomy {
    Seconds alone, least, stated;  // `least` is at the highest level; only `stated` counts a WAITFOR
    Seconds working;               // of `alone`, what is not fixed
    Seconds machines;
    UnmeasuredAmounts unmeasured;  // seconds of `alone`
    WorkKind kind = WorkKind::overheads;
  };
  struct Remembered {
    std::weak_ptr<const Request> request;
    Anatomy anatomy;
  };

  void add_step(Anatomy& anatomy, const Step& step) const;
  Anatomy anatomy_of(const Request& request) const;
  const Anatomy& recall(const std::shared_ptr<const Request>& request);

  Profile profile_;
  Hardware hardware_, highest_;
  bool is_high_level_;
  std::vector<Remembered> remembered_;  // by address: most executions of a query share one request
};

}  // namespace poolsim
