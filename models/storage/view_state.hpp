#pragma once

#include <algorithm>
#include <cstdint>

namespace poolsim {

// What sets the stored rows of a materialized view apart from a table's.
struct ViewState {
  enum class Status { enabled, disabled, disabled_by_write };  // the last by an UPDATE or DELETE

  Status status = Status::enabled;
  std::int64_t base_rows = 0;  // when it was last built; the rest track the changes since

  bool is_enabled() const { return status == Status::enabled; }

  // Microsoft Learn, "DBCC PDW_SHOWMATERIALIZEDVIEWOVERHEAD".
  double overhead_ratio(std::int64_t total_rows) const {
    return static_cast<double>(total_rows) / static_cast<double>(std::max<std::int64_t>(1, base_rows));
  }
};

}  // namespace poolsim
