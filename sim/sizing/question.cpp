#include "sim/sizing/question.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/pool/billing.hpp"

namespace poolsim::sizing {
namespace {

// Assumed, and generous: a run's bill may come out under its schedule's, as when it holds a short month.
constexpr double least_share_of_schedule = 0.9;

struct StatedLevel {
  std::string path;
  int place = 0;  // among the service's levels
};

int place_of(const ServiceLevel& level) {
  const auto levels = service_levels();
  return static_cast<int>(std::ranges::find(levels, level.dwu, &ServiceLevel::dwu) - levels.begin());
}

int top_place() {
  return static_cast<int>(service_levels().size()) - 1;
}

const ServiceLevel& level_at(int place) {
  return service_levels()[static_cast<std::size_t>(std::clamp(place, 0, top_place()))];
}

std::string path_part(const std::string& name) {
  return name.find_first_of("=[] ") == std::string::npos ? name : '"' + name + '"';
}

// Those of the schedule and of `scale` steps.
std::vector<StatedLevel> later_levels(const Scenario& scenario) {
  std::vector<StatedLevel> levels;
  for (std::size_t i = 0; i < scenario.schedule.size(); ++i) {
    if (const auto& level = scenario.schedule[i].action.level)
      levels.push_back({fmt::format("pool.schedule.{}.level", i), place_of(*level)});
  }
  for (const Workload& workload : scenario.workloads) {
    for (const Entry& entry : workload.entries) {
      if (!entry.pool_action || !entry.pool_action->level) continue;
      levels.push_back({fmt::format("{}.{}.{}.scale", workload_path(workload),
                                    workload.is_mix ? "mix" : "steps", path_part(entry.name)),
                        place_of(*entry.pool_action->level)});
    }
  }
  return levels;
}

bool ever_pauses(const Scenario& scenario) {
  const auto pauses = [](const std::optional<PoolAction>& action) {
    return action && action->kind != PoolAction::Kind::scale;
  };
  return std::ranges::any_of(scenario.schedule, pauses, &ScheduledAction::action) ||
         std::ranges::any_of(scenario.workloads, [&](const Workload& workload) {
           return std::ranges::any_of(workload.entries, pauses, &Entry::pool_action);
         });
}

// Where the hours billed depend on when work ends, a higher level may cost less. The only bound is then the
// lowest level that the pool ever has.
double least_dwu(const Scenario& scenario, const ServiceLevel& level, int schedule_shift) {
  if (has_pool_steps(scenario)) {
    int lowest = level.dwu;
    for (const StatedLevel& stated : later_levels(scenario))
      lowest = std::min(lowest, level_at(stated.place + schedule_shift).dwu);
    return ever_pauses(scenario) ? 0 : lowest;
  }
  if (scenario.schedule.empty()) return level.dwu;
  std::vector<ScheduledAction> lines = scenario.schedule;
  for (ScheduledAction& line : lines) {
    if (!line.every) return 0;
    if (line.action.level) line.action.level = level_at(place_of(*line.action.level) + schedule_shift);
  }
  return least_share_of_schedule * scheduled_dwu(lines, scenario.start, level, {});
}

Rung rung_of(const Question& question, const std::vector<StatedLevel>& moved, int shift) {
  const ServiceLevel& level = level_at(place_of(question.scenario.level) + shift);
  trials::Variant variant = question.variant;
  variant.settings.push_back({"pool.level", level.name()});
  std::vector<std::string> names{level.name()};
  for (const StatedLevel& stated : moved) {
    const std::string name = level_at(stated.place + shift).name();
    variant.settings.push_back({stated.path, name});
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }
  variant.label = join(names, "/");
  const double dwu = least_dwu(question.scenario, level, moved.empty() ? 0 : shift);
  return {level, {variant, question.ladder.size(), least_bill(dwu, question.scenario.prices)}};
}

// From where every level is the smallest to where every one is the largest.
void build_ladder(Question& question, const std::vector<StatedLevel>& moved, const Options& options) {
  const int own = place_of(question.scenario.level);
  int lowest = own, highest = own;
  for (const StatedLevel& stated : moved) {
    lowest = std::min(lowest, stated.place);
    highest = std::max(highest, stated.place);
  }
  for (int shift = -highest; shift <= top_place() - lowest; ++shift) {
    const auto is_here = [&](const ServiceLevel& level) { return place_of(level) == own + shift; };
    if (!options.levels.empty() && std::ranges::none_of(options.levels, is_here)) continue;
    if (shift == 0) question.own = question.ladder.size();
    question.ladder.push_back(rung_of(question, moved, shift));
  }
}

void require_room_for_schedules(const Scenario& scenario, const Position& where) {
  if (scenario.duration.value_or(Seconds{}) < one_day) {
    throw InputError(where, "--try pause and --try scale need to see a whole day",
                     "give a duration of 1d or more; of 7d, if the days of the week differ");
  }
  if (has_pool_steps(scenario) || !later_levels(scenario).empty()) {
    throw InputError(where,
                     "--try pause and --try scale write their own schedule, but this scenario scales the "
                     "pool or pauses it by a step",
                     "leave out --try, or remove those steps and add --set pool.schedule=null");
  }
}

}  // namespace

bool has_pool_steps(const Scenario& scenario) {
  return std::ranges::any_of(scenario.workloads, [](const Workload& workload) {
    return std::ranges::any_of(workload.entries,
                               [](const Entry& entry) { return entry.pool_action.has_value(); });
  });
}

double least_bill(double mean_dwu, const Prices& prices) {
  return hourly_price(mean_dwu, prices) * (billing_month / one_hour) + prices.per_tb_month;
}

std::string workload_path(const Workload& workload) {
  return "workloads." + path_part(workload.name);
}

Question question_of(const trials::Plan& plan, const trials::Variant& variant, const Options& options) {
  const ScenarioInput input = trials::input_of(plan.input, variant).scenario;
  const Position where = in_file(input.file.string());
  Notes notes;
  Question question{
      .variant = variant, .scenario = read_scenario(input, notes), .is_narrowed = !options.levels.empty()};
  notes.throw_errors();
  const Scenario& scenario = question.scenario;
  if (scenario.targets.empty()) {
    throw InputError(where, "there are no targets, so no level is too small",
                     fmt::format("add some, as in --set 'targets=[{{workload: {}, p95: 10s}}]', or see every "
                                 "level with 'poolsim sweep --vary pool.level=DW500c,DW1000c'",
                                 scenario.workloads.empty() ? "NAME" : scenario.workloads.front().name));
  }
  if (options.tries_pause || options.tries_scale) require_room_for_schedules(scenario, where);
  const std::vector<StatedLevel> later = later_levels(scenario);
  if (!later.empty()) {
    question.assumptions.push_back(
        {"size", "levels of the schedule and of steps",
         options.keeps_levels ? "as stated" : "move by as many levels as pool.level",
         options.keeps_levels ? "--keep-levels is given"
                              : "that keeps their shape; --keep-levels holds them"});
  }
  build_ladder(question, options.keeps_levels ? std::vector<StatedLevel>{} : later, options);
  return question;
}

}  // namespace poolsim::sizing
