#pragma once

#include <cstdint>
#include <vector>

#include "models/core/calendar.hpp"
#include "models/storage/stored_table.hpp"
#include "sim/result/grid.hpp"
#include "sim/result/history.hpp"

namespace poolsim {

// The service's system views, with its column names and units. A grid refers to its subject.

struct ViewSubject {
  std::vector<const StoredTable*> tables;
  bool one_table = false;  // the user named it, so no column need say which it is
  std::size_t nodes = 1;
  Instant start;
  History history;
  Seconds now;  // from the start

  // Assumed: nodes and distributions count from 1, and each node holds a run of neighbouring distributions.
  std::int64_t node_id(std::size_t distribution) const {
    return static_cast<std::int64_t>(distribution * nodes / distribution_count) + 1;
  }
};

Grid space_used(const ViewSubject& subject);
Grid partition_stats(const ViewSubject& subject);
Grid row_groups(const ViewSubject& subject);
Grid view_overhead(const ViewSubject& subject);

Grid exec_requests(const ViewSubject& subject);
Grid request_steps(const ViewSubject& subject);
Grid sql_requests(const ViewSubject& subject);
Grid waits(const ViewSubject& subject);

}  // namespace poolsim
