#pragma once

#include "models/catalog/values.hpp"
#include "models/core/random.hpp"

// Classes of a column's values for which a query costs about the same. Each adds the class to `key`.
namespace poolsim {

// A heavy value is a class of its own. The others go by their rows, within a factor of two.
Key with_weight_class(Key key, const Values& values, double rows, double tick);

// By the share of the rows on either side: sixteenths, and factors of two within the first and the last.
Key with_rank_class(Key key, const Values& values, double tick);

Key with_value(Key key, const std::optional<Value>& value);  // each is a class of its own

}  // namespace poolsim
