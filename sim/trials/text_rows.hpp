#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

#include "sim/report/terminal.hpp"
#include "sim/trials/study.hpp"

namespace poolsim::trials {

inline constexpr std::size_t longest_cell = 36;

// What tells the runs apart in a table: a column for each varied path if all set the same few, else the
// label.
struct Naming {
  Cells headings;
  std::vector<Cells> runs;
};

Naming naming_of(const Study& study);

// All the runs if they are at most `most`. Otherwise the baseline, the best, and up to `most` in all of those
// that differ from the best in one setting.
std::vector<std::size_t> runs_to_show(const Study& study, std::size_t most);

// The rowgroups and layout of each table that is not the same in all runs.
void write_differing_tables(std::ostream& out, const Study& study);

}  // namespace poolsim::trials
