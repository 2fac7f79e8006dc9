#include <algorithm>

#include <fmt/core.h>

#include "models/query/bind_query.hpp"
#include "models/query/fold.hpp"
#include "models/query/limits.hpp"

namespace poolsim {
namespace {

Position position_of(const ExprPtr& column, const Binding& binding) {
  const auto& mentions = binding.mentions;
  auto found =
      std::find_if(mentions.rbegin(), mentions.rend(), [&](const auto& m) { return m.value == column; });
  if (found == mentions.rend()) {
    found = std::find_if(mentions.rbegin(), mentions.rend(),
                         [&](const auto& m) { return same_expr(*m.value, *column); });
  }
  return found == mentions.rend() ? Position() : found->where;
}

}  // namespace

GroupBy::GroupBy(const std::vector<sql::Grouping>& group_by, const Site& site)
    : binding_(site.binding), computed_(site.binding.query) {
  for (const sql::Grouping& grouping : group_by)
    sets_ = product(sets_, sets_of(grouping, site), grouping.where);
  if (sets_.size() > 1 && keys_.size() > most_keys_of_sets) {
    binding_.error(
        group_by.front().where,
        fmt::format("ROLLUP, CUBE and GROUPING SETS are limited to {} expressions", most_keys_of_sets),
        "group by fewer, or join the others afterwards");
    sets_ = {keys_};
  }
  for (const FromTable& source : site.scope.sources) {
    for (const NamedColumn& column : source.columns) ungrouped_.insert(column.id);
  }
  for (const ColumnId key : keys_) ungrouped_.erase(key);
  // A key that drew an error is a stand-in, and may have been meant to be any column.
  for (const Compute::Item& item : computed_.items()) {
    if (is_constant(item.expr) && binding_.failed()) ungrouped_.clear();
  }
}

GroupBy::Sets GroupBy::product(const Sets& a, const Sets& b, const Position& where) const {
  if (a.size() * b.size() > most_grouping_sets) {
    binding_.error(where,
                   fmt::format("GROUP BY has more than {} grouping sets, which the service does not allow",
                               most_grouping_sets),
                   "list the sets that are needed");
    return {{}};
  }
  Sets sets;
  for (const auto& first : a) {
    for (const auto& second : b) {
      add_missing(sets.emplace_back(first), second);
      binding_.terms += a.size() * b.size() > 1 ? sets.back().size() : 0;
    }
  }
  binding_.limit(static_cast<double>(binding_.terms), most_terms, "terms in its expressions");
  return sets;
}

GroupBy::Sets GroupBy::sets_of(const sql::Grouping& grouping, const Site& site) {
  Sets sets(grouping.kind == sql::GroupingKind::sets ? 0 : 1);
  for (const sql::ExpressionPtr& value : grouping.values) {
    if (std::holds_alternative<sql::Literal>(value->node)) {
      binding_.error(value->where, "GROUP BY cannot take a constant or a position",
                     "repeat the expression of the select list");
    }
    add_missing(sets[0], {computed_.column_for(bind_value(*value, site))});
    add_missing(keys_, sets[0]);
  }
  for (const sql::Grouping& item : grouping.items) {
    const Sets own = sets_of(item, site);
    if (grouping.kind == sql::GroupingKind::cube) {
      sets = product(sets, {own[0], {}}, grouping.where);
    } else if (grouping.kind == sql::GroupingKind::rollup) {
      sets.insert(sets.begin(), product({sets[0]}, own, grouping.where)[0]);
    } else {
      sets.insert(sets.end(), own.begin(), own.end());
    }
    if (sets.size() > most_grouping_sets) break;  // the product with the other items reports it
  }
  return sets;
}

ExprPtr GroupBy::above(const ExprPtr& expr) const {
  return rewritten(expr, [&](const ExprPtr& part) -> ExprPtr {
    for (const Compute::Item& item : computed_.items()) {
      if (!is_constant(part) && same_expr(*item.expr, *part)) return column_expr(item.id, part->type);
    }
    if (part->op != Expr::Op::column || !ungrouped_.contains(part->column)) return nullptr;
    return binding_.error(position_of(part, binding_),
                          fmt::format("the column '{}' is neither in GROUP BY nor inside an aggregate",
                                      to_string(*part, binding_.query)),
                          "add it to GROUP BY, or use an aggregate such as MAX");
  });
}

LogicalPtr GroupBy::aggregate(LogicalPtr input, std::vector<AggregateCall> calls) const {
  for (AggregateCall& call : calls) {
    if (call.function == "grouping") call.argument = above(call.argument);
  }
  return binding_.add(Aggregate{keys_, std::move(calls), sets_.size() > 1 ? sets_ : Sets()},
                      {computed_.above(std::move(input))});
}

}  // namespace poolsim
