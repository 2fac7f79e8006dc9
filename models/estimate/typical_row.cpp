#include "models/estimate/typical_row.hpp"

#include <algorithm>
#include <map>

namespace poolsim {
namespace {

std::optional<Value> extreme_value(const Values& values, bool greatest) {
  const auto all = values.extent();
  if (!all) return Value();
  if (values.axis.kind != Axis::Kind::text) return values.value_at(greatest ? all->high : all->low);
  std::vector<Value> names;  // the ticks of text are in no order
  for (const Band& band : values.bands) {
    if (band.share <= 0) continue;
    const auto name = values.value_at(band.low);
    if (!name) return std::nullopt;
    names.push_back(*name);
  }
  const auto [least, most] =
      std::ranges::minmax(names, [](const Value& a, const Value& b) { return std::is_lt(compare(a, b)); });
  return greatest ? most : least;
}

class TypicalValues {
 public:
  TypicalValues(const LogicalNode& plan, const Relation& rows) : rows_(rows) { note(plan); }

  std::optional<Value> of(ColumnId id) {
    if (const auto known = found_.find(id); known != found_.end()) return known->second;
    return found_[id] = work_out(id);
  }

 private:
  void note(const LogicalNode& node) {
    if (const auto* compute = std::get_if<Compute>(&node.op)) {
      for (const Compute::Item& item : compute->items) computed_[item.id] = item.expr;
    } else if (const auto* top = std::get_if<Top>(&node.op);
               top != nullptr && top->count && !top->order_by.empty()) {
      is_greatest_.emplace(top->order_by.front(), top->descending);
    } else if (const auto* aggregate = std::get_if<Aggregate>(&node.op);
               aggregate != nullptr && aggregate->keys.empty()) {
      for (const AggregateCall& call : aggregate->calls) {
        if (call.function == "min" || call.function == "max")
          is_greatest_.emplace(call.id, call.function == "max");
      }
    }
    for (const LogicalPtr& input : node.inputs) note(*input);
  }

  std::optional<Value> work_out(ColumnId id) {
    if (!rows_.has(id)) return std::nullopt;
    const Values& values = *rows_.at(id).values;
    if (is_greatest_.contains(id)) return extreme_value(values, is_greatest_.at(id));
    if (computed_.contains(id)) {
      // Its inputs first: otherwise the depths of a chain of expressions would add up on the stack.
      for (const ColumnId input : columns_of(*computed_.at(id))) of(input);
      if (auto value = evaluate(*computed_.at(id), [&](ColumnId input) { return of(input); })) return value;
    }
    return values.quantile(0.5);
  }

  const Relation& rows_;
  std::map<ColumnId, ExprPtr> computed_;
  std::map<ColumnId, bool> is_greatest_;
  std::map<ColumnId, std::optional<Value>> found_;
};

}  // namespace

std::vector<std::optional<Value>> typical_row(const BoundQuery& query, const Relation& rows) {
  TypicalValues values(*query.root, rows);
  std::vector<std::optional<Value>> row;
  row.reserve(query.output.size());
  for (const ColumnId id : query.output) row.push_back(rows.rows < 0.5 ? Value() : values.of(id));
  return row;
}

}  // namespace poolsim
