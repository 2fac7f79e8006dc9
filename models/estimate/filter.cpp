#include "models/estimate/filter.hpp"

#include <algorithm>

#include "models/estimate/column_filter.hpp"
#include "models/estimate/overlap.hpp"
#include "models/estimate/slices.hpp"
#include "models/query/fold.hpp"
#include "models/query/predicates.hpp"

namespace poolsim {
namespace {

using Op = Expr::Op;

// A filter on one column of a left join's right side may leave only the rows with a partner, or only those
// without.
void follow_outer_side(Relation& relation, ColumnId filtered) {
  const std::shared_ptr<const OuterSide> side = relation.at(filtered).outer_side;
  const double nulls = relation.at(filtered).values->nulls;
  const bool alone = side && nulls >= 1 && side->matched.at(filtered)->nulls <= 0;
  if (!side || (nulls > 0 && !alone)) return;
  for (auto& [id, column] : relation.columns) {
    if (column.outer_side == side) {
      column.outer_side.reset();
      if (id != filtered)
        column.values = alone ? std::make_shared<const Values>(constant_values({}, column.values->axis))
                              : side->matched.at(id);
    } else if (alone && side->alone.contains(id)) {
      column.values = side->alone.at(id);
    }
    column.distinct = std::min(column.distinct, column.values->distinct());
  }
}

void filter_column(Relation& relation, ColumnId id, const ExprPtr& predicate, Guesses& guesses) {
  const ColumnEstimate before = relation.at(id);
  Kept kept = keep_rows(*before.values, *predicate);
  const double share = std::min(1.0, kept.values.total_share());
  if (kept.guessed) guesses.push_back({predicate, share});
  const double possible = before.values->distinct();
  const double present = possible > 0 ? std::min(1.0, before.distinct / possible) : 0;
  const double distinct = kept.values.distinct() * present;
  relation.thin(share);
  relation.narrow(id, std::move(kept.values), distinct, kept.stretches);
  relation.columns.at(id).run_length = before.run_length;
  follow_outer_side(relation, id);
}

// Tries the condition on rows made of evenly scattered values.
std::optional<double> sampled_share(const Relation& relation, const Expr& condition,
                                    const ColumnSet& columns) {
  constexpr std::size_t samples = 200;
  double passed = 0;
  for (std::size_t i = 0; i < samples; ++i) {
    const auto result = evaluate(condition, [&](ColumnId id) {
      const auto dimension = static_cast<std::size_t>(std::distance(columns.begin(), columns.find(id)));
      return relation.at(id).values->quantile(scattered(i, dimension));
    });
    if (!result) return std::nullopt;
    if (*result == Value{1.0}) ++passed;
  }
  return columns.empty() ? passed / samples : std::max(0.5, passed) / samples;
}

// What every row holds, as the column of a scalar subquery does.
std::optional<Value> only_value(const Values& values) {
  const auto all = values.extent();
  if (!all) return values.nulls > 0 ? std::optional(Value()) : std::nullopt;
  return values.nulls <= 0 && all->is_point() ? values.value_at(all->low) : std::nullopt;
}

// An equality of two columns is left to the overlap of their values, which needs no names.
ExprPtr with_known_values(const Relation& relation, const ExprPtr& predicate) {
  if (is_column_equality(*predicate)) return predicate;
  std::map<ColumnId, Value> known;
  for (const ColumnId id : columns_of(*predicate)) {
    if (const auto value = only_value(*relation.at(id).values)) known.emplace(id, *value);
  }
  if (known.empty()) return predicate;
  return rewritten(predicate, [&](const ExprPtr& part) {
    return part->op == Op::column && known.contains(part->column)
               ? constant_expr(known.at(part->column), part->type)
               : nullptr;
  });
}

double share_kept(const Relation& relation, const ExprPtr& predicate, Guesses& guesses) {
  Relation part = relation.only(columns_of(*predicate));
  part.rows = std::max(1.0, part.rows);
  const double before = part.rows;
  filter(part, predicate, guesses);
  return part.rows / before;
}

// Each branch adds its rows that no earlier one has. Branches often exclude each other, which trying them in
// pairs shows; where that would take too long they are taken as independent.
double share_of_any(const Relation& relation, const Expr& any, Guesses& guesses) {
  const bool in_pairs = any.args.size() <= 8 && any.depth <= 5;
  Guesses already_listed;
  double sum = 0;
  for (std::size_t i = 0; i < any.args.size(); ++i) {
    const double share = share_kept(relation, any.args[i], guesses);
    double fresh = in_pairs ? 1 : 1 - sum;
    for (std::size_t j = 0; in_pairs && share > 0 && j < i; ++j) {
      const ExprPtr both = predicate_expr(Op::all_of, {any.args[i], any.args[j]});
      fresh *= std::max(0.0, 1 - share_kept(relation, both, already_listed) / share);
    }
    sum += share * fresh;
  }
  return std::min(1.0, sum);
}

double share_across_columns(const Relation& relation, const ExprPtr& predicate, const ColumnSet& columns,
                            Guesses& guesses) {
  const std::vector<ExprPtr>& args = predicate->args;
  if (predicate->op == Op::negation) return 1 - share_kept(relation, args[0], guesses);
  if (predicate->op == Op::any_of) return share_of_any(relation, *predicate, guesses);
  const bool tests_equality = predicate->op == Op::equal || predicate->op == Op::not_equal;
  if (tests_equality && args[0]->op == Op::column && args[1]->op == Op::column) {
    const Values& a = *relation.at(args[0]->column).values;
    const Values& b = *relation.at(args[1]->column).values;
    const bool same = relation.equal(args[0]->column, args[1]->column);
    const double group =
        std::max(relation.at(args[0]->column).picked_from, relation.at(args[1]->column).picked_from);
    const double equal =
        same ? 1 - a.nulls : std::max(overlap_of(a, b).pairs().total_share(), group > 0 ? 1 / group : 0);
    return predicate->op == Op::equal ? equal : std::max(0.0, (1 - a.nulls) * (1 - b.nulls) - equal);
  }
  const auto sampled = sampled_share(relation, *predicate, columns);
  if (sampled && columns.empty()) return *sampled;
  // A sample is a guess too: it takes the columns to be independent.
  guesses.push_back({predicate, sampled ? *sampled : guessed_share(*predicate)});
  return guesses.back().share;
}

}  // namespace

void filter(Relation& relation, const ExprPtr& predicate, Guesses& guesses) {
  const ColumnSet columns = columns_of(*predicate);
  if (columns.size() == 1) {
    filter_column(relation, *columns.begin(), predicate, guesses);
  } else if (predicate->op == Op::all_of) {
    filter(relation, predicate->args, guesses);
  } else if (const ExprPtr simpler = with_known_values(relation, predicate); simpler != predicate) {
    filter(relation, simpler, guesses);
  } else {
    relation.thin(share_across_columns(relation, predicate, columns, guesses));
  }
}

void filter(Relation& relation, const std::vector<ExprPtr>& predicates, Guesses& guesses) {
  for (const ExprPtr& predicate : predicates) filter(relation, predicate, guesses);
}

}  // namespace poolsim
