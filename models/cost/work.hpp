#pragma once

#include <string_view>

#include "models/catalog/design.hpp"
#include "models/cost/profile.hpp"
#include "models/cost/request.hpp"

namespace poolsim {

// The parts that queries, writes, maintenance and loads build their steps from.

// Past this, the simulated clock would be too coarse to time the other requests.
inline constexpr Seconds longest_request = 100 * 365 * one_day;
inline constexpr const char* too_long_error = "it would run for over 100 years";

// The steps around a move's temporary table. `verb` is "create" or "drop".
Step naming_step();
Step temporary_table_step(std::string_view verb, bool on_control, const Profile& profile);

void add_ns(Work& work, const PerDistribution& amounts, double nanoseconds_each);
void add_disk(Work& work, const PerDistribution& amounts, double bytes_each);

// How many bytes of the local disk take as long as one of remote storage.
double remote_write_weight(const Profile& profile);
double remote_read_weight(const Profile& profile);

// Reading `columns` columns of a table's rows, which take `bytes` there.
void add_reading_back(Work& work, const PerDistribution& rows, const PerDistribution& bytes,
                      const TableDesign& design, std::size_t columns, const Profile& profile);

// Sorting, in row mode.
void add_comparisons(Work& work, const PerDistribution& rows, const Profile& profile);

// The rows of a sort that `memory` does not hold go to tempdb and come back.
void add_sort_runs(Step& step, const PerDistribution& rows, Bytes width, Bytes memory,
                   const Profile& profile);

}  // namespace poolsim
