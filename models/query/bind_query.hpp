#pragma once

#include <vector>

#include "models/query/bind_expression.hpp"
#include "models/query/columns.hpp"

namespace poolsim {

// `around` gives the outer columns and the CTEs, and has no sources. Only the statement's own query is
// `sorted`: elsewhere an ORDER BY without TOP has no effect.
BoundTable bind_query(const sql::Query& query, const Scope& around, Binding& binding, bool sorted = false);

// Makes the CTEs visible in `scope`, for as long as the result lives.
std::vector<VisibleTable> show_common_tables(const std::vector<sql::CommonTable>& with, Scope& scope,
                                             Binding& binding);

// Runs every pass over a plan that was bound without faults.
BoundQuery finish_query(LogicalPtr plan, std::vector<ColumnId> output, Binding& binding);

Top bind_top(const sql::Top& top, Binding& binding);

BoundTable bind_view(const View& view, const Position& where, Binding& binding);

// Adds the tables to `scope`. Without any, the plan is one row of no columns.
LogicalPtr bind_from(const std::vector<sql::TableSourcePtr>& tables, Scope& scope, Binding& binding);

// The parts of bind_from that have files of their own. A pivot takes its source's plan and names.
BoundTable bind_table_call(const sql::TableCall& call, const Scope& around, Binding& binding);
BoundTable bind_user_table_call(const sql::TableCall& call, const Site& site);
BoundTable bind_pivot(const sql::Pivot& pivot, LogicalPtr source, Scope scope, Binding& binding);
BoundTable bind_unpivot(const sql::Unpivot& unpivot, LogicalPtr source, const Scope& scope, Binding& binding);

// `right`, whose own columns begin at `first_inner`, for each row of `left`. Renumbers the columns of
// `exposed`.
LogicalPtr bind_apply(LogicalPtr left, const LogicalPtr& right, ColumnId first_inner,
                      const Located<bool>& is_outer, std::vector<FromTable>& exposed, Binding& binding);

// What a faulty table leaves, so that binding can go on.
BoundTable stand_in(Binding& binding);

// From the select list to TOP, over the rows of `from`, whose columns `scope` names. `query` has the ORDER
// BY.
BoundTable bind_block(const sql::SelectBlock& block, const sql::Query& query, LogicalPtr from, Scope scope,
                      Binding& binding, bool sorted);

void note_hint(const sql::Hint& hint, Binding& binding);
void note_options(const std::optional<std::string>& label, const std::vector<sql::Hint>& hints,
                  Binding& binding);

// The GROUP BY of a block, and the Aggregate that it and the block's calls make.
class GroupBy {
 public:
  GroupBy(const std::vector<sql::Grouping>& group_by, const Site& site);

  // The expression over the Aggregate's columns. Reports a column that is neither grouped nor aggregated.
  ExprPtr above(const ExprPtr& expr) const;
  LogicalPtr aggregate(LogicalPtr input, std::vector<AggregateCall> calls) const;

 private:
  using Sets = std::vector<std::vector<ColumnId>>;
  Sets sets_of(const sql::Grouping& grouping, const Site& site);
  Sets product(const Sets& a, const Sets& b, const Position& where) const;

  Binding& binding_;
  Computed computed_;
  ColumnSet ungrouped_;
  std::vector<ColumnId> keys_;
  Sets sets_{{}};
};

}  // namespace poolsim
