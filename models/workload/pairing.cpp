#include "models/workload/pairing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <tuple>

namespace poolsim {
namespace {

constexpr Seconds shortest_month = 28 * one_day;

// Of two equals the later is the rarer, so that jobs 12 hours apart pair within a date.
auto rarity_of(const Timing& timing) {
  const std::optional<Seconds> period = period_of(timing);
  return std::tuple(!period, period, -std::popcount(timing.calendar.weekdays), timing.first);
}

Seconds reach_of(const Timing& pace, const Timing& other) {
  return std::min(*period_of(pace), std::max(one_day, *period_of(other))) / 2;
}

bool have_one_rhythm(const Timing& a, const Timing& b) {
  const auto rhythm = [](const Timing& timing) {
    const DailyWindow window = timing.between.value_or(DailyWindow{});
    return std::tuple(timing.every->months, timing.every->time, timing.calendar.weekdays,
                      timing.calendar.day_of_month, window.start, window.end);
  };
  return rhythm(a) == rhythm(b);
}

// Assumed: daily roots less than eight hours apart on the clock belong together, wherever the run starts.
// Across midnight that takes two days of their calendar in a row.
bool share_a_night(const Timing& a, const Timing& b, Instant start) {
  constexpr Seconds night = 8 * one_hour;
  if (a.every->time != one_day) return false;
  const Seconds apart{std::abs((time_of_day(start + a.first) - time_of_day(start + b.first)).value)};
  const unsigned days = a.calendar.weekdays;
  const bool has_days_in_a_row = !a.calendar.day_of_month && (days & (days >> 1U | days << 6U)) != 0;
  return apart < night || (one_day - apart < night && has_days_in_a_row);
}

}  // namespace

std::optional<Seconds> period_of(const Timing& timing) {
  if (!timing.every) return std::nullopt;
  if (timing.every->months > 0) return timing.every->months * shortest_month;
  if (timing.calendar.day_of_month && timing.every->time == one_day) return shortest_month;
  return timing.every->time;
}

std::vector<std::size_t> pacing_roots(std::span<const Workload> workloads) {
  const std::size_t unknown = workloads.size();
  std::vector<std::size_t> roots(workloads.size(), unknown);
  const std::function<std::size_t(std::size_t)> root_of = [&](std::size_t w) {
    if (workloads[w].timing.after.empty()) roots[w] = w;
    if (roots[w] != unknown) return roots[w];
    std::size_t rarest = root_of(workloads[w].timing.after.front());
    for (const std::size_t parent : workloads[w].timing.after) {
      const std::size_t root = root_of(parent);
      if (rarity_of(workloads[root].timing) > rarity_of(workloads[rarest].timing)) rarest = root;
    }
    return roots[w] = rarest;
  };
  for (std::size_t w = 0; w < workloads.size(); ++w) root_of(w);
  return roots;
}

// Ticks take no seed. The other's go on past the end, so that the length of the run changes no pair.
Pairing::Pairing(const Workload& pace, const Workload& other, Instant start, std::optional<Seconds> duration)
    : reach_(reach_of(pace.timing, other.timing)),
      pace_(pace, 0, start, duration),
      other_(other, 0, start, duration ? std::optional(*duration + reach_) : std::nullopt),
      next_pace_(pace_.first(0)),
      next_other_(other_.first(0)) {
  if (next_pace_ && next_other_ && have_one_rhythm(pace.timing, other.timing) &&
      !share_a_night(pace.timing, other.timing, start))
    count_lead();
}

// Of the root that begins first, the last beat before the other begins is the first to have a partner.
void Pairing::count_lead() {
  const auto last_by = [](const Arrivals& root, Arrival beat, Seconds time) {
    for (auto next = root.next_open(beat); next && next->at <= time; next = root.next_open(beat))
      beat = *next;
    return beat.number;
  };
  lead_ = last_by(other_, *next_other_, next_pace_->at) - last_by(pace_, *next_pace_, next_other_->at);
}

bool Pairing::has_partner(const Beat& of_pace) {
  if (lead_) {
    const std::int64_t number = of_pace.number + *lead_;
    return number >= 0 && (!other_.most() || number < *other_.most());
  }
  pair_until(of_pace.at);
  return alone_.erase(of_pace.number) == 0;
}

std::optional<Beat> Pairing::partner_of(const Beat& of_other) {
  if (lead_) {
    for (; next_pace_ && next_pace_->number + *lead_ <= of_other.number;
         next_pace_ = pace_.next_open(*next_pace_))
      partners_[next_pace_->number + *lead_] = {next_pace_->number, next_pace_->at};
  } else {
    pair_until(of_other.at + reach_);
  }
  const auto found = partners_.extract(of_other.number);
  return found ? std::optional(found.mapped()) : std::nullopt;
}

// A tie goes to the earlier.
void Pairing::pair_until(Seconds time) {
  for (; next_pace_ && next_pace_->at <= time; next_pace_ = pace_.next_open(*next_pace_)) {
    const Seconds at = next_pace_->at;
    std::optional<Arrival> nearest;
    for (; next_other_ && next_other_->at < at + reach_; next_other_ = other_.next_open(*next_other_)) {
      if (nearest && next_other_->at - at >= Seconds{std::abs((nearest->at - at).value)}) break;
      if (next_other_->at >= at - reach_) nearest = next_other_;
    }
    if (nearest)
      partners_[nearest->number] = {next_pace_->number, at};
    else
      alone_.insert(next_pace_->number);
  }
}

}  // namespace poolsim
