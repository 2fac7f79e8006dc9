#pragma once

#include "models/core/calendar.hpp"
#include "models/core/recent_map.hpp"

namespace poolsim {

// Documented: the reasons against caching, as bits of result_cache_hit in sys.dm_pdw_exec_requests.
namespace uncached {
inline constexpr int database_off = 1, connection_off = 2, no_source = 4, kind_of_table = 16,
                     not_deterministic = 32, too_large = 64, wide_rows = 128;
}

// The results that the control node keeps. Only their sizes are held.
class ResultCache {
 public:
  // Documented: "Performance tuning with result set caching".
  static constexpr Bytes capacity{0x1p40}, largest_result{10 * 0x1p30}, widest_row{64 * 0x1p10};
  static constexpr Seconds sweep_every{48 * 3600};
  // Ours, to bound poolsim's memory: about 10 MB.
  static constexpr std::size_t most_results = 100'000;

  struct Result {
    std::uint64_t source = 0;  // a hash of the data and schema that it was computed from
    double rows = 0;
    Bytes bytes;
    Instant used;
  };

  // `query` is a hash of the text and the values of its variables.
  const Result* find(std::uint64_t query, std::uint64_t source, Instant now);
  // False if a result had to go for `most_results`, where the service would have kept it.
  bool store(std::uint64_t query, const Result& result);
  void clear() { *this = {}; }

  std::size_t size() const { return results_.size(); }
  Bytes bytes() const { return bytes_; }

 private:
  void sweep(Instant now);
  void evict();

  RecentMap<Result> results_;
  Bytes bytes_;
};

}  // namespace poolsim
