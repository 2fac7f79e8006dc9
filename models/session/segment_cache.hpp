#pragma once

#include <cstdint>
#include <memory>

#include "models/cost/request.hpp"

namespace poolsim {

struct Shared;

// The nodes' local cache of columnstore segments; see docs/models/local-cache.md. It finds out by itself what
// was written, rebuilt and dropped.
class SegmentCache {
 public:
  SegmentCache();
  SegmentCache(SegmentCache&& other) noexcept;
  SegmentCache& operator=(SegmentCache&& other) noexcept;
  ~SegmentCache();

  // Leaves `request` alone if all that it reads is cached. Otherwise puts in its place a copy that fetches
  // the rest from remote storage.
  void start(std::shared_ptr<const Request>& request, const Shared& shared);
  // What the steps that ended have fetched is now cached. Call it before the request's own write is applied.
  void end(const Request& request, double steps_done, const Shared& shared);
  // The pool is on new machines, of the level in `shared`.
  void empty(const Shared& shared);

 private:
  class State;
  State& state(const Shared& shared);

  std::unique_ptr<State> state_;
};

}  // namespace poolsim
