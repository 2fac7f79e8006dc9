#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "models/workload/pairing.hpp"
#include "sim/runtime/job_log.hpp"

namespace poolsim {

// An occurrence that is due.
struct Ticket {
  std::size_t workload = 0;
  Arrival arrival;
  Beat beat;                          // of the root that paces its workload
  Seconds origin;                     // as in Occurrence
  std::shared_ptr<const Link> after;  // the parent that ended last
};

// `after`: gathers what became of each occurrence of a job's parents, and says when the job is due.
class JobGraph {
 public:
  // Of one job: occurrences for which some parents have ended, and others not.
  static constexpr std::int64_t most_rounds = 100'000;

  JobGraph(const Simulation& simulation, JobLog& log, std::function<void(Ticket)> on_due);

  bool has_dependants(std::size_t workload) const { return !jobs_[workload].children.empty(); }
  const std::map<std::size_t, Pairing>& pairings(std::size_t workload) const {
    return jobs_[workload].pairings;
  }

  // Once for each ticket, and for those that are unfinished when the run ends. Throws InputError past
  // `most_rounds`.
  void end(const Ticket& ticket, Occurrence occurrence);
  // Last of all: counts what still waits for a parent that was never due.
  void end_run();

 private:
  // What a parent leaves its dependants. Of several, the last in this order decides.
  enum class Signal { go, pending, failed, skipped, absent };
  struct Report {
    Signal signal = Signal::go;
    Beat beat;
    std::optional<Seconds> origin;
    std::shared_ptr<const Link> link;
  };
  struct Round : Report {
    std::size_t reported = 0;
    bool knows_partners = false, is_unmatched = false;
  };
  struct Job {
    std::size_t parents = 0;  // one named twice counts once
    std::vector<std::size_t> children;
    std::map<std::size_t, Pairing> pairings;  // by parent, of those on another root's clock
    std::optional<std::int64_t> most;         // occurrences that all its parents can have
    std::map<std::int64_t, Round> rounds;     // by beat
  };

  void tell_children(std::size_t workload, const Report& report, Seconds now);
  void gather(std::size_t workload, std::size_t parent, const Report& report, Seconds now);
  void leave_unmatched(std::size_t workload, const Report& report);
  void decide(std::size_t workload, Round round, Seconds now);

  const Simulation& simulation_;
  JobLog& log_;
  std::function<void(Ticket)> on_due_;
  std::vector<std::size_t> roots_;
  std::vector<Job> jobs_;
  bool run_has_ended_ = false;
};

}  // namespace poolsim
