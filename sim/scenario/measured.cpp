#include "sim/scenario/measured.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/distributions.hpp"
#include "models/storage/rowgroups.hpp"
#include "sim/scenario/limits.hpp"
#include "sim/scenario/quantities.hpp"

namespace poolsim::reader {
namespace {

// Nothing if all are zero, since that says nothing of where rows lie.
Stated<std::vector<double>> read_row_counts(const Members& members, std::string_view key, Notes& notes) {
  const auto words = members.words(key);
  if (!words) return std::nullopt;
  std::vector<double> rows;
  for (const Word& word : words->value) {
    notes.attempt([&] {
      const double count = parse_count(word);
      if (count < 0 || count > most_rows)
        throw InputError(word.where, fmt::format("'{}' is out of range", excerpt(word.value)),
                         "use 0 to 1e15");
      rows.push_back(count);
    });
  }
  if (rows.size() != words->value.size() || std::ranges::all_of(rows, [](double n) { return n == 0; }))
    return std::nullopt;
  return {{std::move(rows), words->where}};
}

std::optional<MeasuredGroups> read_measured_groups(const Node& item, Notes& notes) {
  const Members members(item, rowgroups_section(), notes);
  members.require("count", "add the number of rowgroups, such as count: 60");
  members.require("rows", "add their rows, with the deleted ones");
  const auto count = members.whole<std::int64_t>("count");
  const auto rows = members.whole<std::int64_t>("rows");
  MeasuredGroups groups;
  if (const auto state = members.choice("state")) groups.state = static_cast<GroupState>(state->value);
  if (const auto reason = members.choice("trim_reason")) groups.trim_reason = reason->value;
  if (const auto deleted = members.whole<std::int64_t>("deleted")) groups.deleted = deleted->value;
  if (!count || !rows) return std::nullopt;
  groups.count = count->value;
  groups.rows = rows->value;
  if (groups.deleted > (groups.state == GroupState::compressed ? groups.rows : 0)) {
    members.refuse("deleted", "these rowgroups cannot hold so many deleted rows",
                   "count them in 'rows' too; only compressed rowgroups keep them");
  } else if ((groups.rows + full_rowgroup - 1) / full_rowgroup > groups.count) {
    members.refuse("rows", fmt::format("{} rowgroups cannot hold {} rows", groups.count, groups.rows),
                   "a rowgroup holds at most 1,048,576");
  } else {
    return groups;
  }
  return std::nullopt;
}

}  // namespace

Measured read_measured_figures(const Members& members, Notes& notes) {
  Measured measured{.rows_per_distribution = read_row_counts(members, "rows_per_distribution", notes),
                    .rows_per_partition = read_row_counts(members, "rows_per_partition", notes)};
  if (const auto& rows = measured.rows_per_distribution; rows && rows->value.size() != distribution_count) {
    members.refuse("rows_per_distribution", fmt::format("this lists {} distributions", rows->value.size()),
                   "list all 60, with 0 for an empty one");
    measured.rows_per_distribution.reset();
  }
  const Node* list = members.node("rowgroups");
  if (list == nullptr) return measured;
  // Lines of one kind are one, so that a long list costs no more than a short one.
  for (const Node* item : items_of(*list)) {
    const auto groups = read_measured_groups(*item, notes);
    if (!groups) continue;
    const auto same = std::ranges::find_if(measured.rowgroups, [&](const MeasuredGroups& other) {
      return other.state == groups->state &&
             (other.state != GroupState::compressed || other.trim_reason == groups->trim_reason);
    });
    if (same == measured.rowgroups.end()) {
      measured.rowgroups.push_back(*groups);
    } else if (static_cast<double>(std::max(same->rows, same->count)) > most_rows) {
      notes.error(item->where, "these rowgroups add up to more than 1e15 rows", "lower them");
    } else {
      same->count += groups->count;
      same->rows += groups->rows;
      same->deleted += groups->deleted;
    }
  }
  return measured;
}

}  // namespace poolsim::reader
