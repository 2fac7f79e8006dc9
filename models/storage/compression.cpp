#include "models/storage/compression.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/storage/trimming.hpp"

namespace poolsim {
namespace {

// Assumed: a segment's header and its place in the directory; a run's value and length, and its fewest rows;
// what is left of text once a dictionary has encoded it.
constexpr double segment_overhead_bytes = 600;
constexpr double run_bytes = 8;
constexpr double shortest_run = 64;
constexpr double text_left = 0.7;

struct Segment {
  double distinct = 1;
  double ticks = 0;  // from its least value to its greatest; 0 if the values have no known order
};

double distinct_in_sample(const Values& values, double narrowing, double draws, double table_draws) {
  double distinct = values.nulls > 0 ? 1 : 0;
  for (const Band& band : values.bands) {
    if (band.share <= 0) continue;
    const double keys = band.distinct * narrowing;
    const double drawn = draws * band.share;
    // Rows are drawn without replacement, so a unique value cannot come twice.
    const double copies = std::max(1.0, table_draws * band.share / band.distinct);
    distinct += keys * -std::expm1(copies * std::log1p(-std::min(1.0, drawn / (keys * copies))));
  }
  return std::clamp(distinct, 1.0, std::max(1.0, draws));
}

Segment segment_of(const TableDesign& design, const TableContents& contents, CellCount cells, std::size_t c,
                   double rows) {
  const ColumnContents& column = contents.columns[c];
  const Values& values = *column.values;
  const auto table_rows = static_cast<double>(contents.rows);
  const auto order = stored_order(design, contents);
  Segment segment;
  // A partition, and a sorted stretch of one, hold only part of the range; a distribution, part of the keys.
  double range = 1;
  if (design.partitioning && contents.rise_together(design.partitioning->column, c))
    range /= cells.partitions;
  if (order && contents.rise_together(*order, c))
    range *= std::min(1.0, rows * cells.distributions * cells.partitions / table_rows);
  const double keys = design.hash_columns == ColumnList{c} ? range / cells.distributions : range;
  segment.distinct =
      distinct_in_sample(values, keys, rows / column.run_length, table_rows / column.run_length);
  const auto extent = values.extent();
  if (!extent || values.axis.kind == Axis::Kind::text) return segment;
  if (!values.has_unnamed()) {
    segment.ticks = std::max(segment.distinct, range * extent->width());
  } else if (is_integer(design.columns[c].type)) {
    segment.ticks =
        std::max(segment.distinct, range * extent->distinct);  // assumed to be numbered without gaps
  }
  return segment;
}

double dictionary_entry_bytes(const Segment& segment, const DataType& type, const ColumnContents& contents) {
  if (is_string(type)) return contents.bytes * text_left / (is_unicode(type) ? 2 : 1);
  if (type.kind == TypeKind::uniqueidentifier) return contents.bytes;
  // Assumed: an integer takes one word or two, as its range needs, whatever width was declared.
  if (is_integer(type)) return segment.ticks > 0x1p32 ? 8 : 4;
  return std::min(8.0, contents.bytes);
}

// No code crosses a 64-bit word. Only long runs are encoded as runs; their lengths are taken as exponential.
double packed_bytes(double rows, double codes, double runs) {
  const double bits = std::ceil(std::log2(codes));
  if (bits <= 0) return 0;
  const double all_packed = rows * 8 / std::max(1.0, std::floor(64 / bits));
  const double x = shortest_run * runs / rows;
  const double long_runs = runs * std::exp(-x);
  const double share_in_them = (1 + x) * std::exp(-x);
  return std::min(all_packed, long_runs * run_bytes + (1 - share_in_them) * all_packed);
}

// The cheaper of a dictionary and of offsets from the least value; each bit-packed or run-length encoded.
Bytes encoded_size(const Segment& segment, const Column& column, const ColumnContents& contents, double rows,
                   double runs) {
  const auto packed = [&](double codes) { return packed_bytes(rows, codes, runs); };
  const double entry = dictionary_entry_bytes(segment, column.type, contents);
  double bytes = segment.distinct * entry + packed(segment.distinct);
  if (contents.values->axis.kind != Axis::Kind::text) {
    bytes = std::min(bytes, segment.ticks > 0 ? packed(segment.ticks) : rows * entry);
  }
  return {segment_overhead_bytes + bytes};
}

}  // namespace

std::optional<std::size_t> stored_order(const TableDesign& design, const TableContents& contents) {
  return design.index_columns.empty() ? contents.sorted_by : design.index_columns.front();
}

void GroupTally::add(double count, double all_rows) {
  if (count <= 0) return;
  groups += count;
  rows += all_rows;
  const double each = all_rows / count;
  std::size_t below = 1;
  while (below + 1 < curve_rows.size() && curve_rows[below] > each) ++below;
  const double above = (all_rows - count * curve_rows[below]) / (curve_rows[below - 1] - curve_rows[below]);
  at_point[below - 1] += above;
  at_point[below] += count - above;
}

GroupTally& GroupTally::operator+=(const GroupTally& other) {
  if (other.groups == 0) return *this;
  groups += other.groups;
  rows += other.rows;
  for (std::size_t point = 0; point < at_point.size(); ++point) at_point[point] += other.at_point[point];
  return *this;
}

Bytes SizeCurve::of(const GroupTally& tally) const {
  return {tally.groups > 0 ? std::inner_product(bytes_.begin(), bytes_.end(), tally.at_point.begin(), 0.0)
                           : 0};
}

Bytes SizeCurve::of_rowgroup(std::int64_t rows) const {
  GroupTally one;
  one.add(rows > 0 ? 1 : 0, static_cast<double>(rows));
  return of(one);
}

SizeCurve& SizeCurve::operator+=(const SizeCurve& other) {
  for (std::size_t point = 0; point < bytes_.size(); ++point) bytes_[point] += other.bytes_[point];
  return *this;
}

std::vector<SizeCurve> compress_columns(const TableDesign& design, const TableContents& contents,
                                        CellCount cells) {
  const std::size_t count = design.columns.size();
  std::vector<SizeCurve> curves(count);
  std::vector<Bytes> larger(count);  // each column at the point before
  for (std::size_t point = 0; point < curve_rows.size() && contents.rows > 0; ++point) {
    const double rows = curve_rows[point];
    std::vector<Segment> segments;
    for (std::size_t c = 0; c < count; ++c) segments.push_back(segment_of(design, contents, cells, c, rows));
    // Inside a rowgroup the engine may reorder rows to lengthen runs. Assumed: it sorts by the columns with
    // the fewest values first, so each has as many runs as it and those before it have combinations.
    ColumnList by_distinct(count);
    std::iota(by_distinct.begin(), by_distinct.end(), 0);
    std::ranges::stable_sort(by_distinct, {}, [&](std::size_t c) { return segments[c].distinct; });
    double combinations = 1;
    for (const std::size_t c : by_distinct) {
      combinations = std::min(rows, combinations * segments[c].distinct);
      const Bytes size =
          encoded_size(segments[c], design.columns[c], contents.columns[c], rows, combinations);
      // Assumed: splitting a rowgroup saves nothing, although its codes may be a bit shorter.
      larger[c] = std::max(size, larger[c] * (point == 0 ? 0 : rows / curve_rows[point - 1]));
      curves[c].add(point, larger[c]);
    }
  }
  return curves;
}

std::int64_t rows_to_fill_dictionary(const TableDesign& design, const TableContents& contents,
                                     CellCount cells) {
  double most = full_rowgroup;
  for (std::size_t c = 0; c < design.columns.size() && contents.rows > 0; ++c) {
    const DataType& type = design.columns[c].type;
    if (!is_long_string(type)) continue;
    const auto fits = [&](double rows) {
      const Segment segment = segment_of(design, contents, cells, c, rows);
      return segment.distinct * dictionary_entry_bytes(segment, type, contents.columns[c]) <=
             dictionary_limit.value;
    };
    if (fits(most)) continue;
    double fitting = 1;
    while (most - fitting > 1) {
      const double middle = std::floor((fitting + most) / 2);
      (fits(middle) ? fitting : most) = middle;
    }
    most = fitting;
  }
  return static_cast<std::int64_t>(most);
}

}  // namespace poolsim
