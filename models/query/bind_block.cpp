#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/query/bind_query.hpp"
#include "models/query/fold.hpp"
#include "models/query/limits.hpp"
#include "models/query/unknowns.hpp"

namespace poolsim {
namespace {

struct Item {
  std::string name;
  ExprPtr value;
};

// Binds the clauses in the order in which they take effect, each on top of the plan so far.
class BlockBinder {
 public:
  BlockBinder(LogicalPtr from, Scope scope, Binding& binding)
      : binding_(binding), scope_(std::move(scope)), plan_(std::move(from)) {}

  BoundTable bind(const sql::SelectBlock& block, const sql::Query& query, bool sorted) {
    if (block.filter) {
      const ExprPtr filter = bind_condition(*block.filter, site({"WHERE", true}));
      plan_ = apply_condition(plan_, filter, std::exchange(pending_.subqueries, {}), binding_);
    }
    for (const sql::Hint& hint : block.hints) note_hint(hint, binding_);
    const GroupBy groups(block.group_by, site({"GROUP BY"}));
    ExprPtr having = block.having ? bind_condition(*block.having, site({"HAVING", true, true})) : nullptr;
    std::vector<PendingJoin> having_subqueries = std::exchange(pending_.subqueries, {});
    for (const sql::SelectItem& item : block.items) add_item(item);
    for (const Item& item : items_) scope_.aliases.emplace_back(item.name, item.value);
    for (const sql::OrderItem& item : query.order_by)
      order_.push_back(order_value(*item.value, block.distinct));
    if (having || !block.group_by.empty() || !pending_.aggregates.empty()) {
      plan_ = groups.aggregate(plan_, pending_.aggregates);
      regroup(groups, having_subqueries);
      if (having)
        plan_ = apply_condition(plan_, groups.above(having), std::move(having_subqueries), binding_);
    }
    add_subqueries_and_windows();
    Top top = bind_top(block, query);
    top.descending = !query.order_by.empty() && query.order_by.front().descending;
    BoundTable result = select(top.order_by);
    if (block.distinct) add_distinct(result);
    if (top.count || (sorted && !top.order_by.empty())) plan_ = binding_.add(std::move(top), {plan_});
    binding_.check_size(*plan_);
    result.plan = plan_;
    return result;
  }

  Top bind_limit(const sql::Top& top) { return bind_top({.top = top}, {}); }

 private:
  Site site(Clause clause) { return {binding_, scope_, pending_, clause}; }

  void add_item(const sql::SelectItem& item) {
    if (item.value) {
      const auto* column = std::get_if<sql::ColumnName>(&item.value->node);
      items_.push_back({item.alias          ? item.alias->value
                        : column != nullptr ? column->parts.back()
                                            : "",
                        bind_value(*item.value, site({"the select list", true, true, true}))});
    } else {
      const auto sources = resolve_star(binding_, scope_, {item.qualifier, item.where});
      incomplete_ = incomplete_ || sources.empty() || std::ranges::any_of(sources, &FromTable::incomplete);
      for (const FromTable* source : sources) {
        for (const NamedColumn& column : source->columns) {
          if (column.name == unlisted_columns_name && std::exchange(has_unlisted_, true)) continue;
          items_.push_back({column.name, mention(binding_, column.id, item.where)});
        }
        binding_.terms += source->columns.size();
      }
    }
    binding_.limit(static_cast<double>(binding_.terms), most_terms, "terms in its expressions");
    binding_.limit(static_cast<double>(items_.size()), widest_select, "columns in one select list");
  }

  // The select item that a position or a bare name stands for; otherwise null.
  ExprPtr named_item(const sql::Expression& syntax) {
    if (const auto* literal = std::get_if<sql::Literal>(&syntax.node)) {
      const double position =
          literal->kind == sql::LiteralKind::integer ? parse_number(literal->text).value_or(0) : 0;
      if (position >= 1 && position <= static_cast<double>(items_.size()))
        return items_[static_cast<std::size_t>(position) - 1].value;
      if (incomplete_ || has_unlisted_) return constant_expr({}, {});
      return binding_.error(syntax.where, "this constant in ORDER BY is not a position in the select list",
                            fmt::format("use 1 to {}, or a name", items_.size()));
    }
    const auto* name = std::get_if<sql::ColumnName>(&syntax.node);
    ExprPtr found;
    for (const Item& item : items_) {
      if (name == nullptr || name->parts.size() > 1 || !same_name(item.name, name->parts[0])) continue;
      if (found && !same_expr(*found, *item.value)) {
        return binding_.error(syntax.where, fmt::format("the column '{}' is ambiguous", item.name),
                              "give each an alias of its own");
      }
      found = item.value;
    }
    return found;
  }

  ExprPtr order_value(const sql::Expression& syntax, bool distinct) {
    if (ExprPtr item = named_item(syntax)) return item;
    ExprPtr value = bind_value(syntax, site({"ORDER BY", true, true, true}));
    const auto is_selected = [&](const Item& item) { return same_expr(*item.value, *value); };
    if (!distinct || incomplete_ || has_unlisted_ || is_constant(value) ||
        std::ranges::any_of(items_, is_selected))
      return value;
    return binding_.error(syntax.where, "with SELECT DISTINCT, ORDER BY can use only the select list",
                          "select this value too");
  }

  void regroup(const GroupBy& groups, std::vector<PendingJoin>& having_subqueries) {
    const auto change = [&](std::vector<ExprPtr>& list) {
      for (ExprPtr& expr : list) expr = groups.above(expr);
    };
    for (Item& item : items_) item.value = groups.above(item.value);
    change(order_);
    for (PendingJoin& subquery : having_subqueries) change(subquery.join.predicates);
    for (PendingJoin& subquery : pending_.subqueries) change(subquery.join.predicates);
    for (PendingWindow& window : pending_.windows) {
      change(window.partition_by);
      change(window.order_by);
      if (window.call.argument) window.call.argument = groups.above(window.call.argument);
    }
  }

  std::vector<ColumnId> key_columns(const std::vector<ExprPtr>& values, Computed& computed) const {
    std::vector<ColumnId> columns;
    for (const ExprPtr& value : values) {
      if (!is_constant(value)) add_missing(columns, {computed.column_for(value)});
    }
    return columns;
  }

  void add_windows() {
    Computed computed(binding_.query);
    std::vector<Window> windows;
    for (const PendingWindow& pending : pending_.windows) {
      Window window{key_columns(pending.partition_by, computed), key_columns(pending.order_by, computed)};
      const auto same = std::ranges::find_if(windows, [&](const Window& other) {
        return other.partition_by == window.partition_by && other.order_by == window.order_by;
      });
      (same == windows.end() ? windows.emplace_back(std::move(window)) : *same).calls.push_back(pending.call);
    }
    plan_ = computed.above(plan_);
    for (Window& window : windows) plan_ = binding_.add(std::move(window), {plan_});
  }

  // A window function may read a subquery, and IN (subquery) may test a window function.
  void add_subqueries_and_windows() {
    ColumnSet late_columns;
    for (const PendingWindow& window : pending_.windows) late_columns.insert(window.call.id);
    std::vector<const PendingJoin*> late;
    for (const PendingJoin& subquery : pending_.subqueries) {
      if (overlaps(columns_read(subquery.join), late_columns)) {
        late.push_back(&subquery);
        late_columns.merge(columns_yielded({subquery.join, {subquery.right}}));
      } else {
        plan_ = binding_.add(subquery.join, {plan_, subquery.right});
      }
    }
    add_windows();
    for (const PendingJoin* subquery : late) plan_ = binding_.add(subquery->join, {plan_, subquery->right});
  }

  double row_count(const sql::Expression& syntax, std::string_view clause, bool percent) {
    const Scope nothing;
    const ExprPtr count = bind_value(syntax, {binding_, nothing, pending_, {clause}});
    if (!is_constant(count) && (!binding_.query.variables.empty() || binding_.locals != nullptr)) {
      constexpr double guess = 100;  // assumed, as SQL Server's optimizer does
      binding_.assume(lower(clause), "100", "its variable's value is not known");
      return guess;
    }
    const auto* number = std::get_if<double>(&count->value);
    if (number != nullptr && *number >= 0 && (percent ? *number <= 100 : *number == std::floor(*number)))
      return *number;
    if (!is_null_constant(count) || !binding_.failed()) {
      binding_.error(syntax.where, fmt::format("{} cannot take this value", clause),
                     percent ? "use a constant from 0 to 100" : "use a whole constant of 0 or more");
    }
    return 0;
  }

  Top bind_top(const sql::SelectBlock& block, const sql::Query& query) {
    Top top;
    if (block.top) {
      top.count = row_count(*block.top->count, "TOP", block.top->percent);
      top.percent = block.top->percent;
      if (block.top->with_ties) binding_.assume("top", "WITH TIES", "no row is taken to tie with the last");
    }
    if (query.offset && row_count(*query.offset, "OFFSET", false) > 0) {
      binding_.assume("top", "OFFSET", "the rows that are skipped are not taken off the result");
    }
    if (query.fetch) top = {.count = row_count(*query.fetch, "FETCH", false)};
    return top.percent && top.count == 100 ? Top() : top;
  }

  BoundTable select(std::vector<ColumnId>& order_by) {
    Computed computed(binding_.query);
    BoundTable result{.incomplete = incomplete_};
    for (const Item& item : items_) {
      const bool bare_null = is_null_constant(item.value) && item.value->type == DataType();
      result.columns.push_back({item.name, computed.column_for(item.value, item.name), bare_null});
    }
    order_by = key_columns(order_, computed);
    plan_ = computed.above(plan_);
    return result;
  }

  void add_distinct(const BoundTable& result) {
    Aggregate distinct;
    add_missing(distinct.keys, result.ids());
    plan_ = binding_.add(std::move(distinct), {plan_});
  }

  Binding& binding_;
  Scope scope_;
  LogicalPtr plan_;
  Pending pending_;
  std::vector<Item> items_;
  std::vector<ExprPtr> order_;
  bool incomplete_ = false, has_unlisted_ = false;
};

}  // namespace

Top bind_top(const sql::Top& top, Binding& binding) {
  return BlockBinder(nullptr, {}, binding).bind_limit(top);
}

BoundTable bind_block(const sql::SelectBlock& block, const sql::Query& query, LogicalPtr from, Scope scope,
                      Binding& binding, bool sorted) {
  return BlockBinder(std::move(from), std::move(scope), binding).bind(block, query, sorted);
}

}  // namespace poolsim
