#include <algorithm>

#include <fmt/core.h>

#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"
#include "models/schema/rules.hpp"

namespace poolsim {
namespace {

void check_keys_agree(const PartitionDescription& partition) {
  if (partition.by && partition.boundaries) {
    throw InputError(partition.boundaries->where, "the partitions have both `by` and `boundaries`",
                     "keep one of them");
  }
  if (partition.ahead && !partition.by) {
    throw InputError(partition.ahead->where, "`ahead` counts periods, but there is no `by`",
                     "add `by: month` or another period, or remove `ahead`");
  }
  if (partition.by && partition.by->value && partition.range && partition.range->value == RangeSide::left) {
    throw InputError(partition.range->where,
                     "`by` starts each partition at its period's first day, which is `range: right`",
                     "remove `range`, or list the `boundaries`");
  }
  if (partition.keep && !partition.column) {
    throw InputError(partition.keep->where, "`keep` has no column to tell the age of a row",
                     "add `column` to `partition`");
  }
  if (partition.keep && !partition.by && !partition.boundaries && !partition.range) return;
  const Position* rule = partition.by           ? &partition.by->where
                         : partition.boundaries ? &partition.boundaries->where
                                                : nullptr;
  const Position* detail = partition.column  ? &partition.column->where
                           : partition.range ? &partition.range->where
                                             : nullptr;
  if (rule == nullptr && detail != nullptr) {
    throw InputError(*detail, "nothing says where the partitions begin",
                     "add `by: month` or another period, or `boundaries`");
  }
  if (rule != nullptr && !partition.column &&
      (partition.boundaries || (partition.by && partition.by->value))) {
    throw InputError(*rule, "the partitions have no column", "add `column` to `partition`");
  }
}

// The value is not quoted: in DDL it is the contents of a string.
Value boundary_value(const Word& boundary, const Column& column, DayOrder order) {
  const bool blank = trim(boundary.value).empty() && !is_string(column.type);
  if (blank || same_name(boundary.value, "NULL")) {
    throw InputError(boundary.where, "a partition boundary cannot be NULL or empty",
                     "remove it; NULLs go to the first partition");
  }
  if (const auto value = convert(boundary.value, column.type, order)) return *value;
  throw InputError(
      boundary.where,
      fmt::format("this boundary is not a valid {}, the type of '{}'", to_string(column.type), column.name),
      is_date(column.type) ? "write a date that exists, as year-month-day"
                           : "write a value that the column can hold");
}

std::vector<Value> resolve_boundaries(const Located<std::vector<Word>>& written, const Column& column,
                                      DayOrder order) {
  if (written.value.size() >= most_partitions) {
    throw InputError(written.where,
                     fmt::format("these boundaries make {} partitions", written.value.size() + 1),
                     fmt::format("a table can have {}; use wider ones", most_partitions));
  }
  Notes faults;
  std::vector<Located<Value>> sorted;
  for (const Word& boundary : written.value) {
    faults.attempt([&] { sorted.push_back({boundary_value(boundary, column, order), boundary.where}); });
  }
  std::ranges::stable_sort(
      sorted, [](const auto& a, const auto& b) { return std::is_lt(compare(a.value, b.value)); });
  std::vector<Value> boundaries;
  for (const Located<Value>& boundary : sorted) {
    if (!boundaries.empty() && std::is_eq(compare(boundaries.back(), boundary.value))) {
      faults.error(boundary.where,
                   fmt::format("as {}, this boundary repeats an earlier one", to_string(column.type)),
                   "remove one of them");
    }
    boundaries.push_back(boundary.value);
  }
  faults.throw_errors();
  return boundaries;
}

}  // namespace

std::optional<Partitioning> resolve_partitioning(const TableDesign& design,
                                                 const PartitionDescription& partition, DayOrder order) {
  check_keys_agree(partition);
  if (!partition.column) return std::nullopt;
  const std::size_t column = resolve_column(design, *partition.column);
  if (partition.by ? !partition.by->value : !partition.boundaries) return std::nullopt;
  if (is_temporary(split_name(design.name).back())) {
    throw InputError(partition.column->where, "a temporary table cannot be partitioned",
                     "remove the partitions");
  }
  if (!design.columns[column].has_type) return std::nullopt;
  Partitioning partitioning{.column = column, .range = RangeSide::right};
  if (partition.by) partitioning.by = partition.by->value;
  if (partition.ahead) partitioning.ahead = partition.ahead->value;
  if (partition.keep) partitioning.keep = partition.keep->value;
  if (partition.boundaries) {
    partitioning.boundaries = resolve_boundaries(*partition.boundaries, design.columns[column], order);
    partitioning.range = partition.range ? partition.range->value : RangeSide::left;
  }
  return partitioning;
}

std::optional<Retention> resolve_retention(const TableDesign& design, const PartitionDescription& partition) {
  if (design.partitioning || !partition.keep || !partition.column) return std::nullopt;
  return Retention{resolve_column(design, *partition.column), partition.keep->value};
}

}  // namespace poolsim
