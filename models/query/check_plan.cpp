#include <stdexcept>

#include <fmt/core.h>

#include "models/query/passes.hpp"

namespace poolsim {
namespace {

struct Checker {
  const BoundQuery& query;
  std::string_view pass;

  void require(const ColumnSet& read, const ColumnSet& yielded) const {
    for (const ColumnId column : read) {
      if (yielded.contains(column)) continue;
      throw std::logic_error(fmt::format("after {}, the plan reads '{}' where no input yields it", pass,
                                         query.columns.at(column).name));
    }
  }

  ColumnSet check(const LogicalNode& node) const {
    const auto* all = std::get_if<UnionAll>(&node.op);
    ColumnSet available;
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
      ColumnSet yielded = check(*node.inputs[i]);
      if (all != nullptr) require({all->sources.at(i).begin(), all->sources.at(i).end()}, yielded);
      if (yielded.size() > available.size()) yielded.swap(available);
      available.merge(yielded);
      if (all == nullptr && !yielded.empty()) {
        throw std::logic_error(fmt::format("after {}, both sides of a join yield the same column", pass));
      }
    }
    require(columns_read(node.op), available);
    if (all != nullptr || std::holds_alternative<Aggregate>(node.op)) available.clear();
    available.merge(columns_yielded({node.op}));
    if (const auto* scan = std::get_if<Scan>(&node.op))
      require(columns_read(Filter{scan->predicates}), available);
    return available;
  }
};

}  // namespace

void check_plan(const BoundQuery& query, std::string_view pass) {
  const Checker checker{query, pass};
  checker.require({query.output.begin(), query.output.end()}, checker.check(*query.root));
}

}  // namespace poolsim
