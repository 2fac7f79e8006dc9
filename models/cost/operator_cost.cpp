#include "models/cost/operator_cost.hpp"

#include <algorithm>
#include <cmath>

#include "models/cost/expression_cost.hpp"
#include "models/estimate/filter.hpp"
#include "models/estimate/operators.hpp"

namespace poolsim {
namespace {

// An average is kept as a sum and a count.
double running_totals(const std::vector<AggregateCall>& calls) {
  double count = 0;
  for (const AggregateCall& call : calls) count += call.function == "avg" ? 2 : 1;
  return count;
}

std::vector<ExprPtr> arguments_of(const std::vector<AggregateCall>& calls) {
  std::vector<ExprPtr> arguments;
  for (const AggregateCall& call : calls) {
    if (call.argument) arguments.push_back(call.argument);
  }
  return arguments;
}

// The count is concave in the rows, so it is worked out for the emptiest, the mean and the fullest
// distribution, and read off the lines between those.
PerDistribution groups_in_each(const Flow& flow, const Aggregate& aggregate) {
  const double rows = total(flow.rows);
  if (rows <= 0) return filled(aggregate.keys.empty() ? 1 : 0);
  const auto groups = [&](double part) { return partial_groups(flow.relation, aggregate, part / rows); };
  const auto [least, most] = std::ranges::minmax(flow.rows);
  const double mean = rows / distribution_count;
  const double at_least = groups(least), at_mean = groups(mean), at_most = groups(most);
  PerDistribution each;
  for (std::size_t d = 0; d < distribution_count; ++d) {
    const bool below = flow.rows[d] < mean;
    const double span = (below ? least : most) - mean;
    each[d] =
        span != 0 ? std::lerp(at_mean, below ? at_least : at_most, (flow.rows[d] - mean) / span) : at_mean;
  }
  return each;
}

}  // namespace

void OperatorCost::press(Flow& flow, const Layout& layout, const std::string& operation) const {
  if (!layout.is_distributed()) return;
  flow.load.pressures.push_back(
      {operation, wording_.cause_of_skew(flow, layout), flow.stored_in, flow.handled_rows()});
}

void OperatorCost::note_wide_columns(const Relation& relation, const ColumnSet& columns, double rows) {
  for (const ColumnId id : columns) {
    const ColumnEstimate& column = relation.at(id);
    const auto& origin = query_.columns[id].origin;
    const Bytes excess = (reserved_width(relation, {id}) - real_width(relation, {id})) * rows;
    if (!origin || !is_string(column.type) || excess.value <= 0) continue;
    const int character = is_unicode(column.type) ? 2 : 1;
    observed_.wide_columns.push_back({setting_.tables[origin->table].design.name, wording_.column(id),
                                      to_string(column.type), column.bytes / character,
                                      declared_bytes(column.type) / character, excess});
  }
}

MemoryUse OperatorCost::hold(const std::string& operation, const Relation& relation, const ColumnSet& columns,
                             const PerDistribution& rows) {
  note_wide_columns(relation, columns, total(rows));
  return {operation, scaled(rows, reserved_width(relation, columns).value + profile_.hash_entry_bytes), rows,
          scaled(rows, real_width(relation, columns).value)};
}

void OperatorCost::add_lookups(Load& load, const PerDistribution& lookups, double nanoseconds,
                               const PerDistribution& entries, Bytes width) const {
  constexpr double core_cache_bytes = 256 * 1024;  // assumed
  for (std::size_t d = 0; d < distribution_count; ++d) {
    const double bytes = entries[d] * (width.value + profile_.hash_entry_bytes);
    const double missed = bytes > core_cache_bytes ? 1 - core_cache_bytes / bytes : 0;
    load.cpu_s[d] += lookups[d] * nanoseconds * 1e-9 * std::lerp(profile_.cached_lookup_share, 1.0, missed);
  }
}

// With TOP, only the best `kept` rows are held.
void OperatorCost::sort(Flow& flow, const std::vector<ColumnId>& keys, const ColumnSet& columns, double kept,
                        const std::string& operation) {
  PerDistribution held, comparisons;
  for (std::size_t d = 0; d < distribution_count; ++d) {
    held[d] = std::min(flow.rows[d], kept);
    comparisons[d] = flow.rows[d] + held[d] * std::log2(1 + flow.rows[d]);
  }
  // Assumed: a comparison of strings is settled within this many bytes.
  constexpr double compared_bytes = 16;
  const double string_ns =
      std::min(compared_bytes, string_bytes(flow.relation, keys)) * profile_.string_byte_ns;
  flow.load.add_cpu(comparisons, profile_.sort_ns * mode(flow) + string_ns);
  flow.load.add_cpu(held, real_width(flow.relation, columns).value * profile_.page_byte_ns);
  flow.load.memory.push_back(hold(operation, flow.relation, columns, held));
}

Flow OperatorCost::filter(const Filter& op, const PhysicalNode& node, Flow flow) {
  flow.load.add_cpu(flow.handled_rows(), expression_ns(op.predicates, profile_) * mode(flow));
  Relation relation = flow.relation;
  poolsim::filter(relation, op.predicates, guesses_);
  become(flow, std::move(relation), node.layout, setting_.placement_seed);
  return flow;
}

Flow OperatorCost::compute(const Compute& op, Flow flow) {
  for (const Compute::Item& item : op.items) {
    flow.load.add_cpu(flow.handled_rows(), expression_ns({item.expr}, profile_) * mode(flow));
  }
  flow.relation = estimate_compute(std::move(flow.relation), op);
  return flow;
}

Flow OperatorCost::aggregate(const LocalAggregate& op, const PhysicalNode& node, Flow flow) {
  const Aggregate& aggregate = op.aggregate;
  const bool is_final = op.phase == Phase::final;
  ColumnSet columns(aggregate.keys.begin(), aggregate.keys.end());
  for (const AggregateCall& call : aggregate.calls) columns.insert(call.id);
  const PerDistribution rows_in = flow.rows;
  flow.load.add_cpu(rows_in,
                    is_final ? 0 : expression_ns(arguments_of(aggregate.calls), profile_) * mode(flow));
  const auto add_grouping = [&] {
    const double totals = running_totals(aggregate.calls);
    // A plain total needs no hash table, and its additions are as cheap as any arithmetic.
    if (aggregate.keys.empty())
      return flow.load.add_cpu(rows_in, totals * profile_.expression_ns * mode(flow));
    const Bytes width = real_width(flow.relation, columns);
    const double row_ns = (profile_.group_ns + totals * profile_.aggregate_ns) * mode(flow) +
                          string_bytes(flow.relation, aggregate.keys) * profile_.string_byte_ns;
    add_lookups(flow.load, rows_in, row_ns, flow.rows, width);
    flow.load.add_cpu(flow.rows, profile_.hash_build_ns * mode(flow) + width.value * profile_.page_byte_ns);
  };
  Relation whole =
      is_final ? std::move(*flow.done) : estimate_aggregate(flow.relation, aggregate, query_.columns);
  flow.done.reset();
  if (op.phase == Phase::partial) {
    // A local aggregation that runs out of memory passes rows on early; it never spills.
    flow.rows = groups_in_each(flow, aggregate);
    flow.relation = estimate_partial(flow.relation, aggregate, whole, total(flow.rows));
    add_grouping();
    flow.done = std::move(whole);
    return flow;
  }
  flow.is_one_table = false;
  flow.stored_in.clear();
  flow.rows = place(whole, node.layout, setting_.placement_seed);
  flow.relation = std::move(whole);
  add_grouping();
  if (aggregate.keys.empty()) return flow;
  MemoryUse use =
      hold("the grouping by " + wording_.columns(aggregate.keys), flow.relation, columns, flow.rows);
  use.rows = rows_in;
  use.rows_bytes = scaled(rows_in, real_width(flow.relation, columns).value);
  flow.load.memory.push_back(std::move(use));
  return flow;
}

Flow OperatorCost::window(const Window& op, const PhysicalNode& node, Flow flow) {
  const double cpu_before = total(flow.load.cpu_s);
  std::vector<ColumnId> order = op.partition_by;
  order.insert(order.end(), op.order_by.begin(), op.order_by.end());
  if (!order.empty())
    sort(flow, order, node.inputs[0]->carried, most_rows, "the window's sort by " + wording_.columns(order));
  const double row_ns =
      running_totals(op.calls) * profile_.aggregate_ns + expression_ns(arguments_of(op.calls), profile_);
  flow.load.add_cpu(flow.rows, row_ns * mode(flow));
  flow.load.core_s[Unmeasured::windows] += total(flow.load.cpu_s) - cpu_before;
  flow.relation = estimate_window(std::move(flow.relation), op, query_.columns);
  flow.is_one_table = false;
  return flow;
}

Flow OperatorCost::top(const LocalTop& op, const PhysicalNode& node, Flow flow) {
  const Top& top = op.top;
  const double kept = top.count && !top.percent ? *top.count : most_rows;
  if (!top.order_by.empty()) {
    sort(flow, top.order_by, node.inputs[0]->carried, kept, "the sort by " + wording_.columns(top.order_by));
  } else if (flow.load.memory.empty() && largest(flow.rows) > kept && !flow.done && flow.is_one_table) {
    // With nothing to sort or hash, reading stops once there are enough rows.
    const double needed = kept / largest(flow.rows);
    flow.load.cpu_s = scaled(flow.load.cpu_s, needed);
    flow.load.disk_bytes = scaled(flow.load.disk_bytes, needed);
    flow.load.scanned = flow.load.scanned * needed;
    for (double& seconds : flow.load.core_s.each) seconds *= needed;
  }
  flow.is_one_table = false;
  Relation whole = op.phase == Phase::final ? std::move(*flow.done) : estimate_top(flow.relation, top);
  flow.done.reset();
  if (op.phase != Phase::partial) {
    flow.rows = node.layout.is_distributed() && flow.relation.rows > 0
                    ? scaled(flow.rows, whole.rows / flow.relation.rows)
                    : filled(whole.rows);
    flow.relation = std::move(whole);
    return flow;
  }
  for (double& rows : flow.rows) rows = std::min(rows, whole.rows);
  flow.relation = estimate_top(std::move(flow.relation), {.count = total(flow.rows)});
  flow.done = std::move(whole);
  return flow;
}

Flow OperatorCost::union_all(const UnionAll& op, std::vector<Flow> inputs) {
  std::vector<const Relation*> relations;
  relations.reserve(inputs.size());
  for (const Flow& input : inputs) relations.push_back(&input.relation);
  Flow flow{.relation = estimate_union(relations, op, query_.columns)};
  for (Flow& input : inputs) {
    add_to(flow.rows, input.rows);
    flow.load.absorb(std::move(input.load));
    flow.batch_mode = flow.batch_mode || input.batch_mode;
    flow.tables.insert(flow.tables.end(), input.tables.begin(), input.tables.end());
  }
  return flow;
}

}  // namespace poolsim
