#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/advisor/space.hpp"
#include "sim/trials/statistics.hpp"
#include "sim/trials/study.hpp"

namespace poolsim::advisor {

struct Question {
  trials::Plan plan;                        // its replications are not used
  std::optional<std::size_t> replications;  // by default 5, or 4 of a long scenario
  bool rules_only = false, multi_column = true;
  std::vector<std::string> pinned;  // tables and workloads
  std::size_t effort = 1;           // multiplies the search's budget
};

// The mean time of a statement, without a change and with it.
struct Shifted {
  std::string statement;
  Seconds before, after;
};

struct Change {
  std::string table;
  Field field{};
  std::string from, to, reason;
  std::string column;    // of partitions
  std::string workload;  // of a resource class
  // Against the advice without this change, so both sides of a join claim the gain that they make together.
  // Absent if statements would fail without it.
  std::optional<Seconds> gain;
  double gain_pct = 0;                  // of the total time without it
  bool is_simulated = false;            // or else the screen timed it
  std::vector<Shifted> faster, slower;  // beyond a tie, the weightiest first
  std::optional<Seconds> apply;         // the copying of its table, which that table's changes share
};

struct Advice {
  trials::Study study;
  bool rules_only = false;
  std::vector<trials::Series> total_times;  // of each run
  std::optional<trials::Change> change;     // of the best run's total time, on fresh seeds
  std::vector<Change> changes;
  std::vector<std::string> slower;  // statements, with their causes
  std::vector<Held> held;
  std::vector<std::string> cautions;
  std::optional<Seconds> apply;
  std::string level;
  std::size_t simulations = 0, statements_timed = 0;
  bool is_cut_short = false;
  std::string overlay, apply_sql, undo_sql;
};

// The caller must not have started SimGrid. Throws InputError.
Advice advise(const Question& question);

std::vector<std::string> verdict_of(const Advice& advice);
trials::Additions additions_of(const Advice& advice);  // they refer to it

}  // namespace poolsim::advisor
