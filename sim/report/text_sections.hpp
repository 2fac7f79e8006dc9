#pragma once

#include <cstddef>
#include <iosfwd>
#include <span>
#include <string>
#include <vector>

#include "sim/result/result.hpp"

namespace poolsim {

// The parts of the text reports. Each starts with a blank line, and prints nothing if it has nothing to say.

inline constexpr std::size_t longest_shown_name = 40;

void write_tables(std::ostream& out, const Result& result);
void write_workloads(std::ostream& out, const Result& result);
void write_groups(std::ostream& out, const Result& result);
void write_splits(std::ostream& out, const Result& result);
void write_unmeasured(std::ostream& out, const Result& result);
void write_waits(std::ostream& out, const Result& result);
void write_jobs(std::ostream& out, const Result& result);
void write_caches(std::ostream& out, const Result& result);
void write_timeline(std::ostream& out, const Result& result);
void write_cost(std::ostream& out, const Result& result);
void write_findings(std::ostream& out, const std::vector<Finding>& findings);
void write_assumptions(std::ostream& out, const std::vector<Assumption>& assumptions);
void write_skipped(std::ostream& out, const std::vector<Skipped>& skipped);

// Closes a report that has times in it.
void write_caveats(std::ostream& out, std::size_t assumptions, std::size_t skipped);

// One character for each value, scaled from zero to the highest; a dot for 0.
std::string bar_picture(std::span<const double> values);
std::string bar_picture(const RowsPerDistribution& rows);

}  // namespace poolsim
