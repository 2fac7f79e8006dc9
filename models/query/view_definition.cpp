// The rules are those of Microsoft Learn, "CREATE MATERIALIZED VIEW AS SELECT", which also refers to the
// restrictions on SQL Server's indexed views.
#include "models/query/view_definition.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/service_error.hpp"
#include "models/core/text.hpp"
#include "models/query/fold.hpp"
#include "models/query/join_block.hpp"
#include "models/query/write_parts.hpp"

namespace poolsim {
namespace {

constexpr std::size_t most_view_keys = 32;

// The node that the select list is computed from.
const LogicalNode& below_computes(const LogicalNode& node) {
  return std::holds_alternative<Compute>(node.op) ? below_computes(*node.inputs[0]) : node;
}

class ViewRules {
 public:
  ViewRules(const View& view, const Schema& schema)
      : view_(view), binding_({schema, *make_date({2000, 7, 15})}, view.where) {}

  void check() {
    check_clauses(*view_.query);
    const BoundTable rows = bind_query(*view_.query, {}, binding_);
    binding_.throw_errors();
    if (!binding_.last_view.empty())
      refuse("read the view " + binding_.last_view, "name the tables that it reads");
    const LogicalNode& node = below_computes(*rows.plan);
    const auto* aggregate = std::get_if<Aggregate>(&node.op);
    if (aggregate == nullptr && !node.inputs.empty() && std::holds_alternative<Window>(node.op))
      refuse("have a window function", "compute it in the queries");
    if (aggregate == nullptr)
      refuse("be anything but an aggregate or a GROUP BY", "group its rows, or use CREATE TABLE AS SELECT");
    const JoinBlock block(node.inputs[0]);
    check_tables(block);
    check_grouping(*aggregate, block);
    check_select_list(*aggregate, rows);
  }

 private:
  [[noreturn]] void refuse(const std::string& what, const std::string& suggestion) const {
    throw InputError(view_.where, fmt::format("the materialized view {} cannot {}", view_.name, what),
                     suggestion);
  }

  void check_clauses(const sql::Query& query) const {
    const auto* block = std::get_if<sql::SelectBlock>(&query.body);
    if (is_temporary(view_.name)) refuse("be temporary", "give it a name without #");
    if (view_.materialized->distribution.kind == DistributionKind::replicate)
      refuse("be replicated", "use HASH or ROUND_ROBIN");
    if (block == nullptr) refuse("have UNION, INTERSECT or EXCEPT", "make a view of each part");
    if (!query.with.empty()) refuse("have a CTE", "join the tables directly");
    if (block->distinct) refuse("have DISTINCT", "use GROUP BY");
    if (block->top || !query.order_by.empty()) refuse("have TOP or ORDER BY", "leave that to the queries");
    if (block->having) refuse("have HAVING", "leave that to the queries");
  }

  void check_tables(const JoinBlock& block) const {
    if (!block.attached.empty() || !block.others.empty())
      refuse("read anything but tables and their inner joins",
             "leave outer joins and subqueries to the queries");
    if (block.is_too_large) refuse("have so long an expression in poolsim", "shorten it");
    std::set<TableId> seen;
    for (const Scan& scan : block.scans) {
      const TableDesign& table = binding_.schema.tables[scan.table];
      if (table.external || is_temporary(table.name))
        refuse(fmt::format("read the {} table {}", table.external ? "external" : "temporary", table.name),
               "load its rows into a permanent table");
      if (!seen.insert(scan.table).second)
        refuse(fmt::format("join {} to itself", table.name), "leave the second join to the queries");
    }
  }

  void check_grouping(const Aggregate& aggregate, const JoinBlock& block) const {
    if (!aggregate.sets.empty()) refuse("have ROLLUP, CUBE or GROUPING SETS", "group by all of the columns");
    if (aggregate.keys.size() > most_view_keys)
      refuse(fmt::format("group by more than {} columns", most_view_keys), "group by fewer");
    std::vector<ExprPtr> values = block.predicates;
    for (const ColumnId key : aggregate.keys)
      values.push_back(block.expanded(column_expr(binding_.query, key)));
    for (const AggregateCall& call : aggregate.calls) {
      const std::string name = upper(call.function);
      if (call.distinct)
        refuse(fmt::format("have {}(DISTINCT)", name),
               "group by that column; such queries then use the view");
      if (!std::set<std::string>{"MAX", "MIN", "AVG", "COUNT", "SUM", "VAR", "STDEV"}.contains(name))
        refuse("have " + name, "use MAX, MIN, AVG, COUNT, COUNT_BIG, SUM, VAR or STDEV");
      if ((name == "MIN" || name == "MAX") && !view_.materialized->for_append)
        refuse(fmt::format("have {} without FOR_APPEND", name),
               "write WITH (DISTRIBUTION = ..., FOR_APPEND)");
      if (call.argument) values.push_back(block.expanded(call.argument));
    }
    if (binding_.query.reads_clock ||
        std::ranges::any_of(values, [](const ExprPtr& v) { return draws_at_random(*v); }))
      refuse("read the clock or random values", "use constants");
  }

  void check_select_list(const Aggregate& aggregate, const BoundTable& rows) const {
    const std::vector<ColumnId> selected = rows.ids();
    for (const ColumnId key : aggregate.keys) {
      if (std::ranges::count(selected, key) == 0)
        refuse(fmt::format("group by {} without selecting it", binding_.query.columns[key].name),
               "add it to the select list");
    }
    const ColumnSet computed_from =
        columns_read(std::holds_alternative<Compute>(rows.plan->op) ? rows.plan->op : Operator(Compute()));
    for (const AggregateCall& call : aggregate.calls) {
      if (computed_from.contains(call.id))
        refuse("compute with " + binding_.query.columns[call.id].name,
               "select the aggregate itself, and compute in the queries");
    }
  }

  const View& view_;
  Binding binding_;
};

BoundWrite creation_of(const View& view, const Schema& schema) {
  const sql::CreateMaterializedView& create = *view.materialized;
  sql::CreateTableAs as_table{.name = create.name, .select = {view.query}};
  as_table.options.distribution = {create.distribution, view.where};
  Binding binding({schema, {}}, view.where);
  try {
    return bind_create(as_table, binding);
  } catch (const ServiceError& error) {
    std::string cause = error.message();
    if (cause.ends_with('.')) cause.pop_back();
    throw InputError(view.where, cause, "mend the definition of the materialized view");
  }
}

// The calls that the service adds, so that the others can be kept up and regrouped.
std::vector<AggregateCall> helpers_of(const Aggregate& aggregate) {
  std::vector<AggregateCall> wanted{{.function = "count"}};
  for (const AggregateCall& call : aggregate.calls) {
    if (call.function == "count" || call.function == "min" || call.function == "max") continue;
    wanted.push_back({.function = "sum", .argument = call.argument});
    wanted.push_back({.function = "count", .argument = call.argument});
    if (call.function == "stdev" || call.function == "var")
      wanted.push_back({.function = "sum", .argument = square_of(call.argument)});
  }
  return wanted;
}

LogicalPtr with_aggregate(const LogicalPtr& node, const Aggregate& aggregate) {
  return std::holds_alternative<Compute>(node->op)
             ? logical(node->op, {with_aggregate(node->inputs[0], aggregate)})
             : logical(aggregate, node->inputs);
}

void add_helpers(BoundWrite& fill, const Schema& schema) {
  BoundQuery& query = fill.queries.front();
  const LogicalNode& node = below_computes(*query.root);
  const ColumnSet filled = never_null(*node.inputs[0], schema);
  Aggregate aggregate = std::get<Aggregate>(node.op);
  for (AggregateCall helper : helpers_of(aggregate)) {
    const ExprPtr& value = helper.argument;
    const bool counts = helper.function == "count";
    const auto is_there = [&](const AggregateCall& call) {
      return call.function == helper.function &&
             (call.argument && value ? same_expr(*call.argument, *value) : call.argument == value);
    };
    if (std::ranges::any_of(aggregate.calls, is_there) ||
        (counts && value && value->op == Expr::Op::column && filled.contains(value->column)))
      continue;
    const std::string name =
        fmt::format("{}({})", counts ? "COUNT_BIG" : "SUM", value ? to_string(*value, query) : "*");
    const DataType type = counts || is_integer(value->type) ? DataType{TypeKind::bigint} : value->type;
    helper.id = query.output.emplace_back(add_column(query, name, type));
    fill.actions.front().values.push_back(column_expr(query, helper.id));
    fill.created->columns.push_back({name, type});
    aggregate.calls.push_back(std::move(helper));
  }
  query.root = with_aggregate(query.root, aggregate);
}

}  // namespace

ExprPtr square_of(const ExprPtr& value) {
  return make_expr(
      {.op = Expr::Op::call, .type = {TypeKind::floating}, .args = {value, value}, .function = "*"});
}

bool ViewDefinition::reads(TableColumn column) const {
  return std::ranges::any_of(scans, [&](const Scan& scan) {
    return scan.table == column.table &&
           std::ranges::count(scan.columns, column.column, &Scan::Read::column) > 0;
  });
}

ViewDefinition define_materialized(const View& view, const Schema& schema) {
  ViewRules(view, schema).check();
  ViewDefinition definition{view, creation_of(view, schema)};
  add_helpers(definition.fill, schema);
  const BoundQuery& query = definition.query();
  const LogicalNode& node = below_computes(*query.root);
  const auto& aggregate = std::get<Aggregate>(node.op);
  const JoinBlock block(node.inputs[0]);
  definition.scans = block.scans;
  definition.predicates = block.predicates;
  const auto place_of = [&](ColumnId id) {
    return static_cast<std::size_t>(std::ranges::find(query.output, id) - query.output.begin());
  };
  for (const ColumnId key : aggregate.keys)
    definition.stored.push_back({place_of(key), "", block.expanded(column_expr(query, key))});
  for (const AggregateCall& call : aggregate.calls)
    definition.stored.push_back({place_of(call.id), call.function, block.expanded(call.argument)});
  return definition;
}

}  // namespace poolsim
