#include "models/query/bind_query.hpp"

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/query/unknowns.hpp"

namespace poolsim {
namespace {

// Gathers the operands of a chain of set operators, so that a run of unions is one operator.
class SetBinder {
 public:
  SetBinder(BoundTable first, Binding& binding) : binding_(binding), branches_{std::move(first)} {}

  void add(sql::SetOperator op, BoundTable operand, const Position& where) {
    if (!fits(operand, where)) return;
    if (op == sql::SetOperator::intersect || op == sql::SetOperator::except) {
      return match(op == sql::SetOperator::intersect ? JoinKind::semi : JoinKind::anti, operand);
    }
    if (op == sql::SetOperator::union_all && needs_distinct_) merge();
    branches_.push_back(std::move(operand));
    needs_distinct_ = op == sql::SetOperator::union_distinct;
    is_distinct_ = false;
  }

  BoundTable& merge() {
    if (branches_.size() > 1) branches_ = {united()};
    BoundTable& result = branches_[0];
    if (needs_distinct_) {
      Aggregate distinct;
      add_missing(distinct.keys, result.ids());
      result.plan = binding_.add(std::move(distinct), {result.plan});
      needs_distinct_ = false;
      is_distinct_ = true;
    }
    return result;
  }

 private:
  bool fits(const BoundTable& operand, const Position& where) {
    const BoundTable& first = branches_[0];
    if (first.incomplete || operand.incomplete) return false;
    if (operand.columns.size() == first.columns.size()) return true;
    if (has_unlisted_columns(first.columns) || has_unlisted_columns(operand.columns)) return false;
    binding_.error(where,
                   fmt::format("this query has {} columns, but the first of the set operation has {}",
                               operand.columns.size(), first.columns.size()),
                   "select the same number in each");
    return false;
  }

  BoundTable united() const {
    BoundTable result;
    UnionAll all;
    for (std::size_t i = 0; i < branches_[0].columns.size(); ++i) {
      std::vector<ExprPtr> values;
      for (const BoundTable& branch : branches_) {
        const NamedColumn& column = branch.columns[i];
        values.push_back(column.bare_null ? constant_expr({}, {}) : column_expr(binding_.query, column.id));
      }
      const NamedColumn& first = branches_[0].columns[i];
      const std::string name = first.name.empty() ? binding_.query.columns[first.id].name : first.name;
      result.columns.push_back({first.name, add_column(binding_.query, name, common_type_of(values))});
    }
    all.columns = result.ids();
    std::vector<LogicalPtr> inputs;
    for (const BoundTable& branch : branches_) {
      all.sources.push_back(branch.ids());
      inputs.push_back(branch.plan);
    }
    result.plan = binding_.add(std::move(all), std::move(inputs));
    return result;
  }

  void match(JoinKind kind, const BoundTable& right) {
    needs_distinct_ = !is_distinct_;
    BoundTable& left = merge();
    Join join{kind};
    for (std::size_t i = 0; i < left.columns.size(); ++i) {
      join.predicates.push_back(
          predicate_expr(Expr::Op::equal, {column_expr(binding_.query, left.columns[i].id),
                                           column_expr(binding_.query, right.columns[i].id)}));
    }
    left.plan = binding_.add(std::move(join), {left.plan, right.plan});
  }

  Binding& binding_;
  std::vector<BoundTable> branches_;
  bool needs_distinct_ = false, is_distinct_ = false;
};

BoundTable bind_chain(const sql::SetChain& chain, const Scope& scope, Binding& binding) {
  SetBinder sets(bind_query(*chain.operands[0], scope, binding), binding);
  for (std::size_t i = 1; i < chain.operands.size(); ++i) {
    sets.add(chain.operators[i - 1], bind_query(*chain.operands[i], scope, binding),
             chain.operands[i]->where);
  }
  return sets.merge();
}

// An ORDER BY after a set operation or brackets sees the result as SELECT * sees a table.
BoundTable ordered(BoundTable relation, const sql::Query& query, Scope scope, Binding& binding, bool sorted) {
  scope.sources.push_back({"", "", std::move(relation.columns), relation.incomplete});
  const sql::SelectBlock everything{.items = {{query.where}}};
  return bind_block(everything, query, relation.plan, std::move(scope), binding, sorted);
}

}  // namespace

std::vector<VisibleTable> show_common_tables(const std::vector<sql::CommonTable>& with, Scope& scope,
                                             Binding& binding) {
  std::vector<VisibleTable> common_tables(with.size());
  std::set<std::string> names;
  for (std::size_t i = 0; i < with.size(); ++i) {
    const sql::Identifier& name = with[i].name;
    if (!names.insert(lower(name.value)).second) {
      binding.error(name.where, fmt::format("two CTEs are named '{}'", name.value), "rename one");
    }
    common_tables[i] = {&with[i], scope.common_tables};
    scope.common_tables = &common_tables[i];
  }
  return common_tables;
}

BoundTable bind_query(const sql::Query& query, const Scope& around, Binding& binding, bool sorted) {
  const Binding::Level level(binding);
  Scope scope = around;
  const std::vector<VisibleTable> common_tables = show_common_tables(query.with, scope, binding);
  if (const auto* block = std::get_if<sql::SelectBlock>(&query.body)) {
    LogicalPtr from = bind_from(block->from, scope, binding);
    return bind_block(*block, query, std::move(from), std::move(scope), binding, sorted);
  }
  const auto* chain = std::get_if<sql::SetChain>(&query.body);
  BoundTable body = chain != nullptr ? bind_chain(*chain, scope, binding)
                                     : bind_query(*std::get<sql::QueryPtr>(query.body), scope, binding,
                                                  sorted && query.order_by.empty());
  if (query.order_by.empty()) return body;
  return ordered(std::move(body), query, std::move(scope), binding, sorted);
}

}  // namespace poolsim
