#pragma once

#include <vector>

#include "sim/calibration/family.hpp"

namespace poolsim::calibration {

// The simulator's derivatives at one shift: of each row's log time, by each family's log cost.
struct Slopes {
  Numbers at;
  std::vector<Numbers> by_row;
};

// A cheap stand-in for the simulator. A time is mostly a sum of parts, each in proportion to one family's
// cost, and a slope is that part's share. Scaling the parts is then exact where a straight line in the
// logarithms is not. Queues can give slopes that are negative or add up to more than 1; those stay linear.
class Surrogate {
 public:
  // It agrees with the simulator's `predicted` at `shift`, wherever the slopes were taken.
  Surrogate(Slopes slopes, const Numbers& shift, const Numbers& predicted);

  // The logarithm of a row's time; and, if asked, its derivative by each family.
  double log_time(std::size_t row, const Numbers& shift, Numbers* gradient = nullptr) const;
  double slope(std::size_t row, std::size_t family) const { return slopes_.by_row[row][family]; }

 private:
  Slopes slopes_;
  Numbers offsets_;
};

}  // namespace poolsim::calibration
