#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "models/cost/request.hpp"
#include "sim/runtime/folding.hpp"

namespace poolsim {

enum ResourceKind : std::size_t { cpu_kind, disk_kind, send_kind, receive_kind, kind_count };

std::span<const double> amounts_of(const Work& work, std::size_t kind);  // but for the control node's CPU

// The control node has a link like the others.
inline std::size_t nodes_with(std::size_t kind, std::size_t compute_nodes) {
  return compute_nodes + (kind >= send_kind ? 1 : 0);
}

struct FoldedWork {
  Work whole;
  std::array<std::vector<FoldedJob>, kind_count> jobs;
};

// Folds the steps of one set of machines, and remembers the recent ones.
class WorkFolder {
 public:
  using OnParting = std::function<void(std::size_t kind, Folding::Parting)>;

  WorkFolder(std::size_t compute_nodes, OnParting on_parting);

  // Null for a run's first steps, which it only learns from.
  std::shared_ptr<const FoldedWork> fold(const Work& work);

  std::size_t leader_of(std::size_t kind, std::size_t node) const { return foldings_[kind].leader_of(node); }

 private:
  using Slot = std::array<std::shared_ptr<const FoldedWork>, 2>;  // the later first

  OnParting on_parting_;
  std::vector<Folding> foldings_;  // by kind
  std::vector<Slot> recent_;
  std::size_t steps_ = 0;
};

}  // namespace poolsim
