#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "models/core/distributions.hpp"
#include "models/core/units.hpp"

namespace poolsim {

// The room in each node's tempdb. Amounts are bytes by distribution; a node holds a run of neighbours.
class Tempdb {
 public:
  Tempdb(Bytes capacity, std::size_t nodes);

  // Takes the same share of `wanted` everywhere: the largest, up to 1, that fits on every node beside what is
  // taken and `temporary_tables`. Gives that share.
  double take(const PerDistribution& wanted, const PerDistribution& temporary_tables);
  void give_back(const PerDistribution& taken);

  Bytes on_fullest_node(const PerDistribution& amounts) const;
  Bytes node_capacity() const { return node_capacity_; }
  Bytes node_peak() const { return node_peak_; }
  Bytes peak() const { return peak_; }                                  // of all nodes together
  Bytes take_recent_peak() { return std::exchange(recent_peak_, {}); }  // the same, since the last call

 private:
  double on_node(const PerDistribution& amounts, std::size_t node) const;

  Bytes node_capacity_, node_peak_, peak_, recent_peak_;
  std::vector<double> taken_;  // by node
};

}  // namespace poolsim
