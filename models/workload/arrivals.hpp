#pragma once

#include <cstdint>
#include <optional>

#include "models/core/random.hpp"
#include "models/workload/open_hours.hpp"

namespace poolsim {

// Assumed: the least that a client waits after it is rejected, or after a round that took no time.
inline constexpr Seconds retry_delay{1};

// Assumed: a client that finds the pool offline waits twice as long each time, up to this.
inline constexpr Seconds longest_backoff = 15 * one_minute;

// Of one workload in one run; more would take hours to simulate.
inline constexpr std::int64_t max_arrivals = 100'000'000;

struct Arrival {
  Seconds at;               // from the scenario's start
  int client = 0;           // 0 in an open workload
  std::int64_t number = 0;  // among this client's, from 0
  std::int64_t tick = 0;    // of `every`, counting those outside the window too
  Seconds backoff;          // the least that its client waited before it, since the pool was offline

  // The same in every variant of a scenario, and different for each arrival of a workload.
  std::uint64_t id() const {
    return static_cast<std::uint64_t>(client) << 32U | static_cast<std::uint64_t>(number);
  }
};

// When a workload's requests arrive, one at a time. Each function gives nothing once the arrivals are over.
class Arrivals {
 public:
  // Throws InputError if the timing is sure to exceed `max_arrivals`.
  Arrivals(const Workload& workload, std::uint64_t seed, Instant start, std::optional<Seconds> duration);

  // Open arrivals come whether or not earlier ones have ended.
  bool is_open() const { return timing_.rate_per_s || timing_.every; }
  int clients() const { return is_open() ? 1 : timing_.clients.value_or(1); }

  std::optional<Arrival> first(int client) const;
  std::optional<Arrival> next_open(const Arrival& previous) const;
  std::optional<Arrival> next_closed(const Arrival& previous, Seconds ended, bool rejected,
                                     bool offline = false) const;

  // Of all clients, if `repeat` limits them.
  std::optional<std::int64_t> most() const;

  // The entry of a mix that this arrival runs; never a page's part.
  std::size_t pick(const Arrival& arrival) const;

  // Throws InputError if `count` exceeds `max_arrivals`.
  void check_count(double count) const;

 private:
  double expected_count() const;
  double uniform(const Arrival& arrival, std::string_view purpose) const;
  Seconds tick_time(std::int64_t tick) const;
  std::optional<Arrival> open_from(Arrival arrival) const;
  std::optional<Arrival> replayed_from(std::int64_t number) const;
  std::optional<Arrival> if_in_run(const Arrival& arrival) const;

  Timing timing_;
  std::string name_;
  Position where_;
  Key key_;
  Instant start_;
  Seconds end_;
  std::optional<std::int64_t> repeat_;
  OpenHours hours_;
  Instant first_tick_;
  std::vector<double> weight_up_to_;
};

}  // namespace poolsim
