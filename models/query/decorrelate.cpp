#include "models/query/decorrelate.hpp"

#include <algorithm>
#include <utility>

#include "models/query/columns.hpp"
#include "models/query/fold.hpp"
#include "models/query/limits.hpp"
#include "models/query/unknowns.hpp"

namespace poolsim {
namespace {

struct Lifter {
  Binding& binding;
  ColumnId first_inner;
  const Position& where;
  std::vector<Compute::Item> values;

  bool is_correlated(const Expr& expr) const {
    const ColumnSet read = columns_of(expr);
    return !read.empty() && *read.begin() < first_inner;
  }

  void refuse(const std::string& place) const {
    binding.error(where, "a subquery that names an outer column " + place + " is not supported",
                  "rewrite it as a join");
  }

  ExprPtr inlined(const ExprPtr& expr) const {
    ExprPtr result = substituted(expr, values);
    binding.terms += result->size - std::min(result->size, expr->size);
    binding.limit(static_cast<double>(binding.terms), most_terms, "terms in its expressions");
    binding.limit(static_cast<double>(result->depth), deepest_expression, "levels in one expression");
    return result;
  }

  // Moves the correlated ones to `lifted`, and returns the others.
  Predicates split(const Predicates& predicates, Predicates& lifted) const {
    Predicates kept;
    for (const ExprPtr& predicate : conjuncts(predicates)) {
      const ExprPtr whole = inlined(predicate);
      (is_correlated(*whole) ? lifted : kept).push_back(whole);
    }
    return kept;
  }

  // For a place from which an outer column cannot be lifted.
  ExprPtr without_outer_columns(const ExprPtr& expr) const {
    const ExprPtr whole = inlined(expr);
    if (!is_correlated(*whole)) return expr;
    binding.assume(
        "subquery", to_string(*whole, binding.query),
        "it is computed once, with unknown values for the outer columns, not again for each outer row");
    return rewritten(whole, [&](const ExprPtr& part) -> ExprPtr {
      if (part->op != Expr::Op::column || part->column >= first_inner) return nullptr;
      return unknown_value("outer." + binding.query.columns[part->column].name, part->type);
    });
  }

  void settle_calls(std::vector<AggregateCall>& calls) const {
    for (AggregateCall& call : calls)
      call.argument = call.argument ? without_outer_columns(call.argument) : nullptr;
  }

  // A key of outer columns alone is the same throughout the rows of one outer row, and is dropped.
  void settle_keys(std::vector<ColumnId>& keys, LogicalPtr& input) {
    std::erase_if(keys, [&](ColumnId key) {
      const ExprPtr column = column_expr(binding.query, key), whole = inlined(column);
      if (!is_correlated(*whole)) return false;
      if (inner_columns({whole}, first_inner).empty()) return true;
      input = logical(Compute{{{key, without_outer_columns(column)}}}, {input});
      std::erase_if(values, [&](const Compute::Item& item) { return item.id == key; });
      return false;
    });
  }

  // The value that has the n-th of `choices` where `number` is n, counting from 0.
  ExprPtr chosen_by(ColumnId number, const std::vector<ExprPtr>& choices, const DataType& type) const {
    if (choices.size() == 1) return choices[0];
    std::vector<ExprPtr> args;
    for (std::size_t i = 0; i + 1 < choices.size(); ++i) {
      args.push_back(condition(
          Expr::Op::equal, {column_expr(binding.query, number), constant_expr(static_cast<double>(i), {})}));
      args.push_back(choices[i]);
    }
    args.push_back(choices.back());
    return folded(make_expr({.op = Expr::Op::case_when, .type = type, .args = std::move(args)}));
  }

  Decorrelated lift(const LogicalPtr& node) {
    return std::visit([&](const auto& op) { return this->lift(op, node); }, node->op);
  }

  static Decorrelated lift(const Scan& /*scan*/, const LogicalPtr& node) { return {node}; }

  // The rows become their numbers, and each column a CASE on those.
  Decorrelated lift(const ConstantRows& constants, const LogicalPtr& node) {
    const auto reads_outer = [&](const std::vector<ExprPtr>& row) {
      return !columns_read(Filter{row}).empty();
    };
    if (std::ranges::none_of(constants.rows, reads_outer)) return {node};
    const ColumnId number = add_column(binding.query, "row of VALUES", {});
    ConstantRows numbers{.columns = {number}};
    for (std::size_t row = 0; row < constants.rows.size(); ++row)
      numbers.rows.push_back({constant_expr(static_cast<double>(row), {})});
    Compute own;
    for (std::size_t c = 0; c < constants.columns.size(); ++c) {
      std::vector<ExprPtr> choices;
      choices.reserve(constants.rows.size());
      for (const auto& row : constants.rows) choices.push_back(row[c]);
      const ExprPtr value = chosen_by(number, choices, binding.query.columns[constants.columns[c]].type);
      (is_correlated(*value) ? values : own.items).push_back({constants.columns[c], value});
    }
    LogicalPtr plan = logical(std::move(numbers));
    return {own.items.empty() ? plan : logical(std::move(own), {plan})};
  }

  Decorrelated lift(const Filter& filter, const LogicalPtr& node) {
    Decorrelated below = lift(node->inputs[0]);
    below.plan = filtered(below.plan, split(filter.predicates, below.predicates));
    return below;
  }

  Decorrelated lift(const Compute& compute, const LogicalPtr& node) {
    Decorrelated below = lift(node->inputs[0]);
    Compute kept;
    for (const Compute::Item& item : compute.items) {
      const ExprPtr whole = inlined(item.expr);
      (is_correlated(*whole) ? values : kept.items).push_back({item.id, whole});
    }
    if (!kept.items.empty()) below.plan = logical(std::move(kept), {below.plan});
    return below;
  }

  Decorrelated lift(Join join, const LogicalPtr& node) {
    Decorrelated left = lift(node->inputs[0]), right = lift(node->inputs[1]);
    join.predicates = split(join.predicates, right.predicates);
    if (join.kind == JoinKind::full && !(left.predicates.empty() && right.predicates.empty()))
      refuse("in a FULL JOIN");
    if (join.kind != JoinKind::inner && join.kind != JoinKind::semi && !right.predicates.empty()) {
      binding.assume("subquery", to_string(*right.predicates[0], binding.query),
                     "this condition is applied where its outer column is joined, above its own join");
    }
    left.predicates.insert(left.predicates.end(), right.predicates.begin(), right.predicates.end());
    return {logical(std::move(join), {left.plan, right.plan}), left.predicates};
  }

  // The inner columns of the lifted predicates set apart the rows that belong to each outer row.
  std::vector<ColumnId> group_columns(const Predicates& lifted) const {
    if (!picks_one_group(lifted, first_inner)) {
      binding.assume(
          "subquery", to_string(*predicate_expr(Expr::Op::all_of, lifted), binding.query),
          "the subquery is computed once for each of its own values, not again for each outer row");
    }
    return inner_columns(lifted, first_inner);
  }

  Decorrelated lift(Aggregate aggregate, const LogicalPtr& node) {
    Decorrelated below = lift(node->inputs[0]);
    settle_calls(aggregate.calls);
    settle_keys(aggregate.keys, below.plan);
    for (auto& set : aggregate.sets) settle_keys(set, below.plan);
    const auto columns = group_columns(below.predicates);
    add_missing(aggregate.keys, columns);
    for (auto& set : aggregate.sets) add_missing(set, columns);
    return {logical(std::move(aggregate), {below.plan}), below.predicates};
  }

  Decorrelated lift(Window window, const LogicalPtr& node) {
    Decorrelated below = lift(node->inputs[0]);
    settle_calls(window.calls);
    settle_keys(window.partition_by, below.plan);
    settle_keys(window.order_by, below.plan);
    add_missing(window.partition_by, group_columns(below.predicates));
    return {logical(std::move(window), {below.plan}), below.predicates};
  }

  Decorrelated lift(Top top, const LogicalPtr& node) {
    Decorrelated below = lift(node->inputs[0]);
    settle_keys(top.order_by, below.plan);
    if (below.predicates.empty()) return {logical(top, {below.plan})};
    if (top.percent) refuse("below TOP PERCENT");
    const ColumnId number = add_column(binding.query, "ROW_NUMBER()", {TypeKind::bigint});
    const Window numbering{group_columns(below.predicates), top.order_by, {{number, "row_number"}}};
    const ExprPtr within = predicate_expr(
        Expr::Op::less_equal,
        {column_expr(binding.query, number), constant_expr(top.count.value_or(0), {TypeKind::bigint})});
    return {filtered(logical(numbering, {below.plan}), {within}), below.predicates};
  }

  // A further column of the union, which each branch feeds with its own of `parts`.
  ColumnId pass_through(const std::vector<ExprPtr>& parts, UnionAll& all,
                        std::vector<LogicalPtr>& inputs) const {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      Computed computed(binding.query);
      all.sources[i].push_back(computed.column_for(parts[i]));
      inputs[i] = computed.above(inputs[i]);
    }
    const ColumnInfo like = binding.query.columns[all.sources[0].back()];
    return all.columns.emplace_back(add_column(binding.query, like.name, like.type));
  }

  // The outer and the inner side of an equality; nulls for any other predicate.
  std::pair<ExprPtr, ExprPtr> sides_of(const ExprPtr& predicate) const {
    for (std::size_t outer = 0; predicate->op == Expr::Op::equal && outer < 2; ++outer) {
      const ExprPtr &one = predicate->args[outer], &other = predicate->args[1 - outer];
      if (inner_columns({one}, first_inner).empty() && !is_correlated(*other)) return {one, other};
    }
    return {};
  }

  // Where every branch equates the same outer value with one of its own, the union can do that once.
  Predicates shared_equalities(std::vector<Predicates> branches, UnionAll& all,
                               std::vector<LogicalPtr>& inputs) const {
    Predicates shared;
    bool is_shared = true;
    for (const ExprPtr& first : Predicates(branches[0])) {
      const ExprPtr outer = sides_of(first).first;
      std::vector<ExprPtr> inner;
      for (Predicates& branch : branches) {
        const auto same = std::ranges::find_if(branch, [&](const ExprPtr& predicate) {
          const ExprPtr side = sides_of(predicate).first;
          return outer && side && same_expr(*side, *outer);
        });
        if (same == branch.end()) break;
        inner.push_back(sides_of(*same).second);
        branch.erase(same);
      }
      is_shared = is_shared && inner.size() == branches.size();
      if (!is_shared) break;
      shared.push_back(predicate_expr(Expr::Op::equal,
                                      {outer, column_expr(binding.query, pass_through(inner, all, inputs))}));
    }
    if (!is_shared || !std::ranges::all_of(branches, [](const Predicates& left) { return left.empty(); }))
      refuse("in only some branches of a UNION, or other than by =");
    return shared;
  }

  // A column that some branch computes from outer ones becomes a CASE on the branch's number.
  void lift_column(ColumnId column, std::vector<ExprPtr> choices, std::optional<ColumnId>& number,
                   UnionAll& all, std::vector<LogicalPtr>& inputs) {
    const DataType type = binding.query.columns[column].type;
    std::vector<ExprPtr> numbers, own(choices.size(), constant_expr({}, type));
    for (std::size_t i = 0; i < choices.size(); ++i) {
      numbers.push_back(constant_expr(static_cast<double>(i), {}));
      if (!inner_columns({choices[i]}, first_inner).empty())
        own[i] = without_outer_columns(std::exchange(choices[i], nullptr));
    }
    if (!number) number = pass_through(numbers, all, inputs);
    if (std::ranges::count(choices, nullptr) > 0)
      std::ranges::replace(choices, nullptr, column_expr(binding.query, pass_through(own, all, inputs)));
    values.push_back({column, chosen_by(*number, choices, type)});
  }

  Decorrelated lift(const UnionAll& all, const LogicalPtr& node) {
    std::vector<LogicalPtr> inputs;
    std::vector<Predicates> conditions;
    for (const LogicalPtr& input : node->inputs) {
      Decorrelated branch = lift(input);
      inputs.push_back(branch.plan);
      conditions.push_back(std::move(branch.predicates));
    }
    UnionAll kept{.sources = std::vector<std::vector<ColumnId>>(inputs.size())};
    std::optional<ColumnId> number;
    for (std::size_t c = 0; c < all.columns.size(); ++c) {
      std::vector<ExprPtr> choices;
      choices.reserve(inputs.size());
      for (const auto& source : all.sources)
        choices.push_back(inlined(column_expr(binding.query, source[c])));
      if (std::ranges::any_of(choices, [&](const ExprPtr& choice) { return is_correlated(*choice); })) {
        lift_column(all.columns[c], std::move(choices), number, kept, inputs);
        continue;
      }
      kept.columns.push_back(all.columns[c]);
      for (std::size_t i = 0; i < inputs.size(); ++i) kept.sources[i].push_back(all.sources[i][c]);
    }
    Predicates shared = shared_equalities(std::move(conditions), kept, inputs);
    return {logical(std::move(kept), std::move(inputs)), std::move(shared)};
  }
};

}  // namespace

Decorrelated decorrelate(const LogicalPtr& plan, ColumnId first_inner, const Position& where,
                         Binding& binding) {
  Lifter lifter{binding, first_inner, where};
  Decorrelated result = lifter.lift(plan);
  result.values = std::move(lifter.values);
  return result;
}

std::vector<ColumnId> inner_columns(const Predicates& predicates, ColumnId first_inner) {
  const ColumnSet read = columns_read(Filter{predicates});
  return {read.lower_bound(first_inner), read.end()};
}

bool picks_one_group(const Predicates& predicates, ColumnId first_inner) {
  const auto is_outer = [&](const ExprPtr& expr) { return inner_columns({expr}, first_inner).empty(); };
  return std::ranges::all_of(predicates, [&](const ExprPtr& predicate) {
    return is_outer(predicate) ||
           (predicate->op == Expr::Op::equal && std::ranges::any_of(predicate->args, is_outer));
  });
}

}  // namespace poolsim
