#pragma once

#include "models/session/context.hpp"

// What the result-set cache does to a SELECT.
namespace poolsim {

// Each gives bits of `uncached`: for the two switches, and for what the query reads.
int switched_off(const Context& context);
int exclusions_of(const BoundQuery& query, const Context& context);

// Sets result_cache_hit, given the other reasons against caching. If it is a miss, adds the cost of writing.
void note_cache_use(Request& request, int exclusions, const Profile& profile);

// The job that reads the query's result from the cache, if that holds it.
std::optional<Job> cached_result_job(CachedQuery& query, const sql::Select& select, const Context& context);

// What keeps the result of a miss, once it has completed.
CatalogChange result_keeper(CachedQuery& query, const sql::Select& select, const Request& miss,
                            const Context& context);

}  // namespace poolsim
