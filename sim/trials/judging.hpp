#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/trials/statistics.hpp"
#include "sim/trials/trial.hpp"

namespace poolsim::trials {

// A workload, or one of its statements.
struct Subject {
  std::string workload, statement;
};

using TimeFigure = std::optional<double> Served::*;  // such as &Served::p95_s

Series series_of(const Trial& trial, const std::function<std::optional<double>(const Figures&)>& figure);
Series series_of(const Trial& trial, const Subject& subject, TimeFigure figure);
Series cost_series(const Trial& trial);
Series time_series(const Trial& trial);                          // of Figures::time_s
Series lost_series(const Trial& trial, const Subject& subject);  // lost_pct

// `worse` if it leaves more of the work undone than the baseline: lost, unfinished or, for the whole trial,
// skipped. Times cover only what completed, so this outranks them.
Standing completeness(const Trial& trial, const Trial& baseline, const Subject& subject);
Standing completeness(const Trial& trial, const Trial& baseline);

// Paired changes whose standing is that of `completeness` unless that is a tie: failing is never fast.
std::optional<Change> time_change(const Trial& trial, const Trial& baseline, const Subject& subject,
                                  TimeFigure figure);
std::optional<Change> time_change(const Trial& trial, const Trial& baseline);  // of Figures::time_s

// A subject in each replication, null where it is absent: for many figures of one subject, with one search.
using Servings = std::vector<const Served*>;
Servings servings_of(const Trial& trial, const Subject& subject);
Series series_of(const Servings& servings, const std::function<std::optional<double>(const Served&)>& figure);
std::optional<Change> time_change(const Servings& variant, const Servings& baseline, TimeFigure figure);

struct TargetSummary {
  std::string target;
  std::optional<Estimate> actual;
  std::optional<double> limit;
  std::size_t met_in = 0;  // replications
  // The first replication meets it, and so does the upper end of the interval, on any fresh seeds too. Absent
  // if it cannot be judged.
  std::optional<bool> met;
  std::optional<Estimate> fresh_miss;  // the actual on the fresh seeds, if they alone miss it

  const std::optional<Estimate>& deciding() const { return fresh_miss ? fresh_miss : actual; }
};

std::vector<TargetSummary> summarise_targets(const Trial& trial);

// True without targets; false if one is missed; else absent if one cannot be judged or the trial is not done.
std::optional<bool> meets_targets(const Trial& trial);

bool has_targets(const std::vector<Trial>& runs);
std::vector<std::size_t> meeting_targets(const std::vector<Trial>& runs);  // their indexes

std::vector<std::size_t> cheapest_of(const std::vector<Trial>& runs, std::vector<std::size_t> field);

// Of `field`, which is not empty: the fastest of the most complete, and all that tie with it.
std::vector<std::size_t> front_runners(const std::vector<Trial>& runs, std::vector<std::size_t> field);

// With targets, the cheapest that meets them, and of equally cheap ones the fastest. Without, the fastest.
// Ties go to the cheaper, then to the baseline. Absent if none qualifies.
std::optional<std::size_t> choose_best(const std::vector<Trial>& runs, std::optional<std::size_t> baseline);

}  // namespace poolsim::trials
