#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/report/report.hpp"
#include "sim/trials/trial.hpp"

namespace poolsim::trials {

// Part `number` (from 1) of `count`: every count-th variant of a sweep.
struct Shard {
  std::size_t number = 1, count = 1;
  std::size_t variants = 0, baseline = 0;  // of the whole sweep
  std::string sweep;                       // a digest of all that decides the whole sweep
};

// The answer of a command that runs many simulations.
struct Study {
  std::string command, name;
  std::vector<std::string> verdict;  // plain sentences, the answer first
  std::vector<Trial> runs;
  std::optional<std::size_t> baseline, best;
  std::vector<Assumption> assumptions;  // the command's own; those of the runs are added in the report
  std::optional<Shard> shard;
};

// What a command adds to the report. Each may be left empty.
struct Additions {
  std::function<void(Json&)> fields;                   // of the whole study
  std::function<void(std::size_t, Json&)> run_fields;  // of one run
  Writer sections;                                     // text, after the table of runs
  bool shows_runs = true;                              // false leaves the tables of runs out of the text
  std::vector<OutputFile> files;
};

// It refers to the study, which must outlive it.
Report report_of(const Study& study, const Additions& additions = {});

// Those of all its runs, each once.
std::vector<Assumption> assumptions_of(const Study& study);
std::vector<Skipped> skipped_of(const Study& study);

}  // namespace poolsim::trials
