#include "models/workload/log.hpp"

#include <algorithm>
#include <cmath>

namespace poolsim {

void LeftOut::add(double count, const Position& where) {
  if (requests == 0 || where.line < first.line) first = where;
  requests += count;
}

double Log::statement_requests() const {
  double sum = 0;
  for (const LoggedStatement& statement : statements) sum += statement.requests;
  return sum;
}

bool Log::is_covered_enough() const {
  double lost = truncated.requests + rare.requests;
  for (const LoggedStatement& statement : statements)
    lost += statement.requests - (statement.fate == LoggedFate::needs_session ? 0 : statement.covered);
  return lost <= (1 - least_coverage + 1e-12) * (statement_requests() + truncated.requests + rare.requests);
}

const LoggedRequest& Log::draw(std::size_t statement, Key luck) const {
  const LoggedStatement& drawn = statements[statement];
  const auto found = std::ranges::lower_bound(drawn.count_up_to, luck.uniform() * drawn.count_up_to.back());
  return requests[drawn.rows[static_cast<std::size_t>(found - drawn.count_up_to.begin())]];
}

Replayed replayed(const Replay& replay, std::int64_t number) {
  // Assumed: a copy comes on the way to the next request, but within a minute, so that a pause stays one.
  constexpr Seconds longest_lag = one_minute;
  const std::vector<LoggedRequest>& requests = replay.log->requests;
  const auto place_of = [&](std::int64_t nth) { return static_cast<double>(nth) / replay.scale; };
  const double place = std::floor(place_of(number));
  if (place >= static_cast<double>(requests.size() - replay.first)) return {};
  const std::size_t index = replay.first + static_cast<std::size_t>(place);
  const LoggedRequest& request = requests[index];
  const bool is_copy = number > 0 && std::floor(place_of(number - 1)) == place;
  const Seconds gap = requests[std::min(index + 1, requests.size() - 1)].at - request.at;
  const Seconds lag = is_copy ? (place_of(number) - place) * std::min(gap, longest_lag) : Seconds{};
  return {&request, request.at - replay.origin + lag, is_copy};
}

}  // namespace poolsim
