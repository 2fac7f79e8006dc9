#include "models/estimate/composite_key.hpp"

#include <algorithm>

namespace poolsim {
namespace {

// The key columns of one side that belong to each of its tables, by the index of their pair.
std::map<ColumnId, std::map<std::size_t, ColumnId>> keys_by_table(const Relation& side,
                                                                  const std::vector<KeyPair>& keys,
                                                                  ColumnId KeyPair::*member) {
  std::map<ColumnId, std::map<std::size_t, ColumnId>> tables;
  for (const auto& [id, column] : side.columns) {
    for (std::size_t k = 0; k < keys.size(); ++k) {
      if (side.equal(id, keys[k].*member) && side.sources.at(column.source).stored > 0)
        tables[column.source][k] = id;
    }
  }
  return tables;
}

bool holds_a_key(const Source& source, const ColumnSet& columns) {
  return std::ranges::any_of(source.keys,
                             [&](const ColumnSet& key) { return std::ranges::includes(columns, key); });
}

// One equality between the two tables, and the shares of the pairs and of each side's rows that pass it.
struct Equality {
  KeyPair key;
  double chance = 0, left_share = 0, right_share = 0;
};

// The equalities between one table of each side. The first lets the fewest pairs through, and none lets none.
class TablePair {
 public:
  TablePair(const Relation& left, const Relation& right, std::vector<Equality> equalities)
      : left_(left), right_(right), equalities_(std::move(equalities)) {}

  double factor() const { return std::max(by_combinations() * by_common_stretch(), by_first_column()); }

 private:
  const KeyPair& first() const { return equalities_.front().key; }
  const Source& left_table() const { return left_.sources.at(left_.at(first().left).source); }
  const Source& right_table() const { return right_.sources.at(right_.at(first().right).source); }

  double values_of(KeyPair key) const {
    return std::max(left_.at(key.left).stored_distinct, right_.at(key.right).stored_distinct);
  }

  // How many times more pairs match than would if the values were equally common.
  double gain_from_skew(const Equality& one) const {
    const double values =
        std::max(left_.at(one.key.left).values->distinct(), right_.at(one.key.right).values->distinct());
    return std::max(1.0, one.chance * values);
  }

  int sides_rising_with_first(KeyPair key) const {
    return static_cast<int>(left_.at(key.left).leader == left_.at(first().left).leader) +
           static_cast<int>(right_.at(key.right).leader == right_.at(first().right).leader);
  }

  // The columns have as many combinations as the table whose key they are has rows; without a key, at most as
  // many as the larger table has. Heavy values have narrowed the combinations already.
  double by_combinations() const {
    ColumnSet on_left, on_right;
    double independent = 1;
    for (const Equality& one : equalities_) {
      on_left.insert(one.key.left);
      on_right.insert(one.key.right);
      independent *= values_of(one.key) / gain_from_skew(one);
    }
    if (on_left.size() < 2) return 1;
    const Source& a = left_table();
    const Source& b = right_table();
    const bool a_keyed = holds_a_key(a, on_left);
    const bool b_keyed = holds_a_key(b, on_right);
    const double combinations = a_keyed == b_keyed ? std::max(a.stored, b.stored) : (a_keyed ? a : b).stored;
    return std::max(1.0, independent / combinations);
  }

  // Where the tables overlap in part, columns that rise together leave out the same rows, which go only once.
  double by_common_stretch() const {
    double least = 1, product = 1;
    for (const Equality& one : equalities_) {
      if (sides_rising_with_first(one.key) == 0) continue;
      const double overlap =
          std::clamp(one.chance * values_of(one.key), one.chance, std::max(1.0, one.chance));
      least = std::min(least, overlap);
      product *= overlap;
    }
    return least / product;
  }

  // Rows that agree in a unique column, or in one that another rises with, agree in the other too, as far as
  // both sides hold its values.
  double by_first_column() const {
    const bool is_unique =
        holds_a_key(left_table(), {first().left}) || holds_a_key(right_table(), {first().right});
    const Equality& lead = equalities_.front();
    double agreeing = 1, independent = 1;
    for (std::size_t k = 1; k < equalities_.size(); ++k) {
      const Equality& one = equalities_[k];
      if (!is_unique && sides_rising_with_first(one.key) < 2) continue;
      agreeing = std::min({agreeing, one.left_share / lead.left_share, one.right_share / lead.right_share});
      independent *= one.chance;
    }
    return agreeing / independent;
  }

  const Relation& left_;
  const Relation& right_;
  std::vector<Equality> equalities_;
};

}  // namespace

double composite_key_factor(const Relation& left, const Relation& right, const std::vector<KeyPair>& keys,
                            const std::vector<KeyMatch>& matches) {
  double factor = 1;
  if (keys.size() < 2) return factor;
  const auto right_tables = keys_by_table(right, keys, &KeyPair::right);
  for (const auto& [left_source, left_columns] : keys_by_table(left, keys, &KeyPair::left)) {
    for (const auto& [right_source, right_columns] : right_tables) {
      std::vector<Equality> equalities;
      for (const auto& [k, id] : left_columns) {
        const auto partner = right_columns.find(k);
        if (partner == right_columns.end()) continue;
        const KeyMatch& match = matches[k];
        const Equality one{{id, partner->second},
                           match.pairs.total_share(),
                           match.left.matched.total_share(),
                           match.right.matched.total_share()};
        if (std::min({one.chance, one.left_share, one.right_share}) <= 0) return 1;  // no pair matches
        equalities.push_back(one);
      }
      if (equalities.size() < 2) continue;
      std::ranges::stable_sort(equalities, {}, &Equality::chance);
      factor = std::max(factor, TablePair(left, right, std::move(equalities)).factor());
    }
  }
  return std::min(factor, most_rows * most_rows);
}

}  // namespace poolsim
