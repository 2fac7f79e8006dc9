#include "models/workload/arrivals.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"
#include "models/workload/log.hpp"

namespace poolsim {
namespace {

constexpr Seconds never{std::numeric_limits<double>::infinity()};

// Assumed: a round shorter than this took no time.
constexpr Seconds no_time{1e-6};

// Ends the search for an arrival inside a window or a calendar that it always misses.
constexpr Seconds last_tick = 1000 * 365 * one_day;

std::optional<std::int64_t> repeat_of(const Timing& timing, bool has_duration) {
  if (timing.repeat) return timing.repeat;
  if (timing.rate_per_s || timing.every || (timing.clients && has_duration)) return std::nullopt;
  return 1;
}

// The first moment from `at` on, at its time of day, that lies on the calendar's day of the month.
Instant on_day_of_month(Instant at, const Calendar& calendar) {
  while (!Calendar{.day_of_month = calendar.day_of_month}.holds(at)) at = at + one_day;
  return at;
}

}  // namespace

Arrivals::Arrivals(const Workload& workload, std::uint64_t seed, Instant start,
                   std::optional<Seconds> duration)
    : timing_(workload.timing),
      name_(workload.name),
      where_(workload.where),
      key_(Key(seed).with(workload.name)),
      start_(start),
      end_(duration.value_or(never)),
      repeat_(repeat_of(timing_, duration.has_value())),
      hours_(timing_, start, std::min(end_, last_tick)),
      first_tick_(start + timing_.first) {
  if (timing_.every && timing_.every->months > 0)
    first_tick_ = on_day_of_month(first_tick_, timing_.calendar);
  double weight = 0;
  for (const Entry& entry : workload.entries)
    weight_up_to_.push_back(weight += entry.is_part ? 0 : entry.weight);
  check_count(expected_count());
}

std::optional<Arrival> Arrivals::first(int client) const {
  if (is_open()) return open_from({.at = timing_.first});
  return if_in_run({.at = hours_.after(timing_.first, {}), .client = client});
}

std::optional<Arrival> Arrivals::next_open(const Arrival& previous) const {
  return open_from({.at = previous.at, .number = previous.number + 1, .tick = previous.tick + 1});
}

std::optional<Arrival> Arrivals::next_closed(const Arrival& previous, Seconds ended, bool rejected,
                                             bool offline) const {
  Arrival next{.client = previous.client, .number = previous.number + 1};
  Seconds pause = timing_.think * -std::log(uniform(next, "think"));
  if (rejected || ended - previous.at < no_time) pause = std::max(pause, retry_delay);
  if (offline) next.backoff = std::clamp(2 * previous.backoff, retry_delay, longest_backoff);
  next.at = hours_.after(ended, std::max(pause, next.backoff));
  return if_in_run(next);
}

std::size_t Arrivals::pick(const Arrival& arrival) const {
  if (timing_.replay) return replayed(*timing_.replay, arrival.number).request->statement;
  const double point = uniform(arrival, "pick") * weight_up_to_.back();
  return static_cast<std::size_t>(std::ranges::lower_bound(weight_up_to_, point) - weight_up_to_.begin());
}

std::optional<std::int64_t> Arrivals::most() const {
  return repeat_ ? std::optional(*repeat_ * clients()) : std::nullopt;
}

void Arrivals::check_count(double count) const {
  if (count <= max_arrivals) return;
  throw InputError(where_,
                   fmt::format("workload '{}' has more than {} arrivals", name_, format_count(max_arrivals)),
                   "shorten `duration`, or lower its rate, clients or repeats");
}

// A closed loop that runs until the end is as fast as the pool lets it be, so only its first round is sure.
double Arrivals::expected_count() const {
  if (const auto& replay = timing_.replay; replay && end_ == never)
    return static_cast<double>(replay->log->requests.size() - replay->first) * replay->scale;
  const double most = repeat_ ? static_cast<double>(*repeat_) : never.value;
  if (!is_open()) return clients() * (end_ == never ? most : 1);
  if (end_ == never) return most;
  const Seconds open = hours_.between(timing_.first, std::min(end_, last_tick));
  if (timing_.rate_per_s) return std::min(most, open.value * *timing_.rate_per_s);
  return timing_.every->months > 0 ? 1 : std::min(most, open / timing_.every->time);
}

double Arrivals::uniform(const Arrival& arrival, std::string_view purpose) const {
  return key_.with(static_cast<std::uint64_t>(arrival.client))
      .with(static_cast<std::uint64_t>(arrival.number))
      .with(purpose)
      .uniform();
}

// Counted from the first tick, so that 31 January leads to 31 March by way of a short February.
Seconds Arrivals::tick_time(std::int64_t tick) const {
  const Interval& every = *timing_.every;
  if (every.months == 0) return timing_.first + every.time * static_cast<double>(tick);
  const auto months = std::min<std::int64_t>(tick * every.months, std::numeric_limits<int>::max());
  const Instant at = add_months(first_tick_, static_cast<int>(months));
  if (!timing_.calendar.day_of_month || at - start_ >= last_tick) return at - start_;
  return on_day_of_month(start_of(Period::month, at) + time_of_day(at), timing_.calendar) - start_;
}

std::optional<Arrival> Arrivals::open_from(Arrival arrival) const {
  if (timing_.replay) return replayed_from(arrival.number);
  if (timing_.rate_per_s) {
    arrival.at = hours_.after(arrival.at, {-std::log(uniform(arrival, "gap")) / *timing_.rate_per_s});
    return if_in_run(arrival);
  }
  while ((arrival.at = tick_time(arrival.tick)) < std::min(end_, last_tick)) {
    const Seconds closed_for = hours_.after(arrival.at, {}) - arrival.at;
    if (closed_for < no_time) return if_in_run(arrival);
    if (closed_for == never) break;
    const double missed = timing_.every->months > 0 ? 1 : closed_for / timing_.every->time;
    arrival.tick += std::max<std::int64_t>(1, static_cast<std::int64_t>(missed));
  }
  return std::nullopt;
}

// A session that makes tables cannot run twice over, so growth does not copy it.
std::optional<Arrival> Arrivals::replayed_from(std::int64_t number) const {
  for (;; ++number) {
    const Replayed next = replayed(*timing_.replay, number);
    if (next.request == nullptr || next.at >= end_) return std::nullopt;
    const LoggedStatement& statement = timing_.replay->log->statements[next.request->statement];
    const bool is_single = next.request->session != 0 || statement.rests_on_order;
    if (statement.fate == LoggedFate::replayed && !(next.is_copy && is_single))
      return Arrival{.at = next.at, .number = number, .tick = number};
  }
}

std::optional<Arrival> Arrivals::if_in_run(const Arrival& arrival) const {
  if (arrival.at < end_ && (!repeat_ || arrival.number < *repeat_)) return arrival;
  return std::nullopt;
}

}  // namespace poolsim
