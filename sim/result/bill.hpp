#pragma once

#include <map>

#include "models/core/units.hpp"

namespace poolsim {

// Money is in US dollars.
struct Bill {
  double compute = 0, storage = 0;
  double per_month = 0;                  // of both, over 730 hours
  std::map<int, double> hours_by_level;  // billed, by DWU
  Seconds paused, idle;                  // idle: online with no request
};

}  // namespace poolsim
