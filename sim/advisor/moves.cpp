#include "sim/advisor/moves.hpp"

#include <algorithm>

#include "sim/advisor/candidates.hpp"
#include "sim/advisor/keys.hpp"

namespace poolsim::advisor {
namespace {

// False if that is not a choice, or the move already turns the knob.
bool extend(Move& move, TableId table, const Choice& distribution, const Space& space) {
  const auto k = space.find(table, Field::distribution);
  const auto choice = k ? space.knobs[*k].find(distribution) : std::nullopt;
  return choice && move.emplace(*k, *choice).second;
}

// Every table that a chain of joins on this key reaches, and the tables that they are copied from or to.
void spread(Move& move, TableId table, const ColumnList& key, const Space& space, const Survey& survey) {
  for (const auto& entry : survey.links) {
    const Link& link = entry.first;
    if (link.left == table && link.left_columns == key &&
        extend(move, link.right, hashed_on(link.right_columns), space))
      spread(move, link.right, link.right_columns, space, survey);
  }
  for (const TableId copy : copies_of(survey, table)) extend(move, copy, hashed_on(key), space);
}

void add_joint_moves(std::vector<Move>& moves, const Move& alone, TableId table, const ColumnList& key,
                     const Space& space, const Survey& survey) {
  Move chain = alone;
  spread(chain, table, key, space, survey);
  Move star = chain;
  for (const auto& entry : survey.links) {
    const Link& link = entry.first;
    if (link.left != table) continue;
    Move pair = alone;
    if (link.left_columns == key && extend(pair, link.right, hashed_on(link.right_columns), space))
      moves.push_back(std::move(pair));
    extend(star, link.right, replicated, space);
  }
  moves.push_back(std::move(chain));
  moves.push_back(std::move(star));
}

}  // namespace

Design after(Design design, const Move& move) {
  for (const auto& [knob, choice] : move) design[knob] = choice;
  return design;
}

std::vector<Move> moves_of(std::size_t knob, const Space& space, const Survey& survey) {
  const Knob& turned = space.knobs[knob];
  std::vector<Move> moves;
  for (std::size_t c = 0; c < turned.choices.size(); ++c) {
    const Move alone{{knob, c}};
    moves.push_back(alone);
    const Choice& choice = turned.choices[c];
    if (turned.field == Field::distribution && choice.distribution == DistributionKind::hash)
      add_joint_moves(moves, alone, turned.table(), choice.columns, space, survey);
    // An order can do the work of partitions, and shows its worth only without them.
    const auto partition = space.find(turned.table(), Field::partition);
    const auto none = partition ? space.knobs[*partition].find({}) : std::nullopt;
    if (turned.field == Field::index && !choice.columns.empty() && none)
      moves.push_back({{knob, c}, {*partition, *none}});
  }
  return moves;
}

std::vector<Move> reversals(const Design& design, const Space& space, const Survey& survey) {
  std::vector<Move> moves;
  std::map<TableId, Move> by_table;
  for (std::size_t k = 0; k < design.size(); ++k) {
    if (design[k] == 0) continue;
    moves.push_back({{k, 0}});
    by_table[space.knobs[k].table()].emplace(k, 0);
  }
  for (const auto& entry : by_table) {
    if (entry.second.size() > 1) moves.push_back(entry.second);
  }
  for (const auto& entry : survey.links) {
    const Link& link = entry.first;
    const auto left = space.find(link.left, Field::distribution);
    const auto right = space.find(link.right, Field::distribution);
    if (left && right && *left < *right && design[*left] != 0 && design[*right] != 0 &&
        space.knobs[*left].choices[design[*left]] == hashed_on(link.left_columns) &&
        space.knobs[*right].choices[design[*right]] == hashed_on(link.right_columns))
      moves.push_back({{*left, 0}, {*right, 0}});
  }
  return moves;
}

}  // namespace poolsim::advisor
