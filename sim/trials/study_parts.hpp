#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <vector>

#include "sim/trials/study.hpp"

namespace poolsim::trials {

// The forms of a study's report, and what they share.

std::string state_name(Finished::State state);

// The paths that its runs set, in their order; and a run's value of one, empty if it has none.
std::vector<std::string> varied_paths(const Study& study);
std::string value_of(const Trial& run, const std::string& path);

std::size_t number_of(const Study& study, std::size_t run);  // from 1, and in a shard that of the whole sweep

// Null for the baseline itself, and if there is none with figures.
const Trial* baseline_for(const Study& study, std::size_t run);

void write_study_json(std::ostream& out, const Study& study, const Additions& additions);
void write_study_text(std::ostream& out, const Study& study, const Additions& additions);
void write_runs_csv(std::ostream& out, const Study& study);
void write_tables_csv(std::ostream& out, const Study& study);
std::vector<OutputFile> csv_files(const Study& study);

}  // namespace poolsim::trials
