#pragma once

#include <vector>

#include <simgrid/s4u/Link.hpp>

#include "models/core/distributions.hpp"
#include "models/cost/profile.hpp"

namespace poolsim {

// SimGrid counts work in flops; any scale would do, since all work is given in core-seconds.
inline constexpr double flops_per_core_second = 1e9;

// A star: every host has its own split-duplex link to a switch that is never the bottleneck.
struct Platform {
  struct Node {
    simgrid::s4u::Host* host = nullptr;
    simgrid::s4u::Disk* disk = nullptr;  // the control node has none
    simgrid::s4u::SplitDuplexLink* link = nullptr;
  };

  std::vector<Node> nodes;  // the compute nodes, then the control node
  int parallelism = 1;

  std::size_t compute_nodes() const { return nodes.size() - 1; }
  const Node& control() const { return nodes.back(); }
  std::size_t node_of(std::size_t distribution) const {
    return distribution * compute_nodes() / distribution_count;
  }
};

// One platform for each kind. Needs an engine, which takes no more hosts afterwards.
std::vector<Platform> build_platforms(const std::vector<Hardware>& kinds);

}  // namespace poolsim
