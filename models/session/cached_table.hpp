#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "models/cost/request.hpp"
#include "models/storage/stored_table.hpp"

namespace poolsim {

// How much of one columnstore table the local cache holds. The table is cut into a bounded number of extents
// along its span column, where reads and writes have told them apart; ticks keep their meaning as rows come
// and go.
class CachedTable {
 public:
  using Use = std::uint64_t;  // a later one is larger

  // One column of one extent.
  struct Piece {
    Use used = 0;
    double least = 0, most = 0;  // of the shares that are held in the distributions
    std::vector<double> uneven;  // those shares, unless they are equal

    double held(std::size_t distribution) const { return uneven.empty() ? least : uneven[distribution]; }
    void hold(const PerDistribution& shares);
  };
  struct Place {
    std::size_t extent = 0, column = 0;
  };

  explicit CachedTable(const StoredTable& table);  // with nothing held

  // Rows or columns have come or gone, and the rows that came are held. False if it was sorted anew.
  bool follow(const StoredTable& table, Use now);
  void hold_all(double share, Use now);

  // Marks what the read touches as used. True if all of that is held whole.
  bool touch(const SegmentRead& read, Use now);
  PerDistribution missing(const SegmentRead& read) const;  // bytes
  void admit(const SegmentRead& read, Use now);

  std::size_t columns() const { return weights_.size(); }
  const PerDistribution& held_bytes() const { return held_bytes_; }
  PerDistribution held_bytes(Place place) const;
  void evict(Place place, const PerDistribution& share);  // of what is held there

  template <class Visit>
  void for_each_held(const Visit& visit) const {
    for (std::size_t e = 0; e < extents_.size(); ++e) {
      for (std::size_t c = 0; c < weights_.size(); ++c) {
        if (const Piece& piece = extents_[e].pieces[c]; piece.most > 0) visit(Place{e, c}, piece.used);
      }
    }
  }

 private:
  struct Extent {
    double first_tick = 0;  // it ends where the next begins
    Stretch rows;
    std::vector<Piece> pieces;
  };

  std::vector<std::optional<std::size_t>> origins_of(const TableDesign& design) const;
  void move_columns(const std::vector<std::optional<std::size_t>>& origins);
  void join_extents();
  void measure(const StoredTable& table);
  void count_held();
  void hold(Place place, const PerDistribution& shares);
  Stretch stretch_of(const SegmentRead& read) const;
  double density_of(const SegmentRead& read) const;
  void cut_around(const SegmentRead& read, Stretch rows);
  void bound_extents(Use now);

  std::vector<std::string> names_;  // of the columns
  ColumnList index_columns_;
  std::optional<std::size_t> column_;
  ValueOrder order_;
  double rows_ = 0;
  PerDistribution bytes_{}, held_bytes_{};  // of compressed segments
  std::vector<double> weights_;             // each column's share of them
  std::vector<Extent> extents_;
};

}  // namespace poolsim
