#include "models/cost/chosen_rows.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/estimate/operators.hpp"
#include "models/query/columns.hpp"
#include "models/query/fold.hpp"
#include "models/storage/contents_change.hpp"
#include "models/storage/recall.hpp"

namespace poolsim {
namespace {

const Scan* only_scan(const BoundQuery& query) {
  const LogicalNode* node = query.root.get();
  while (std::holds_alternative<Compute>(node->op)) node = node->inputs.front().get();
  return std::get_if<Scan>(&node->op);
}

bool is_key_of(const TableContents& table, std::size_t column) {
  return is_within(static_cast<double>(table.rows), table.columns[column].values->distinct());
}

}  // namespace

ChosenRows::ChosenRows(const BoundWrite& write, const WriteAction& action,
                       const std::vector<StoredTable>& tables, Remove estimated, double rows)
    : action_(action),
      query_(write.queries[action.query]),
      tables_(tables),
      target_(write.target),
      estimated_(std::move(estimated)),
      rows_(rows) {
  const StoredTable& table = tables[target_];
  const Census census = take_census(table, estimated_);
  has_several_columns_ = census.box.size() > 1;
  if (!table.recent) return;
  // An estimate above the independent one already allows for columns that go together, as in a join on
  // several.
  if (census.box.size() > 1 && is_within(rows, census.independent))
    rows_ = std::min(1.0, rows / census.independent) * census.rows();
  if (std::ranges::count(table.recent->unmet, condition()) > 0) rows_ = 0;
}

// Empty unless the rows are chosen by their own values alone.
std::string ChosenRows::condition() const {
  const Scan* scan = only_scan(query_);
  if (scan == nullptr) return "";
  std::string text;
  for (const ExprPtr& predicate : scan->predicates) {
    if (draws_at_random(*predicate)) return "";
    text += "(" + to_string(*predicate, query_) + ")";
  }
  return text;
}

// All the rows that hold a chosen value go first, and the others give only what is missing.
void ChosenRows::add_excess(Remove& change) const {
  const TableContents& table = tables_[target_].contents;
  for (const std::size_t c : estimated_.chosen_by) {
    const Values& held = *table.columns[c].values;
    const auto wanted = on_axis(*estimated_.rows.columns[c].values, held.axis);
    if (!wanted || std::ranges::count(change.chosen_by, c) > 0) continue;
    const TickSet ticks = ticks_held(*wanted);
    const double inside = share_in(held, ticks);
    const double excess = static_cast<double>(change.rows.rows) / static_cast<double>(table.rows) - inside;
    if (inside <= 0 || inside >= 1 || excess < 0) continue;
    Values values =
        weighted_sum({{1, std::make_shared<Values>(only(held, ticks))},
                      {excess / (1 - inside), std::make_shared<Values>(only(held, ticks.complement()))}});
    values.names = held.names;
    change.rows.columns[c].values = std::make_shared<Values>(std::move(values));
    change.chosen_by.push_back(c);
  }
}

// Rows that match another table's by key are mostly versions of them, and so lie where those would.
void ChosenRows::place_keys(Remove& change, std::vector<Assumption>& assumptions) const {
  const StoredTable& table = tables_[target_];
  const auto& partitioning = table.design.partitioning;
  if (!partitioning || change.rows.rows < 2) return;
  const std::string& dates = table.design.columns[partitioning->column].name;
  const bool moves = !action_.values.empty() && action_.values[partitioning->column];
  std::optional<std::size_t> key;
  std::string source;
  for (const std::size_t c : change.chosen_by) {
    if (is_key_of(table.contents, c)) key = c;
  }
  for (auto [ours, theirs] : query_.uses.clues.joins) {
    if (ours.table != target_) std::swap(ours, theirs);
    if (ours.table != target_ || theirs.table == target_ || !is_key_of(table.contents, ours.column)) continue;
    key = ours.column;
    const StoredTable& other = tables_[theirs.table];
    const auto column = other.design.find_column(dates);
    if (moves || !column || query_.uses.filtered.contains({theirs.table, *column})) continue;
    change.likely_partition_values = other.contents.columns[*column].values;
    source = other.design.name;
  }
  if (!key) return;
  const Recalled::Clue clue = recall_rows(table, change, take_census(table, change)).clue;
  if (clue != Recalled::Clue::none && clue != Recalled::Clue::other_table) return;
  const std::string& name = table.design.columns[*key].name;
  assumptions.push_back(
      {.field = fmt::format("rows of {} found by {}", table.design.name, name),
       .value = clue == Recalled::Clue::none ? "spread over its partitions"
                                             : fmt::format("in the partitions of {}.{}", source, dates),
       .reason = fmt::format("nothing ties {0} to {1}; if they rise together, give {0} `follows: {1}`", name,
                             dates)});
}

// Whether the scan, estimated again after the delete, finds a good part of the rows.
bool ChosenRows::queries_would_find(const Remove& change) const {
  const StoredTable& table = tables_[target_];
  TableContents left = table.contents;
  remove_rows(table.design, left, find_rows(left, change.rows, change.chosen_by));
  Guesses none;
  return estimate_scan(*only_scan(query_), table.design, left, none).rows > std::max(1.0, rows_ / 10);
}

Remove ChosenRows::completed(Remove change, std::vector<Assumption>& assumptions) const {
  if (change.rows.rows == 0) return change;
  add_excess(change);
  place_keys(change, assumptions);
  if (action_.kind != WriteAction::Kind::remove) return change;
  if (static_cast<double>(change.rows.rows) + 0.5 >= rows_) change.condition = condition();
  if (has_several_columns_ || (!change.condition.empty() && queries_would_find(change))) {
    assumptions.push_back(
        {.field = "rows deleted from " + tables_[target_].design.name,
         .value = "later queries still find some that meet the condition",
         .reason = "it is no range of one column, and queries are estimated column by column"});
  }
  return change;
}

}  // namespace poolsim
