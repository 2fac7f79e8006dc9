#pragma once

#include <memory>
#include <vector>

#include "sim/runtime/machines.hpp"
#include "sim/runtime/simulation.hpp"

namespace poolsim {

// The machines of every level. SimGrid takes no host once it runs, and SQL may ask for any level, so all
// hosts are made at the start; a level's are shared out only from its first use.
class Fleet {
 public:
  explicit Fleet(const Simulation& simulation);  // needs an engine

  simgrid::s4u::Host* any_host() const { return platforms_.front().control().host; }
  const Hardware& hardware(const ServiceLevel& level) const;
  Machines& machines(const ServiceLevel& level, EventLoop& loop);
  void abandon();

 private:
  Backend backend_;
  // By level.
  std::vector<Hardware> hardware_;
  std::vector<Platform> platforms_;
  std::vector<std::shared_ptr<Machines>> machines_;
};

}  // namespace poolsim
