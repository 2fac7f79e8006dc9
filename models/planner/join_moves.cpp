#include "models/planner/join_moves.hpp"

#include <algorithm>

#include "models/core/distributions.hpp"

namespace poolsim {
namespace {

using Kind = Layout::Kind;

// One side of the join, as it lies and as it is to lie.
struct Side {
  const Options& options;
  const Candidate& candidate;
  ColumnId KeyPair::*key;
  std::optional<MoveKind> move;
  Layout layout = candidate.layout();

  bool is(Kind kind) const { return layout.kind == kind; }
  double cost() const { return candidate.cost + (move ? options.cost_of(*move) : 0); }
  Bytes bytes_in_one_place() const {
    return options.believed.rows * reserved_width(options.believed, options.carried) /
           (layout.is_distributed() ? distribution_count : 1.0);
  }
};

class JoinPlacer {
 public:
  JoinPlacer(const LocalJoin& join, double rows_handled, Options& result)
      : join_(join), keys_(join.condition.keys), rows_handled_(rows_handled), result_(result) {}

  void consider(const Side& left, const Side& right) {
    mismatch_.reset();
    if (meet(left, right)) {
      offer(left, right);
      return;
    }
    const auto on_left = keys_hashed_on(left);
    const auto on_right = keys_hashed_on(right);
    if (on_left && on_left == on_right) note_mismatch(left, right, *on_left);
    offer_if_they_meet(left, replicated(right));
    offer_if_they_meet(replicated(left), right);
    if (keys_.empty() || left.is(Kind::single) || right.is(Kind::single)) {
      offer(replicated(left), replicated(right));
      return;
    }
    if (on_left) offer(left, hashed(right, *on_left, left.layout.types));
    if (on_right) offer(hashed(left, *on_right, right.layout.types), right);
    const std::size_t key = richest_key(left, right);
    const DataType type = common_type(left.options.believed.at(keys_[key].left).type,
                                      right.options.believed.at(keys_[key].right).type);
    offer(hashed(left, {key}, {type}), hashed(right, {key}, {type}));
  }

 private:
  // For each column that the side is hashed on, the join key that it is; nothing unless all of them are keys.
  std::optional<std::vector<std::size_t>> keys_hashed_on(const Side& side) const {
    if (!side.is(Kind::hashed)) return std::nullopt;
    std::vector<std::size_t> indexes;
    for (const ColumnId column : side.layout.columns) {
      const auto key = std::ranges::find_if(
          keys_, [&](const KeyPair& k) { return side.options.believed.equal(k.*side.key, column); });
      if (key == keys_.end()) return std::nullopt;
      indexes.push_back(static_cast<std::size_t>(key - keys_.begin()));
    }
    return indexes;
  }

  // A replicated side may not be one whose unmatched rows count: every distribution would yield them.
  bool meet(const Side& left, const Side& right) const {
    if (!left.layout.is_distributed() && left.layout.kind == right.layout.kind) return true;
    if (right.is(Kind::replicated)) return left.layout.is_distributed() && join_.kind != JoinKind::full;
    if (left.is(Kind::replicated)) return right.layout.is_distributed() && join_.kind == JoinKind::inner;
    const auto on_left = keys_hashed_on(left);
    return on_left && on_left == keys_hashed_on(right) && left.layout.types == right.layout.types;
  }

  void note_mismatch(const Side& left, const Side& right, const std::vector<std::size_t>& indexes) {
    for (std::size_t i = 0; i < indexes.size(); ++i) {
      if (left.layout.types[i] != right.layout.types[i])
        mismatch_ = {left.layout.columns[i], right.layout.columns[i]};
    }
  }

  // The service shuffles on one column.
  std::size_t richest_key(const Side& left, const Side& right) const {
    const auto distinct = [&](const KeyPair& key) {
      return std::min(left.options.believed.at(key.left).distinct,
                      right.options.believed.at(key.right).distinct);
    };
    return static_cast<std::size_t>(std::ranges::max_element(keys_, {}, distinct) - keys_.begin());
  }

  static Side replicated(Side side) {
    if (!side.is(Kind::replicated))
      side.move = side.is(Kind::single) ? MoveKind::control : MoveKind::broadcast;
    side.layout = {Kind::replicated};
    return side;
  }

  Side hashed(Side side, const std::vector<std::size_t>& indexes, const std::vector<DataType>& types) const {
    if (keys_hashed_on(side) == indexes && side.layout.types == types) return side;
    side.move = side.is(Kind::replicated) ? MoveKind::trim : MoveKind::shuffle;
    side.layout = {.kind = Kind::hashed, .types = types};
    for (const std::size_t i : indexes) side.layout.columns.push_back(keys_[i].*side.key);
    return side;
  }

  PhysicalPtr plan_of(const Side& side) const {
    if (!side.move) return side.candidate.plan;
    Move move{.kind = *side.move, .purpose = Move::Purpose::join, .mismatch = mismatch_};
    for (const KeyPair& key : keys_) move.keys.push_back(key.*side.key);
    return side.options.moved(side.candidate, std::move(move), side.layout).plan;
  }

  void offer_if_they_meet(const Side& left, const Side& right) {
    if (meet(left, right)) offer(left, right);
  }

  void offer(const Side& left, const Side& right) {
    Layout layout = left.is(Kind::replicated) ? right.layout : left.layout;
    if (join_.kind == JoinKind::full && layout.is_distributed()) layout = {};
    layout.with_target = left.layout.with_target || right.layout.with_target;
    result_.offer(layout, left.cost() + right.cost() + local_cost(rows_handled_, layout), [&] {
      LocalJoin join = join_;
      join.build_left = left.bytes_in_one_place() < right.bytes_in_one_place();
      return result_.node(std::move(join), {plan_of(left), plan_of(right)}, layout);
    });
  }

  const LocalJoin& join_;
  const std::vector<KeyPair>& keys_;
  double rows_handled_;
  Options& result_;
  std::optional<KeyPair> mismatch_;
};

}  // namespace

void offer_joins(const Options& left, const Options& right, const LocalJoin& join, Options& result) {
  const double left_rows = left.believed.rows;
  const double right_rows = right.believed.rows;
  const double compared =
      join.condition.keys.empty() ? left_rows * right_rows : std::min(left_rows, right_rows);
  JoinPlacer placer(join, left_rows + right_rows + compared + result.believed.rows, result);
  for (const Candidate& l : left.candidates) {
    for (const Candidate& r : right.candidates)
      placer.consider({left, l, &KeyPair::left}, {right, r, &KeyPair::right});
  }
}

}  // namespace poolsim
