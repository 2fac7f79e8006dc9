#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "models/pool/schedule.hpp"

namespace poolsim {

struct PoolState {
  ServiceLevel level;
  bool is_paused = false;

  int billed_dwu() const { return is_paused ? 0 : level.dwu; }
  PoolState after(const PoolAction& action) const;  // scaling does not resume
};

// How long each operation takes, once all rollbacks have ended.
struct OperationTimes {
  Seconds pause, resume, scale;

  // Nothing if no machine starts or stops, as when a paused pool is given another level.
  std::optional<Seconds> between(const PoolState& from, const PoolState& to) const;
};

// The actions of a schedule in order of time; those of one instant in the order of their lines.
class Timetable {
 public:
  struct Due {
    Seconds at;  // from the start
    const ScheduledAction* line = nullptr;
  };

  // `lines` must outlive it. Nothing is due at `end` or later.
  Timetable(std::span<const ScheduledAction> lines, Instant start, Seconds end);

  std::optional<Due> next() const;
  void pass();  // the one that `next` gives

 private:
  struct Cursor {
    std::int64_t tick = 0;
    Seconds at;
  };

  void seek(std::size_t line, std::int64_t tick);

  std::span<const ScheduledAction> lines_;
  Instant start_;
  Seconds end_;
  std::vector<Cursor> cursors_;  // by line
};

// Where pauses and resumes both repeat, the later of the two before the start decides. Otherwise the pool is
// paused if a resume comes before any pause.
bool starts_paused(std::span<const ScheduledAction> lines, Instant start);

}  // namespace poolsim
