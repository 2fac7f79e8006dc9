#include "sim/advisor/changes.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "sim/advisor/moves.hpp"
#include "sim/advisor/reasons.hpp"

namespace poolsim::advisor {
namespace {

void weigh(Change& change, const Score& with, const Score& without, const Survey& survey) {
  if (!with.is_valid || !without.is_valid || mends(with, without)) return;
  change.gain = Seconds{without.total() - with.total()};
  change.gain_pct = without.total() > 0 ? 100 * change.gain->value / without.total() : 0;
  std::multimap<double, std::size_t, std::greater<>> by_weight;
  for (std::size_t c = 0; c < survey.calls.size(); ++c) {
    const double shift = std::abs(with.seconds[c] - without.seconds[c]);
    if (shift > without.seconds[c] * trials::tie_pct / 100) by_weight.emplace(shift, c);
  }
  for (const auto& [shift, c] : by_weight) {
    const Call& call = survey.calls[c];
    (with.seconds[c] < without.seconds[c] ? change.faster : change.slower)
        .push_back({call.name, {without.seconds[c] / call.executions}, {with.seconds[c] / call.executions}});
  }
}

Change describe_change(std::size_t k, const Design& design, const Evidence& evidence) {
  const Knob& knob = evidence.space.knobs[k];
  const TableDesign& table = evidence.survey.table(knob.table()).design;
  const Choice &from = knob.choices.front(), &to = knob.choices[design[k]];
  Change change{.table = table.name,
                .field = knob.field,
                .from = spell(from, knob.field, table),
                .to = spell(to, knob.field, table),
                .reason = reason_for(k, design, evidence.space, evidence.survey)};
  if (evidence.rules.design[k] == design[k])
    change.reason += fmt::format("; by the rules, {}", evidence.rules.reasons.at(k));
  if (knob.field == Field::resource_class)
    change.workload = evidence.survey.prepared.scenario().workloads[knob.workload].name;
  if (knob.field != Field::partition) return change;
  change.column = table.columns[(to.columns.empty() ? from : to).columns.front()].name;
  if (!from.columns.empty() && table.columns[from.columns.front()].name != change.column)
    change.from += " of " + table.columns[from.columns.front()].name;
  return change;
}

}  // namespace

std::vector<Change> list_changes(const Design& design, const Evidence& evidence, const ApplyTime& applying) {
  std::vector<std::size_t> turned;
  std::vector<Design> undone, simulated;
  for (std::size_t k = 0; k < design.size(); ++k) {
    if (design[k] == 0) continue;
    turned.push_back(k);
    undone.push_back(after(design, {{k, 0}}));
  }
  for (std::size_t i = 0; i < turned.size(); ++i) {
    if (turned.size() <= evidence.simulations ||
        evidence.space.knobs[turned[i]].field == Field::resource_class)
      simulated.push_back(undone[i]);
  }
  evidence.judge.scores(simulated);
  const std::vector<Score> screened = evidence.screen.scores(undone);

  std::vector<Change> changes;
  for (std::size_t i = 0; i < turned.size(); ++i) {
    Change change = describe_change(turned[i], design, evidence);
    change.is_simulated = evidence.judge.knows(undone[i]);
    weigh(change, change.is_simulated ? evidence.judge.score(design) : evidence.screen.score(design),
          change.is_simulated ? evidence.judge.score(undone[i]) : screened[i], evidence.survey);
    const Knob& knob = evidence.space.knobs[turned[i]];
    for (const TableId id : knob.tables) {
      Change& own = changes.emplace_back(change);
      own.table = evidence.survey.table(id).design.name;
      if (id != knob.table()) own.reason = fmt::format("SWITCH needs it to match {}", change.table);
      if (knob.field == Field::resource_class) {
        own.apply = Seconds{};
      } else if (applying.tables.contains(id)) {
        own.apply = applying.tables.at(id);
      }
    }
  }
  std::ranges::stable_sort(changes, std::greater<>(), [](const Change& change) {
    return change.gain ? change.gain_pct : std::numeric_limits<double>::infinity();
  });
  return changes;
}

}  // namespace poolsim::advisor
