#include "models/query/join_block.hpp"

#include "models/query/columns.hpp"

namespace poolsim {
namespace {

// Columns that are computed from each other can double an expression at every level.
constexpr std::size_t largest_expansion = 2'000;

}  // namespace

ExprPtr JoinBlock::expanded(const ExprPtr& expr) const {
  return expr ? substituted(expr, computed_) : nullptr;
}

void JoinBlock::add(const LogicalPtr& node) {
  const auto demand = [&](const Predicates& more, Predicates& all) {
    for (const ExprPtr& predicate : more) add_conjuncts(expanded(predicate), all);
  };
  const auto* join = std::get_if<Join>(&node->op);
  if (const auto* scan = std::get_if<Scan>(&node->op); scan != nullptr && !scan->written) {
    scans.push_back({scan->table, scan->columns});
    demand(scan->predicates, predicates);
  } else if (const auto* filter = std::get_if<Filter>(&node->op)) {
    add(node->inputs[0]);
    demand(filter->predicates, predicates);
  } else if (const auto* compute = std::get_if<Compute>(&node->op)) {
    add(node->inputs[0]);
    for (const Compute::Item& item : compute->items) {
      const ExprPtr value = expanded(item.expr);
      is_too_large = is_too_large || value->size > largest_expansion;
      if (!is_too_large) computed_.push_back({item.id, value});
    }
  } else if (join != nullptr && join->kind == JoinKind::inner) {
    for (const LogicalPtr& input : node->inputs) add(input);
    demand(join->predicates, predicates);
  } else if (join != nullptr && join->kind != JoinKind::full) {
    add(node->inputs[0]);
    attached.push_back({{.kind = join->kind, .mark = join->mark}, node->inputs[1]});
    demand(join->predicates, attached.back().join.predicates);
  } else {
    others.push_back(node);
  }
}

}  // namespace poolsim
