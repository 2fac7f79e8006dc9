#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace poolsim {

// Up to `most` of the items, the highest ranked first.
template <class Item, class Rank>
std::vector<Item> foremost(std::vector<Item> items, std::size_t most, Rank rank) {
  std::ranges::stable_sort(items, std::greater{}, rank);
  items.resize(std::min(items.size(), most));
  return items;
}

}  // namespace poolsim
