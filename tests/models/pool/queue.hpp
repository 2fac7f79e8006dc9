#pragma once

#include <map>
#include <string>
#include <vector>

#include "models/pool/admission.hpp"

namespace poolsim::test {

using Tickets = std::vector<Admission::Ticket>;

// Admission, with the seats of the requests that run.
struct Queue {
  explicit Queue(const std::string& level, const std::vector<WorkloadGroup>& groups = {})
      : admission(parse_service_level(level, {})) {
    admission.set_groups(groups);
  }

  // True if it starts at once.
  bool submit(Admission::Ticket ticket, const Claim& claim) {
    const std::optional<Seat> seat = admission.try_start(claim, now);
    if (seat)
      seats[ticket] = *seat;
    else
      admission.enqueue(ticket, claim, now);
    return seat.has_value();
  }

  // Starts as many as fit, with tickets that count down from -1.
  int fill(const Claim& claim) {
    int count = 0;
    for (; !admission.limit_reached(claim); ++count) submit(--last_filler, claim);
    return count;
  }

  // Gives those that start in its place.
  Tickets end(Admission::Ticket ticket) {
    admission.release(seats.extract(ticket).mapped());
    return start_all();
  }

  Tickets start_all() {
    Tickets tickets;
    while (const auto next = admission.start_next(now)) {
      seats[next->ticket] = next->seat;
      waited[next->ticket] = next->waited;
      tickets.push_back(next->ticket);
    }
    return tickets;
  }

  Admission admission;
  Seconds now;
  Admission::Ticket last_filler = 0;
  std::map<Admission::Ticket, Seat> seats;
  std::map<Admission::Ticket, TimeByLimit> waited;
};

}  // namespace poolsim::test
