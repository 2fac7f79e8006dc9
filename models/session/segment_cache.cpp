#include "models/session/segment_cache.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/cost/work.hpp"
#include "models/session/cached_table.hpp"
#include "models/session/context.hpp"

namespace poolsim {
namespace {

Bytes node_cache_of(const Shared& shared) {
  return {shared.settings.profile.node_cache_bytes * shared.settings.level.node_share()};
}

// For each distribution, the sum over its node.
PerDistribution node_sums(const PerDistribution& amounts, const Shared& shared) {
  const std::size_t each = distribution_count / shared.hardware.nodes;
  PerDistribution of_node{}, sums;
  for (std::size_t d = 0; d < distribution_count; ++d) of_node[d / each] += amounts[d];
  for (std::size_t d = 0; d < distribution_count; ++d) sums[d] = of_node[d / each];
  return sums;
}

bool fits_cache(const PerDistribution& bytes, const Shared& shared) {
  return largest(node_sums(bytes, shared)) <= node_cache_of(shared).value + 1;
}

// A distribution's threads each wait for one segment at a time.
void add_fetching(Step& step, const PerDistribution& bytes, const PerDistribution& segments,
                  const Shared& shared) {
  const Profile& profile = shared.settings.profile;
  add_disk(step.work, bytes, profile.disk_bytes_per_s / profile.cache_fill_bytes_per_s);
  const Seconds waiting{largest(segments) * profile.segment_fetch_s / shared.hardware.parallelism};
  step.work.fixed += waiting;
  step.marks.yielding += waiting;
  step.reason += fmt::format("; {} not in the local cache", format_bytes({total(bytes)}));
}

}  // namespace

class SegmentCache::State {
 public:
  explicit State(const Shared& shared) : is_warm_(!shared.settings.starts_cold) {
    follow_tables(shared.warehouse);
    if (!is_warm_ || !fits_cache(held_bytes(), shared)) drop_all();
  }

  // Assumed: a warm cache that cannot hold everything holds what the run reads first, until it is full.
  bool holds(const Request& request, const Shared& shared) {
    bool is_whole = true;
    ++now_;
    for (const Step& step : request.steps) {
      if (!step.segment_reads.empty()) catch_up(shared);
      for (const SegmentRead& read : step.segment_reads) {
        CachedTable* table = table_of(read);
        if (table != nullptr && !table->touch(read, now_) && total(table->missing(read)) > 0)
          is_whole = false;
      }
    }
    if (is_whole || !is_warm_) return is_whole;
    admit(request, static_cast<double>(request.steps.size()), shared);
    return is_warm_;
  }

  Request with_fetching(Request request, const Shared& shared) {
    std::map<TableId, CachedTable> seen;  // what one scan fetches serves the request's later ones
    for (Step& step : request.steps) {
      PerDistribution bytes{}, segments{};
      for (const SegmentRead& read : step.segment_reads) {
        if (table_of(read) == nullptr) continue;
        CachedTable& table = seen.try_emplace(read.table, *table_of(read)).first->second;
        const PerDistribution missing = table.missing(read);
        add_to(bytes, missing);
        add_to(segments, missing, read.segments / total(read.bytes));
        if (fits_cache(read.bytes, shared)) table.admit(read, now_);
      }
      if (total(bytes) > 0) add_fetching(step, bytes, segments, shared);
      request.cold_bytes += {total(bytes)};
    }
    if (std::exchange(listed_, node_cache_of(shared)) != node_cache_of(shared)) {
      shared.notes.assume({"pool", "local cache", format_bytes(node_cache_of(shared)) + " a node",
                           "its size is not documented; it keeps what was last read or written"});
    }
    return request;
  }

  void admit(const Request& request, double steps_done, const Shared& shared) {
    catch_up(shared);
    ++now_;
    for (const Step& step : request.steps) {
      if (steps_done-- < 1) break;
      for (const SegmentRead& read : step.segment_reads) {
        if (CachedTable* table = table_of(read)) table->admit(read, now_);
      }
    }
    make_room(shared);
  }

  void empty(const Shared& shared) {
    follow_tables(shared.warehouse);
    drop_all();
    is_warm_ = false;
  }

 private:
  struct Entry {
    std::uint64_t version = 0, segments_version = 0;
    std::optional<CachedTable> table;
  };
  struct Candidate {
    CachedTable::Use used = 0;
    CachedTable* table = nullptr;
    CachedTable::Place place;
  };

  // Null if it was dropped or altered while it was read.
  CachedTable* table_of(const SegmentRead& read) {
    auto& table = entries_[read.table].table;
    return table && std::ranges::max(read.columns) < table->columns() ? &*table : nullptr;
  }

  void catch_up(const Shared& shared) {
    const Warehouse& warehouse = shared.warehouse;
    if (warehouse.last_version() == version_ && warehouse.names_version == names_version_) return;
    if (follow_tables(warehouse)) make_room(shared);
    ++now_;
  }

  // Assumed: segments pass through the cache as they are written. False if no cached table has changed.
  bool follow_tables(const Warehouse& warehouse) {
    version_ = warehouse.last_version();
    names_version_ = warehouse.names_version;
    entries_.resize(warehouse.tables.size());
    bool has_changed = false;
    for (TableId id = 0; id < entries_.size(); ++id) {
      Entry& entry = entries_[id];
      const TableState& state = warehouse.states[id];
      if (std::exchange(entry.version, state.version) == state.version) continue;
      const StoredTable& stored = warehouse.tables[id];
      const bool is_same =
          std::exchange(entry.segments_version, state.segments_version) == state.segments_version;
      if (state.key.empty() || !stored.design.is_columnstore() || stored.design.external ||
          is_temporary(stored.design.name)) {
        entry.table.reset();
        continue;
      }
      has_changed = true;
      if (!is_same || !entry.table || !entry.table->follow(stored, now_))
        entry.table.emplace(stored).hold_all(1, now_);
    }
    return has_changed;
  }

  void drop_all() {
    for (Entry& entry : entries_) {
      if (entry.table) entry.table->hold_all(0, 0);
    }
  }

  PerDistribution held_bytes() const {
    PerDistribution held{};
    for (const Entry& entry : entries_) {
      if (entry.table) add_to(held, entry.table->held_bytes());
    }
    return held;
  }

  // Each node evicts what was used longest ago. What was used together goes in equal shares.
  void make_room(const Shared& shared) {
    if (fits_cache(held_bytes(), shared)) return;
    is_warm_ = false;
    std::vector<Candidate> candidates;
    for (Entry& entry : entries_) {
      if (!entry.table) continue;
      entry.table->for_each_held([&](CachedTable::Place place, CachedTable::Use used) {
        candidates.push_back({used, &*entry.table, place});
      });
    }
    std::ranges::stable_sort(candidates, {}, &Candidate::used);
    PerDistribution excess = node_sums(held_bytes(), shared);
    add_to(excess, filled(-node_cache_of(shared).value));
    for (auto first = candidates.begin(); first != candidates.end() && largest(excess) > 1;) {
      const auto end = std::ranges::upper_bound(candidates, first->used, {}, &Candidate::used);
      PerDistribution held{}, share{};
      for (auto one = first; one != end; ++one) add_to(held, one->table->held_bytes(one->place));
      held = node_sums(held, shared);
      for (std::size_t d = 0; d < distribution_count; ++d) {
        if (held[d] > 0) share[d] = std::clamp(excess[d] / held[d], 0.0, 1.0);
        excess[d] -= share[d] * held[d];
      }
      for (; first != end; ++first) first->table->evict(first->place, share);
    }
  }

  std::vector<Entry> entries_;  // by TableId
  std::uint64_t version_ = 0, names_version_ = 0;
  CachedTable::Use now_ = 0;
  bool is_warm_;  // it started so, and has lost nothing since
  std::optional<Bytes> listed_;
};

SegmentCache::SegmentCache() = default;
SegmentCache::SegmentCache(SegmentCache&&) noexcept = default;
SegmentCache& SegmentCache::operator=(SegmentCache&&) noexcept = default;
SegmentCache::~SegmentCache() = default;

// Made at the first request, which is before any write.
SegmentCache::State& SegmentCache::state(const Shared& shared) {
  if (!state_) state_ = std::make_unique<State>(shared);
  return *state_;
}

void SegmentCache::start(std::shared_ptr<const Request>& request, const Shared& shared) {
  if (state(shared).holds(*request, shared)) return;
  request = std::make_shared<const Request>(state_->with_fetching(*request, shared));
}

void SegmentCache::end(const Request& request, double steps_done, const Shared& shared) {
  if (request.cold_bytes.value > 0) state(shared).admit(request, steps_done, shared);
}

void SegmentCache::empty(const Shared& shared) {
  state(shared).empty(shared);
}

}  // namespace poolsim
