#pragma once

#include <optional>

#include "models/core/calendar.hpp"
#include "models/pool/service_level.hpp"

namespace poolsim {

// A change that the pool's owner asks for.
struct PoolAction {
  enum class Kind { pause, resume, scale };

  Kind kind = Kind::scale;
  std::optional<ServiceLevel> level;  // of `scale`; with `resume`, the level to come back at
};

// One line of `pool.schedule`.
struct ScheduledAction {
  Position where;
  Seconds first;  // `at`, as an offset from the scenario's start
  std::optional<Interval> every;
  Calendar calendar;
  PoolAction action;
};

// In US dollars. Neither default is from Microsoft: they are list prices as third parties quote them.
struct Prices {
  double per_100_dwu_hour = 1.20;
  double per_tb_month = 23;
};

}  // namespace poolsim
