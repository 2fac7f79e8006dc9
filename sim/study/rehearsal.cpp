#include "sim/study/rehearsal.hpp"

#include <algorithm>
#include <numeric>

#include "models/workload/log.hpp"

namespace poolsim {
namespace {

StatementResult planned(const Entry& entry, Rehearsal rehearsal) {
  StatementResult statement{.name = entry.name, .requests = std::move(rehearsal.requests)};
  if (!rehearsal.error.empty()) statement.errors[rehearsal.error] = 1;
  for (const auto& request : statement.requests) {
    for (const Step& step : request->steps) {
      if (is_move(step.kind)) statement.moved += step.bytes;
      statement.scanned += step.scanned;
      statement.spilled += step.spilled;
      statement.logged += {total(step.logged_bytes)};
    }
  }
  return statement;
}

void add_parts_to_pages(const Workload& workload, std::vector<StatementResult>& statements) {
  for (std::size_t e = 0; e < statements.size(); ++e) {
    for (std::size_t part = e + 1; part <= e + workload.entries[e].parts; ++part) {
      for (const auto bytes : {&StatementResult::moved, &StatementResult::scanned, &StatementResult::spilled,
                               &StatementResult::logged})
        statements[e].*bytes += statements[part].*bytes;
    }
  }
}

}  // namespace

std::vector<FirstTurn> first_turns(const std::vector<Workload>& workloads) {
  std::vector<FirstTurn> turns;
  turns.reserve(workloads.size());
  for (const Workload& workload : workloads) turns.push_back({workload.timing.first});
  for (bool moved = true; std::exchange(moved, false);) {  // it ends, since `after` has no cycle
    for (std::size_t w = 0; w < workloads.size(); ++w) {
      for (const std::size_t parent : workloads[w].timing.after) {
        const FirstTurn next{turns[parent].at, turns[parent].depth + 1};
        if (next <= turns[w]) continue;
        turns[w] = next;
        moved = true;
      }
    }
  }
  return turns;
}

std::vector<WorkloadResult> rehearse_all(Prepared& prepared) {
  const Scenario& scenario = prepared.scenario();
  constexpr std::size_t most_rehearsed = 2'000;  // assumed: a loop has shown its statements by then
  const auto pool = prepared.fresh_pool();
  std::vector<WorkloadResult> results(scenario.workloads.size());
  std::vector<std::size_t> order(results.size());
  std::iota(order.begin(), order.end(), 0);
  const std::vector<FirstTurn> turns = first_turns(scenario.workloads);
  std::ranges::stable_sort(order, {}, [&](std::size_t w) { return turns[w]; });
  for (const std::size_t w : order) {
    const Workload& workload = scenario.workloads[w];
    Instant now = scenario.start + turns[w].at;
    results[w] = {.name = workload.name, .resource_class = workload.resource_class};
    std::unique_ptr<Client> client = pool->connect(w, 0);
    results[w].placement =
        pool->management().placement(pool->management().classify(client->identity(), "", now));
    for (std::size_t e = 0; e < workload.entries.size(); ++e) {
      // Alone and out of its order, it would fail, or make others fail.
      if (workload.log && (workload.entries[e].is_skipped || workload.log->statements[e].rests_on_order)) {
        results[w].statements.push_back({.name = workload.entries[e].name});
        continue;
      }
      if (workload.is_mix && e > 0) client = pool->connect(w, 0);
      const bool is_last = workload.is_mix || e + 1 == workload.entries.size();
      Rehearsal rehearsal = rehearse(*client, e, is_last, pool->shared(), now, most_rehearsed);
      if (rehearsal.is_cut_short) {
        pool->shared().notes.assume({workload.name + "." + workload.entries[e].name, "requests checked",
                                     "the first 2,000", "it sends more; is a loop endless?"});
      }
      results[w].statements.push_back(planned(workload.entries[e], std::move(rehearsal)));
    }
    add_parts_to_pages(workload, results[w].statements);
  }
  return results;
}

void add_plans_of_idle_entries(Prepared& prepared, std::vector<WorkloadResult>& workloads) {
  std::vector<WorkloadResult> rehearsed;
  for (std::size_t w = 0; w < workloads.size(); ++w) {
    for (std::size_t e = 0; e < workloads[w].statements.size(); ++e) {
      StatementResult& statement = workloads[w].statements[e];
      const bool follows_failure = !prepared.scenario().workloads[w].is_mix && workloads[w].failed > 0;
      if (statement.completed + statement.failed > 0 || !statement.requests.empty() || follows_failure)
        continue;
      if (rehearsed.empty()) rehearsed = rehearse_all(prepared);
      statement.requests = rehearsed[w].statements[e].requests;
    }
  }
}

}  // namespace poolsim
