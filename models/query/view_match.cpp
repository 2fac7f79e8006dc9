// An aggregate can be worked out from a view if the view has all the rows that it needs, the others can be
// filtered out, and every value can be computed from the view's columns.
#include "models/query/view_match.hpp"

#include <algorithm>

#include "models/query/columns.hpp"
#include "models/query/fold.hpp"
#include "models/query/join_block.hpp"
#include "models/query/passes.hpp"
#include "models/query/premises.hpp"

namespace poolsim {
namespace {

// Of the ways to pair a view's tables with those of a query that reads some of them several times.
constexpr std::size_t most_pairings = 64;

using Pairing = std::vector<std::size_t>;  // for each scan of the view, one of the block

std::vector<Pairing> pairings_of(const ViewDefinition& view, const JoinBlock& block) {
  std::vector<Pairing> all{{}};
  for (const Scan& scan : view.scans) {
    std::vector<Pairing> longer;
    for (const Pairing& pairing : all) {
      for (std::size_t i = 0; i < block.scans.size() && longer.size() < most_pairings; ++i) {
        if (block.scans[i].table == scan.table) longer.emplace_back(pairing).push_back(i);
      }
    }
    all = std::move(longer);
  }
  return all;
}

ExprPtr arithmetic_of(const char* function, ExprPtr left, ExprPtr right) {
  const DataType type = common_type(left->type, right->type);
  return make_expr({.op = Expr::Op::call,
                    .type = type,
                    .args = {std::move(left), std::move(right)},
                    .function = function});
}

// One attempt to work an aggregate out from one view. It adds columns to its own copy of the query.
class ViewMatch {
 public:
  ViewMatch(BoundQuery query, const JoinBlock& block, const StoredView& view, Pairing pairing,
            const Schema& schema)
      : query_(std::move(query)),
        block_(block),
        view_(*view.definition),
        pairing_(std::move(pairing)),
        schema_(schema),
        scan_{view.table},
        renames_(pair_columns()),
        given_(renamed(view_.predicates)) {
    for (const ViewDefinition::Stored& stored : view_.stored) {
      const ExprPtr value = stored.value ? substituted(stored.value, renames_) : nullptr;
      stored_.emplace(form_of(stored.function, value), stored.column);
    }
  }

  // The query, with the new aggregate as its root.
  std::optional<BoundQuery> attempt(Aggregate aggregate) && {
    const Premises asked(block_.predicates);
    if (!std::ranges::all_of(renamed(view_.predicates), [&](const ExprPtr& one) { return asked.imply(one); }))
      return std::nullopt;
    const Compute keys = keys_of(aggregate);
    for (AggregateCall& call : aggregate.calls) {
      if (call.function != "grouping") regroup(call);
    }
    query_.root = rows_to_group();
    if (lacks_column_) return std::nullopt;
    if (!keys.items.empty()) query_.root = logical(keys, {query_.root});
    const ColumnSet read = columns_read(aggregate);
    query_.output.assign(read.begin(), read.end());
    for (const auto pass : {push_filters, prune_columns, lift_computes, hoist_join_keys, prune_columns})
      query_ = pass(std::move(query_));
    query_.root = logical(std::move(aggregate), {query_.root});
    return std::move(query_);
  }

 private:
  // The view's columns as the query's.
  std::vector<Compute::Item> pair_columns() {
    std::vector<Compute::Item> renames;
    for (std::size_t s = 0; s < pairing_.size(); ++s) {
      const Scan& own = block_.scans[pairing_[s]];
      for (const Scan::Read& read : own.columns) {
        replaced_.insert(read.id);
        if (!schema_.tables[own.table].columns[read.column].nullable) never_null_.insert(read.id);
      }
      for (const Scan::Read& read : view_.scans[s].columns) {
        const auto same = std::ranges::find(own.columns, read.column, &Scan::Read::column);
        const ColumnInfo& info = view_.query().columns[read.id];
        const ColumnId id = same != own.columns.end() ? same->id : add_column(query_, info.name, info.type);
        renames.push_back({read.id, column_expr(query_, id)});
      }
    }
    return renames;
  }

  Predicates renamed(Predicates predicates) const {
    for (ExprPtr& predicate : predicates) predicate = substituted(predicate, renames_);
    return predicates;
  }

  std::string form_of(const std::string& function, const ExprPtr& value) const {
    return function + ":" + (value ? given_.normal_form(*value) : "");
  }

  // The view's column that holds this; null if none does. If it is not read yet, it may take the id `as`.
  ExprPtr stored(const std::string& function, const ExprPtr& value, std::optional<ColumnId> as = {}) {
    const auto found = stored_.find(form_of(function, value));
    if (found == stored_.end()) return nullptr;
    const std::size_t place = found->second;
    if (const auto read = std::ranges::find(scan_.columns, place, &Scan::Read::column);
        read != scan_.columns.end())
      return column_expr(query_, read->id);
    const Column& column = view_.fill.created->columns[place];
    const bool fits = as && query_.columns[*as].type == column.type;
    const ColumnId id = fits ? *as : add_column(query_, column.name, column.type);
    query_.columns[id] = {column.name, column.type, TableColumn{scan_.table, place}};
    scan_.columns.push_back({id, place});
    return column_expr(query_, id);
  }

  // Over the view's grouping columns and the query's other tables.
  ExprPtr over_view(const ExprPtr& expr) {
    return rewritten(expr, [&](const ExprPtr& part) -> ExprPtr {
      if (!overlaps(columns_of(*part), replaced_)) return part;
      if (const ExprPtr key = stored("", part))
        return key->type == part->type ? key : cast_expr(key, part->type);
      lacks_column_ = lacks_column_ || part->op == Expr::Op::column;
      return nullptr;
    });
  }

  // A key keeps its id, which the operators above know it by.
  Compute keys_of(const Aggregate& aggregate) {
    std::vector<Compute::Item> keys;
    for (const ColumnId key : aggregate.keys)
      keys.push_back({key, block_.expanded(column_expr(query_, key))});
    for (const Compute::Item& key : keys) stored("", key.expr, key.id);
    Compute computed;
    for (const Compute::Item& key : keys) {
      const ExprPtr value = over_view(key.expr);
      if (value->op != Expr::Op::column || value->column != key.id) computed.items.push_back({key.id, value});
    }
    return computed;
  }

  // What one row of the view adds to the sum of `value`, and to its count.
  ExprPtr partial_sum(const ExprPtr& value) {
    const ExprPtr sum = stored("sum", value);
    return sum ? sum : arithmetic_of("*", over_view(value), stored("count", nullptr));
  }
  ExprPtr partial_count(const ExprPtr& value) {
    if (ExprPtr count = stored("count", value)) return count;
    ExprPtr rows = stored("count", nullptr);
    if (is_constant(value) ? !is_null(value->value)
                           : value->op == Expr::Op::column && never_null_.contains(value->column))
      return rows;
    return make_expr({.op = Expr::Op::case_when,
                      .type = rows->type,
                      .args = {predicate_expr(Expr::Op::is_null, {over_view(value)}),
                               constant_expr(0.0, rows->type), rows}});
  }

  // No value is ever computed, so of an average or a deviation it is enough that it reads its partial
  // results.
  void regroup(AggregateCall& call) {
    const ExprPtr value = block_.expanded(call.argument);
    const std::string function = call.function;
    if (function == "count" || function == "sum") {
      call.function = "sum";
      call.argument = function == "sum" ? partial_sum(value) : partial_count(value);
    } else if (function == "min" || function == "max" || function == "approx_count_distinct") {
      const ExprPtr extreme = stored(function, value);
      call.argument = extreme ? extreme : over_view(value);
    } else if (function == "avg" || function.starts_with("stdev") || function.starts_with("var")) {
      ExprPtr sums = partial_sum(value);
      if (function != "avg") sums = arithmetic_of("-", partial_sum(square_of(value)), sums);
      call.argument = arithmetic_of("/", sums, partial_count(value));
    } else {
      lacks_column_ = true;
    }
  }

  LogicalPtr rows_to_group() {
    Predicates residual;
    for (const ExprPtr& predicate : block_.predicates) {
      if (!given_.imply(predicate)) residual.push_back(over_view(predicate));
    }
    std::vector<JoinBlock::Attached> attached = block_.attached;
    for (JoinBlock::Attached& one : attached) {
      for (ExprPtr& predicate : one.join.predicates) predicate = over_view(predicate);
    }
    LogicalPtr plan = logical(scan_);
    for (std::size_t i = 0; i < block_.scans.size(); ++i) {
      if (std::ranges::count(pairing_, i) == 0) plan = logical(Join{}, {plan, logical(block_.scans[i])});
    }
    for (const LogicalPtr& other : block_.others) plan = logical(Join{}, {plan, other});
    for (const JoinBlock::Attached& one : attached) plan = logical(one.join, {plan, one.right});
    return filtered(plan, residual);
  }

  BoundQuery query_;
  const JoinBlock& block_;
  const ViewDefinition& view_;
  Pairing pairing_;
  const Schema& schema_;
  Scan scan_;                        // of the view
  ColumnSet replaced_, never_null_;  // of the scans that it replaces
  std::vector<Compute::Item> renames_;
  Premises given_;                             // what holds for the view's rows
  std::map<std::string, std::size_t> stored_;  // its columns, by form_of
  bool lacks_column_ = false;
};

struct ViewMatcher {
  BoundQuery query;
  const std::vector<StoredView>& views;
  const Schema& schema;
  const Estimator& estimate;

  LogicalPtr visit(const LogicalPtr& original) {
    LogicalPtr node = with_inputs(original, [this](const LogicalPtr& input) { return visit(input); });
    const auto* aggregate = std::get_if<Aggregate>(&node->op);
    if (aggregate == nullptr) return node;
    const JoinBlock block(node->inputs[0]);
    if (block.is_too_large) return node;
    for (const StoredView& view : views) {
      for (const Pairing& pairing : pairings_of(*view.definition, block)) {
        if (auto match = ViewMatch(query, block, view, pairing, schema).attempt(*aggregate))
          return adopt(std::move(*match), node);
      }
    }
    return node;
  }

  LogicalPtr adopt(BoundQuery match, const LogicalPtr& original) {
    BoundQuery part = query;
    const ColumnSet yielded = columns_yielded(*original);
    part.root = original;
    part.output.assign(yielded.begin(), yielded.end());
    Aggregate regrouping = std::get<Aggregate>(match.root->op);
    regrouping.outcome = estimate(part);
    query.columns = std::move(match.columns);
    return logical(std::move(regrouping), match.root->inputs);
  }
};

void add_scanned_tables(const LogicalNode& node, std::set<TableId>& tables) {
  if (const auto* scan = std::get_if<Scan>(&node.op)) tables.insert(scan->table);
  for (const LogicalPtr& input : node.inputs) add_scanned_tables(*input, tables);
}

}  // namespace

std::optional<BoundQuery> matched_to_views(const BoundQuery& query, const std::vector<StoredView>& views,
                                           const Schema& schema, const Estimator& estimate) {
  ViewMatcher matcher{query, views, schema, estimate};
  const LogicalPtr root = matcher.visit(query.root);
  if (root == query.root) return std::nullopt;
  BoundQuery matched = std::move(matcher.query);
  matched.root = root;
  matched.tables.clear();
  add_scanned_tables(*root, matched.tables);
  check_plan(matched, "view matching");
  return matched;
}

}  // namespace poolsim
