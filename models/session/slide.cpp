#include "models/session/slide.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/core.h>

#include "models/catalog/ddl_text.hpp"
#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"
#include "models/session/slide_window.hpp"

namespace poolsim {
namespace {

class SlideWriter {
 public:
  SlideWriter(const TableDesign& design, std::size_t column)
      : design_(design),
        column_(design.columns[column]),
        table_(name_beside(design, own_name_of(design))),
        out_(name_beside(design, "poolsim_out_" + own_name_of(design))),
        in_(name_beside(design, "poolsim_in_" + own_name_of(design))) {}

  void delete_before(Instant oldest) {
    add(fmt::format("DELETE FROM {} WHERE {} < {}", table_, in_brackets(column_.name), literal(oldest)));
  }

  void alter_ranges(std::string_view verb, std::span<const Instant> boundaries) {
    for (const Instant at : boundaries)
      add(fmt::format("ALTER TABLE {} {} RANGE ({})", table_, verb, literal(at)));
  }

  // Microsoft Learn, "Partitioning tables in dedicated SQL pool": how to split a partition that contains
  // data. The copy comes first, so that a cancellation during the one long statement loses no row.
  void split_through_copy(std::span<const Instant> existing, std::span<const Instant> added) {
    const std::span<const Instant> lower = existing.last(std::min<std::size_t>(1, existing.size()));
    std::vector<Instant> bounds(lower.begin(), lower.end());
    bounds.insert(bounds.end(), added.begin(), added.end());
    const std::string_view above = design_.partitioning->range == RangeSide::right ? ">=" : ">";
    create(in_, bounds,
           lower.empty()
               ? ""
               : fmt::format(" WHERE {} {} {}", in_brackets(column_.name), above, literal(lower[0])));
    create(out_, lower, " WHERE 1 = 0");
    switch_over(table_, existing.size(), out_, lower.size());
    alter_ranges("SPLIT", added);
    for (std::size_t i = 0; i <= added.size(); ++i)
      switch_over(in_, lower.size() + i, table_, existing.size() + i);
    add("DROP TABLE " + in_);
    add("DROP TABLE " + out_);
  }

  // `bounds` are the table's first ones, so that partitions have the same number in both tables.
  void discard(const std::vector<std::size_t>& partitions, std::span<const Instant> bounds) {
    create(out_, bounds, " WHERE 1 = 0");
    for (const std::size_t partition : partitions) switch_over(table_, partition, out_, partition);
    add("DROP TABLE " + out_);
  }

  std::string take() { return std::move(script_); }

 private:
  void add(const std::string& statement) { script_ += statement + ";\n"; }

  std::string literal(Instant at) const {
    return is_date(column_.type) ? in_quotes(exact_text(at)) : exact_text(to_yyyymmdd(at));
  }

  // A table that SWITCH accepts on either side.
  void create(const std::string& scratch, std::span<const Instant> bounds, const std::string& filter) {
    std::vector<std::string> values;
    for (const Instant at : bounds) values.push_back(literal(at));
    add(fmt::format("IF OBJECT_ID(N{}) IS NOT NULL DROP TABLE {}", in_quotes(scratch), scratch));
    add(
        fmt::format("CREATE TABLE {} WITH ({}, PARTITION ({} RANGE {} FOR VALUES ({}))) "
                    "AS SELECT * FROM {}{}",
                    scratch, storage_options(design_), in_brackets(column_.name),
                    design_.partitioning->range == RangeSide::right ? "RIGHT" : "LEFT", join(values, ", "),
                    table_, filter));
    for (std::size_t i = 0; i < design_.secondary_indexes.size(); ++i) {
      add(fmt::format("CREATE INDEX [ix{}] ON {} {}", i + 1, scratch,
                      column_list(design_, design_.secondary_indexes[i])));
    }
  }

  void switch_over(const std::string& source, std::size_t from, const std::string& target, std::size_t to) {
    add(fmt::format("ALTER TABLE {} SWITCH PARTITION {} TO {} PARTITION {}", source, from + 1, target,
                    to + 1));
  }

  const TableDesign& design_;
  const Column& column_;
  std::string table_, out_, in_;
  std::string script_;
};

// Rows that are not NULL in the column, and lie before that moment.
double rows_older_than(const StoredTable& table, std::size_t column, Instant at) {
  const Values& values = *table.contents.columns[column].values;
  const bool holds_instants = is_date(table.design.columns[column].type);
  const auto tick = values.axis.tick_of(holds_instants ? Value(at) : Value(to_yyyymmdd(at)));
  if (!tick) return 0;
  return std::round(static_cast<double>(table.contents.rows) *
                    (shares_before(values, {std::ceil(*tick)}).front() - values.nulls));
}

std::string retention_script(const StoredTable& table, const Retention& retention, Instant now) {
  SlideWriter writer(table.design, retention.column);
  if (rows_older_than(table, retention.column, retention.oldest(now)) > 0)
    writer.delete_before(retention.oldest(now));
  return writer.take();
}

}  // namespace

void check_slide(const TableDesign& design, const Position& where) {
  if (design.retention) return;
  if (!design.partitioning) {
    throw InputError(
        where,
        fmt::format("{} has neither partitions nor a `keep`, so it has no window to slide", design.name),
        "give it a partition such as {column: OrderDate, by: month, keep: 36mo}");
  }
  if (plan_slide(design, {})) return;
  throw InputError(
      where,
      fmt::format("the boundaries of {} are not two or more dates that are evenly spaced by the calendar",
                  design.name),
      "state the period in its `partition`, as in `by: month`");
}

std::string slide_script(const StoredTable& table, Instant now) {
  const TableDesign& design = table.design;
  if (!design.partitioning) return design.retention ? retention_script(table, *design.retention, now) : "";
  auto plan = plan_slide(design, now);
  if (!plan) return "";
  const std::size_t existing = plan->existing;
  const bool last_holds_rows = table.rows_in_partition(existing) > 0;
  std::span<const Instant> added = std::span(plan->boundaries).subspan(existing);
  // An only partition is the current period's own, as long as it holds nothing older.
  if (existing == 0 && last_holds_rows &&
      rows_older_than(table, design.partitioning->column, added.front()) == 0) {
    plan->boundaries.erase(plan->boundaries.begin());
    plan->expired = plan->merged = 0;
    added = plan->boundaries;
  }
  const std::span<const Instant> boundaries = plan->boundaries;

  SlideWriter writer(design, design.partitioning->column);
  if (!added.empty() && last_holds_rows && design.is_columnstore()) {
    writer.split_through_copy(boundaries.first(existing), added);
  } else {
    writer.alter_ranges("SPLIT", added);
  }
  std::vector<std::size_t> filled;
  for (std::size_t partition = 0; partition < plan->expired; ++partition) {
    if (table.rows_in_partition(std::min(partition, existing)) > 0) filled.push_back(partition);
  }
  if (!filled.empty()) writer.discard(filled, boundaries.first(plan->expired));
  writer.alter_ranges("MERGE", boundaries.first(plan->merged));
  return writer.take();
}

}  // namespace poolsim
