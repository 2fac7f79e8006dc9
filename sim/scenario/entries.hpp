#pragma once

#include <string>
#include <vector>

#include "models/workload/workload.hpp"
#include "sim/scenario/members.hpp"
#include "sim/scenario/sql_files.hpp"

namespace poolsim::reader {

// For the item at `index` of a list, when it gives no name: step1, step2 ...
std::string default_entry_name(std::size_t index);
std::string default_part_name(std::size_t index);  // part1, part2 ...

struct EntryList {
  std::vector<Entry> entries;
  bool is_whole = true;  // none was lost to an error or skipped
};

// What a workload's `mix`, `steps`, `sql` or `file` gives.
EntryList read_entries(const Members& workload, SqlFiles& files, Notes& notes);

// The top-level `procedures`, which may be null.
std::vector<StandIn> read_stand_ins(const Node* map, SqlFiles& files, Notes& notes);

}  // namespace poolsim::reader
