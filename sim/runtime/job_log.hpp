#pragma once

#include <memory>
#include <vector>

#include "models/workload/targets.hpp"
#include "sim/runtime/simulation.hpp"

namespace poolsim {

// An occurrence, and the chain of those that it waited for.
struct Link {
  std::size_t workload = 0;
  Occurrence occurrence;
  std::shared_ptr<const Link> after;
};

// What is kept of the jobs' occurrences: counts, the first few, each graph's longest night, and `done_by`.
class JobLog {
 public:
  static constexpr std::ptrdiff_t occurrences_kept = 400;  // of each job: a year of nights

  explicit JobLog(const Simulation& simulation);

  // Gives its link, if it belongs to a graph.
  std::shared_ptr<const Link> add(std::size_t workload, Occurrence occurrence,
                                  std::shared_ptr<const Link> after);
  void count_unmatched(std::size_t workload) { ++jobs_[workload].result.unmatched; }
  // The run ends while a parent is unfinished.
  void leave_waiting(std::size_t workload, Seconds origin, Seconds now);

  JobResult result(std::size_t workload) const;
  Verdict verdict(std::size_t target) const;  // of a `done_by`

 private:
  struct Job {
    std::size_t graph = 0;  // one of its workloads
    bool is_in_graph = false;
    std::map<std::size_t, Deadline> deadlines;  // by target
    JobResult result;
  };

  const Simulation& simulation_;
  std::vector<Job> jobs_;
  std::vector<std::shared_ptr<const Link>> longest_;  // by graph
};

}  // namespace poolsim
