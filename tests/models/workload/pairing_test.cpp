#include "models/workload/pairing.hpp"

#include <cmath>

#include <catch2/catch.hpp>

namespace poolsim {
namespace {

Workload ticking(double first_hour, double hours, unsigned weekdays = Calendar::all_week) {
  return {.timing = {.first = first_hour * one_hour,
                     .every = Interval{.time = hours * one_hour},
                     .calendar = {.weekdays = weekdays}}};
}

std::vector<Beat> beats_of(const Workload& workload, Instant start, Seconds duration) {
  const Arrivals arrivals(workload, 0, start, duration);
  std::vector<Beat> beats;
  for (auto at = arrivals.first(0); at; at = arrivals.next_open(*at)) beats.push_back({at->number, at->at});
  return beats;
}

TEST_CASE("the rarest root paces a job") {
  const std::vector<Workload> workloads{{.timing = {.after = {1, 4}}},
                                        ticking(0, 1),
                                        ticking(0, 24),
                                        ticking(0, 24, 0x1F),
                                        {.timing = {.after = {2, 3}}}};
  CHECK(pacing_roots(workloads) == std::vector<std::size_t>{3, 1, 2, 3, 3});
}

TEST_CASE("pairs are the nth beats, or those of a search through all") {
  const Instant monday = *make_date({2024, 1, 1});
  const double period = GENERATE(24.0, 168.0), first = GENERATE(0.0, 2.5, 12.0, 23.0);
  const Workload pace = ticking(first, period);
  const Workload other = ticking(GENERATE(0.0, 1.0, 22.0), GENERATE(1.0, 7.0, 24.0), GENERATE(0x7FU, 0x1EU));
  const auto others = beats_of(other, monday, 30 * one_day);
  Pairing pairing(pace, other, monday, 21 * one_day);
  if (pairing.is_in_step()) {
    for (const Beat& beat : beats_of(pace, monday, 21 * one_day))
      REQUIRE(pairing.partner_of(others.at(static_cast<std::size_t>(beat.number))).value().at == beat.at);
    return;
  }
  for (const Beat& beat : beats_of(pace, monday, 21 * one_day)) {
    const Beat nearest =
        std::ranges::min(others, {}, [&](const Beat& one) { return std::abs((one.at - beat.at).value); });
    const double hours = (nearest.at - beat.at) / one_hour;
    const bool is_in_reach = hours >= -12 && hours < 12;
    REQUIRE(pairing.has_partner(beat) == is_in_reach);
    if (is_in_reach) REQUIRE(pairing.partner_of(nearest).value().number == beat.number);
  }
}

}  // namespace
}  // namespace poolsim
