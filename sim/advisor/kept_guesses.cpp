#include "sim/advisor/kept_guesses.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/catalog/ddl_text.hpp"

namespace poolsim::advisor {
namespace {

void keep_range(std::vector<KeptGuess>& guesses, TableColumn at, const Values& given, const Values& moved) {
  const auto range = given.extent();
  if (!range || given.has_unnamed() || given.axis.kind == Axis::Kind::text) return;
  const auto other = moved.extent();
  if (given.axis == moved.axis && other && range->low == other->low && range->high == other->high) return;
  if (given.axis != moved.axis && given.axis == yyyymmdd_axis) guesses.push_back({at, "grain", "day"});
  guesses.push_back({at, "from", exact_text(given.axis.value_at(range->low))});
  guesses.push_back({at, "to", exact_text(given.axis.value_at(range->high))});
}

std::vector<KeptGuess> guesses_for(const Knob& knob, std::size_t choice, const Warehouse& today,
                                   const Warehouse& probed) {
  std::set<std::size_t> columns(knob.choices[0].columns.begin(), knob.choices[0].columns.end());
  columns.insert(knob.choices[choice].columns.begin(), knob.choices[choice].columns.end());
  std::vector<KeptGuess> guesses;
  for (const TableId id : knob.tables) {
    for (const std::size_t c : columns) {
      const Values& given = *today.tables[id].contents.columns[c].values;
      const Values& moved = *probed.tables[id].contents.columns[c].values;
      if (knob.field == Field::partition) {
        keep_range(guesses, {id, c}, given, moved);
      } else if (!given.axis.holds_dates() && std::abs(given.distinct() - moved.distinct()) >= 1) {
        guesses.push_back({{id, c}, "distinct", fmt::format("{:.0f}", std::max(1.0, given.distinct()))});
      }
    }
  }
  return guesses;
}

// Choices with the same columns move the same guesses.
void keep_probed(Space& space, const Design& probe, const Warehouse& today, const StudyInput& input) {
  std::optional<Prepared> probed;
  Notes().attempt([&] { probed.emplace(input); });  // a choice that is refused here is refused again later
  for (std::size_t k = 0; k < probe.size(); ++k) {
    Knob& knob = space.knobs[k];
    for (std::size_t c = 1; probe[k] != 0 && c < knob.choices.size(); ++c) {
      if (knob.choices[c].columns == knob.choices[probe[k]].columns)
        knob.guesses[c] =
            probed ? guesses_for(knob, c, today, probed->start().warehouse) : std::vector<KeptGuess>();
    }
  }
}

}  // namespace

// Each probe turns every knob of one field at once.
void keep_guesses(Space& space, const Survey& survey, const Warehouse& today, const StudyInput& input) {
  const Space unkept = space;
  const Overlays overlays(survey, unkept, today);
  for (const Field field : {Field::distribution, Field::partition}) {
    for (bool has_more = true; has_more;) {
      Design probe = space.as_given();
      for (std::size_t k = 0; k < probe.size(); ++k) {
        const Knob& knob = space.knobs[k];
        for (std::size_t c = knob.choices.size() - 1; knob.field == field && c > 0; --c)
          probe[k] = knob.guesses.contains(c) ? probe[k] : c;
      }
      has_more = probe != space.as_given();
      if (has_more) keep_probed(space, probe, today, trials::input_of(input, overlays.variant(probe)));
    }
  }
}

}  // namespace poolsim::advisor
