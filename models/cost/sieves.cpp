#include "models/cost/sieves.hpp"

#include <algorithm>

namespace poolsim {

double decoding_ns(std::vector<Sieve> sieves, std::size_t columns, const Profile& profile) {
  std::ranges::stable_sort(sieves, {}, &Sieve::kept);
  ColumnSet decoded;
  double left = 1;
  double ns = 0;
  for (const Sieve& sieve : sieves) {
    const std::size_t before = decoded.size();
    decoded.insert(sieve.columns.begin(), sieve.columns.end());
    ns += left * (static_cast<double>(decoded.size() - before) * profile.column_value_ns + sieve.test_ns);
    left *= sieve.kept;
  }
  return ns +
         left * static_cast<double>(columns - std::min(columns, decoded.size())) * profile.column_value_ns;
}

}  // namespace poolsim
