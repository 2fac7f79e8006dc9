#pragma once

#include <string_view>

#include "models/workload/workload.hpp"
#include "sim/scenario/members.hpp"

namespace poolsim::reader {

// The first that is given, or nothing. The others are refused.
std::string_view only_action(const Members& entry);

// `cancel_after` and `rows_affected`. Refuses the keys that the entry's action has no use for.
void read_limits(const Members& members, Entry& entry);

PoolAction parse_scale(const Word& word);
PoolAction parse_pause(const Word& word);

// The kind of list that an entry stands in.
enum class Among { mix, steps, parts, stand_in };

// True if the entry has a key that cannot act there, and is to be left out.
bool refuse_misplaced(const Members& entry, Among among);

}  // namespace poolsim::reader
