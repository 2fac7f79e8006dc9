#pragma once

#include <vector>

#include "models/catalog/values.hpp"

namespace poolsim {

// The values that two columns have in common.
struct ValueOverlap {
  struct Part {
    double low = 0, high = 0, keys = 0;
    std::size_t left = 0, right = 0;  // the bands that hold them
  };
  Values left, right;  // put on one axis
  std::vector<Part> parts;

  // The values of matching pairs of rows. Their shares sum to the chance that a pair matches.
  Values pairs() const;
};

ValueOverlap overlap_of(const Values& left, const Values& right);

}  // namespace poolsim
