#include "models/estimate/join.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/estimate/composite_key.hpp"
#include "models/estimate/filter.hpp"
#include "models/estimate/groups.hpp"
#include "models/estimate/key_match.hpp"
#include "models/estimate/slices.hpp"
#include "models/query/predicates.hpp"

namespace poolsim {
namespace {

using Side = KeyMatch::Side KeyMatch::*;

ValuesPtr normalised(Values values) {
  values.normalise();
  return std::make_shared<const Values>(std::move(values));
}

void set_values(ColumnEstimate& column, const std::vector<Ingredient>& ingredients) {
  Values values = mixture(ingredients, column.type);
  if (values.total_share() > 0) column.values = std::make_shared<const Values>(std::move(values));
}

// The other side's rows that found no partner hold NULL in all of this side's columns.
void add_null_rows(Relation& side, double rows, double null_rows) {
  if (null_rows <= 0) return;
  for (auto& [id, column] : side.columns) {
    Values values = *column.values;
    for (Band& band : values.bands) band.share *= rows;
    values.nulls = values.nulls * rows + null_rows;
    column.values = normalised(std::move(values));
  }
}

// One customer with a third of the sales gives a third of the joined rows its country, name and so on.
void repeat_hot_rows(Relation& side, const ColumnEstimate& key_before, double rows_before, ColumnId key) {
  constexpr double hot_share = 1.0 / 60;  // assumed: a lighter value cannot unbalance 60 distributions much
  std::vector<double> hot;
  for (const Band& band : side.at(key).values->bands) {
    const Band* own =
        band.is_point() && band.share >= hot_share ? key_before.values->band_at(band.low) : nullptr;
    if (own == nullptr || own->distinct <= 0) continue;
    const double own_share = own->share / own->distinct;
    if (own_share * rows_before < 2 && band.share > 4 * own_share) hot.push_back(band.share);
  }
  if (hot.empty()) return;
  for (auto& [id, column] : side.columns) {
    if (side.equal(id, key) || column.values->bands.empty()) continue;
    std::vector<Ingredient> ingredients{{1, column.values}};
    for (std::size_t i = 0; i < hot.size(); ++i) {
      Values one = within(*column.values, {{scattered(i), scattered(i) + 1e-12}});
      for (Band& band : one.bands) band = {band.low, band.low, band.share, 1};
      ingredients.front().weight -= hot[i];
      ingredients.push_back({hot[i], normalised(std::move(one))});
    }
    set_values(column, ingredients);
  }
}

Relation side_by_side(Relation left, Relation right, double rows) {
  left.columns.merge(right.columns);
  left.sources.merge(right.sources);
  left.rows = std::min(rows, most_rows);
  return left;
}

class Joiner {
 public:
  Joiner(const Relation& left, const Relation& right, const JoinCondition& condition, Guesses& guesses)
      : left_(left), right_(right), keys_(condition.keys) {
    double chance = 1, least = 1;
    for (const KeyPair& key : keys_) {
      const KeyMatch& match = matches_.emplace_back(match_keys(left.at(key.left), right.at(key.right)));
      chance *= match.pairs.total_share();
      least = std::min(least, match.pairs.total_share());
    }
    chance *= composite_key_factor(left, right, keys_, matches_);
    pairs_ =
        std::min(most_rows, left.rows * right.rows * (keys_.size() > 1 ? std::min(chance, least) : chance));
    const double on_left = matched_by_keys(left, &KeyMatch::left, right, &KeyPair::right);
    const double on_right = matched_by_keys(right, &KeyMatch::right, left, &KeyPair::left);
    inner_ = side_by_side(paired(left, &KeyPair::left, &KeyMatch::left, on_left),
                          paired(right, &KeyPair::right, &KeyMatch::right, on_right), pairs_);
    filter(inner_, condition.residual, guesses);
    left_matched_ = after_residual(left, on_left);
    right_matched_ = after_residual(right, on_right);
  }

  Joined result(JoinKind kind, ColumnId mark) && {
    return {relation_for(kind, mark), pairs_, left_matched_, right_matched_};
  }

 private:
  // The columns of a key are seldom independent: the pairs need as many rows as their partners' groups allow.
  double matched_by_keys(const Relation& relation, Side side, const Relation& other,
                         ColumnId KeyPair::*partner) const {
    if (relation.rows <= 0 || other.rows <= 0) return 0;
    double share = 1, least = 1;
    std::vector<ColumnId> partner_keys;
    for (std::size_t k = 0; k < keys_.size(); ++k) {
      share *= (matches_[k].*side).matched.total_share();
      least = std::min(least, (matches_[k].*side).matched.total_share());
      partner_keys.push_back(keys_[k].*partner);
    }
    const double one_each = pairs_ / relation.rows;
    if (share < std::min(least, one_each))
      share = std::clamp(one_each * count_groups(other, partner_keys) / other.rows, share, least);
    return std::min(share, one_each);
  }

  // Keys that rise together cut the same stretch from the columns that rise with them, and must cut it once.
  void narrow_keys(Relation& relation, ColumnId KeyPair::*column, Side side, bool to_pairs) const {
    const auto width = [&](std::size_t k) {
      const Stretches& range = (matches_[k].*side).range;
      return range.empty() ? 1 : range.back().to - range.front().from;
    };
    std::vector<std::size_t> order(keys_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, width);
    ColumnSet leaders;
    for (const std::size_t k : order) {
      const KeyMatch::Side& own = matches_[k].*side;
      const bool is_first = leaders.insert(relation.at(keys_[k].*column).leader).second;
      relation.narrow(keys_[k].*column, to_pairs ? matches_[k].pairs : own.matched, matches_[k].distinct,
                      is_first ? own.range : Stretches());
    }
  }

  // A row keeps a partner if any of its pairs passes the other predicates.
  double after_residual(const Relation& relation, double matched) const {
    if (matched <= 0 || pairs_ <= 0) return 0;
    const double partners = pairs_ / (relation.rows * matched);
    return -matched * std::expm1(partners * std::log1p(-std::min(1.0, inner_.rows / pairs_)));
  }

  Relation paired(const Relation& before, ColumnId KeyPair::*column, Side side, double matched) const {
    Relation relation = before;
    relation.thin(matched);
    narrow_keys(relation, column, side, true);
    if (keys_.size() == 1)
      repeat_hot_rows(relation, before.at(keys_[0].*column), before.rows, keys_[0].*column);
    return relation;
  }

  // The values of the rows that find no partner: by their key, or else by the other predicates.
  static std::vector<Ingredient> unmatched(const KeyMatch::Side& side, double rows, double matched) {
    const double by_key = std::max(0.0, 1 - side.matched.total_share());
    return {{rows * by_key, normalised(side.unmatched)},
            {rows * std::max(0.0, 1 - matched - by_key), normalised(side.matched)}};
  }

  // All the rows of an outer join's preserved side, some of them repeated.
  Relation preserved(const Relation& before, ColumnId KeyPair::*column, Side side, double matched) const {
    Relation relation = before;
    for (std::size_t k = 0; k < keys_.size(); ++k) {
      // With at most one partner a row, the side is as it was.
      if (inner_.rows <= before.rows * matched * (1 + 1e-9)) break;
      std::vector<Ingredient> ingredients = unmatched(matches_[k].*side, before.rows, matched);
      ingredients.push_back({inner_.rows, inner_.at(keys_[k].*column).values});
      set_values(relation.columns.at(keys_[k].*column), ingredients);
    }
    return relation;
  }

  std::shared_ptr<const OuterSide> outer_side() const {
    OuterSide side;
    for (const auto& [id, column] : right_.columns) side.matched[id] = inner_.at(id).values;
    for (std::size_t k = 0; k < keys_.size(); ++k) {
      ColumnEstimate key = left_.at(keys_[k].left);
      set_values(key, unmatched(matches_[k].left, 1, left_matched_));
      side.alone[keys_[k].left] = key.values;
    }
    return std::make_shared<const OuterSide>(std::move(side));
  }

  Relation outer(bool full) const {
    const double left_alone = left_.rows * (1 - left_matched_);
    const double right_alone = full ? right_.rows * (1 - right_matched_) : 0;
    Relation left = preserved(left_, &KeyPair::left, &KeyMatch::left, left_matched_);
    Relation right = full ? preserved(right_, &KeyPair::right, &KeyMatch::right, right_matched_) : right_;
    if (!full) {
      const auto side = left_alone > 0 ? outer_side() : nullptr;
      for (auto& [id, column] : right.columns) (column = inner_.at(id)).outer_side = side;
      for (auto& [id, source] : right.sources) source = inner_.sources.at(id);
    }
    add_null_rows(left, inner_.rows + left_alone, right_alone);
    add_null_rows(right, inner_.rows + right_alone, left_alone);
    return side_by_side(std::move(left), std::move(right), inner_.rows + left_alone + right_alone);
  }

  Relation semi(bool anti) const {
    Relation left = left_;
    left.thin(anti ? 1 - left_matched_ : left_matched_);
    // With a single partner to try, the rows that stay are those of the inner join.
    if (!anti && keys_.empty() && right_.rows <= 1) {
      for (auto& [id, column] : left.columns) column = inner_.at(id);
    }
    if (!anti) narrow_keys(left, &KeyPair::left, &KeyMatch::left, false);
    for (std::size_t k = 0; anti && k < keys_.size(); ++k) {
      ColumnEstimate& column = left.columns.at(keys_[k].left);
      column.distinct = std::min(column.distinct, left_.at(keys_[k].left).distinct * (1 - left_matched_));
      set_values(column, unmatched(matches_[k].left, 1, left_matched_));
    }
    const double rows = left.rows;
    return side_by_side(std::move(left), right_, rows);
  }

  Relation relation_for(JoinKind kind, ColumnId mark) {
    if (kind == JoinKind::left || kind == JoinKind::full) return outer(kind == JoinKind::full);
    if (kind == JoinKind::semi || kind == JoinKind::anti) return semi(kind == JoinKind::anti);
    if (kind == JoinKind::mark) {
      Relation relation = side_by_side(left_, right_, left_.rows);
      relation.add(mark, {TypeKind::bit}, {.bands = {{0, 0, 1 - left_matched_, 1}, {1, 1, left_matched_, 1}}},
                   1);
      return relation;
    }
    for (const KeyPair& key : keys_) {
      const ColumnId from = inner_.at(key.right).equal_to;
      const ColumnId to = inner_.at(key.left).equal_to;
      for (auto& [id, column] : inner_.columns) {
        if (column.equal_to == from) column.equal_to = to;
      }
    }
    return std::move(inner_);
  }

  const Relation& left_;
  const Relation& right_;
  const std::vector<KeyPair>& keys_;
  std::vector<KeyMatch> matches_;
  Relation inner_;
  double pairs_ = 0, left_matched_ = 0, right_matched_ = 0;
};

}  // namespace

JoinCondition split_condition(const std::vector<ExprPtr>& predicates, const Relation& left,
                              const Relation& right) {
  JoinCondition condition;
  for (const ExprPtr& predicate : predicates) {
    const auto& args = predicate->args;
    if (is_column_equality(*predicate)) {
      const KeyPair key = left.has(args[0]->column) ? KeyPair{args[0]->column, args[1]->column}
                                                    : KeyPair{args[1]->column, args[0]->column};
      if (left.has(key.left) && !left.has(key.right)) {
        const auto repeats = [&](KeyPair known) {
          return left.equal(known.left, key.left) && right.equal(known.right, key.right);
        };
        if (std::ranges::none_of(condition.keys, repeats)) condition.keys.push_back(key);
        continue;
      }
    }
    condition.residual.push_back(predicate);
  }
  return condition;
}

Joined join(const Relation& left, const Relation& right, JoinKind kind, const JoinCondition& condition,
            ColumnId mark, Guesses& guesses) {
  // In `k = g.k AND d = g.latest`, the second equality picks a row of the group that the first has found.
  JoinCondition estimated{.residual = condition.residual};
  for (const KeyPair& key : condition.keys) {
    const ColumnEstimate& a = left.at(key.left);
    const ColumnEstimate& b = right.at(key.right);
    if (condition.keys.size() == 1 || a.picked_from + b.picked_from == 0) {
      estimated.keys.push_back(key);
    } else {
      estimated.residual.push_back(
          predicate_expr(Expr::Op::equal, {column_expr(key.left, a.type), column_expr(key.right, b.type)}));
    }
  }
  return Joiner(left, right, estimated, guesses).result(kind, mark);
}

}  // namespace poolsim
