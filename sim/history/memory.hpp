#pragma once

#include "sim/history/history.hpp"

// A study reads its scenario in many forked processes, and a long log takes far longer than all the rest.
namespace poolsim::history {

// From now on, this process and those that it forks read a file once for as long as it stays unchanged.
// False if that was so already.
bool remember_readings();

// As read_history and first_time.
History recall_history(const Options& options, Notes& notes);
std::optional<Instant> recall_first_time(const Options& options);

}  // namespace poolsim::history
