#include "sim/runtime/accounts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

bool has_pool_steps(const Workload& workload) {
  return std::ranges::any_of(workload.entries,
                             [](const Entry& entry) { return entry.pool_action.has_value(); });
}

bool alters_level(const WorkloadResult& workload) {
  return std::ranges::any_of(workload.statements, [](const StatementResult& statement) {
    return std::ranges::any_of(statement.requests,
                               [](const auto& one) { return one->pool_action.has_value(); });
  });
}

// The workloads with a `scale` or `pause` step, or whose ALTER DATABASE has acted.
std::vector<std::size_t> steering_workloads(const std::vector<Workload>& workloads,
                                            const Steering& steering) {
  std::vector<std::size_t> found;
  for (std::size_t w = 0; w < workloads.size(); ++w) {
    const auto steered = [&](const Entry& entry) {
      return steering.contains(workloads[w].name + "." + entry.name);
    };
    if (has_pool_steps(workloads[w]) || std::ranges::any_of(workloads[w].entries, steered))
      found.push_back(w);
  }
  return found;
}

// Those of the schedule, of the `leading` workloads, and of the workloads that they follow.
Cycle cycle_of_actions(const Simulation& simulation, std::vector<std::size_t> leading) {
  Cycle cycle;
  for (const ScheduledAction& line : simulation.schedule) cycle.add(line.every, line.calendar);
  const std::vector<Workload>& workloads = simulation.workloads;
  for (std::size_t i = 0; i < leading.size(); ++i) {
    const Timing& timing = workloads[leading[i]].timing;
    cycle.add(timing.every, timing.calendar);
    for (const std::size_t parent : timing.after)
      if (std::ranges::find(leading, parent) == leading.end()) leading.push_back(parent);
  }
  return cycle;
}

void note_rhythm(const std::vector<Workload>& workloads, Bill& bill) {
  bool is_by_weekday = false, fits_a_week = true;
  for (const Workload& workload : workloads) {
    const Timing& timing = workload.timing;
    const bool has_days = timing.calendar.weekdays != Calendar::all_week;
    const Interval every = timing.every.value_or(Interval{.time = one_day});
    // What comes more often than hourly leaves no hour empty, however it drifts.
    const bool drifts = every.months > 0 || timing.calendar.day_of_month ||
                        (every.time > one_hour && std::fmod(7 * one_day.value, every.time.value) != 0);
    fits_a_week = fits_a_week && !drifts;
    is_by_weekday = is_by_weekday || has_days || every.time > one_day;
    bill.has_working_hours = bill.has_working_hours || has_days || timing.between;
  }
  bill.has_weekly_rhythm = is_by_weekday && fits_a_week;
}

double dwu_of_schedule(const Simulation& simulation) {
  return scheduled_dwu(simulation.schedule, simulation.start, simulation.level,
                       operation_times(simulation.profile));
}

void price_month(Bill& bill, double dwu, double terabytes, const Prices& prices) {
  bill.storage_per_month = terabytes * prices.per_tb_month;
  bill.per_month = billing_month / one_hour * hourly_price(dwu, prices) + bill.storage_per_month;
}

std::optional<double> per_thousand(double usd, std::int64_t count) {
  if (count == 0) return std::nullopt;
  return 1000 * usd / static_cast<double>(count);
}

void judge_costs(const Simulation& simulation, Outcome& outcome) {
  const double cost = outcome.pool.bill.per_month;
  for (std::size_t t = 0; t < simulation.targets.size(); ++t) {
    const Target& target = simulation.targets[t];
    if (target.measure != Measure::cost_per_month) continue;
    outcome.targets.at(t) = {.target = fmt::format("cost_per_month <= {:.10g} USD", target.limit),
                             .measure = target.measure,
                             .actual = cost,
                             .met = cost < target.limit + 0.005};  // to the cent
  }
}

}  // namespace

OperationTimes operation_times(const Profile& profile) {
  return {.pause = {profile.pause_s}, .resume = {profile.resume_s}, .scale = {profile.scale_s}};
}

Accounts::Accounts(const Simulation& simulation)
    : simulation_(simulation),
      hours_(simulation.start),
      bill_{.stored_tb = billed_terabytes(simulation.service->stored_bytes()),
            .by_workload = std::vector<WorkloadCost>(simulation.workloads.size())},
      hour_busy_(simulation.workloads.size() + 1) {}

void Accounts::add(const MeterReading& reading) {
  if (reading.length() == Seconds{}) return;
  const bool ends_hour = reading.to >= next_hour();
  now_ = reading.to;
  hours_.use(reading.from, reading.to, reading.dwu);
  if (reading.dwu == 0) bill_.paused += reading.length();
  if (reading.is_serving) bill_.idle += std::max(Seconds{}, reading.length() - reading.meters.busy);
  hour_dwu_ = std::max(hour_dwu_, reading.dwu);
  for (std::size_t w = 0; w < reading.meters.busy_by_workload.size(); ++w)
    hour_busy_.at(w) += reading.meters.busy_by_workload[w];
  if (ends_hour) close_hour();
  if (now_ - storage_noted_ >= one_day) note_storage();
}

void Accounts::close_hour() {
  const double price = hourly_price(hour_dwu_, simulation_.prices);
  const bool is_whole = now_ - hour_began_ == one_hour && hours_.start_of_hour(now_) == now_;
  const bool is_empty = is_whole && hour_dwu_ > 0 && std::ranges::max(hour_busy_) == Seconds{};
  empty_in_a_row_ = is_empty ? empty_in_a_row_ + 1 : 0;
  bill_.longest_empty_hours = std::max(bill_.longest_empty_hours, empty_in_a_row_);
  if (is_whole && hour_dwu_ > 0) {
    const Instant began = simulation_.start + hour_began_;
    // Past the year 9999, which a run without a duration can reach, no new week starts.
    const auto hours = static_cast<std::size_t>((began - start_of(Period::week, began)) / one_hour);
    Bill::HourOfWeek& hour = bill_.week.at(hours % bill_.week.size());
    ++hour.billed;
    if (is_empty) {
      ++hour.empty;
      ++bill_.empty_hours;
      bill_.empty_hours_cost += price;
    }
  }
  for (std::size_t w = 0; w < hour_busy_.size(); ++w) {
    double& usd = w < bill_.by_workload.size() ? bill_.by_workload[w].usd : bill_.own_work;
    usd += price * (std::exchange(hour_busy_[w], {}) / one_hour);
  }
  hour_began_ = now_;
  hour_dwu_ = 0;
}

// The time since the last look is billed at the larger of the two sizes.
void Accounts::note_storage() {
  const double before = std::exchange(bill_.stored_tb, billed_terabytes(simulation_.service->stored_bytes()));
  terabyte_time_ += std::max(before, bill_.stored_tb) * (now_ - storage_noted_);
  storage_noted_ = now_;
}

double Accounts::monthly_dwu(const Steering& steering, Outcome& outcome) const {
  if (steering.empty() && simulation_.schedule.empty()) return simulation_.level.dwu;
  const auto assume = [&](const std::string& value, const std::string& reason) {
    outcome.assumptions.push_back({"pool", "cost per month", value, reason});
  };
  const std::vector<std::size_t> jobs = steering_workloads(simulation_.workloads, steering);
  const std::optional<Seconds> cycle = cycle_of_actions(simulation_, jobs).length();
  // Such a job may not have set the level back yet.
  const bool is_cut_off = std::ranges::any_of(jobs, [&](std::size_t w) {
    const WorkloadResult& job = outcome.workloads[w];
    return job.unfinished > 0 && job.completed + job.failed == 0;
  });
  if (cycle && now_ >= *cycle && !is_cut_off) {
    // The first cycle is left out if there are others. Months differ in length, so theirs count from the
    // start.
    const Seconds whole = std::floor(now_ / *cycle) * *cycle;
    const bool is_monthly = *cycle >= billing_month;
    const Seconds period = is_monthly ? whole : std::max(*cycle, whole - *cycle);
    const PoolState first{simulation_.level, starts_paused(simulation_.schedule, simulation_.start)};
    const double dwu = repeated_dwu(actions_, first, simulation_.start, is_monthly ? whole : now_, period);
    if (std::abs(dwu - hours_.mean_dwu({}, now_)) > 1e-6 * dwu) {
      assume(fmt::format("as if the operations of the {} {} repeated", is_monthly ? "first" : "last",
                         format_time(period)),
             "pausing and scaling repeat every " + format_time(*cycle) +
                 ", and each cycle begins as the one before ends");
    }
    return dwu;
  }
  const std::string too_short =
      !cycle ? "no pause or change of level repeats"
      : now_ < *cycle
          ? "the run is shorter than the " + format_time(*cycle) + " in which pausing and scaling repeat"
          : "the run ends before a job that pauses or scales has finished once";
  if (now_ == Seconds{} || (cycle && steering.empty())) {
    assume("from the schedule alone", too_short);
    return dwu_of_schedule(simulation_);
  }
  assume("as if these " + format_time(now_) + " repeated all month", too_short);
  return hours_.mean_dwu({}, now_);
}

void Accounts::report(Outcome& outcome, const Steering& steering) {
  close_hour();
  note_storage();
  const Prices& prices = simulation_.prices;
  bill_.hours_by_level = hours_.hours_by_level();
  for (const auto& [dwu, hours] : bill_.hours_by_level) bill_.compute += hours * hourly_price(dwu, prices);
  bill_.storage = terabyte_time_ / billing_month * prices.per_tb_month;
  price_month(bill_, monthly_dwu(steering, outcome),
              now_ > Seconds{} ? terabyte_time_ / now_ : bill_.stored_tb, prices);

  double used = bill_.own_work;
  for (std::size_t w = 0; w < bill_.by_workload.size(); ++w) {
    WorkloadCost& cost = bill_.by_workload[w];
    cost.per_thousand = per_thousand(cost.usd, outcome.workloads[w].completed);
    used += cost.usd;
    for (std::size_t e = 0; e < outcome.workloads[w].statements.size(); ++e) {
      const Entry& entry = simulation_.workloads[w].entries[e];
      if (entry.parts == 0 && !entry.pool_action)
        bill_.queries += outcome.workloads[w].statements[e].completed;
    }
  }
  bill_.idle_cost = std::max(0.0, bill_.compute - used);
  bill_.per_thousand_queries = per_thousand(bill_.compute, bill_.queries);
  note_rhythm(simulation_.workloads, bill_);
  outcome.pool.bill = bill_;
  judge_costs(simulation_, outcome);
}

Bill planned_bill(const Simulation& simulation, std::vector<Assumption>& assumptions,
                  std::span<const WorkloadResult> rehearsed) {
  Bill bill{.stored_tb = billed_terabytes(simulation.service->stored_bytes())};
  price_month(bill, dwu_of_schedule(simulation), bill.stored_tb, simulation.prices);
  if (std::ranges::any_of(simulation.workloads, has_pool_steps)) {
    assumptions.push_back({"pool", "cost per month", "without the `scale` and `pause` steps",
                           "only a run shows when they happen"});
  }
  if (std::ranges::any_of(rehearsed, alters_level)) {
    assumptions.push_back(
        {"pool", "cost per month", "without scaling by ALTER DATABASE", "only a run shows when it happens"});
  }
  return bill;
}

}  // namespace poolsim
