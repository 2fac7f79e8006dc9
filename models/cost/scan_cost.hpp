#pragma once

#include <vector>

#include "models/cost/flow.hpp"

namespace poolsim {

// A join's keys, known to a scan on its other side before that starts.
struct JoinKeys {
  ColumnId column = 0;  // of the scan
  ColumnEstimate keys;  // those that one scan of the table can meet
  const LocalJoin* join = nullptr;
};

// Reads a table in the cheapest way that its indexes allow. Each distribution's engine chooses for itself,
// from the true state.
Flow run_scan(const Scan& scan, const Layout& layout, const std::vector<JoinKeys>& joins,
              const Setting& setting, Guesses& guesses);

}  // namespace poolsim
