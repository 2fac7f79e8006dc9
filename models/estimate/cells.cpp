#include "models/estimate/cells.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "models/estimate/relation.hpp"

namespace poolsim {
namespace {

// Cells whose shares lie within a factor of the root of 2 count as one kind, which keeps a product short.
Spread pooled(const Spread& spread) {
  std::map<double, Cells> kinds;
  for (const Cells& cells : spread) {
    if (cells.count <= 0 || cells.share <= 0) continue;
    Cells& kind = kinds[std::floor(2 * std::log2(cells.share / cells.count))];
    kind.count += cells.count;
    kind.share += cells.share;
  }
  Spread result;
  for (const auto& [size, kind] : kinds) result.push_back(kind);
  return result.empty() ? Spread{{1, 1}} : result;
}

}  // namespace

double drawn(double possible, double draws) {
  if (possible <= 1 || draws <= 1) return std::min(possible, draws);
  return -possible * std::expm1(draws * std::log1p(-1 / possible));
}

double count_of(const Spread& spread) {
  double count = 0;
  for (const Cells& cells : spread) count += cells.count;
  return count;
}

Spread spread_of(const Values& values, double distinct, double rows) {
  Spread spread{{std::min(1.0, values.nulls * rows), values.nulls}};
  const Values present = present_only(values, distinct);
  for (const Band& band : present.bands) spread.push_back({band.distinct, band.share});
  return pooled(spread);
}

Spread crossed(const Spread& a, const Spread& b) {
  Spread product;
  for (const Cells& x : a) {
    for (const Cells& y : b) product.push_back({x.count * y.count, x.share * y.share});
  }
  return pooled(stretched(product, std::min(most_rows, count_of(product))));
}

Spread occupied(Spread spread, double rows) {
  for (Cells& cells : spread) {
    if (cells.count <= 0) continue;
    const double chance = std::min(1.0, cells.share / cells.count);
    cells.count = rows <= 1 ? std::min(cells.count, rows * cells.share)
                            : -cells.count * std::expm1(rows * std::log1p(-chance));
  }
  return spread;
}

Spread stretched(Spread spread, double count) {
  const double before = count_of(spread);
  if (before <= 0) return {{count, 1}};
  for (Cells& cells : spread) cells.count = cells.count / before * count;
  return spread;
}

}  // namespace poolsim
