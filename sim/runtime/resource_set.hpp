#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "models/core/distributions.hpp"
#include "sim/runtime/shared_resource.hpp"
#include "sim/runtime/tournament.hpp"

namespace poolsim {

// The resources of one set of machines, and which of the steps on them ends next.
// A step cannot end before any one of its jobs, so it watches a single resource, and turns to another only
// when its jobs there are done. A resource that nobody watches finishes its jobs, each at its own date, when
// it is next looked at.
class ResourceSet {
 public:
  using StepId = std::uint32_t;
  struct StepEnd {
    StepId step = 0;
    double date = 0;
  };
  struct Removed {
    std::size_t resource = 0;
    double left = 0;
  };
  static constexpr std::uint32_t no_distribution = distribution_count;  // a job's part, if it has none

  explicit ResourceSet(std::vector<SharedResource> resources);

  // As it is at `date`, which must not pass a step's end. `reshare` follows any change.
  SharedResource& at(std::size_t index, double date);
  void reshare(std::size_t index);

  // A step is opened, is given jobs, each between `at` and `reshare`, and is then started. It may get more
  // only while it has jobs.
  StepId open(double date);
  void add(std::size_t index, double amount, double weight, SharedResource::Owner owner, std::size_t group,
           SharedResource::Copies copies = {1, 1});
  void start(StepId id);

  bool has_jobs(StepId id) const { return !steps_[id].places.empty(); }
  const PerDistribution& done_at(StepId id) const { return steps_[id].done_at; }
  void close(StepId id) { free_.push_back(id); }

  std::vector<Removed> remove(StepId id, double date);  // its jobs
  std::optional<StepEnd> run_to_next_end(double limit);
  void abandon() { ends_ = Tournament(resources_.size()); }  // no step ends any more

 private:
  struct Step {
    std::vector<std::uint16_t> jobs_on;  // by resource
    std::vector<std::uint16_t> places;   // the resources where it may have jobs left; it watches the last
    double longest = 0;
    PerDistribution done_at{};
  };

  StepId finish_next(std::size_t index);
  void settle(std::size_t index, double date);
  void watch_last(const Step& step);
  void unwatch_last(const Step& step);

  std::vector<SharedResource> resources_;
  std::vector<int> watchers_;  // by resource
  Tournament ends_;            // of the watched resources
  std::deque<Step> steps_;     // `done_at` outlives the opening of another
  std::vector<StepId> free_;
};

}  // namespace poolsim
