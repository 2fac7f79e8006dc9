#include "models/session/cached_table.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>

#include "models/storage/access.hpp"

namespace poolsim {
namespace {

constexpr std::size_t most_extents = 64;
constexpr double sliver = 1e-9;  // a share that is only rounding

double length_of(Stretch rows) {
  return rows.to - rows.from;
}

double overlap_of(Stretch a, Stretch b) {
  const double both = std::min(a.to, b.to) - std::max(a.from, b.from);
  return both > sliver ? both : 0;
}

// `a` becomes the mean of both, in which it counts for `share`.
void blend(CachedTable::Piece& a, const CachedTable::Piece& b, double share) {
  PerDistribution held;
  for (std::size_t d = 0; d < distribution_count; ++d) held[d] = share * a.held(d) + (1 - share) * b.held(d);
  a.hold(held);
  if (share < 0.5) a.used = b.used;
}

}  // namespace

void CachedTable::Piece::hold(const PerDistribution& shares) {
  const auto [low, high] = std::ranges::minmax(shares);
  least = low > 1 - sliver ? 1 : low < sliver ? 0 : low;
  most = high - low < sliver ? least : high;
  if (least == most) return uneven.clear();
  uneven.assign(shares.begin(), shares.end());
}

CachedTable::CachedTable(const StoredTable& table)
    : column_(span_column(table)),
      order_(order_of(table.contents, column_)),
      extents_{
          {-std::numeric_limits<double>::infinity(), {0, 1}, std::vector<Piece>(table.segments.size())}} {
  measure(table);
}

void CachedTable::measure(const StoredTable& table) {
  std::optional<StoredTable> master;
  if (table.reads_replica()) master.emplace(table).replica_ready = false;
  ScanRequest all{.columns = ColumnList(table.segments.size())};
  std::iota(all.columns.begin(), all.columns.end(), 0);
  const Access scan = ways_to_read(master ? *master : table, all).front();
  double rows = 0, segments = 0;
  for (std::size_t d = 0; d < distribution_count; ++d) {
    bytes_[d] = scan.distributions[d].compressed.value;
    rows += scan.distributions[d].compressed_rows;
    segments += scan.distributions[d].segments;
  }
  const std::int64_t group =
      segments > 0 ? std::llround(rows * static_cast<double>(all.columns.size()) / segments) : full_rowgroup;
  weights_.clear();
  for (const SizeCurve& column : table.segments)
    weights_.push_back(std::max(1.0, column.of_rowgroup(group).value));
  const double sum = std::accumulate(weights_.begin(), weights_.end(), 0.0);
  for (double& weight : weights_) weight /= sum;
  rows_ = static_cast<double>(table.contents.rows);
  names_ = table.design.column_names();
  index_columns_ = table.design.index_columns;
}

// Each column's former place. A new name in the place of one that has gone is a renaming.
std::vector<std::optional<std::size_t>> CachedTable::origins_of(const TableDesign& design) const {
  std::vector<std::optional<std::size_t>> origins(design.columns.size());
  for (std::size_t c = 0; c < origins.size(); ++c) {
    const auto known = std::ranges::find(names_, design.columns[c].name);
    if (known != names_.end())
      origins[c] = static_cast<std::size_t>(known - names_.begin());
    else if (c < names_.size() && !design.find_column(names_[c]))
      origins[c] = c;
  }
  return origins;
}

// Assumed: an added column is as cold as the coldest beside it.
void CachedTable::move_columns(const std::vector<std::optional<std::size_t>>& origins) {
  for (Extent& extent : extents_) {
    const std::vector<Piece> old = std::exchange(extent.pieces, {});
    for (const auto& origin : origins)
      extent.pieces.push_back(origin ? old[*origin] : *std::ranges::min_element(old, {}, &Piece::least));
  }
}

void CachedTable::join_extents() {
  Extent& all = extents_.front();
  for (std::size_t e = 1; e < extents_.size(); ++e) {
    for (std::size_t c = 0; c < all.pieces.size(); ++c)
      blend(all.pieces[c], extents_[e].pieces[c], all.rows.to / extents_[e].rows.to);
    all.rows.to = extents_[e].rows.to;
  }
  extents_.resize(1);
}

bool CachedTable::follow(const StoredTable& table, Use now) {
  const auto origins = origins_of(table.design);
  const auto origin_of = [&](std::size_t column) { return origins[column]; };
  if (!std::ranges::equal(table.design.index_columns, index_columns_, std::equal_to<>(), origin_of))
    return false;
  move_columns(origins);
  const auto span = span_column(table);
  if (!span || !column_ || origins[*span] != column_) {
    join_extents();  // their ticks are another column's
  } else if (const TickSpan ticks = order_.ticks_in({0, 1});
             !ticks.empty() && ticks.high >= extents_.back().first_tick) {
    // Rows beyond the last tick, such as a new day's, are an extent of their own.
    extents_.push_back({ticks.high + 1, {1, 1}, std::vector<Piece>(origins.size())});
  }
  column_ = span;
  const double rows_before = rows_;
  order_ = order_of(table.contents, column_);
  measure(table);
  const Piece written{.used = now, .least = 1, .most = 1};
  for (std::size_t e = 0; e < extents_.size(); ++e) {
    Extent& extent = extents_[e];
    const double before = length_of(extent.rows) * rows_before;
    extent.rows = {e == 0 ? 0 : extents_[e - 1].rows.to,
                   e + 1 == extents_.size() ? 1 : order_.before(extents_[e + 1].first_tick)};
    const double after = length_of(extent.rows) * rows_;
    if (after < before + 0.5) continue;
    for (Piece& piece : extent.pieces) blend(piece, written, before / after);
  }
  std::erase_if(extents_, [](const Extent& extent) { return length_of(extent.rows) <= sliver; });
  extents_.front().first_tick = -std::numeric_limits<double>::infinity();
  bound_extents(now);
  count_held();
  return true;
}

void CachedTable::hold_all(double share, Use now) {
  extents_.resize(1);
  extents_.front().rows = {0, 1};
  std::ranges::fill(extents_.front().pieces, Piece{now, share, share});
  count_held();
}

void CachedTable::count_held() {
  PerDistribution shares{};
  double everywhere = 0;
  for (const Extent& extent : extents_) {
    for (std::size_t c = 0; c < weights_.size(); ++c) {
      const Piece& piece = extent.pieces[c];
      const double size = length_of(extent.rows) * weights_[c];
      if (piece.uneven.empty()) everywhere += size * piece.least;
      for (std::size_t d = 0; d < piece.uneven.size(); ++d) shares[d] += size * piece.uneven[d];
    }
  }
  for (std::size_t d = 0; d < distribution_count; ++d) held_bytes_[d] = bytes_[d] * (everywhere + shares[d]);
}

PerDistribution CachedTable::held_bytes(Place place) const {
  const Extent& extent = extents_[place.extent];
  PerDistribution held = scaled(bytes_, length_of(extent.rows) * weights_[place.column]);
  for (std::size_t d = 0; d < distribution_count; ++d) held[d] *= extent.pieces[place.column].held(d);
  return held;
}

void CachedTable::hold(Place place, const PerDistribution& shares) {
  const PerDistribution before = held_bytes(place);
  extents_[place.extent].pieces[place.column].hold(shares);
  const PerDistribution after = held_bytes(place);
  for (std::size_t d = 0; d < distribution_count; ++d) held_bytes_[d] += after[d] - before[d];
}

void CachedTable::evict(Place place, const PerDistribution& share) {
  const Piece& piece = extents_[place.extent].pieces[place.column];
  PerDistribution left;
  for (std::size_t d = 0; d < distribution_count; ++d) left[d] = piece.held(d) * (1 - share[d]);
  hold(place, left);
}

Stretch CachedTable::stretch_of(const SegmentRead& read) const {
  if (!column_ || read.low > read.high) return {0, 1};
  Stretch rows{order_.before(read.low), order_.before(read.high + 1)};
  if (rows.from <= order_.values().nulls + sliver) rows.from = 0;
  return length_of(rows) > 2 * sliver ? rows : Stretch{0, 1};
}

// The share that it reads of the segments in its span. Assumed: all reads that take only a part take it from
// the same end, so that a repeat finds it again.
double CachedTable::density_of(const SegmentRead& read) const {
  constexpr double as_good_as_all = 0.9;  // an extent's bytes are estimated from its rows
  double weight = 0, there = 0;
  for (const std::size_t c : read.columns) weight += weights_[c];
  for (std::size_t d = 0; d < distribution_count; ++d) there += read.bytes[d] > 0 ? bytes_[d] : 0;
  there *= weight * length_of(stretch_of(read));
  return total(read.bytes) < as_good_as_all * there ? total(read.bytes) / there : 1;
}

void CachedTable::cut_around(const SegmentRead& read, Stretch rows) {
  for (const auto& cut : {std::pair(read.low, rows.from), std::pair(read.high + 1, rows.to)}) {
    const double place = cut.second;
    const auto extent = std::ranges::partition_point(
        extents_, [&](const Extent& one) { return one.rows.to <= place + sliver; });
    if (extent == extents_.end() || extent->rows.from >= place - sliver) continue;
    Extent upper{cut.first, {place, extent->rows.to}, extent->pieces};
    extent->rows.to = place;
    extents_.insert(extent + 1, std::move(upper));
  }
}

bool CachedTable::touch(const SegmentRead& read, Use now) {
  const Stretch rows = stretch_of(read);
  if (extents_.size() + 2 <= most_extents) cut_around(read, rows);
  bool is_whole = true;
  for (Extent& extent : extents_) {
    if (overlap_of(extent.rows, rows) <= 0) continue;
    for (const std::size_t c : read.columns) {
      extent.pieces[c].used = now;
      is_whole = is_whole && extent.pieces[c].least >= 1;
    }
  }
  return is_whole;
}

PerDistribution CachedTable::missing(const SegmentRead& read) const {
  const Stretch rows = stretch_of(read);
  const double density = density_of(read);
  PerDistribution lacking{};
  double wanted = 0;
  for (const Extent& extent : extents_) {
    const double overlap = overlap_of(extent.rows, rows);
    if (overlap <= 0) continue;
    for (const std::size_t c : read.columns) {
      const double size = overlap * weights_[c];
      wanted += size * density;
      if (extent.pieces[c].least >= density) continue;
      for (std::size_t d = 0; d < distribution_count; ++d)
        lacking[d] += size * std::max(0.0, density - extent.pieces[c].held(d));
    }
  }
  for (std::size_t d = 0; d < distribution_count; ++d)
    lacking[d] = lacking[d] > sliver * wanted ? read.bytes[d] * lacking[d] / wanted : 0;
  return lacking;
}

void CachedTable::admit(const SegmentRead& read, Use now) {
  const Stretch rows = stretch_of(read);
  const double density = density_of(read);
  cut_around(read, rows);
  for (std::size_t e = 0; e < extents_.size(); ++e) {
    if (overlap_of(extents_[e].rows, rows) <= 0) continue;
    for (const std::size_t c : read.columns) {
      Piece& piece = extents_[e].pieces[c];
      piece.used = now;
      if (piece.least >= density) continue;
      PerDistribution shares;
      for (std::size_t d = 0; d < distribution_count; ++d)
        shares[d] = std::max(piece.held(d), read.bytes[d] > 0 || bytes_[d] <= 0 ? density : 0);
      hold({e, c}, shares);
    }
  }
  bound_extents(now);
}

// Joins the neighbours that differ in the fewest bytes, sparing those in recent use.
void CachedTable::bound_extents(Use now) {
  const auto loss_of = [&](const Extent& a, const Extent& b) {
    double difference = sliver;
    Use used = 0;
    for (std::size_t c = 0; c < weights_.size(); ++c) {
      const Piece &x = a.pieces[c], &y = b.pieces[c];
      difference += weights_[c] * (std::abs(x.least - y.least) + std::abs(x.most - y.most));
      used = std::max({used, x.used, y.used});
    }
    return std::min(length_of(a.rows), length_of(b.rows)) * difference /
           (static_cast<double>(now - used) + sliver);
  };
  while (extents_.size() > most_extents) {
    std::vector<double> losses;
    for (std::size_t e = 1; e < extents_.size(); ++e) losses.push_back(loss_of(extents_[e - 1], extents_[e]));
    const auto lower = extents_.begin() + (std::ranges::min_element(losses) - losses.begin());
    const Extent& upper = *(lower + 1);
    const double share = length_of(lower->rows) / (upper.rows.to - lower->rows.from);
    for (std::size_t c = 0; c < weights_.size(); ++c) {
      Piece& piece = lower->pieces[c];
      const Use used = std::max(piece.used, upper.pieces[c].used);
      blend(piece, upper.pieces[c], share);
      piece.used = used;
    }
    lower->rows.to = upper.rows.to;
    extents_.erase(lower + 1);
  }
}

}  // namespace poolsim
