#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/findings/grant_advice.hpp"
#include "sim/findings/tenant.hpp"
#include "sim/findings/wait_advice.hpp"

namespace poolsim {
namespace {

constexpr double busy_cpu_pct = 85;      // assumed
constexpr double grant_step_pct = 0.25;  // documented

using Ways = std::vector<std::string>;

std::string requests_text(int count, const std::string& kind) {
  return fmt::format("{} {} request{}", count, kind, count == 1 ? "" : "s");
}

// The workload that held the most memory at its peak.
Tenant largest_holder(const Result& result, const PoolResult& pool) {
  return tenant_of(pool, *std::ranges::max_element(result.workloads, {}, [&](const WorkloadResult& each) {
                     const Tenant tenant = tenant_of(pool, each);
                     return std::max(each.peak_running * tenant.grant_pct(), tenant.largest_grant_pct());
                   }));
}

double shared_pct(const PoolResult& pool) {
  double pct = 100;
  for (const EffectiveGroup& group : pool.groups) pct -= group.min_pct;
  return pct;
}

int crowd_of(const WorkloadResult& workload, const PoolResult& pool) {
  return workload.peak_running + pool.peak_queued;
}

Bytes memory_needed(const WorkloadResult& workload) {
  Bytes most;
  for (const StatementResult& statement : workload.statements) {
    for (const auto& request : statement.requests) most = std::max(most, request->observed.memory_needed);
  }
  return most;
}

// Among classes in which nothing spills: the largest that admits the whole crowd, or else the most of it.
void add_smaller_class(const WorkloadResult& workload, const PoolResult& pool, Ways& ways) {
  const int crowd = crowd_of(workload, pool);
  const Bytes needed = memory_needed(workload);
  const auto grant = [&](ResourceClass each) { return grant_for(each, pool.level).per_distribution; };
  const ResourceClass smaller = std::ranges::max(classes_by_grant(pool.level), {}, [&](ResourceClass each) {
    return std::tuple(grant(each) >= needed, std::min(crowd, max_concurrency(each, pool.level)), grant(each));
  });
  const int admitted = max_concurrency(smaller, pool.level);
  if (grant(smaller) < needed || admitted <= max_concurrency(workload.resource_class, pool.level)) return;
  ways.push_back(fmt::format(
      "give {} resource_class: {}, which runs {} at once and still holds its queries in {} a distribution",
      workload.name, to_string(smaller), admitted, format_bytes(grant(smaller))));
}

// The same choice, among the grants that the service would accept for the group.
void add_smaller_grant(const Tenant& tenant, const PoolResult& pool, Ways& ways) {
  if (is_system_group(tenant.id)) return add_smaller_class(tenant.workload, pool, ways);
  const EffectiveGroup& group = tenant.group;
  const Bytes needed = memory_needed(tenant.workload),
              each_pct = group.min_grant.per_distribution / tenant.grant_pct();
  const int crowd = std::min(crowd_of(tenant.workload, pool), pool.level.max_running);
  double best_pct = 0;
  int admitted = group.max_concurrency;
  for (auto steps = static_cast<int>(tenant.grant_pct() / grant_step_pct); admitted < crowd; --steps) {
    const double pct = steps * grant_step_pct;
    if (pct < pool.level.min_grant_pct || each_pct * pct < needed) break;
    const int fit = std::min(pool.level.max_running, static_cast<int>(group.cap_pct / pct));
    if (fit > admitted && std::fmod(group.stated.min_pct, pct) == 0)
      std::tie(best_pct, admitted) = std::pair(pct, fit);
  }
  if (best_pct == 0) return;
  ways.push_back(fmt::format(
      "lower REQUEST_MIN_RESOURCE_GRANT_PERCENT of {} to {}, which runs {} at once and still holds the "
      "queries of {} in {} a distribution",
      tenant.group_name(), best_pct, admitted, tenant.workload.name, format_bytes(each_pct * best_pct)));
}

void add_higher_level(const Tenant& tenant, const PoolResult& pool, Ways& ways) {
  for (const ServiceLevel& higher : service_levels()) {
    if (higher.dwu <= pool.level.dwu) continue;
    const int admitted = tenant_at(higher, pool, tenant.workload).group.max_concurrency;
    if (admitted <= tenant.group.max_concurrency) continue;
    ways.push_back(fmt::format("scale to {}, which runs {} at once", higher.name(),
                               requests_text(admitted, tenant.group_name())));
    return;
  }
}

// A whole percentage that is a whole number of grants. Assumed: at most half of the shared pool is taken from
// it.
void add_reservation(const Tenant& tenant, const PoolResult& pool, Ways& ways) {
  const EffectiveGroup& group = tenant.group;
  const double grant =
      std::max(pool.level.min_grant_pct, std::ceil(tenant.grant_pct() / grant_step_pct) * grant_step_pct);
  const double most = std::min(group.cap_pct, group.min_pct + shared_pct(pool) / 2);
  int count = std::min(crowd_of(tenant.workload, pool), static_cast<int>(most / grant));
  while (count > 0 && std::fmod(count * grant, 1) != 0) --count;
  if (count <= group.guaranteed_concurrency) return;
  ways.push_back(fmt::format(
      "give {} MIN_PERCENTAGE_RESOURCE = {} and REQUEST_MIN_RESOURCE_GRANT_PERCENT = {}, which guarantees {} "
      "at once",
      is_system_group(tenant.id) ? tenant.workload.name + " a workload group with" : tenant.group_name(),
      count * grant, grant, count));
}

std::string to_shorten(Ways ways) {
  ways.emplace_back("spread the arrivals over more time");
  return "To shorten the queue, " + join(ways, "; or ") + ".";
}

void add_lower_max_grant(const Tenant& tenant, Ways& ways) {
  if (!tenant.took_flexible_grants()) return;
  ways.push_back(
      fmt::format("lower REQUEST_MAX_RESOURCE_GRANT_PERCENT of {}, which lets one request take {} %",
                  tenant.group_name(), tenant.group.max_grant.memory_pct));
}

std::string describe_flexible_grants(const Tenant& tenant, const ServiceLevel& level) {
  return fmt::format(
      "A {} request takes at least {} % of the memory at {}, but REQUEST_MAX_RESOURCE_GRANT_PERCENT let one "
      "take {} %, and the group has room for only {} of that size",
      tenant.group_name(), tenant.grant_pct(), level.name(), tenant.largest_grant_pct(),
      std::max(1, static_cast<int>(tenant.group.cap_pct / tenant.largest_grant_pct())));
}

std::string describe_grants(const Tenant& tenant, const ServiceLevel& level) {
  if (tenant.took_flexible_grants()) return describe_flexible_grants(tenant, level);
  const WaitCauses& waits = tenant.workload.waited_for;
  const int slots = tenant.group.min_grant.slots;
  const std::string held = slots == 0 || waits.memory > waits.slots
                               ? fmt::format("{} of the memory", format_share(tenant.grant_pct() / 100))
                               : fmt::format("{} of the {} slots", slots, level.slots());
  return fmt::format("Each {} request takes {} at {}, so at most {} can run at once", tenant.group_name(),
                     held, level.name(), tenant.group.max_concurrency);
}

bool is_busy(const PoolResult& pool) {
  return pool.cpu_pct >= busy_cpu_pct;
}

// `ahead`: ways to a larger share of the CPUs, at others' expense.
std::string advise_on_busy_cpu(const PoolResult& pool, const Ways& ahead = {}) {
  const auto levels = service_levels();
  const auto next = std::ranges::upper_bound(levels, pool.level.dwu, {}, &ServiceLevel::dwu);
  return fmt::format(
      "The CPUs are {} busy during the waits, so admitting more at once would not help. Make the queries "
      "cheaper{}.{}",
      format_share(pool.cpu_pct / 100),
      next == levels.end() ? "" : ", or scale to " + next->name() + " or above",
      ahead.empty() ? "" : " To put it before the others, " + ahead.front() + ".");
}

// Whether the CPUs' work may be that of another group, from which a workload could take a larger share.
bool has_rivals(const Result& result, const WorkloadResult& workload) {
  return std::ranges::any_of(result.workloads, [&](const WorkloadResult& other) {
    return other.peak_running > 0 && other.placement.group != workload.placement.group;
  });
}

// The most requests that a group's workloads could have had running together.
int peak_of(const EffectiveGroup& group, const Result& result) {
  int peak = 0;
  for (const WorkloadResult& each : result.workloads)
    if (each.placement.group == group.stated.name) peak += each.peak_running;
  return peak;
}

}  // namespace

WaitAdvice advise_on_capacity(const Result& result, const WorkloadResult& workload) {
  const PoolResult pool = pool_during(workload.waited_for.in_queue, result.pool);
  const Tenant own = tenant_of(pool, workload), holder = largest_holder(result, pool);
  const WaitCauses& waits = workload.waited_for;
  const bool is_query_limit = waits.query_limit > std::max(waits.slots, waits.memory);
  std::string limit = is_query_limit ? fmt::format("{} runs at most {} queries at once", pool.level.name(),
                                                   pool.level.max_running)
                                     : describe_grants(own, pool.level);
  Ways ways;
  if (&holder.workload != &workload) {
    limit += fmt::format(", and {} competes with up to {} in {}", holder.workload.name,
                         holder.workload.peak_running, holder.group_name());
    if (holder.id != own.id && holder.took_flexible_grants())
      limit += fmt::format(", where REQUEST_MAX_RESOURCE_GRANT_PERCENT let one request take {} %",
                           holder.largest_grant_pct());
    if (holder.id != own.id || is_system_group(own.id)) add_reservation(own, pool, ways);
  }
  if (is_busy(pool)) return {limit + ".", advise_on_busy_cpu(pool, ways)};
  if (!is_query_limit) {
    add_lower_max_grant(holder, ways);
    add_smaller_grant(holder, pool, ways);
  }
  add_higher_level(own, pool, ways);
  return {limit + ".", to_shorten(ways)};
}

WaitAdvice advise_on_group_cap(const Result& result, const WorkloadResult& workload) {
  const PoolResult pool = pool_during(workload.waited_for.in_queue, result.pool);
  const Tenant own = tenant_of(pool, workload);
  const int admitted = std::min({crowd_of(workload, pool), pool.level.max_running,
                                 static_cast<int>((shared_pct(pool) + own.group.min_pct) / own.grant_pct())});
  Ways ways;
  if (admitted > own.group.max_concurrency)
    ways.push_back(fmt::format("raise CAP_PERCENTAGE_RESOURCE of {} to {}, which runs {} at once",
                               own.group_name(), std::ceil(admitted * own.grant_pct()), admitted));
  const std::string limit =
      own.took_flexible_grants()
          ? fmt::format("Workload group {} is capped at {} %. {}.", own.group_name(), own.group.cap_pct,
                        describe_flexible_grants(own, pool.level))
          : fmt::format(
                "Workload group {} is capped at {} % and each request takes {} % at {}, so at most {} "
                "can run at once.",
                own.group_name(), own.group.cap_pct, own.grant_pct(), pool.level.name(),
                own.group.max_concurrency);
  if (is_busy(pool)) return {limit, advise_on_busy_cpu(pool, has_rivals(result, workload) ? ways : Ways())};
  add_lower_max_grant(own, ways);
  add_smaller_grant(own, pool, ways);
  add_higher_level(own, pool, ways);
  return {limit, to_shorten(ways)};
}

WaitAdvice advise_on_reservations(const Result& result, const WorkloadResult& workload) {
  const PoolResult pool = pool_during(workload.waited_for.in_queue, result.pool);
  const Tenant own = tenant_of(pool, workload);
  std::vector<std::string> reserved;
  Ways ways;
  for (const EffectiveGroup& other : pool.groups) {
    if (other.min_pct == 0 || other.stated.name == own.group_name()) continue;
    reserved.push_back(fmt::format("{} % for {}", other.min_pct, other.stated.name));
    const int peak = std::min(other.max_concurrency, peak_of(other, result));
    ways.push_back(fmt::format("lower MIN_PERCENTAGE_RESOURCE of {}, which guarantees {} at once and {}",
                               other.stated.name, other.guaranteed_concurrency,
                               peak == 0 ? "ran no request" : fmt::format("ran at most {}", peak)));
  }
  add_reservation(own, pool, ways);
  return {
      fmt::format("The pool reserves {}, and does not lend it while it is idle. At most {} can run at once.",
                  reserved.empty() ? "room for other groups" : join(reserved, " and "),
                  requests_text(own.group.max_concurrency, own.group_name())),
      is_busy(pool) ? advise_on_busy_cpu(pool, has_rivals(result, workload) ? ways : Ways())
                    : to_shorten(ways)};
}

WaitAdvice advise_on_importance(const Result& result, const WorkloadResult& workload) {
  const Importance own = workload.placement.importance;
  Importance highest = own;
  std::vector<std::string> names;
  for (const WorkloadResult& other : result.workloads) {
    if (other.placement.importance <= own) continue;
    highest = std::max(highest, other.placement.importance);
    names.push_back(fmt::format("{} ({})", other.name, to_string(other.placement.importance)));
  }
  Ways ways;
  if (highest > own)
    ways.push_back(fmt::format("classify {} with IMPORTANCE = {}", workload.name, upper(to_string(highest))));
  const PoolResult pool = pool_during(workload.waited_for.in_queue, result.pool);
  add_reservation(tenant_of(pool, workload), pool, ways);
  return {fmt::format("Its importance is {}, so it is held back, even when it fits, while {} waits.",
                      to_string(own), names.empty() ? "a more important request" : join(names, " or ")),
          to_shorten(ways)};
}

WaitAdvice advise_on_connections(const Result& result, const WorkloadResult& workload) {
  const PoolResult pool = pool_during(workload.waited_for.at_connection_limit, result.pool);
  const Tenant own = tenant_of(pool, workload);
  const int running = std::min(workload.peak_running, own.group.max_concurrency);
  std::size_t parts = 0;
  for (const StatementResult& statement : workload.statements) parts = std::max(parts, statement.parts);
  const std::string limit =
      fmt::format("All of its max_connections are in use{}{}.",
                  running == 0 ? "" : ", with at most " + requests_text(running, "running"),
                  parts == 0 ? "" : fmt::format("; its largest page has {} parts", parts));
  if (is_busy(pool)) return {limit, advise_on_busy_cpu(pool)};
  if (running < own.group.max_concurrency) {
    return {limit, fmt::format("Raise max_connections: {} runs up to {} at once.", pool.level.name(),
                               requests_text(own.group.max_concurrency, own.group_name()))};
  }
  return {limit,
          fmt::format("More connections would only wait in the pool's queue, as {} runs at most {} at once. "
                      "Send fewer or cheaper queries.",
                      own.group_name(), own.group.max_concurrency)};
}

}  // namespace poolsim
