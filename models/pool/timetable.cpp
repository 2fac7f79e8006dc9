#include "models/pool/timetable.hpp"

#include <algorithm>
#include <limits>

namespace poolsim {
namespace {

constexpr Seconds no_more_ticks{std::numeric_limits<double>::infinity()};

// A day of the month falls on each weekday within this time.
constexpr Seconds longest_gap = 2 * 366 * one_day;

// Counted from the first tick, so that 31 January leads to 31 March by way of a short February.
Seconds time_of_tick(const ScheduledAction& line, Instant start, std::int64_t tick) {
  if (!line.every) return tick == 0 ? line.first : no_more_ticks;
  if (line.every->months == 0) return line.first + line.every->time * static_cast<double>(tick);
  Instant at = add_months(start + line.first, static_cast<int>(tick) * line.every->months);
  if (line.calendar.day_of_month) {
    const Calendar day{.day_of_month = line.calendar.day_of_month};
    at = start_of(Period::month, at) + time_of_day(at);
    while (!day.holds(at)) at = at + one_day;
  }
  return at - start;
}

// When the line would last have been due before the start. Nothing if its rhythm has yet to begin.
std::optional<Seconds> last_before_start(const ScheduledAction& line, Instant start) {
  if (!line.every || time_of_tick(line, start, -1) >= Seconds{}) return std::nullopt;
  for (std::int64_t tick = 0;; --tick) {
    const Seconds at = time_of_tick(line, start, tick);
    if (at < -1.0 * longest_gap) return std::nullopt;
    if (at < Seconds{} && line.calendar.holds(start + at)) return at;
  }
}

}  // namespace

PoolState PoolState::after(const PoolAction& action) const {
  return {action.level.value_or(level),
          action.kind == PoolAction::Kind::scale ? is_paused : action.kind == PoolAction::Kind::pause};
}

std::optional<Seconds> OperationTimes::between(const PoolState& from, const PoolState& to) const {
  if (from.billed_dwu() == to.billed_dwu()) return std::nullopt;
  return to.is_paused ? pause : from.is_paused ? resume : scale;
}

Timetable::Timetable(std::span<const ScheduledAction> lines, Instant start, Seconds end)
    : lines_(lines), start_(start), end_(end), cursors_(lines.size()) {
  for (std::size_t line = 0; line < lines.size(); ++line) seek(line, 0);
}

std::optional<Timetable::Due> Timetable::next() const {
  const auto first = std::ranges::min_element(cursors_, {}, &Cursor::at);
  if (first == cursors_.end() || first->at >= end_) return std::nullopt;
  return Due{first->at, &lines_[static_cast<std::size_t>(first - cursors_.begin())]};
}

void Timetable::pass() {
  const auto first = std::ranges::min_element(cursors_, {}, &Cursor::at);
  seek(static_cast<std::size_t>(first - cursors_.begin()), first->tick + 1);
}

void Timetable::seek(std::size_t line, std::int64_t tick) {
  const ScheduledAction& wanted = lines_[line];
  for (;; ++tick) {
    const Seconds at = time_of_tick(wanted, start_, tick);
    if (at < end_ && (at < wanted.first || !wanted.calendar.holds(start_ + at))) continue;
    cursors_[line] = {tick, at};
    return;
  }
}

bool starts_paused(std::span<const ScheduledAction> lines, Instant start) {
  std::vector<ScheduledAction> switches;
  std::optional<Seconds> last_pause, last_resume;
  for (const ScheduledAction& line : lines) {
    if (line.action.kind == PoolAction::Kind::scale) continue;
    switches.push_back(line);
    auto& last = line.action.kind == PoolAction::Kind::pause ? last_pause : last_resume;
    last = std::max(last, last_before_start(line, start));
  }
  if (switches.empty()) return false;
  const Seconds latest = std::ranges::max_element(switches, {}, &ScheduledAction::first)->first;
  const auto first = Timetable(switches, start, latest + longest_gap).next();
  const bool resumes_first = first && first->line->action.kind == PoolAction::Kind::resume;
  if (resumes_first && !first->line->every) return true;
  return last_pause && last_resume ? last_pause > last_resume : resumes_first;
}

}  // namespace poolsim
