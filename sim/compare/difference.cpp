#include "sim/compare/difference.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/compare/causes.hpp"
#include "sim/compare/input_changes.hpp"
#include "sim/trials/statistics.hpp"

namespace poolsim::comparing {
namespace {

constexpr double tied_change = trials::tie_pct / 100;

// Less is better.
Shift shift_of(std::optional<double> before, std::optional<double> after, double tied = tied_change) {
  Shift shift{before, after};
  if (const auto change = shift.change(); change && std::abs(*change) > tied)
    shift.standing = *change < 0 ? Standing::better : Standing::worse;
  return shift;
}

// A side on which work arrived and none completed is the slower one.
Shift latency_shift(Sides<WorkFacts> work, std::optional<double> WorkFacts::*figure) {
  Shift shift = shift_of(work.before.*figure, work.after.*figure);
  if (shift.before && !shift.after && work.after.arrivals() > 0) shift.standing = Standing::worse;
  if (shift.after && !shift.before && work.before.arrivals() > 0) shift.standing = Standing::better;
  return shift;
}

std::optional<double> lost_share(const WorkFacts& work) {
  if (work.arrivals() == 0) return std::nullopt;
  return work.lost / work.arrivals();
}

Effect effect_on(const std::string& workload, const std::string& statement, Sides<WorkFacts> work,
                 Sides<PoolFacts> pool) {
  return {.workload = workload,
          .statement = statement,
          .mean_s = latency_shift(work, &WorkFacts::mean_s),
          .p95_s = latency_shift(work, &WorkFacts::p95_s),
          .failed = shift_of(lost_share(work.before), lost_share(work.after)),
          .executions = std::max(work.before.completed, work.after.completed),
          .causes = work_causes(work, pool)};
}

// Calls `both` for each name of both lists, and notes the others.
template <class T, class Name, class Both>
void pair_up(Sides<std::vector<T>> lists, const char* kind, Name name_of, Difference& difference, Both both) {
  std::map<std::string, const T*> unpaired;
  for (const T& item : lists.after) unpaired[lower(name_of(item))] = &item;
  for (const T& item : lists.before) {
    if (const auto partner = unpaired.extract(lower(name_of(item)))) {
      both(item, *partner.mapped());
    } else {
      difference.only_before.push_back({kind, name_of(item)});
    }
  }
  for (const T& item : lists.after) {
    if (unpaired.contains(lower(name_of(item)))) difference.only_after.push_back({kind, name_of(item)});
  }
}

void add_effects(Sides<WorkloadFacts> workload, Sides<PoolFacts> pool, Difference& difference) {
  const std::string& name = workload.after.whole.name;
  difference.effects.push_back(effect_on(name, "", {workload.before.whole, workload.after.whole}, pool));
  pair_up<WorkFacts>(
      {workload.before.statements, workload.after.statements}, "statement",
      [&](const WorkFacts& statement) { return name + "." + statement.name; }, difference,
      [&](const WorkFacts& before, const WorkFacts& after) {
        difference.effects.push_back(effect_on(name, after.name, {before, after}, pool));
      });
}

std::vector<FindingChange> findings_beyond(const Facts& side, const Facts& other) {
  std::vector<FindingChange> changes;
  for (const FindingFacts& finding : side.findings) {
    const auto is_same = [&](const FindingFacts& each) {
      return each.code == finding.code && same_name(each.object, finding.object);
    };
    if (std::ranges::none_of(other.findings, is_same))
      changes.push_back({finding.code, finding.object, finding.message});
  }
  return changes;
}

void add_targets(const Facts& before, const Facts& after, Difference& difference) {
  if (!before.is_simulated || !after.is_simulated) return;
  pair_up<TargetFacts>(
      {before.targets, after.targets}, "target", [](const TargetFacts& target) { return target.name; },
      difference,
      [&](const TargetFacts& from, const TargetFacts& to) {
        if (from.met != to.met) difference.targets.push_back({to.name, from.met, to.met});
      });
}

}  // namespace

std::optional<double> Shift::change() const {
  if (!before || !after) return std::nullopt;
  if (*before == *after) return 0;
  return *before == 0 ? std::numeric_limits<double>::infinity() : *after / *before - 1;
}

std::string Effect::name() const {
  return statement.empty() ? workload : workload + "." + statement;
}

Difference difference_between(const nlohmann::ordered_json& before, const nlohmann::ordered_json& after) {
  const Facts from = facts_of(before), to = facts_of(after);
  const Sides<PoolFacts> pool{from.pool, to.pool};
  // Prices have no noise, so a cheaper bill is never a tie.
  Difference difference{
      .input = input_changes(before, after),
      .cost_usd_per_month = shift_of(from.pool.cost_usd_per_month, to.pool.cost_usd_per_month, 1e-6),
      .cost_causes = bill_causes(pool),
      .findings_gone = findings_beyond(from, to),
      .findings_new = findings_beyond(to, from)};
  pair_up<WorkloadFacts>(
      {from.workloads, to.workloads}, "workload", [](const WorkloadFacts& each) { return each.whole.name; },
      difference,
      [&](const WorkloadFacts& a, const WorkloadFacts& b) {
        add_effects({a, b}, pool, difference);
      });
  pair_up<TableFacts>(
      {from.tables, to.tables}, "table", [](const TableFacts& each) { return each.name; }, difference,
      [&](const TableFacts& a, const TableFacts& b) {
        if (auto causes = table_causes({a, b}); !causes.empty())
          difference.tables.push_back({b.name, std::move(causes)});
      });
  add_targets(from, to, difference);
  return difference;
}

std::string change_text(const Shift& shift) {
  const auto change = shift.change();
  if (!change || std::isinf(*change)) return "";
  if (*change >= 9) return fmt::format("×{}", format_count(*change + 1));
  const double pct = 100 * *change;
  return fmt::format("{:+.{}f} %", pct, pct != 0 && (std::abs(pct) < 10 || pct < -99) ? 1 : 0);
}

std::string because(const std::vector<Cause>& causes, Standing standing, std::size_t most) {
  std::vector<std::string> texts;
  for (const Cause& cause : causes) {
    if (texts.size() < most && standing != Standing::tie && cause.helps == (standing == Standing::better))
      texts.push_back(cause.text);
  }
  return texts.empty() ? "" : ", because " + join(texts, ", and ");
}

std::string describe(const Effect& effect, std::size_t most_causes) {
  const auto time = [](const std::optional<double>& seconds) {
    return seconds ? format_time({*seconds}) : "no completed run";
  };
  const std::string change = change_text(effect.mean_s);
  return fmt::format("{} goes from {} to {}{}{}", effect.name(), time(effect.mean_s.before),
                     time(effect.mean_s.after), change.empty() ? "" : " (" + change + ")",
                     because(effect.causes, effect.mean_s.standing, most_causes));
}

}  // namespace poolsim::comparing
