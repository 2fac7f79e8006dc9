#pragma once

#include <vector>

#include "models/catalog/values.hpp"

namespace poolsim {

// Values, or combinations of values, that are about equally common.
struct Cells {
  double count = 0;
  double share = 0;  // of all rows, together
};

// All the cells that rows can fall into, from the rarest to the commonest.
using Spread = std::vector<Cells>;

// How many of `possible` equally likely things turn up in `draws` draws.
double drawn(double possible, double draws);

double count_of(const Spread& spread);

// The `distinct` values of a column that occur in `rows` rows, and NULL.
Spread spread_of(const Values& values, double distinct, double rows);

// The combinations of two independent things.
Spread crossed(const Spread& a, const Spread& b);

// The cells that get at least one of so many rows.
Spread occupied(Spread spread, double rows);

// The same shape over `count` cells.
Spread stretched(Spread spread, double count);

}  // namespace poolsim
