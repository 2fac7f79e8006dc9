#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/compare/difference.hpp"
#include "sim/trials/study.hpp"

namespace poolsim::comparing {

// One run against its baseline. Figures are means over the replications that both have; causes are of the
// first.
struct Contrast {
  std::size_t run = 0, baseline = 0;
  Difference difference;
  bool is_timed = false;  // both were simulated
  std::vector<std::string> regressions;
  std::size_t unclear_rises = 0;  // beyond the threshold, but within luck
};

struct Comparison {
  trials::Study study;
  std::vector<Contrast> contrasts;
  std::optional<double> threshold;  // a share

  bool has_regression() const;
};

// Sets each run of a later operand against the first operand's run of the same settings, or else against its
// baseline. The runs of a single operand are set against its baseline.
Comparison compare_operands(std::vector<trials::Study> operands, std::optional<double> threshold);

trials::Additions additions_of(const Comparison& comparison);  // which must outlive them

}  // namespace poolsim::comparing
