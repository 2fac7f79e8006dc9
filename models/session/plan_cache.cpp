#include "models/session/plan_cache.hpp"

#include <set>

namespace poolsim {
namespace {

// Its steps are most of it; a kilobyte covers the rest.
Bytes memory_of(const Costing& costing) {
  if (!costing.request) return {};
  std::size_t bytes = 1024 + sizeof(Request) + costing.request->command.size();
  for (const Step& step : costing.request->steps) {
    bytes += sizeof(Step) + step.reason.size() + step.segment_reads.size() * sizeof(SegmentRead) +
             2 * step.work.sent_bytes.size() * sizeof(double);
  }
  return {static_cast<double>(bytes)};
}

}  // namespace

std::shared_ptr<CachedQuery> PlanCache::query(const sql::QueryPtr& syntax, std::uint64_t names_version) {
  if (std::exchange(names_version_, names_version) != names_version) {
    queries_.clear();
    sweep();
  }
  const auto found = queries_.find(syntax.get());
  return found == queries_.end() || found->second.syntax.expired() ? nullptr : found->second.query;
}

void PlanCache::keep(const sql::QueryPtr& syntax, std::shared_ptr<CachedQuery> query) {
  query->id = ++last_id_;
  queries_[syntax.get()] = {syntax, std::move(query)};
  if (++added_ > kept_ + 64) sweep();
}

void PlanCache::keep(std::uint64_t key, Costing costing) {
  ++costings_made_;
  Costing& place = costings_[key];
  bytes_ += memory_of(costing) - memory_of(place);
  place = std::move(costing);
  for (; bytes_ > capacity_; costings_.drop_oldest()) bytes_ = bytes_ - memory_of(costings_.oldest());
}

void PlanCache::sweep() {
  std::erase_if(queries_, [](const auto& entry) { return entry.second.syntax.expired(); });
  kept_ = queries_.size();
  added_ = 0;
  std::set<std::uint64_t> alive;
  for (const auto& entry : queries_) alive.insert(entry.second.query->id);
  costings_.drop_if([&](const Costing& costing) {
    if (alive.contains(costing.query)) return false;
    bytes_ = bytes_ - memory_of(costing);
    return true;
  });
}

}  // namespace poolsim
