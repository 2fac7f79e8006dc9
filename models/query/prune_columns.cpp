
#include "models/core/overloaded.hpp"
#include "models/query/columns.hpp"
#include "models/query/passes.hpp"
#include "models/query/predicates.hpp"

namespace poolsim {
namespace {

// Keeps the needed columns, and their places in each of the lists that run beside them.
template <class T>
void keep_places(std::vector<ColumnId>& columns, std::vector<std::vector<T>>& lists,
                 const ColumnSet& needed) {
  for (std::vector<T>& list : lists) {
    std::vector<T> kept;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (needed.contains(columns[i])) kept.push_back(list[i]);
    }
    list = std::move(kept);
  }
  std::erase_if(columns, [&](ColumnId column) { return !needed.contains(column); });
}

// As the join of a scalar subquery does.
bool matches_at_most_once(const Join& join, const LogicalNode& right) {
  if (const auto* top = std::get_if<Top>(&right.op)) return top->count == 1 && !top->percent;
  const auto* aggregate = std::get_if<Aggregate>(&right.op);
  if (aggregate == nullptr || !aggregate->sets.empty()) return false;
  const ColumnSet own = columns_yielded(right);
  ColumnSet equated;
  for (const ExprPtr& predicate : join.predicates) {
    if (is_column_equality(*predicate) && !is_subset(columns_of(*predicate), own))
      add_columns(*predicate, equated);
  }
  return is_subset({aggregate->keys.begin(), aggregate->keys.end()}, equated);
}

bool is_idle(const Join& join, const LogicalNode& right, const ColumnSet& needed) {
  const bool keeps_rows = join.kind == JoinKind::mark
                              ? !needed.contains(join.mark)
                              : join.kind == JoinKind::left && matches_at_most_once(join, right);
  return keeps_rows && !overlaps(columns_yielded(right), needed);
}

// False if the operator is left with nothing to do.
bool drop_unneeded(Operator& op, const LogicalNode& node, ColumnSet& needed) {
  const auto keep_needed = [&](auto& items) {
    std::erase_if(items, [&](const auto& item) { return !needed.contains(item.id); });
    return !items.empty();
  };
  return std::visit(Overloaded{[&](Scan& scan) {
                                 for (const ExprPtr& predicate : scan.predicates)
                                   add_columns(*predicate, needed);
                                 keep_needed(scan.columns);
                                 return true;
                               },
                               [&](ConstantRows& rows) {
                                 keep_places(rows.columns, rows.rows, needed);
                                 return true;
                               },
                               [&](UnionAll& all) {
                                 keep_places(all.columns, all.sources, needed);
                                 return true;
                               },
                               [&](Aggregate& aggregate) {
                                 keep_needed(aggregate.calls);
                                 needed.clear();
                                 return true;
                               },
                               [&](Compute& compute) { return keep_needed(compute.items); },
                               [&](Window& window) { return keep_needed(window.calls); },
                               [&](Join& join) { return !is_idle(join, *node.inputs[1], needed); },
                               [](auto&) { return true; }},
                    op);
}

LogicalPtr prune(const LogicalNode& node, ColumnSet needed) {
  Operator op = node.op;
  if (!drop_unneeded(op, node, needed)) return prune(*node.inputs[0], std::move(needed));
  const auto* all = std::get_if<UnionAll>(&op);
  if (all == nullptr) needed.merge(columns_read(op));
  std::vector<LogicalPtr> inputs;
  for (std::size_t i = 0; i < node.inputs.size(); ++i) {
    inputs.push_back(prune(*node.inputs[i], all != nullptr
                                                ? ColumnSet(all->sources[i].begin(), all->sources[i].end())
                                                : needed));
  }
  return logical(std::move(op), std::move(inputs));
}

}  // namespace

BoundQuery prune_columns(BoundQuery query) {
  query.root = prune(*query.root, {query.output.begin(), query.output.end()});
  return query;
}

}  // namespace poolsim
