#include "sim/scenario/tables.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/scenario/columns.hpp"
#include "sim/scenario/measured.hpp"
#include "sim/scenario/members.hpp"
#include "sim/scenario/quantities.hpp"
#include "sim/scenario/typed_text.hpp"

namespace poolsim::reader {
namespace {

template <class Kind>
struct ChoiceName {
  std::string_view name;
  Kind kind;
  bool takes_columns = false;
};

constexpr auto distributions = std::to_array<ChoiceName<DistributionKind>>({
    {"hash", DistributionKind::hash, true},
    {"round_robin", DistributionKind::round_robin},
    {"replicate", DistributionKind::replicate},
});

constexpr auto indexes = std::to_array<ChoiceName<IndexKind>>({
    {"columnstore", IndexKind::columnstore},
    {"ordered", IndexKind::ordered, true},
    {"heap", IndexKind::heap},
    {"clustered", IndexKind::clustered, true},
});

// The names in "hash(a, b)", each at its own position. None if the brackets are malformed.
std::vector<Word> bracketed_columns(const Node& scalar) {
  const SourceText typed = typed_text(scalar);
  const std::string_view text = typed.text;
  const std::size_t open = text.find('(');
  if (open == std::string_view::npos || !trim(text).ends_with(')')) return {};
  const std::size_t close = text.rfind(')');
  std::vector<Word> columns;
  for (std::size_t start = open + 1; start <= close;) {
    const std::size_t end = std::min(text.find(',', start), close);
    const std::string_view name = trim(text.substr(start, end - start));
    if (name.empty()) return {};
    columns.push_back(
        {std::string(name), typed.position_of(static_cast<std::size_t>(name.data() - text.data()))});
    start = end + 1;
  }
  return columns;
}

template <class Kind, std::size_t N>
KeyedChoice<Kind> parse_keyed(const Node& scalar, const std::array<ChoiceName<Kind>, N>& spellings) {
  const std::size_t open = scalar.text.find('(');
  const std::string name = lower(trim(scalar.text.substr(0, open)));
  const auto known = std::ranges::find(spellings, name, &ChoiceName<Kind>::name);
  if (known == spellings.end()) {
    std::vector<std::string> names;
    names.reserve(N);
    for (const ChoiceName<Kind>& spelling : spellings) names.emplace_back(spelling.name);
    throw InputError(scalar.where, fmt::format("unknown {} '{}'", lower(scalar.key.value), excerpt(name)),
                     suggest(name, names));
  }
  KeyedChoice<Kind> choice{known->kind, bracketed_columns(scalar)};
  if (known->takes_columns && choice.columns.empty()) {
    throw InputError(scalar.where, fmt::format("'{}' needs its columns in brackets", name),
                     fmt::format("write it like {0}(a) or \"{0}(a, b)\"", name));
  }
  if (!known->takes_columns && open != std::string::npos) {
    throw InputError(scalar.where, fmt::format("'{}' takes no columns", name), "remove the brackets");
  }
  return choice;
}

template <class Spellings>
auto read_keyed(const Members& members, std::string_view key, const Spellings& spellings) {
  return members.parsed(key, [&](const Word&) { return parse_keyed(*members.node(key), spellings); });
}

Stated<LoadHistory> read_history(const Node& map, Notes& notes) {
  const Members members(map, history_section(), notes);
  members.require("loaded_every", "add the time between loads, such as loaded_every: 1d");
  const auto every = members.interval("loaded_every");
  const auto resource_class = members.parsed("resource_class", parse_class);
  const auto maintenance = members.choice("maintenance");
  if (!every) return std::nullopt;
  LoadHistory history{.loaded_every = every->value};
  if (resource_class) history.resource_class = resource_class->value;
  // In the order of the field's choices.
  constexpr std::array kinds{Maintenance::none, Maintenance::reorganize, Maintenance::rebuild};
  if (maintenance) history.maintenance = kinds.at(maintenance->value);
  return {{history, map.key.where}};
}

std::shared_ptr<const Measured> read_measured(const Node& map, Notes& notes) {
  const Members members(map, measured_section(), notes);
  Measured measured = read_measured_figures(members, notes);
  measured.distribution = read_keyed(members, "distribution", distributions);
  measured.index = read_keyed(members, "index", indexes);
  return std::make_shared<const Measured>(std::move(measured));
}

Stated<std::vector<std::vector<Word>>> read_secondary_indexes(const Node* list, Notes& notes) {
  if (list == nullptr) return std::nullopt;
  std::vector<std::vector<Word>> keys;
  for (const Node* item : items_of(*list)) {
    if (items_of(*item).empty())
      notes.error(item->where, "this index has no columns", "write it like [a, b]");
    std::vector<Word> key = words_of(*item, "secondary_indexes", notes);
    if (!key.empty()) keys.push_back(std::move(key));
  }
  return {{std::move(keys), list->where}};
}

PartitionDescription read_partition(const Node& map, Notes& notes) {
  const Members members(map, partition_section(), notes);
  PartitionDescription partition{.column = members.text("column"),
                                 .ahead = members.whole<int>("ahead"),
                                 .keep = members.interval("keep"),
                                 .boundaries = members.words("boundaries")};
  // In the order of the field's choices.
  constexpr std::array<std::optional<Period>, 6> periods{std::nullopt,  Period::day,     Period::week,
                                                         Period::month, Period::quarter, Period::year};
  if (const auto by = members.choice("by")) partition.by = {periods.at(by->value), by->where};
  if (const auto range = members.choice("range")) {
    partition.range = {range->value == 0 ? RangeSide::left : RangeSide::right, range->where};
  }
  if (!members.refuse_both("boundaries", "by", "keep one of them")) {
    members.refuse_both("ahead", "boundaries", "list the later boundaries too, or use 'by'");
  }
  return partition;
}

}  // namespace

TableDescription read_table(const Node& node, Notes& notes) {
  const Members members(node, table_section(), notes);
  TableDescription table{
      .name = node.key,
      .like = members.text("like"),
      .rows = members.whole<std::int64_t>("rows"),
      .distribution = read_keyed(members, "distribution", distributions),
      .index = read_keyed(members, "index", indexes),
      .secondary_indexes = read_secondary_indexes(members.node("secondary_indexes"), notes),
      .primary_key = members.words("primary_key"),
      .sorted_by = members.text("sorted_by"),
      .growth = members.number("growth")};
  if (const Node* history = members.node("history")) table.history = read_history(*history, notes);
  if (const Node* measured = members.node("measured")) table.measured = read_measured(*measured, notes);
  if (const auto state = members.choice("statistics"))
    table.has_statistics = {state->value == 0, state->where};
  for (const Node* column : named_members(members.node("columns"), notes)) {
    table.columns.push_back(read_column(*column, notes));
  }
  const std::size_t errors = notes.errors().size();
  if (const Node* partition = members.node("partition")) table.partition = read_partition(*partition, notes);
  const auto is_lost = [&](std::string_view key, bool is_read) { return !is_read && !members.lacks(key); };
  table.partition.is_faulty = notes.errors().size() > errors;
  table.lost_rows = is_lost("rows", table.rows.has_value());
  table.lost_columns = is_lost("like", table.like.has_value()) ||
                       (is_lost("columns", !table.columns.empty()) && !notes.errors().empty());
  return table;
}

}  // namespace poolsim::reader
