#pragma once

#include <vector>

namespace poolsim::advisor {

// How a design fares. Only scores from one judge can be compared.
struct Score {
  std::vector<double> seconds;  // of each call: its mean time, times its executions with the design as given
  std::vector<double> faults;   // each from 0 to 1: the share of some work that is lost, or a missed target
  bool is_valid = true;         // false if it was refused

  double total() const;
};

// Assumed: no table is worth rewriting for less than this share of the total time.
inline constexpr double least_gain = 0.001;

// It loses more of some work, or misses a target that `given` meets. Such a design never wins.
bool harms(const Score& score, const Score& given);

// It loses clearly less work, or misses fewer targets.
bool mends(const Score& score, const Score& other);

// It mends faults; or else it saves `least` of the total time, and some call gains more than a tie.
bool gains(const Score& score, const Score& other, double least = least_gain);

// The order of merit, without regard to ties.
bool is_ahead(const Score& score, const Score& other);

}  // namespace poolsim::advisor
