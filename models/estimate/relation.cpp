#include "models/estimate/relation.hpp"

#include <algorithm>
#include <cmath>

namespace poolsim {
namespace {

// Of `count` things that each stand in rows / count rows, those that keep at least one.
double surviving(double count, double rows, double chance) {
  if (count <= 0 || chance >= 1) return count;
  return -count * std::expm1(std::max(1.0, rows / count) * std::log1p(-chance));
}

// The same band by band: the rare values of a skewed column go sooner than its mean value would.
double surviving(const ColumnEstimate& column, double rows, double chance) {
  const Values& values = *column.values;
  const double if_even = surviving(column.distinct, rows * (1 - values.nulls), chance);
  if (values.bands.size() <= 1 || chance >= 1) return if_even;
  double sum = 0;
  for (const Band& band : values.bands)
    sum += surviving(std::min(band.distinct, rows * band.share), rows * band.share, chance);
  return std::min(if_even, sum);
}

}  // namespace

double Relation::distinct_of(ColumnId id) const {
  return std::min(at(id).distinct, at(id).values->distinct_among(rows));
}

Relation Relation::only(const ColumnSet& wanted) const {
  Relation part{.rows = rows};
  for (const ColumnId id : wanted) part.columns.emplace(id, at(id));
  return part;
}

ColumnEstimate& Relation::add(ColumnId id, const DataType& type, Values values, double bytes) {
  const double distinct = values.distinct();
  sources[id] = {.present = rows};
  return columns[id] = {.type = type,
                        .values = std::make_shared<const Values>(std::move(values)),
                        .distinct = distinct,
                        .bytes = bytes,
                        .stored_distinct = distinct,
                        .source = id,
                        .leader = id,
                        .equal_to = id};
}

void Relation::thin(double chance) {
  chance = std::clamp(chance, 0.0, 1.0);
  for (auto& [id, column] : columns) {
    column.distinct = surviving(column, rows, chance);
    column.run_length = std::max(1.0, column.run_length * chance);
  }
  for (auto& [id, source] : sources) source.present = surviving(source.present, rows, chance);
  rows *= chance;
}

void Relation::narrow(ColumnId id, Values values, double distinct, const Stretches& kept) {
  if (values.normalise() <= 0) return;
  const auto shared = std::make_shared<const Values>(std::move(values));
  const ColumnEstimate target = at(id);
  const bool keeps_all = kept.empty() || (kept.front().from <= 0 && kept.front().to >= 1 - 1e-12);
  for (auto& [other, column] : columns) {
    if (column.equal_to == target.equal_to) {
      column.values = shared;
      column.distinct = distinct;
    } else if (column.leader == target.leader && !keeps_all) {
      Values part = within(*column.values, kept);
      if (part.normalise() <= 0) continue;
      column.distinct = std::min(column.distinct, part.distinct());
      column.values = std::make_shared<const Values>(std::move(part));
    }
  }
}

Bytes real_width(const Relation& relation, const ColumnSet& columns) {
  double bytes = 0;
  for (const ColumnId id : columns) bytes += relation.at(id).bytes;
  return {std::max(1.0, bytes)};
}

// SQL Server sizes memory for a variable-length string at half its declared length. Assumed for moves too.
Bytes reserved_width(const DataType& type, double mean_bytes) {
  return {std::max(mean_bytes, declared_bytes(type) / (is_variable_length(type) ? 2.0 : 1.0))};
}

Bytes reserved_width(const Relation& relation, const ColumnSet& columns) {
  double bytes = 0;
  for (const ColumnId id : columns)
    bytes += reserved_width(relation.at(id).type, relation.at(id).bytes).value;
  return {std::max(1.0, bytes)};
}

}  // namespace poolsim
