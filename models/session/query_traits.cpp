#include "models/session/query_traits.hpp"

#include <algorithm>
#include <array>

#include "models/query/binder.hpp"
#include "models/query/columns.hpp"
#include "models/query/fold.hpp"

namespace poolsim {
namespace {

// `visit` is also told whether the expression chooses rows.
void each_expression(const LogicalNode& node, const std::function<void(const ExprPtr&, bool)>& visit) {
  std::visit(
      [&](const auto& op) {
        if constexpr (requires { op.predicates; }) {
          for (const ExprPtr& predicate : op.predicates) visit(predicate, true);
        } else if constexpr (requires { op.items; }) {
          for (const Compute::Item& item : op.items) visit(item.expr, false);
        } else if constexpr (requires { op.calls; }) {
          for (const AggregateCall& call : op.calls) {
            if (call.argument) visit(call.argument, false);
          }
        } else if constexpr (requires { op.rows; }) {
          for (const auto& row : op.rows) {
            for (const ExprPtr& value : row) visit(value, true);
          }
        }
      },
      node.op);
  for (const LogicalPtr& input : node.inputs) each_expression(*input, visit);
}

// A variable without a value is bound as a call of its name.
void add_variables(const Expr& expr, std::set<std::string>& names) {
  if (expr.op == Expr::Op::call && expr.function.starts_with('@')) names.insert(expr.function);
  for (const ExprPtr& arg : expr.args) add_variables(*arg, names);
}

class ComparisonFinder {
 public:
  ComparisonFinder(const BoundQuery& query, QueryTraits& traits) : query_(query), traits_(traits) {}

  void read(const Expr& predicate) {
    using Op = Expr::Op;
    const std::vector<ExprPtr>& args = predicate.args;
    if (predicate.op == Op::all_of || predicate.op == Op::any_of || predicate.op == Op::negation) {
      for (const ExprPtr& arg : args) read(*arg);
      return;
    }
    if (predicate.op == Op::is_null && args[0]->args.empty()) return;  // a drawn value is never NULL
    const bool is_list = predicate.op == Op::in_list;
    const bool is_range = !is_list && predicate.op != Op::equal && predicate.op != Op::not_equal;
    for (std::size_t i = 0; i < args.size() && (is_list || is_comparison(predicate.op)); ++i) {
      if (!note(*args[i == 0 ? 1 : 0], args[i], is_range) || (is_list && i == 0))
        add_variables(*args[i], elsewhere);
    }
    if (!is_list && !is_comparison(predicate.op)) add_variables(predicate, elsewhere);
  }

  std::set<std::string> elsewhere;  // variables that choose rows in some other way

 private:
  bool note(const Expr& subject, const ExprPtr& value, bool is_range) {
    if (subject.op != Expr::Op::column || !columns_of(*value).empty()) return false;
    const auto& origin = query_.columns[subject.column].origin;
    if (!origin) return false;
    QueryTraits::Comparison found{.value = value, .columns = {*origin}, .is_range = is_range};
    add_variables(*value, found.variables);
    if (found.variables.empty()) return true;
    for (std::size_t before = 0; std::exchange(before, found.columns.size()) < found.columns.size();) {
      for (const auto& [left, right] : query_.uses.clues.joins) {
        if (found.columns.contains(left) || found.columns.contains(right))
          found.columns.insert({left, right});
      }
    }
    traits_.plain.insert(found.variables.begin(), found.variables.end());
    traits_.comparisons.push_back(std::move(found));
    return true;
  }

  const BoundQuery& query_;
  QueryTraits& traits_;
};

Key with_operators(Key key, const LogicalNode& node) {
  key = key.with(node.op.index());
  if (const auto* join = std::get_if<Join>(&node.op)) key = key.with(static_cast<std::uint64_t>(join->kind));
  if (const auto* top = std::get_if<Top>(&node.op)) key = key.with_number(top->count.value_or(-1));
  if (const auto* groups = std::get_if<Aggregate>(&node.op)) {
    for (const ColumnId id : groups->keys) key = key.with(id);
    for (const AggregateCall& call : groups->calls) key = key.with(call.function);
  }
  for (const LogicalPtr& input : node.inputs) key = with_operators(key, *input);
  return key;
}

// `query` was bound with variables that have no values.
QueryTraits traits_in(const BoundQuery& query) {
  QueryTraits traits;
  ComparisonFinder finder(query, traits);
  Key definition = with_operators(Key(0), *query.root);
  each_expression(*query.root, [&](const ExprPtr& expr, bool chooses_rows) {
    definition = definition.with(to_string(*expr, query));
    if (chooses_rows) finder.read(*expr);
  });
  for (const ColumnId id : query.output) definition = definition.with(query.columns[id].name);
  for (const std::string& name : finder.elsewhere) traits.plain.erase(name);
  traits.definition = definition.bits();
  return traits;
}

// Assumed: these are the functions, besides the clock's, that the service takes as not deterministic.
bool calls_varying_function(const Expr& expr) {
  constexpr auto varying = std::to_array<std::string_view>(
      {"newid", "rand", "current_user", "session_user", "system_user", "user", "user_name", "suser_name",
       "suser_sname", "is_member", "is_rolemember", "session_id", "session_context", "stats_date",
       "databasepropertyex", "serverproperty"});
  return (expr.op == Expr::Op::call && std::ranges::count(varying, expr.function) > 0) ||
         std::ranges::any_of(expr.args, [](const ExprPtr& arg) { return calls_varying_function(*arg); });
}

}  // namespace

const QueryTraits& traits_of(CachedQuery& query, const sql::Select& select, const Context& context) {
  if (query.traits) return *query.traits;
  Variables unknown = *context.variables;
  for (auto& entry : unknown) entry.second.value.reset();
  Surroundings surroundings = context.surroundings();
  surroundings.variables = &unknown;
  query.traits = std::make_shared<const QueryTraits>(
      traits_in(query.bound.variables.empty() ? query.bound : bind_select(select, surroundings)));
  return *query.traits;
}

bool is_deterministic(const BoundQuery& query, const Context& context) {
  bool varies = query.reads_clock || std::ranges::any_of(query.variables, [&](const std::string& name) {
                  return !context.variables->contains(name);
                });
  each_expression(*query.root,
                  [&](const ExprPtr& expr, bool) { varies = varies || calls_varying_function(*expr); });
  return !varies;
}

}  // namespace poolsim
