#include "sim/scenario/schedule.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/scenario/days.hpp"
#include "sim/scenario/limits.hpp"
#include "sim/scenario/quantities.hpp"

namespace poolsim::reader {
namespace {

using Change = PoolAction::Kind;

std::optional<PoolAction> read_pool_action(const Members& line, const Position& where, Notes& notes) {
  // In the order of the field's choices.
  constexpr std::array kinds{Change::pause, Change::resume, Change::scale};
  const auto chosen = line.choice("action");
  const auto level = line.parsed("level", parse_level);
  if (line.lacks("action") && line.lacks("level")) {
    notes.error(where, "this line of the schedule does nothing",
                "give a 'level', or action: pause or resume");
  }
  if (!chosen && !level) return std::nullopt;
  PoolAction action{.kind = chosen ? kinds.at(chosen->value) : Change::scale};
  if (level) action.level = level->value;
  if (action.kind == Change::scale) line.require("level", "add the level to scale to, such as DW2000c");
  if (action.kind == Change::pause && line.has("level")) {
    line.refuse("level", "a pause takes no 'level'", "move it to the line that resumes");
  }
  return action;
}

std::optional<ScheduledAction> read_schedule_line(const Node& item, const RunSpan& run, Notes& notes) {
  const std::size_t errors = notes.errors().size();
  const Members members(item, schedule_section(), notes);
  members.require("at", R"(say when, such as at: "20:00")");
  const auto at = members.parsed("at", [&](const Word& word) { return offset_in_run(word, run); });
  const auto action = read_pool_action(members, item.where, notes);
  ScheduledAction line{.where = item.where, .calendar = read_calendar(members, notes)};
  if (at) line.first = at->value;
  if (const auto every = members.interval("every")) line.every = every->value;
  fit_to_calendar(members, line.calendar, run, line.first, line.every);
  for (const std::string_view key : {"every", "days", "day_of_month"}) {
    if (!run.is_endless || !members.has(key)) continue;
    members.refuse(key, fmt::format("'{}' never ends without a duration", key),
                   "add 'duration' at the top of the scenario");
    break;
  }
  if (!at || !action || notes.errors().size() > errors) return std::nullopt;
  line.action = *action;
  return line;
}

struct Tick {
  double at_ms;  // whole, so that two ways to reach one instant agree
  std::size_t line;
  auto operator<=>(const Tick&) const = default;
};

// Throws InputError past the limit.
void add_ticks(const ScheduledAction& line, std::size_t index, const RunSpan& run, std::vector<Tick>& ticks) {
  for (int n = 0; n == 0 || (line.every && run.duration); ++n) {
    const Interval every = line.every.value_or(Interval{});
    const Instant first = run.start + line.first;
    const Instant at = every.months > 0 ? add_months(first, n * every.months) : first + n * every.time;
    if (at - run.start >= run.duration.value_or(longest_run)) return;
    if (n > most_scheduled_actions || static_cast<double>(ticks.size()) > most_scheduled_actions) {
      throw InputError(
          line.where,
          fmt::format("the schedule has more than {} events", format_count(most_scheduled_actions)),
          "lengthen 'every', or shorten 'duration'");
    }
    if (line.calendar.holds(at)) ticks.push_back({std::round((at - run.start).value * 1000), index});
  }
}

std::string action_in_words(const PoolAction& action) {
  if (action.kind == Change::pause) return "pauses the pool";
  if (!action.level) return "resumes the pool";
  return (action.kind == Change::resume ? "resumes the pool at " : "scales the pool to ") +
         action.level->name();
}

bool actions_clash(const PoolAction& a, const PoolAction& b) {
  return (a.kind == Change::pause) != (b.kind == Change::pause) ||
         (a.level && b.level && a.level->dwu != b.level->dwu);
}

void check_instants(const std::vector<ScheduledAction>& lines, const RunSpan& run, Notes& notes) {
  std::vector<Tick> ticks;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const std::size_t before = ticks.size();
    add_ticks(lines[i], i, run, ticks);
    if (ticks.size() == before) {
      notes.assume(
          {to_string(lines[i].where), "schedule", "never acts", "its time does not come in this run"});
    }
  }
  std::ranges::sort(ticks);
  std::set<std::size_t> refused;
  // Lines that agree with the one that says the most so far agree with each other.
  for (std::size_t i = 1, fullest = 0; i < ticks.size(); ++i) {
    const ScheduledAction& line = lines[ticks[i].line];
    const ScheduledAction& other = lines[ticks[fullest].line];
    if (ticks[i].at_ms != ticks[fullest].at_ms) {
      fullest = i;
    } else if (!actions_clash(line.action, other.action)) {
      if (line.action.level) fullest = i;
    } else if (refused.insert(ticks[i].line).second) {
      notes.error(
          line.where,
          fmt::format("the schedule contradicts itself at {}: this line {}, and the one at {} {}",
                      format_timestamp(run.start + Seconds{ticks[i].at_ms / 1000}).substr(0, 19),
                      action_in_words(line.action), to_string(other.where), action_in_words(other.action)),
          "move one of them, or give them different 'days'");
    }
  }
}

}  // namespace

std::vector<ScheduledAction> read_schedule(const Node& list, const RunSpan& run, Notes& notes) {
  std::vector<ScheduledAction> lines;
  for (const Node* item : items_of(list)) {
    if (auto line = read_schedule_line(*item, run, notes)) lines.push_back(std::move(*line));
  }
  if (!run.is_start_faulty) notes.attempt([&] { check_instants(lines, run, notes); });
  return lines;
}

}  // namespace poolsim::reader
