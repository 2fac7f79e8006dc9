#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace poolsim {

// Stands for `count` jobs of about this amount on its node, and for those of the nodes that follow it.
struct FoldedJob {
  std::size_t node = 0;
  double amount = 0;
  float count = 1;
  float credit = 1;  // the work of all that it stands for, over `amount`
};

// Makes few jobs of the many that a step puts on one kind of resource; see docs/models/runtime.md.
// `amounts` hold the same number of jobs for each node in turn.
class Folding {
 public:
  struct Parting {
    std::size_t node = 0, former_leader = 0;
  };

  explicit Folding(std::size_t nodes);

  // Must see every step's amounts. Gives the nodes that can no longer follow any other.
  std::vector<Parting> learn(std::span<const double> amounts);

  // From now on, a node that has never had more work than some other follows that one, and gets no jobs.
  void choose_leaders();

  std::size_t leader_of(std::size_t node) const { return leaders_[node]; }
  std::vector<FoldedJob> fold(std::span<const double> amounts) const;

 private:
  void follow_or_lead(std::size_t node);

  std::vector<std::uint64_t> covers_;  // for each node, a bit for each other that has always had as much work
  std::vector<double> totals_;
  std::vector<std::size_t> leaders_;  // a leader is its own
  std::uint64_t leading_ = 0;
};

}  // namespace poolsim
