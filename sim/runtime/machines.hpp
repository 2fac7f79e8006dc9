#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>

#include "models/cost/request.hpp"
#include "models/pool/cpu_shares.hpp"
#include "sim/runtime/event_loop.hpp"
#include "sim/runtime/platform.hpp"

namespace poolsim {

// A request's claim on a busy CPU. Disks and links are not governed.
struct CpuClaim {
  double weight = 1;
  std::size_t group = 0;  // by `cpu_group_of`
};

// The processors, disks and links that running steps compete for.
class Machines {
 public:
  using Ticket = std::uint32_t;  // valid until the work's callback begins, or it is cancelled
  using OnDone = std::function<void(const PerDistribution& done_at)>;

  struct Reached {
    double share = 1;           // of the CPU, disk or network work, whichever has come least far
    PerDistribution done_at{};  // infinite for a distribution that was not done
  };

  virtual ~Machines() = default;

  // Starts all parts of `work` but its fixed time. The loop calls `on_done` with the date at which each
  // distribution was done.
  virtual Ticket start(const Work& work, CpuClaim claim, OnDone on_done) = 0;

  // For the compute nodes, by group; work that runs is bound by them at once.
  virtual void set_cpu_bounds(const std::vector<CpuBounds>& bounds) = 0;

  // What is left of the work goes, and its callback is never called.
  virtual Reached cancel(Ticket ticket) = 0;

  // Core-seconds that the compute nodes have served so far.
  virtual Seconds cpu_served() = 0;

  // Drops all work, once the other actors are killed. Nothing may run afterwards.
  virtual void abandon() = 0;
};

// How much of a step's work is left, by resource.
class Remainder {
 public:
  enum Resource : std::size_t { processors, disks, network };

  void began(Resource resource, double amount) { whole_[resource] += amount; }
  void left(Resource resource, double amount) { left_[resource] += amount; }

  double share_done() const {
    double share = 1;
    for (std::size_t i = 0; i < whole_.size(); ++i)
      if (left_[i] > 0) share = std::min(share, 1 - left_[i] / whole_[i]);
    return std::max(0.0, share);
  }

 private:
  std::array<double, 3> whole_{}, left_{};
};

std::shared_ptr<Machines> sharing_machines(const Platform& platform, EventLoop& loop, bool folds);
std::shared_ptr<Machines> native_machines(const Platform& platform, EventLoop& loop);

}  // namespace poolsim
