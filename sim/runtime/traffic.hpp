#pragma once

#include <cstdint>
#include <deque>
#include <list>
#include <map>
#include <optional>
#include <utility>

#include "sim/runtime/job_graph.hpp"
#include "sim/runtime/visit.hpp"

namespace poolsim {

// The pool's users: lets each workload's occurrences arrive when they are due, and accounts for their ends.
class Traffic final : public Users {
 public:
  // A workload with this many arrivals in progress, or connections waiting, rejects further arrivals.
  static constexpr std::int64_t largest_backlog = 10'000;

  // Puts the first arrivals on the loop.
  Traffic(const Simulation& simulation, EventLoop& loop, ControlNode& control, Availability& availability);

  std::int64_t drop_all(const std::string& error, std::function<void()> on_gone) override;
  std::int64_t in_progress(std::size_t workload) const override { return senders_[workload].in_progress; }

  // No arrival is in progress or still to come.
  bool is_over() const { return expected_ == 0 && running_.empty(); }

  // Ends the run, and fills in the workloads, the targets and the number of requests. A target on the cost is
  // only described.
  void report(Outcome& outcome);

 private:
  struct Sender {
    Desk desk;
    Arrivals arrivals;
    bool is_left_out = false;  // none of its SQL can be simulated
    bool backed_off = false;
    std::int64_t due = 0, in_progress = 0;
    std::deque<Ticket> held;  // by `overlap: queue`
    // The sessions of a timed log that have a request under way, with those that wait for it.
    std::map<std::uint32_t, std::deque<Ticket>> sessions;
  };
  struct Running {
    Running(Ticket due, Seconds now) : ticket(std::move(due)), start(now) {}

    Ticket ticket;
    Seconds start;
    std::optional<Visit> visit;  // absent until it starts
  };
  using Place = std::list<Running>::iterator;

  void expect(std::size_t workload, const std::optional<Arrival>& arrival);
  void expect(Ticket ticket);
  void arrive(Ticket ticket);
  void begin(Place place);
  void end(Place place, const Caller::Answer& answer);
  void release(std::deque<Ticket>& held);
  void conclude(const Ticket& ticket, Occurrence::State state, Seconds start, const Caller::Answer& answer);
  void leave_unfinished(const Ticket& ticket, Seconds start, const Progress& progress);
  std::size_t first_entry(const Ticket& ticket) const;
  void list_assumptions(std::size_t workload, Outcome& outcome) const;
  TargetResult result_of(std::size_t target) const;

  const Simulation& simulation_;
  EventLoop& loop_;
  Connections connections_;
  JobLog log_;
  JobGraph graph_;
  std::deque<Sender> senders_;  // by workload
  std::list<Running> running_;
  std::int64_t expected_ = 0;
};

}  // namespace poolsim
