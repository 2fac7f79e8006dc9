#include <algorithm>
#include <map>

#include "models/query/fold.hpp"
#include "models/query/passes.hpp"
#include "models/query/predicates.hpp"

namespace poolsim {
namespace {

using Op = Expr::Op;

// Each branch is later tried on each value that the implied filter leaves, so the work grows as the square.
constexpr std::size_t most_branches = 64;

// What a branch of an OR demands of single columns, by comparing them with constants.
std::map<ColumnId, Predicates> demands_of(const ExprPtr& branch) {
  std::map<ColumnId, Predicates> demands;
  for (const ExprPtr& part : conjuncts({branch})) {
    if (part->args.size() < 2 || part->op == Op::like || part->args[0]->op != Op::column) continue;
    if (rest_are_constants(*part)) demands[part->args[0]->column].push_back(part);
  }
  return demands;
}

Predicates with_implied(const Predicates& predicates) {
  Predicates all = predicates;
  for (const ExprPtr& part : conjuncts(predicates)) {
    if (part->op != Op::any_of || part->args.size() > most_branches || columns_of(*part).size() < 2) continue;
    std::map<ColumnId, Predicates> alternatives;
    for (const ExprPtr& branch : part->args) {
      for (const auto& [column, demands] : demands_of(branch))
        alternatives[column].push_back(condition(Op::all_of, demands));
    }
    for (const auto& [column, branches] : alternatives) {
      if (branches.size() == part->args.size()) all.insert(all.begin(), condition(Op::any_of, branches));
    }
  }
  return all;
}

LogicalPtr imply(const LogicalPtr& original) {
  const LogicalPtr node = with_inputs(original, imply);
  Operator op = node->op;
  if (auto* filter = std::get_if<Filter>(&op)) filter->predicates = with_implied(filter->predicates);
  if (auto* join = std::get_if<Join>(&op)) join->predicates = with_implied(join->predicates);
  return logical(std::move(op), node->inputs);
}

}  // namespace

BoundQuery imply_filters(BoundQuery query) {
  query.root = imply(query.root);
  return query;
}

}  // namespace poolsim
