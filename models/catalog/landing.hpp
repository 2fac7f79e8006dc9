#pragma once

#include "models/catalog/values.hpp"
#include "models/core/distributions.hpp"
#include "models/core/random.hpp"

namespace poolsim {

// Turns what our hash function does with a key's values into what the real one was seen to do. Our fullest
// distribution stands for the real fullest and so on down, so a named hot value keeps its place; weights
// carry the skew that the key's description does not explain.
struct Landing {
  std::vector<DataType> types;  // of the key
  std::uint64_t function = 0;
  double rows = 0;                                     // that were measured
  std::array<std::size_t, distribution_count> ours{};  // for each real distribution
  PerDistribution weight{};
  PerDistribution unexplained{};  // shares of the distributions that the described values leave empty
};

// `modelled` is where the whole key lands under `function`.
Landing fit_landing(const PerDistribution& modelled, const PerDistribution& measured, Key function);

// The same rows as the real function places them. One value stays in one distribution.
PerDistribution corrected(const PerDistribution& placed, const Landing& landing);

}  // namespace poolsim
