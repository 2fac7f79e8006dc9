#include "sim/import/exports.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include <fmt/core.h>

#include "models/core/distributions.hpp"
#include "models/core/random.hpp"
#include "models/core/text.hpp"
#include "models/storage/rowgroups.hpp"
#include "sim/scenario/limits.hpp"
#include "sim/scenario/quantities.hpp"
#include "sim/sheet/numbers.hpp"

namespace poolsim::importing {
namespace {

using sheet::Row;

class ExportReader {
 public:
  ExportReader(sheet::Sheet& sheet, Notes& notes)
      : sheet_(sheet), at_(sheet.header()), kind_(kind_of_export(sheet.header()).value()), notes_(notes) {}

  std::vector<ExportedTable> read() {
    for (Row row; sheet_.next(row);) {
      if (tables_.empty()) settle_distribution_heading(row);
      if (is_of_another_object(row)) continue;
      ExportedTable& table = table_of(row);
      if (repeats_a_place(row, table)) continue;
      if (kind_ == ExportKind::counts) add_counts(row, table);
      if (kind_ == ExportKind::rowgroups) add_rowgroups(row, table);
      if (kind_ == ExportKind::rowgroup_totals) add_rowgroup_totals(row, table);
      if (kind_ == ExportKind::profile) add_profile(row, table);
    }
    for (const Position& footer : sheet_.footers()) notes_.skip({footer, "line", "taken to be a footer"});
    for (const auto& [reason, lines] : passed_) {
      notes_.skip({lines.first, "line",
                   lines.second > 1 ? fmt::format("{} ({} such lines)", reason, lines.second) : reason});
    }
    if (tables_.empty() && passed_.empty())
      notes_.skip({sheet_.header().where, skipped_file, "it has a header and no rows"});
    return std::move(tables_);
  }

 private:
  // In a list of the user's own, it may hold numbers or policies.
  void settle_distribution_heading(const Row& first) {
    const sheet::Column column = sheet_.header().column({"distribution"});
    sheet::Column& meant = sheet::starts_as_number(first.field(column)) ? at_.distribution : at_.policy;
    if (!meant) meant = column;
  }

  void pass_over(const Row& row, const std::string& reason) {
    ++passed_.try_emplace(reason, row.where, 0).first->second.second;
  }

  std::string word(const Row& row, sheet::Column column) const {
    return lower(sheet_.text(row, column).value_or(""));
  }

  bool is_of_another_object(const Row& row) {
    const std::string type = word(row, at_.object_type);
    if (type == "v" || type.ends_with("view")) {
      pass_over(row, "a view holds no rows");
    } else if (count(row, at_.index_id).value_or(0) > 1) {
      pass_over(row, "a secondary index repeats its table's rows");
    } else if (at_.names_tables() && !sheet_.text(row, at_.full_name) && !sheet_.text(row, at_.table)) {
      pass_over(row, "it names no table, so it is taken to be a total");
    } else {
      return false;
    }
    return true;
  }

  // As when two exports are pasted into one file, or a join has doubled the lines.
  bool repeats_a_place(const Row& row, const ExportedTable& table) {
    if (kind_ != ExportKind::counts || !sheet_.text(row, at_.distribution) || !at_.partition) return false;
    const Key place = Key(static_cast<std::uint64_t>(&table - tables_.data()))
                          .with(row.field(at_.distribution))
                          .with(row.field(at_.partition))
                          .with(row.field(at_.node));
    if (places_.insert(place.bits()).second) return false;
    pass_over(row, "an earlier line has counted its table's rows in this distribution and partition");
    return true;
  }

  std::vector<std::string> name_in(const Row& row) const {
    if (const auto full = sheet_.text(row, at_.full_name)) return split_name(*full);
    const auto table = sheet_.text(row, at_.table);
    if (!table) return {};
    std::vector<std::string> parts = split_name(*table);
    const auto schema = sheet_.text(row, at_.schema);
    if (!schema) return parts;
    const std::string owner = join(split_name(*schema), ".");
    return parts.size() > 1 && same_name(parts[parts.size() - 2], owner)
               ? parts
               : std::vector{owner, join(parts, ".")};
  }

  ExportedTable& table_of(const Row& row) {
    std::vector<std::string> name = name_in(row);
    const auto [entry, is_new] = index_.emplace(lower(join(name, ".")), tables_.size());
    if (is_new) {
      tables_.push_back({.kind = kind_,
                         .name = std::move(name),
                         .where = row.where,
                         .policy = word(row, at_.policy),
                         .hash_column = sheet_.text(row, at_.hash_column).value_or(""),
                         .index = word(row, at_.index)});
    }
    return tables_[entry->second];
  }

  std::optional<double> count(const Row& row, sheet::Column column) {
    // A list that was typed may say 600M, as a scenario does.
    const std::string& text = row.field(column);
    const bool has_unit = sheet::starts_as_number(text) &&
                          std::string_view("kKMB").find(text.back()) != std::string_view::npos &&
                          text.front() != '-';
    const auto value = has_unit ? reader::parse_count({text, row.where}) : sheet_.count(row, column);
    if (value > reader::most_rows) throw sheet_.fault(row, column, "is more than 1e15", "check the export");
    return value ? std::optional(std::round(*value)) : std::nullopt;
  }

  std::int64_t whole(const Row& row, sheet::Column column) {
    return std::llround(count(row, column).value_or(0));
  }

  // Documented: DBCC gives -1 for a node's copy of a replicated table.
  void place(const Row& row, double rows, ExportedTable& table) {
    const double distribution = sheet_.number(row, at_.distribution).value_or(-1);
    if (distribution < -1 || distribution > distribution_count || distribution != std::floor(distribution))
      throw sheet_.fault(row, at_.distribution, "is not a distribution", "they are numbered from 1 to 60");
    const double partition = count(row, at_.partition).value_or(0);
    if (partition > most_partitions)
      throw sheet_.fault(row, at_.partition, "is not a partition's number",
                         "they are numbered from 1 to 15,000");
    if (at_.distribution && distribution == -1 && sheet_.text(row, at_.distribution))
      table.policy = "replicate";
    table.counts.has_distributions = at_.distribution.has_value();
    table.counts.has_parts =
        at_.distribution || at_.partition || at_.node || at_.amp || kind_ == ExportKind::rowgroups;
    table.counts.add(rows, static_cast<int>(distribution),
                     nodes_.emplace(row.field(at_.node), static_cast<int>(nodes_.size())).first->second,
                     static_cast<std::size_t>(partition));
  }

  void add_counts(const Row& row, ExportedTable& table) {
    const auto add_size = [&] {
      table.size += Bytes{std::max(0.0, sheet_.number(row, at_.size).value_or(0)) * at_.size_unit};
    };
    // Beside a row count, a size is only shown.
    if (!at_.rows) {
      add_size();
    } else if (!Notes().attempt(add_size)) {
      pass_over(row, "its size cannot be read, and is not needed");
    }
    if (const auto rows = count(row, at_.rows)) {
      place(row, *rows, table);
    } else if (at_.rows) {
      pass_over(row, "its row count is NULL");
    }
  }

  // Documented codes: the states count from 0, and so do the trim reasons.
  void add_rowgroups(const Row& row, ExportedTable& table) {
    const std::string state = word(row, at_.state);
    if (state == "0" || state == "invisible" || state == "4" || state == "tombstone")
      return pass_over(row, "an INVISIBLE or TOMBSTONE rowgroup holds no live rows");
    MeasuredGroups groups{.count = at_.rowgroups ? whole(row, at_.rowgroups) : 1,
                          .rows = whole(row, at_.total_rows)};
    if (state == "1" || state == "open") {
      groups.state = GroupState::open;
    } else if (state == "2" || state == "closed") {
      groups.state = GroupState::closed;
    } else if (state == "3" || state == "compressed") {
      groups.deleted = whole(row, at_.deleted_rows);
      groups.trim_reason = trim_reason(word(row, at_.trim_reason), groups, table);
    } else {
      throw sheet_.fault(row, at_.state, "is not a rowgroup's state", "use OPEN, CLOSED or COMPRESSED");
    }
    add_groups(row, at_.total_rows, groups, table);
    place(row, static_cast<double>(groups.rows - groups.deleted), table);
  }

  static std::size_t trim_reason(std::string written, const MeasuredGroups& groups, ExportedTable& table) {
    const std::vector<std::string>& names = trim_reason_names();
    if (written.size() == 1 && written[0] >= '1' && written[0] <= '6')
      return static_cast<std::size_t>(written[0] - '1');
    if (written == "9") written = "auto_merge";
    if (const auto found = std::ranges::find(names, written); found != names.end())
      return static_cast<std::size_t>(found - names.begin());
    if (groups.rows / full_rowgroup >= groups.count) return 0;
    table.lacks_trim_reasons = true;
    return 1;
  }

  void add_rowgroup_totals(const Row& row, ExportedTable& table) {
    MeasuredGroups compressed{GroupState::compressed, 0, whole(row, at_.compressed_count),
                              whole(row, at_.compressed_rows), whole(row, at_.compressed_deleted)};
    compressed.trim_reason = trim_reason("", compressed, table);
    const MeasuredGroups open{GroupState::open, 0, whole(row, at_.open_count), whole(row, at_.open_rows)};
    const MeasuredGroups closed{GroupState::closed, 0, whole(row, at_.closed_count),
                                whole(row, at_.closed_rows)};
    add_groups(row, at_.compressed_rows, compressed, table);
    add_groups(row, at_.open_rows, open, table);
    add_groups(row, at_.closed_rows, closed, table);
    place(row, static_cast<double>(compressed.rows - compressed.deleted + open.rows + closed.rows), table);
  }

  void add_groups(const Row& row, sheet::Column rows, const MeasuredGroups& groups,
                  ExportedTable& table) const {
    if (groups.deleted > groups.rows)
      throw sheet_.fault(row, rows, "is fewer than the deleted rows", "check the export");
    if ((groups.rows + full_rowgroup - 1) / full_rowgroup > groups.count) {
      throw sheet_.fault(row, rows, "is more than 1,048,576 rows to a rowgroup",
                         "if a line sums many rowgroups, give their number in a column rowgroup_count");
    }
    if (groups.count == 0) return;
    const auto same = std::ranges::find_if(table.rowgroups, [&](const MeasuredGroups& other) {
      return other.state == groups.state && other.trim_reason == groups.trim_reason;
    });
    if (same == table.rowgroups.end()) return table.rowgroups.push_back(groups);
    if (static_cast<double>(std::max(same->rows + groups.rows, same->count + groups.count)) >
        reader::most_rows)
      throw sheet_.fault(row, rows, "takes the table past 1e15 rows", "check the export");
    same->count += groups.count;
    same->rows += groups.rows;
    same->deleted += groups.deleted;
  }

  // A column has a line for each of its top values, and each may repeat its other figures.
  void add_profile(const Row& row, ExportedTable& table) {
    const auto rows = count(row, at_.rows);
    if (rows && (table.counts.lines == 0 || *rows > table.counts.most)) {
      table.counts = {};
      table.counts.add(*rows, -1, 0, 0);
    }
    const auto name = sheet_.text(row, at_.column);
    if (!name || *name == "*") return;
    const auto known = std::ranges::find_if(
        table.columns, [&](const ColumnProfile& one) { return same_name(one.name.value, *name); });
    ColumnProfile& column =
        known != table.columns.end() ? *known : table.columns.emplace_back(ColumnProfile{{*name, row.where}});
    const auto keep = [](auto& field, auto value) {
      if (value) field = std::move(value);
    };
    keep(column.type, sheet_.text(row, at_.type));
    keep(column.rows, rows);
    keep(column.distinct, count(row, at_.distinct));
    keep(column.nulls, count(row, at_.nulls));
    keep(column.avg_length, sheet_.number(row, at_.avg_length));
    if (const auto least = sheet_.text(row, at_.least)) column.least = {*least, row.where};
    if (const auto greatest = sheet_.text(row, at_.greatest)) column.greatest = {*greatest, row.where};
    // The queries leave NULL out of the top values, so N/A or ? here is text.
    if (const auto top = count(row, at_.top_rows); top > 0)
      column.top.emplace_back(
          Word{sheet_.text(row, at_.top_value).value_or(row.field(at_.top_value)), row.where}, *top);
  }

  sheet::Sheet& sheet_;
  Headings at_;
  ExportKind kind_;
  Notes& notes_;
  std::vector<ExportedTable> tables_;
  std::map<std::string, std::size_t> index_;
  std::map<std::string, int> nodes_;
  std::unordered_set<std::uint64_t> places_;
  std::map<std::string, std::pair<Position, std::size_t>> passed_;  // by reason: the first line, and how many
};

}  // namespace

void RowCounts::add(double rows, int distribution, int node, std::size_t partition) {
  by_place[{distribution, node}] += rows;
  if (partition > 0) by_partition[partition] += rows;
  least = lines++ == 0 ? rows : std::min(least, rows);
  most = std::max(most, rows);
}

std::vector<ExportedTable> read_export(sheet::Sheet& sheet, Notes& notes) {
  return ExportReader(sheet, notes).read();
}

}  // namespace poolsim::importing
