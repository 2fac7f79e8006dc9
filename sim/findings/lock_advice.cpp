#include <algorithm>
#include <map>
#include <optional>
#include <tuple>

#include <fmt/core.h>

#include "models/catalog/design.hpp"
#include "models/core/text.hpp"
#include "models/pool/locks.hpp"
#include "sim/findings/wait_advice.hpp"

namespace poolsim {
namespace {

struct Locker {
  const WorkloadResult* workload = nullptr;
  const StatementResult* statement = nullptr;
  std::map<std::string, LockMode> locks;  // the strongest on each object

  std::string name() const { return workload->name + "." + statement->name; }
  Seconds total(const std::optional<TimeSummary>& each) const {
    return each ? each->mean * static_cast<double>(statement->completed) : Seconds{};
  }
  Seconds waited() const { return total(statement->times.lock_wait); }
  Seconds held() const { return total(statement->times.latency) - waited(); }
};

struct LockClash {
  const Locker *waiter = nullptr, *holder = nullptr;
  std::string object;
};

std::vector<Locker> lockers_of(const Result& result) {
  std::vector<Locker> lockers;
  for (const WorkloadResult& workload : result.workloads) {
    for (const StatementResult& statement : workload.statements) {
      Locker& locker = lockers.emplace_back(Locker{&workload, &statement});
      for (const auto& request : statement.requests)
        for (const Lock& lock : request->locks)
          locker.locks[lock.object] = std::max(locker.locks[lock.object], lock.mode);
    }
  }
  return lockers;
}

// Of the workload's statements the one that waited longest, and of those that clash with it the one that ran
// longest. Its own workload comes last, since that may never run two statements at once.
std::optional<LockClash> likeliest_clash(const std::vector<Locker>& lockers, const WorkloadResult& workload) {
  std::optional<LockClash> worst;
  const auto rank = [&](const LockClash& clash) {
    return std::tuple(clash.waiter->waited(), clash.holder->workload != &workload, clash.holder->held());
  };
  for (const Locker& waiter : lockers) {
    if (waiter.workload != &workload) continue;
    for (const auto& [object, mode] : waiter.locks) {
      for (const Locker& holder : lockers) {
        const auto held = holder.locks.find(object);
        if (held == holder.locks.end() || are_compatible(mode, held->second)) continue;
        if (const LockClash clash{&waiter, &holder, object}; !worst || rank(clash) > rank(*worst))
          worst = clash;
      }
    }
  }
  return worst;
}

std::string spelled_name(const Result& result, const std::string& key) {
  const auto table =
      std::ranges::find(result.tables, key, [](const TableSummary& one) { return object_key(one.name); });
  return table == result.tables.end() ? key : table->name;
}

}  // namespace

WaitAdvice advise_on_locks(const Result& result, const WorkloadResult& workload) {
  const std::vector<Locker> lockers = lockers_of(result);
  const std::optional<LockClash> clash = likeliest_clash(lockers, workload);
  if (!clash) return {"Other connections hold its tables.", "See which with `poolsim show SCENARIO waits`."};
  const Locker &waiter = *clash->waiter, &holder = *clash->holder;
  const LockMode wanted = waiter.locks.at(clash->object), held = holder.locks.at(clash->object);
  std::string limit =
      fmt::format("The {} lock of {} on {} clashes with the {} lock of {}", to_string(wanted), waiter.name(),
                  spelled_name(result, clash->object), to_string(held), holder.name());
  if (const std::int64_t runs = holder.statement->completed; runs > 0)
    limit +=
        fmt::format(", which runs for {} on average", format_time(holder.held() / static_cast<double>(runs)));

  std::vector<std::string> ways;
  const Importance own = workload.placement.importance, theirs = holder.workload->placement.importance;
  if (holder.workload != &workload && wanted > held && own <= theirs && theirs < Importance::high)
    ways.push_back(fmt::format("classify {} with IMPORTANCE = HIGH, so that new requests cannot pass it",
                               workload.name));
  ways.push_back(fmt::format("shorten {} or the transaction that it is in", holder.name()));
  ways.emplace_back("run them at different times");
  return {limit + ".", "To shorten the wait for locks, " + join(ways, "; or ") + "."};
}

}  // namespace poolsim
