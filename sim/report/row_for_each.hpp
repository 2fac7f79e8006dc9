#pragma once

#include <string>
#include <utility>
#include <vector>

#include "sim/result/grid.hpp"

namespace poolsim {

// The grid refers to `items`, which must outlive it.
template <class Item, class MakeRow>
Grid row_for_each(const std::vector<Item>& items, std::vector<std::string> columns, MakeRow make_row) {
  return {std::move(columns), [&items, make_row](const Grid::RowSink& sink) {
            for (const Item& item : items) sink(make_row(item));
          }};
}

}  // namespace poolsim
