#include "models/catalog/resolve.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "models/catalog/column_contents.hpp"
#include "models/catalog/partitions.hpp"
#include "models/core/text.hpp"

namespace poolsim {
namespace {

std::set<std::string> orphans_of(const ColumnDescription& said) {
  std::set<std::string> orphans;
  for (const Word& word : said.orphans ? said.orphans->value : std::vector<Word>{})
    orphans.insert(lower(word.value));
  return orphans;
}

// Resolves each column after those that it takes its values or its range from.
class Resolver {
 public:
  Resolver(const DescribedTables& tables, const References& references, const QueryClues& clues, Instant now,
           Notes& notes)
      : tables_(tables), notes_(notes), now_(now), references_(references) {
    for (const auto& [at, constants] : clues.constants) {
      for (const TableColumn holder : lineage(at)) {
        std::vector<Value>& known = contexts_[holder].clues.constants;
        known.insert(known.end(), constants.begin(), constants.end());
      }
    }
    for (std::size_t table = 0; table < tables.designs.size(); ++table) pass_on_window(table);
    for (const auto& [at, reason] : references_.assumed_key) contexts_[at].assumed_key = reason;
    for (const auto& [child, parent] : references_.parent) {
      pass_up_top_values(child);
      // The child reports its own faults when its turn comes.
      Notes unheard;
      const TableColumn at = child;
      unheard.attempt([&] { pass_up_dates(at, unheard); });
    }
  }

  const ResolvedColumn& column(TableColumn at) {
    // A stack of our own, since a chain of references can be as long as the input.
    std::vector<TableColumn> waiting{at};
    std::set<TableColumn> started{at};
    while (!waiting.empty() && !resolved_.contains(at)) {
      const TableColumn next = waiting.back();
      const auto needed = [&](std::optional<TableColumn> other) {
        return other && !resolved_.contains(*other) && started.insert(*other).second;
      };
      if (const auto parent = parent_of(next); needed(parent)) {
        waiting.push_back(*parent);
      } else if (const auto leader = followed_by(next); needed(leader)) {
        waiting.push_back(*leader);
      } else {
        resolve(next);
        waiting.pop_back();
      }
    }
    return resolved_.at(at);
  }

  std::optional<TableColumn> followed_by(TableColumn at) const {
    const auto& follows = tables_.said(at).follows;
    const auto index = follows ? tables_.designs[at.table].find_column(follows->value) : std::nullopt;
    return index ? std::optional(TableColumn{at.table, *index}) : std::nullopt;
  }

 private:
  std::optional<TableColumn> parent_of(TableColumn at) const {
    const auto parent = references_.parent.find(at);
    return parent == references_.parent.end() ? std::nullopt : std::optional(parent->second);
  }

  // The column, the one that it references, and so on.
  std::vector<TableColumn> lineage(TableColumn at) const {
    std::vector<TableColumn> line{at};
    while (const auto parent = parent_of(line.back())) line.push_back(*parent);
    return line;
  }

  // To the column that `keep` is about, and on to those that it takes its range from.
  void pass_on_window(std::size_t table) {
    const auto window = tables_.designs[table].window();
    if (!window) return;
    const DateRange kept{std::max(window->oldest(now_), calendar_start),
                         start_of(Period::day, now_ + Seconds{-1})};
    for (std::optional at = TableColumn{table, window->column}; at && !contexts_[*at].clues.kept;
         at = followed_by(*at)) {
      contexts_[*at].clues.kept = kept;
      if (tables_.said(*at).from || tables_.said(*at).to) return;
    }
  }

  void pass_up_top_values(TableColumn child) {
    const ColumnDescription& said = tables_.said(child);
    if (!said.top) return;
    const std::set<std::string> orphans = orphans_of(said);
    for (const TableColumn ancestor : lineage(*parent_of(child))) {
      for (const TopValue& top : said.top->value) {
        if (!orphans.contains(lower(top.value.value))) {
          contexts_[ancestor].required.push_back(top.value);
        } else if (ancestor == parent_of(child) || !tables_.said(ancestor).top) {
          contexts_[ancestor].absent.push_back(top.value);
        }
      }
    }
  }

  // A calendar table holds dates, and covers those of the columns that reference it.
  void pass_up_dates(TableColumn child, Notes& notes) {
    const Axis axis = choose_axis(tables_, child, contexts_[child].clues, notes);
    const DataType& type = tables_.column(child).type;
    if (!axis.holds_dates() || type.kind == TypeKind::time) return;
    std::vector<Value> dates;
    const auto add = [&](const Value& value) {
      if (const auto tick = axis.tick_of(value)) dates.emplace_back(axis.date_at(std::floor(*tick)));
    };
    const ColumnDescription& said = tables_.said(child);
    if (said.from) add(read_value(*said.from, type, axis));
    if (said.to) add(read_value(*said.to, type, axis));
    if (const auto& kept = contexts_[child].clues.kept; kept && dates.empty())
      dates = {kept->first, kept->last};
    const auto& partitioning = tables_.designs[child.table].partitioning;
    if (dates.empty() && partitioning && partitioning->column == child.column)
      std::ranges::for_each(partitioning->boundaries, add);
    for (const TableColumn ancestor : lineage(*parent_of(child))) {
      RangeClues& clues = contexts_[ancestor].clues;
      clues.referenced_as_dates = true;
      clues.constants.insert(clues.constants.end(), dates.begin(), dates.end());
    }
  }

  void check_orphans(TableColumn at) const {
    const ColumnDescription& said = tables_.said(at);
    if (!said.orphans) return;
    std::set<std::string> top;
    for (const TopValue& value : said.top ? said.top->value : std::vector<TopValue>{})
      top.insert(lower(value.value.value));
    for (const Word& orphan : said.orphans->value) {
      if (top.contains(lower(orphan.value))) continue;
      notes_.error(orphan.where, fmt::format("the orphan '{}' is not a top value", orphan.value),
                   "give its share in 'top'");
    }
    if (!parent_of(at) && !said.references)
      notes_.assume({tables_.name(at), "orphans", "not used", "the column references no other"});
  }

  // The column referenced, if it has values to give.
  const ResolvedColumn* usable_parent(TableColumn at) const {
    const auto parent = parent_of(at);
    if (!parent || tables_.descriptions[parent->table].lost_rows) return nullptr;
    const ResolvedColumn* column = if_resolved(parent);
    if (column != nullptr && tables_.rows(parent->table) > 0 && column->contents.values->distinct() > 0)
      return column;
    notes_.assume({tables_.name(at), "references", "none",
                   tables_.name(*parent) +
                       (column != nullptr ? " holds no values" : " depends on it through follows")});
    return nullptr;
  }

  const ResolvedColumn* if_resolved(std::optional<TableColumn> at) const {
    const auto found = at ? resolved_.find(*at) : resolved_.end();
    return found == resolved_.end() ? nullptr : &found->second;
  }

  void resolve(TableColumn at) {
    ColumnContext context = std::move(contexts_[at]);
    context.clues.now = now_;
    context.parent = usable_parent(at);
    check_orphans(at);
    if (const ResolvedColumn* leader = if_resolved(followed_by(at))) context.clues.followed = leader->dates;
    // A stand-in lets the other columns' errors be found too.
    const Values stand_in = constant_values(Null{}, axis_of(tables_.column(at).type));
    ResolvedColumn result{
        .contents = {.values = std::make_shared<const Values>(stand_in), .leader = at.column},
        .is_stand_in = true};
    if (tables_.column(at).has_type)
      notes_.attempt([&] { result = resolve_column(tables_, at, context, notes_); });
    resolved_.emplace(at, std::move(result));
  }

  const DescribedTables& tables_;
  Notes& notes_;
  Instant now_;
  const References& references_;
  std::map<TableColumn, ColumnContext> contexts_;
  std::map<TableColumn, ResolvedColumn> resolved_;
};

void join_leaders(TableContents& contents, std::size_t follower, std::size_t followed) {
  const std::size_t old_leader = contents.columns[follower].leader;
  const std::size_t new_leader = contents.columns[followed].leader;
  for (ColumnContents& column : contents.columns) {
    if (column.leader == old_leader) column.leader = new_leader;
  }
}

void add_boundaries(TableDesign& design, const PartitionDescription& said, const ResolvedColumn& column) {
  const Position& where = said.by->where;
  const Axis& axis = column.contents.values->axis;
  if (column.is_stand_in) return;
  if (!column.dates) {
    throw InputError(
        where,
        fmt::format("'by' needs dates, and {} holds none", design.columns[design.partitioning->column].name),
        "partition on a date, or on an int of yyyymmdd with grain: day; or give boundaries");
  }
  design.partitioning->range = RangeSide::right;
  design.partitioning->boundaries =
      calendar_boundaries({*said.by->value, where}, *column.dates, said.ahead ? said.ahead->value : 0, axis);
}

void check_window(const TableDesign& design, const PartitionDescription& said, const ResolvedColumn& column) {
  if (column.is_stand_in || column.dates) return;
  throw InputError(
      said.keep->where,
      fmt::format("'keep' needs dates, and {} holds none", design.columns[design.window()->column].name),
      "name a date column, or an int of yyyymmdd with grain: day");
}

}  // namespace

std::vector<TableContents> resolve_contents(std::vector<TableDesign>& designs,
                                            const std::vector<TableDescription>& descriptions,
                                            const QueryClues& clues, Instant now, Notes& notes) {
  const References references = find_references({designs, descriptions}, clues, notes);
  return resolve_contents(designs, descriptions, references, clues, now, notes);
}

ResolvedColumns resolve_columns(const DescribedTables& tables, const References& references,
                                const QueryClues& clues, Instant now, Notes& notes) {
  Resolver resolver(tables, references, clues, now, notes);
  ResolvedColumns all(tables.designs.size());
  for (std::size_t t = 0; t < all.size(); ++t) {
    for (std::size_t c = 0; c < tables.designs[t].columns.size(); ++c)
      all[t].push_back(resolver.column({t, c}));
  }
  return all;
}

std::vector<TableContents> resolve_contents(std::vector<TableDesign>& designs,
                                            const std::vector<TableDescription>& descriptions,
                                            const References& references, const QueryClues& clues,
                                            Instant now, Notes& notes) {
  const DescribedTables tables{designs, descriptions};
  Resolver resolver(tables, references, clues, now, notes);
  std::vector<TableContents> all(designs.size());
  for (std::size_t t = 0; t < designs.size(); ++t) {
    TableDesign& design = designs[t];
    const TableDescription& said = descriptions[t];
    TableContents& contents = all[t];
    contents.rows = said.rows ? said.rows->value : static_cast<std::int64_t>(tables.rows(t));
    if (!said.rows)
      notes.assume({design.name, "rows", format_count(tables.rows(t)), "no row count is given"});
    if (said.sorted_by) contents.sorted_by = design.find_column(said.sorted_by->value);
    for (std::size_t c = 0; c < design.columns.size(); ++c)
      contents.columns.push_back(resolver.column({t, c}).contents);
    for (std::size_t c = 0; c < design.columns.size(); ++c) {
      if (const auto followed = resolver.followed_by({t, c})) join_leaders(contents, c, followed->column);
    }
    if (const auto window = design.window();
        window && said.partition.keep && !(said.partition.by && said.partition.by->value)) {
      notes.attempt([&] { check_window(design, said.partition, resolver.column({t, window->column})); });
    }
    if (!design.partitioning) continue;
    const ResolvedColumn& column = resolver.column({t, design.partitioning->column});
    if (said.partition.by && said.partition.by->value) {
      notes.attempt([&] { add_boundaries(design, said.partition, column); });
    } else if (column.contents.values->has_unnamed() ||
               column.contents.values->axis.kind == Axis::Kind::text) {
      notes.assume(
          {design.name, "partition", "equal partitions", "the order of the column's values is unknown"});
    }
  }
  return all;
}

}  // namespace poolsim
