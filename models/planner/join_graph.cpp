#include "models/planner/join_graph.hpp"

#include <algorithm>
#include <bit>

#include "models/query/predicates.hpp"

namespace poolsim {
namespace {

constexpr std::size_t most_leaves = 64;  // a longer run is planned in parts

LeafSet bit(std::size_t leaf) {
  return LeafSet{1} << leaf;
}

bool within_set(LeafSet part, LeafSet whole) {
  return (part & ~whole) == 0;
}

}  // namespace

JoinGraph::JoinGraph(const LogicalPtr& root) {
  std::vector<ExprPtr> predicates;
  collect(root, most_leaves, predicates);
  for (std::size_t i = 0; i < leaves_.size(); ++i) {
    for (const ColumnId column : columns_yielded(*leaves_[i].node)) leaf_of_[column] = bit(i);
    if (leaves_[i].join.kind == JoinKind::mark) leaf_of_[leaves_[i].join.mark] = bit(i);
  }
  for (const ExprPtr& predicate : predicates) add_predicate(predicate);
  std::vector<LeafSet> links;
  for (const Predicate& predicate : predicates_) links.push_back(leaves_of(predicate.columns));
  for (const ColumnSet& equal : classes_) links.push_back(leaves_of(equal));
  for (std::size_t i = 0; i < leaves_.size(); ++i) {
    leaves_[i].waits_for = leaves_of(columns_read(leaves_[i].join)) & ~bit(i);
    for (const LeafSet link : links) leaves_[i].neighbours |= (link & bit(i)) != 0 ? link : 0;
  }
}

bool JoinGraph::is_part(const LogicalNode& node) {
  const auto* join = std::get_if<Join>(&node.op);
  return join != nullptr ? join->kind != JoinKind::full : std::holds_alternative<Filter>(node.op);
}

// Adds at most `room` leaves.
void JoinGraph::collect(const LogicalPtr& node, std::size_t room, std::vector<ExprPtr>& predicates) {
  if (!is_part(*node) || room < 2) {
    leaves_.push_back({node});
    return;
  }
  if (const auto* filter = std::get_if<Filter>(&node->op)) {
    predicates.insert(predicates.end(), filter->predicates.begin(), filter->predicates.end());
    collect(node->inputs[0], room, predicates);
    return;
  }
  const Join& join = std::get<Join>(node->op);
  const std::size_t before = leaves_.size();
  collect(node->inputs[0], room - 1, predicates);
  if (join.kind != JoinKind::inner) {
    leaves_.push_back({node->inputs[1], join});
    return;
  }
  predicates.insert(predicates.end(), join.predicates.begin(), join.predicates.end());
  collect(node->inputs[1], room - (leaves_.size() - before), predicates);
}

void JoinGraph::add_predicate(const ExprPtr& expr) {
  const ColumnSet columns = columns_of(*expr);
  const LeafSet leaves = leaves_of(columns);
  if (is_column_equality(*expr) && std::popcount(leaves) == 2) {
    add_equality(expr->args[0]->column, expr->args[1]->column);
  } else {
    predicates_.push_back({expr, columns, leaves != 0 ? leaves : bit(0)});
  }
}

void JoinGraph::add_equality(ColumnId a, ColumnId b) {
  ColumnSet joined{a, b};
  for (ColumnSet& equal : classes_) {
    if (!equal.contains(a) && !equal.contains(b)) continue;
    joined.insert(equal.begin(), equal.end());
    equal.clear();
  }
  std::erase(classes_, ColumnSet{});
  classes_.push_back(std::move(joined));
}

LeafSet JoinGraph::leaves_of(const ColumnSet& columns) const {
  LeafSet set = 0;
  for (const ColumnId column : columns) set |= leaf_of_.at(column);
  return set;
}

bool JoinGraph::in(LeafSet set, ColumnId column) const {
  const auto leaf = leaf_of_.find(column);
  return leaf != leaf_of_.end() && (leaf->second & set) != 0;
}

LeafSet JoinGraph::all() const {
  return ~LeafSet{0} >> (most_leaves - leaves_.size());
}

const JoinGraph::Leaf* JoinGraph::dependent(LeafSet set) const {
  const Leaf& first = leaves_[static_cast<std::size_t>(std::countr_zero(set))];
  return std::has_single_bit(set) && first.join.kind != JoinKind::inner ? &first : nullptr;
}

bool JoinGraph::may_join(LeafSet left, LeafSet right) const {
  const Leaf* waiting = dependent(right);
  return (left & right) == 0 && dependent(left) == nullptr &&
         (waiting != nullptr ? within_set(waiting->waits_for, left)
                             : std::countr_zero(left) < std::countr_zero(right));
}

bool JoinGraph::connected(LeafSet left, LeafSet right) const {
  if (dependent(right) != nullptr) return true;
  for (LeafSet rest = right; rest != 0; rest &= rest - 1) {
    if ((leaves_[static_cast<std::size_t>(std::countr_zero(rest))].neighbours & left) != 0) return true;
  }
  return false;
}

std::vector<KeyPair> JoinGraph::equalities(LeafSet left, LeafSet right) const {
  std::vector<KeyPair> pairs;
  for (const ColumnSet& equal : classes_) {
    for (const ColumnId a : equal) {
      for (const ColumnId b : in(left, a) ? equal : ColumnSet{}) {
        if (in(right, b)) pairs.push_back({a, b});
      }
    }
  }
  return pairs;
}

std::vector<ExprPtr> JoinGraph::predicates(LeafSet left, LeafSet right) const {
  std::vector<ExprPtr> found;
  for (const Predicate& predicate : predicates_) {
    const bool applied = within_set(predicate.leaves, left) ||
                         (within_set(predicate.leaves, right) && dependent(right) == nullptr);
    if (!applied && within_set(predicate.leaves, left | right)) found.push_back(predicate.expr);
  }
  return found;
}

std::vector<ExprPtr> JoinGraph::own_predicates(LeafSet leaf) const {
  std::vector<ExprPtr> found;
  for (const Predicate& predicate : predicates_) {
    if (predicate.leaves == leaf && dependent(leaf) == nullptr) found.push_back(predicate.expr);
  }
  return found;
}

ColumnSet JoinGraph::wanted_from(LeafSet set, const ColumnSet& needed) const {
  ColumnSet wanted;
  const auto want = [&](const ColumnSet& columns) {
    std::ranges::copy_if(columns, std::inserter(wanted, wanted.end()),
                         [&](ColumnId c) { return in(set, c); });
  };
  want(needed);
  const bool waiting = dependent(set) != nullptr;
  for (const Predicate& predicate : predicates_) {
    if (waiting || !within_set(predicate.leaves, set)) want(predicate.columns);
  }
  for (std::size_t i = 0; i < leaves_.size(); ++i) {
    if (leaves_[i].join.kind != JoinKind::inner && (waiting || (set & bit(i)) == 0))
      want(columns_read(leaves_[i].join));
  }
  // Of columns that are already equal, one will do.
  for (const ColumnSet& equal : classes_) {
    const auto member = std::ranges::find_if(equal, [&](ColumnId c) { return in(set, c); });
    const bool has_one = std::ranges::any_of(equal, [&](ColumnId c) { return wanted.contains(c); });
    if (member != equal.end() && !has_one && !within_set(leaves_of(equal), set)) wanted.insert(*member);
  }
  return wanted;
}

}  // namespace poolsim
