#include "models/estimate/operators.hpp"

#include <algorithm>

#include "models/core/distributions.hpp"
#include "models/estimate/compute.hpp"
#include "models/estimate/filter.hpp"
#include "models/estimate/groups.hpp"
#include "models/estimate/totals.hpp"

namespace poolsim {
namespace {

std::vector<ColumnSet> keys_read(const Scan& scan, const TableDesign& design, const Relation& relation) {
  std::vector<ColumnSet> keys;
  ColumnSet primary;
  for (const Scan::Read& read : scan.columns) {
    if (relation.at(read.id).distinct >= relation.rows * (1 - 1e-9)) keys.push_back({read.id});
    if (std::ranges::count(design.primary_key, read.column) > 0) primary.insert(read.id);
  }
  if (!primary.empty() && primary.size() == design.primary_key.size()) keys.push_back(primary);
  return keys;
}

std::vector<std::vector<ColumnId>> sets_of(const Aggregate& aggregate) {
  return aggregate.sets.empty() ? std::vector(1, aggregate.keys) : aggregate.sets;
}

// A key is NULL in the rows of the grouping sets that leave it out.
void regroup_keys(Relation& output, const Relation& input, const Aggregate& aggregate, double copies) {
  std::map<ColumnId, double> groups_with;
  double groups = 0;
  for (const auto& set : aggregate.sets) {
    const double count = count_groups(input, set);
    groups += count;
    for (const ColumnId key : set) groups_with[key] += count;
  }
  for (const ColumnId key : aggregate.keys) {
    Values values = values_after_grouping(input, aggregate.keys, key, copies);
    const double kept = groups > 0 ? groups_with[key] / groups : 1;
    for (Band& band : values.bands) band.share *= kept;
    values.nulls = values.nulls * kept + 1 - kept;
    output.columns.at(key).values = std::make_shared<const Values>(std::move(values));
  }
}

void add_call(Relation& relation, ColumnId id, const ColumnEstimate& result) {
  ColumnEstimate& column = relation.add(id, result.type, *result.values, result.bytes);
  column.distinct = std::min(result.distinct, relation.rows);
  column.picked_from = result.picked_from;
}

void add_mixture(Relation& output, ColumnId id, const DataType& type,
                 const std::vector<ColumnEstimate>& parts, const std::vector<double>& weights) {
  std::vector<Ingredient> ingredients;
  double distinct = 0, bytes = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const double weight = output.rows > 0 ? weights[i] / output.rows : 1 / static_cast<double>(parts.size());
    ingredients.push_back({weight, parts[i].values});
    distinct += parts[i].distinct;
    bytes += weight * parts[i].bytes;
  }
  ColumnEstimate& column = output.add(id, type, mixture(ingredients, type),
                                      is_variable_length(type) ? bytes : declared_bytes(type));
  column.distinct = std::min(column.distinct, distinct);
}

}  // namespace

Relation estimate_scan(const Scan& scan, const TableDesign& design, const TableContents& contents,
                       Guesses& guesses) {
  Relation relation{.rows = static_cast<double>(contents.rows)};
  std::map<std::size_t, ColumnId> leaders;
  for (const Scan::Read& read : scan.columns) {
    const ColumnContents& stored = contents.columns[read.column];
    const double distinct = stored.values->distinct();
    relation.columns[read.id] = {.type = design.columns[read.column].type,
                                 .values = stored.values,
                                 .distinct = distinct,
                                 .bytes = stored.bytes,
                                 .run_length = stored.run_length,
                                 .stored_distinct = distinct,
                                 .source = scan.columns.front().id,
                                 .leader = leaders.emplace(stored.leader, read.id).first->second,
                                 .equal_to = read.id};
  }
  if (!scan.columns.empty()) {
    relation.sources[scan.columns.front().id] = {relation.rows, relation.rows,
                                                 keys_read(scan, design, relation)};
  }
  filter(relation, scan.predicates, guesses);
  return relation;
}

Relation estimate_constants(const ConstantRows& constants, const ColumnInfos& columns) {
  Relation relation{.rows = static_cast<double>(constants.rows.size())};
  const std::vector<double> weights(constants.rows.size(), 1);
  for (std::size_t c = 0; c < constants.columns.size(); ++c) {
    std::vector<ColumnEstimate> parts;
    for (const auto& row : constants.rows) parts.push_back(estimate_expr({.rows = 1}, *row[c]));
    add_mixture(relation, constants.columns[c], columns[constants.columns[c]].type, parts, weights);
  }
  return relation;
}

Relation estimate_compute(Relation input, const Compute& compute) {
  for (const Compute::Item& item : compute.items) add_computed(input, item.id, *item.expr);
  return input;
}

Relation estimate_aggregate(const Relation& input, const Aggregate& aggregate, const ColumnInfos& columns) {
  if (aggregate.outcome) return *aggregate.outcome;
  Relation output;
  Spread groups;
  for (const auto& set : sets_of(aggregate)) {
    output.rows += count_groups(input, set);
    for (const Cells& cells : spread_of_groups(input, set)) {
      if (groups.empty() || cells.count > 0) groups.push_back(cells);
    }
  }
  const ColumnSet keys(aggregate.keys.begin(), aggregate.keys.end());
  for (const ColumnId key : keys) {
    ColumnEstimate& column = output.columns[key] = input.at(key);
    column.distinct = input.distinct_of(key);
    column.run_length = 1;
    if (!aggregate.sets.empty()) column.equal_to = key;
    Source& source = output.sources[column.source] = input.sources.at(column.source);
    source.present = std::min(source.present, output.rows);
  }
  regroup_keys(output, input, aggregate, 1);
  for (const AggregateCall& call : aggregate.calls) {
    add_call(output, call.id, estimate_call(input, call, columns[call.id].type, groups, CallKind::aggregate));
    output.sources.at(call.id).keys = {keys};
  }
  return output;
}

Relation estimate_window(Relation input, const Window& window, const ColumnInfos& columns) {
  const Spread groups = spread_of_groups(input, window.partition_by);
  for (const AggregateCall& call : window.calls) {
    add_call(input, call.id, estimate_call(input, call, columns[call.id].type, groups, CallKind::window));
  }
  return input;
}

Relation estimate_top(Relation input, const Top& top) {
  if (top.count && input.rows > 0) input.thin(top.percent ? *top.count / 100 : *top.count / input.rows);
  return input;
}

Relation estimate_union(const std::vector<const Relation*>& inputs, const UnionAll& all,
                        const ColumnInfos& columns) {
  Relation output;
  std::vector<double> weights;
  for (const Relation* input : inputs) output.rows += weights.emplace_back(input->rows);
  for (std::size_t c = 0; c < all.columns.size(); ++c) {
    std::vector<ColumnEstimate> parts;
    for (std::size_t i = 0; i < inputs.size(); ++i) parts.push_back(inputs[i]->at(all.sources[i][c]));
    add_mixture(output, all.columns[c], columns[all.columns[c]].type, parts, weights);
  }
  return output;
}

double partial_groups(const Relation& input, const Aggregate& aggregate, double fraction) {
  double groups = 0;
  for (const auto& set : sets_of(aggregate)) groups += count_groups_in_part(input, set, fraction);
  // A view's columns seem independent, where its tables' keys tie them together.
  return aggregate.outcome ? std::min(groups, aggregate.outcome->rows) : groups;
}

Relation estimate_partial(const Relation& input, const Aggregate& aggregate, Relation whole, double rows) {
  regroup_keys(whole, input, aggregate, distribution_count);
  whole.rows = rows;
  return whole;
}

}  // namespace poolsim
