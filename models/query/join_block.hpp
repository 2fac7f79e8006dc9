#pragma once

#include "models/query/predicates.hpp"

namespace poolsim {

// The rows below an aggregate, without the order in which they are joined, filtered and computed: the product
// of `scans` and `others`, then each of `attached` in turn, and then `predicates`.
struct JoinBlock {
  struct Attached {  // a left, semi, anti or mark join
    Join join;
    LogicalPtr right;
  };

  explicit JoinBlock(const LogicalPtr& plan) { add(plan); }

  // Over the columns of the inputs, and none that the block computes.
  ExprPtr expanded(const ExprPtr& expr) const;

  std::vector<Scan> scans;  // without their predicates
  std::vector<LogicalPtr> others;
  std::vector<Attached> attached;
  Predicates predicates;
  bool is_too_large = false;  // some column could not be expanded, so the block is of no use

 private:
  void add(const LogicalPtr& node);

  std::vector<Compute::Item> computed_;
};

}  // namespace poolsim
