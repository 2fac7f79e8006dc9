#include "sim/calibration/calibrate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/calibration/descent.hpp"
#include "sim/calibration/matching.hpp"
#include "sim/report/terminal.hpp"
#include "sim/study/prepared.hpp"

namespace poolsim::calibration {
namespace {

// All assumed; docs/calibration.md gives the reasons.
constexpr std::size_t fewest_timed = 3, most_folds = 10;
constexpr double timing_noise = 0.15, most_slowdown = 30, worst_median_error = 3;
constexpr double weight_of_old_errors = 3;  // in timings
constexpr std::int64_t enough_requests = 10'000;

constexpr const char* misfit_advice =
    "check their unit, and that the scenario has the pool's level, rows and designs";

constexpr auto area_names = std::to_array<std::pair<CostArea, const char*>>({
    {CostArea::fixed, "fixed costs"},
    {CostArea::columns, "scanning columnstores"},
    {CostArea::pages, "scanning rowstores"},
    {CostArea::joins, "joining"},
    {CostArea::grouping, "grouping and sorting"},
    {CostArea::moves, "moving rows"},
    {CostArea::results, "returning results"},
    {CostArea::cold, "filling the cache"},
    {CostArea::files, "reading files"},
    {CostArea::compressing, "compressing rowgroups"},
    {CostArea::writing, "writing and logging"},
});

std::vector<Family> area_families() {
  std::vector<Family> families;
  for (const auto& [area, name] : area_names) {
    Family& family = families.emplace_back(Family{name});
    for (const ProfileConstant& constant : profile_constants()) {
      if (constant.area == area) family.constants.push_back(&constant);
    }
  }
  return families;
}

// The first knob is the cheapest, so timings that cannot say where a difference lies put it everywhere.
Objective objective_for(const std::vector<Match>& matches) {
  Objective objective{.families = area_names.size(), .noise = timing_noise};
  const double limit = std::log(most_slowdown), spread = std::log(2.5);
  Knob everything{"everything", {}, std::log(4), limit, 0.5};
  Knob loading{"loads and writes", {}, spread, limit, 1.5},
      querying{"the work of queries", {}, spread, limit, 1.5};
  for (std::size_t f = 0; f < area_names.size(); ++f) {
    const CostArea area = area_names[f].first;
    everything.families.push_back(f);
    if (area != CostArea::fixed) (area >= CostArea::files ? loading : querying).families.push_back(f);
  }
  objective.knobs = {everything, loading, querying};
  for (std::size_t f = 0; f < area_names.size(); ++f)
    objective.knobs.push_back({area_names[f].second, {f}, spread, limit, 2});
  for (const Match& match : matches) objective.measurements.push_back({match.observed()});
  return objective;
}

struct Pilot {
  std::vector<Match> matches;
  std::optional<Seconds> stop_at;
};

// A fit takes dozens of runs, so a long one is cut once it has shown every timed statement, and many
// requests.
Pilot run_pilot(const StudyInput& input, std::optional<Seconds> duration, const Observed& observed,
                Notes& notes) {
  for (double share = 1.0 / 256; duration && share < 1; share *= 4) {
    const Seconds stop_at{duration->value * share};
    const RunTimes run = times_apart(input, stop_at);
    Notes faults;
    std::vector<Match> matches = match_timings(observed, run, faults);
    if (run.requests >= enough_requests && faults.errors().empty()) return {std::move(matches), stop_at};
  }
  return {match_timings(observed, times_apart(input, std::nullopt), notes)};
}

Experiment experiment_for(const StudyInput& input, const Pilot& pilot, bool is_less_queueing) {
  Experiment experiment{
      std::vector<std::size_t>(pilot.matches.size()), [=](const Profile& profile) {
        const RunTimes run = simulate_times(with_profile(input, profile), pilot.stop_at);
        Numbers seconds;
        for (const Match& match : pilot.matches) {
          const Timed* timed = run.find(match.timed.of, match.timed.name);
          const bool has_time = timed != nullptr && timed->has_completed;
          seconds.push_back(!has_time ? NAN : is_less_queueing ? timed->unqueued_seconds : timed->seconds);
        }
        return seconds;
      }};
  std::iota(experiment.rows.begin(), experiment.rows.end(), 0);
  return experiment;
}

Numbers predict_left_out(Response& response, const Objective& objective) {
  const std::size_t rows = objective.measurements.size(), folds = std::min(rows, most_folds);
  std::vector<std::function<Numbers()>> tasks;
  for (std::size_t fold = 0; fold < folds; ++fold) {
    tasks.emplace_back([&, fold] {
      Objective others = objective;
      for (std::size_t row = fold; row < rows; row += folds) others.measurements[row].weight = 0;
      return descend(response, others, telling_knobs, {.steps = 3, .radius = std::log(most_slowdown)})
          .predicted;
    });
  }
  const std::vector<Numbers> by_fold = response.apart(tasks);
  Numbers predicted(rows);
  for (std::size_t row = 0; row < rows; ++row) predicted[row] = by_fold[row % folds][row];
  return predicted;
}

void require_enough(const std::vector<Match>& matches, const Observed& observed) {
  std::set<std::string> statements;
  for (const Match& match : matches) statements.insert(match.timed.identity());
  if (statements.size() >= fewest_timed) return;
  const std::vector<std::string> found(statements.begin(), statements.end());
  throw InputError(observed.file,
                   fmt::format("too few timings: they cover {}{}", counted(found.size(), "statement"),
                               found.empty() ? "" : " (" + join(found, ", ") + ")"),
                   fmt::format("time at least {} different ones{}", fewest_timed,
                               observed.remarks.empty() ? "" : ". " + join(observed.remarks, "; ")));
}

std::string unexplained(const std::string& reason, const std::string& name, double took, double predicted) {
  return fmt::format("no profile explains these timings: {}, and '{}' took {} where the scenario predicts {}",
                     reason, name, format_time({took}), format_time({predicted}));
}

// Among many repeats a wild one may leave the mean within the limit, so the longest is checked too.
void refuse_wild(const std::vector<Match>& matches, bool is_less_queueing) {
  const std::string reason = fmt::format("this one is over {} times off", most_slowdown);
  Notes faults;
  for (const Match& match : matches) {
    const Timed& timed = match.timed;
    const Timing& longest = match.longest;
    const double predicted = is_less_queueing ? timed.unqueued_seconds : timed.seconds;
    if (longest.seconds > most_slowdown * timed.longest_seconds)
      faults.error(longest.where, unexplained(reason, timed.name, longest.seconds, timed.longest_seconds),
                   misfit_advice);
    else if (error_of(predicted, match.observed()) > most_slowdown)
      faults.error(longest.where, unexplained(reason, timed.name, match.observed(), predicted),
                   misfit_advice);
  }
  faults.throw_errors();
}

void require_success(const Calibration& result, const Position& file) {
  const double median = result.errors(&Calibration::Row::after).median;
  const auto at_limit = std::ranges::find_if(result.moves, [](const Calibration::Move& move) {
    return error_of(move.slower, 1) > 0.99 * most_slowdown;
  });
  if (median <= worst_median_error && at_limit == result.moves.end()) return;
  const auto& worst = *std::ranges::max_element(
      result.rows, {}, [](const auto& row) { return error_of(row.before, row.observed); });
  const std::string reason =
      at_limit == result.moves.end()
          ? fmt::format("the best has a median error of {:.1f}", median)
          : fmt::format("the factor for {} reaches its limit of {}", at_limit->what, most_slowdown);
  throw InputError(file, unexplained(reason, worst.name, worst.observed, worst.before), misfit_advice);
}

// A few timings understate the doubt, so the built-in errors keep some weight. Those of the starting profile
// may come from these same timings.
void blend_errors(Calibration& result) {
  const ProfileErrors built_in = default_profile().errors;
  for (std::size_t kind = 0; kind < result.profile.errors.size(); ++kind) {
    Numbers errors;
    for (const Calibration::Row& row : result.rows) {
      if (row.kind == static_cast<WorkKind>(kind)) errors.push_back(error_of(row.left_out, row.observed));
    }
    const double old_share =
        weight_of_old_errors / (weight_of_old_errors + static_cast<double>(errors.size()));
    const auto blend = [&](double old, double own) {
      return to_figures(std::pow(old, old_share) * std::pow(own, 1 - old_share), 3);
    };
    const ErrorRange& range = built_in[kind];
    result.profile.errors[kind] = {blend(range.median, range_of(errors).median),
                                   blend(range.p90, range_of(errors).p90)};
  }
}

}  // namespace

ErrorRange Calibration::errors(double Row::*predicted) const {
  Numbers all;
  for (const Row& row : rows) all.push_back(error_of(row.*predicted, row.observed));
  return range_of(all);
}

Calibration calibrate(const StudyInput& input, const std::filesystem::path& timings, std::size_t jobs) {
  Notes notes;
  const Observed observed = read_observed(timings, notes);
  Prepared prepared(input);
  const Pilot pilot = run_pilot(input, prepared.scenario().duration, observed, notes);
  notes.throw_errors();
  require_enough(pilot.matches, observed);
  refuse_wild(pilot.matches, observed.is_less_queueing);

  const Objective objective = objective_for(pilot.matches);
  Response response(prepared.scenario().profile, area_families(),
                    {experiment_for(input, pilot, observed.is_less_queueing)}, jobs);
  const Fit fit = descend(response, objective, telling_knobs,
                          {.steps = 6, .linearisations = 2, .radius = std::log(most_slowdown)});
  Calibration result{.profile = response.profile_at(fit.shift),
                     .remarks = observed.remarks,
                     .skipped = prepared.notes().skipped()};
  const Numbers& before = response.predict(Numbers(objective.families));
  for (std::size_t row = 0; row < pilot.matches.size(); ++row) {
    const Match& match = pilot.matches[row];
    result.rows.push_back({match.timed.name, match.timed.kind, match.seconds.size(),
                           objective.measurements[row].seconds, before[row], fit.predicted[row]});
  }
  for (std::size_t k = 0; k < objective.knobs.size(); ++k) {
    if (fit.free[k]) result.moves.push_back({objective.knobs[k].name, std::exp(fit.settings[k])});
  }
  require_success(result, observed.file);

  const Numbers left_out = predict_left_out(response, objective);
  for (std::size_t row = 0; row < left_out.size(); ++row) result.rows[row].left_out = left_out[row];
  blend_errors(result);
  if (!changed_constants(prepared.scenario().profile).empty()) {
    result.remarks.emplace_back(
        "Warning: the fit did not start from the built-in profile. If the scenario's profile was fitted to "
        "these timings, the leave-one-out errors are too small; calibrate without pool.profile.");
  }
  if (result.rows.size() > most_folds)
    result.remarks.push_back(
        fmt::format("Statements were left out in {} groups, not one by one.", most_folds));
  if (pilot.stop_at)
    result.remarks.push_back(
        fmt::format("Predictions are of the scenario's first {}.", format_time(*pilot.stop_at)));
  return result;
}

}  // namespace poolsim::calibration
