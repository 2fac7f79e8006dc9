#pragma once

#include "models/query/view_definition.hpp"

namespace poolsim {

struct StoredView {
  TableId table = 0;  // that holds its rows
  const ViewDefinition* definition = nullptr;
};

// The estimate of a query's result.
using Estimator = std::function<std::shared_ptr<const Relation>(const BoundQuery&)>;

// The query with each aggregate worked out from the first of `views` that can give it. Nothing if there is no
// such aggregate.
std::optional<BoundQuery> matched_to_views(const BoundQuery& query, const std::vector<StoredView>& views,
                                           const Schema& schema, const Estimator& estimate);

}  // namespace poolsim
