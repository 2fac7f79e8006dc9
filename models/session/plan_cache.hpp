#pragma once

#include <map>
#include <memory>
#include <vector>

#include "models/core/recent_map.hpp"
#include "models/cost/request.hpp"
#include "models/planner/physical_plan.hpp"
#include "models/query/surroundings.hpp"
#include "models/sql/syntax.hpp"

namespace poolsim {

struct QueryTraits;

// A query as it was last bound and planned. Which tables and variables it names, and so its locks, are the
// same for all values of the variables.
struct CachedQuery {
  std::uint64_t id = 0;  // 0 if it is not in the cache
  std::uint64_t names_version = 0;
  std::shared_ptr<const Request> compiled;
  int exclusions = 0;                         // from the result-set cache, as far as binding tells
  std::shared_ptr<const QueryTraits> traits;  // once they are needed

  BoundQuery bound;
  std::uint64_t bound_for = 0;  // a hash of its variables' values and of the clock
  PhysicalPtr plan;
  std::uint64_t planned_for = 0;  // a hash of the versions of its tables' statistics
};

// A query evaluated for one class of values, one level and one range of grants.
struct Costing {
  std::uint64_t query = 0;     // CachedQuery::id
  std::uint64_t made_for = 0;  // a hash of its tables' versions and of the clock
  std::shared_ptr<const Request> request;
  std::vector<Variable> row;
  std::vector<TableId> tables;  // that it reads, which may be materialized views
};

// Holds an entry for each query that can still run, and the costings that were used last.
class PlanCache {
 public:
  // Ours, to bound poolsim's memory.
  static constexpr Bytes usual_capacity{48 * 0x1p20};

  PlanCache() = default;
  explicit PlanCache(Bytes capacity) : capacity_(capacity) {}

  // Null if it was not kept at this `names_version`.
  std::shared_ptr<CachedQuery> query(const sql::QueryPtr& syntax, std::uint64_t names_version);
  void keep(const sql::QueryPtr& syntax, std::shared_ptr<CachedQuery> query);

  const Costing* costing(std::uint64_t key) { return costings_.find(key); }
  void keep(std::uint64_t key, Costing costing);

  Bytes bytes() const { return bytes_; }  // of the costings
  std::int64_t costings_made() const { return costings_made_; }

 private:
  struct Entry {
    std::weak_ptr<const sql::Query> syntax;  // dynamic SQL comes and goes
    std::shared_ptr<CachedQuery> query;
  };

  void sweep();

  std::map<const sql::Query*, Entry> queries_;
  RecentMap<Costing> costings_;
  Bytes capacity_ = usual_capacity, bytes_;
  std::uint64_t names_version_ = 0, last_id_ = 0;
  std::size_t kept_ = 0, added_ = 0;  // queries, at the last sweep and since
  std::int64_t costings_made_ = 0;
};

}  // namespace poolsim
