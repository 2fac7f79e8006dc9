#pragma once

#include "models/query/bound_write.hpp"
#include "models/query/predicates.hpp"

namespace poolsim {

// A materialized view, as matching and upkeep need it. Expressions are over the columns of `scans`.
struct ViewDefinition {
  // What one column of the stored rows holds.
  struct Stored {
    std::size_t column = 0;
    std::string function;  // as in AggregateCall; empty for a grouping column
    ExprPtr value;         // null for COUNT_BIG(*)
  };

  View view;
  BoundWrite fill;  // the CTAS that makes the stored rows, with the columns that the service adds
  std::vector<Scan> scans;
  Predicates predicates;  // of its joins and filters
  std::vector<Stored> stored;

  const BoundQuery& query() const { return fill.queries.front(); }
  bool reads(TableId table) const { return query().tables.contains(table); }
  bool reads(TableColumn column) const;
};

// Throws InputError as bind_select does, and for a definition that the service does not allow.
ViewDefinition define_materialized(const View& view, const Schema& schema);

// x * x, whose sum STDEV and VAR are worked out from.
ExprPtr square_of(const ExprPtr& value);

}  // namespace poolsim
