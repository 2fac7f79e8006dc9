#include "models/load/matches.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace poolsim {
namespace {

class Matcher {
 public:
  Matcher(const LoadContext& load, std::vector<NewColumn>& columns, const StoredTable& other,
          std::map<std::size_t, std::size_t> pairs)
      : load_(load),
        matches_(*load.rows.matches),
        columns_(columns),
        other_(other),
        pairs_(std::move(pairs)) {}

  Matched match() {
    Matched matched{.rows = std::round(matches_.share * load_.count())};
    const auto held = static_cast<double>(other_.contents.rows);
    if (matched.rows > held) {
      matched.rows = held;
      load_.assume("matches", "all of " + other_.design.name,
                   "at times it holds fewer rows than are to match");
    }
    const std::size_t key = choose_key();
    for (const auto& [mine, theirs] : pairs_) {
      if (held > 0) matched.held[mine] = other_.contents.columns[theirs].values;
    }
    if (matched.rows <= 0) return matched;
    const std::optional<std::size_t> date = date_column(pairs_.at(key));
    const double recent = recent_share(date, matched.rows / held);
    add_followers();
    for (const auto& [mine, theirs] : pairs_) {
      const bool ages =
          mine == key || columns_[mine].is_key || (date && other_.contents.rise_together(theirs, *date));
      auto values = latest(*other_.contents.columns[theirs].values, ages ? recent : 1, matched.rows);
      if (!values) continue;
      matched.values[mine] = std::move(values);
      if (ages && (columns_[mine].is_key || columns_[mine].is_placed)) rise_with(columns_, mine, key);
    }
    return matched;
  }

 private:
  std::size_t choose_key() {
    const auto claim = [&](const auto& pair) {
      const NewColumn& column = columns_[pair.first];
      return std::tuple(column.is_key, column.is_placed, column.contents.values->distinct());
    };
    const std::size_t key = std::ranges::max_element(pairs_, {}, claim)->first;
    NewColumn& column = columns_[key];
    if (!column.is_key && !column.is_placed && matches_.share < 1) {
      column.is_key = true;
      load_.assume(load_.design.columns[key].name, "new values in the rows that do not match",
                   "no matched column is unique or has a range of its own");
    }
    return key;
  }

  // The other table's column that tells how old a row is: at best a fine one that rises with the key.
  std::optional<std::size_t> date_column(std::size_t key) const {
    const TableContents& contents = other_.contents;
    const auto& partitioning = other_.design.partitioning;
    const auto claim = [&](std::size_t c) {
      return std::tuple(contents.rise_together(c, key),
                        partitioning && contents.rise_together(c, partitioning->column),
                        contents.sorted_by == c, contents.columns[c].values->distinct());
    };
    std::optional<std::size_t> best;
    for (std::size_t c = 0; c < contents.columns.size(); ++c) {
      if (other_.design.columns[c].type.kind == TypeKind::time || !dates_of(*contents.columns[c].values))
        continue;
      if (!best || claim(c) > claim(*best)) best = c;
    }
    if (matches_.within && best && partitioning && !contents.rise_together(*best, key)) {
      const std::vector<std::string> names = other_.design.names_of({key, *best});
      load_.assume("matches", "its highest keys, in any partition",
                   fmt::format("{}.{} does not say `follows: {}`", other_.design.name, names[0], names[1]));
    }
    return best;
  }

  // The share of the other table's rows that lie `within` of its latest date; at least `needed`.
  double recent_share(std::optional<std::size_t> date, double needed) const {
    if (!matches_.within) return 1;
    if (!date) {
      load_.assume("matches.within", "its highest keys", other_.design.name + " holds no dates");
      return needed;
    }
    const Values& values = *other_.contents.columns[*date].values;
    const Interval& age = matches_.within->value;
    const Instant end = dates_of(values)->last + Seconds{1};
    const Instant first = add_months(end, -age.months) + -1 * age.time;
    const double share = 1 - shares_before(values, {std::floor(first.seconds / values.axis.step)}).front();
    if (share < needed * (1 - 1e-6))
      load_.assume("matches.within", "as far back as it takes",
                   "at times fewer rows are that recent than are to match");
    return std::clamp(share, needed, 1.0);
  }

  // Columns that rise with a matched one, in either table, are as old as it is.
  void add_followers() {
    const auto stated = pairs_;
    for (std::size_t c = 0; c < columns_.size(); ++c) {
      const auto counterpart = other_.design.find_column(load_.design.columns[c].name);
      if (!counterpart || load_.design.columns[c].identity) continue;
      for (const auto& [mine, theirs] : stated) {
        if (columns_[c].contents.leader == columns_[mine].contents.leader ||
            other_.contents.rise_together(*counterpart, theirs))
          pairs_.emplace(c, *counterpart);
      }
    }
  }

  // What `rows` rows hold that are drawn from the last `share` of a column.
  static ValuesPtr latest(const Values& all, double share, double rows) {
    Values values = within(all, {{std::max(all.nulls, 1 - share), 1}});
    if (values.normalise() <= 0) return nullptr;
    return std::make_shared<const Values>(present_only(values, values.distinct_among(rows)));
  }

  const LoadContext& load_;
  const Matches& matches_;
  std::vector<NewColumn>& columns_;
  const StoredTable& other_;
  std::map<std::size_t, std::size_t> pairs_;  // the target's columns, and the other table's
};

}  // namespace

Matched find_matched(const LoadContext& load, std::vector<NewColumn>& columns) {
  const auto& matches = load.rows.matches;
  if (!matches || load.schema.broken.contains(object_key(matches->table.value))) return {};
  const std::size_t other = load.table_named(matches->table);
  if (matches->columns.empty())
    throw InputError(matches->table.where, "`matches` names no columns",
                     "list those that the rows are matched on");
  std::map<std::size_t, std::size_t> pairs;
  Notes faults;
  for (const Word& name : matches->columns) {
    faults.attempt([&] {
      const std::size_t mine = load.column_named(name);
      pairs.emplace(mine, find_named_column(load.schema.tables[other], name));
    });
  }
  faults.throw_errors();
  if (other >= load.tables.size()) return {};
  return Matcher(load, columns, load.tables[other], std::move(pairs)).match();
}

}  // namespace poolsim
