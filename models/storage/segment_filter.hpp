#pragma once

#include "models/storage/rowgroups.hpp"

namespace poolsim {

// Which rowgroups a scan must open, judging by their least and greatest values of the range column.
class SegmentFilter {
 public:
  enum class Verdict { none, some, all };

  SegmentFilter(const ValueOrder& order, Stretches wanted);

  Verdict of(TickSpan range) const;
  std::int64_t groups_read(const GroupRun& run) const;
  TickSpan ticks_read(const GroupRun& run) const;  // from the first of those groups to the last

 private:
  const ValueOrder& order_;
  Stretches wanted_;
  std::vector<TickSpan> ticks_;
  bool everything_ = false;
};

}  // namespace poolsim
