#include "sim/study/outlines.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "models/cost/file_reading.hpp"
#include "models/cost/nodes.hpp"
#include "sim/report/fields.hpp"

namespace poolsim {
namespace {

// A node's distributions share its cores evenly, so a heavy one speeds up only as the others end.
Seconds shared_cpu_time(PerDistribution cpu_s, const Hardware& hardware) {
  const std::size_t on_a_node = distribution_count / hardware.nodes;
  Seconds longest;
  for (std::size_t first = 0; first < distribution_count; first += on_a_node) {
    const auto own = std::span(cpu_s).subspan(first, on_a_node);
    std::ranges::sort(own);
    Seconds time;
    for (std::size_t ended = 0; ended < on_a_node; ++ended) {
      const double cores =
          std::min<double>(hardware.parallelism, hardware.cores / static_cast<double>(on_a_node - ended));
      time += Seconds{(own[ended] - (ended > 0 ? own[ended - 1] : 0)) / cores};
    }
    longest = std::max(longest, time);
  }
  return longest;
}

Seconds time_unshared(const Work& work, const Hardware& hardware) {
  return work.fixed + std::max(busy_time(work, hardware),
                               shared_cpu_time(work.cpu_s, hardware) + time_alone(work.streams, hardware));
}

void outline_plan(StatementResult& statement, const Hardware& hardware) {
  PlanOutline& plan = statement.plan;
  for (std::size_t r = 0; r < statement.requests.size(); ++r) {
    const Request& request = *statement.requests[r];
    plan.time += request.compile;
    for (std::size_t s = 0; s < request.steps.size(); ++s) {
      const Step& step = request.steps[s];
      const Seconds time = time_unshared(step.work, hardware);
      plan.time += time;
      if (handles_rows(step) || request.steps.size() == 1) plan.lines.push_back({r, s, time});
    }
  }
  if (plan.lines.size() <= PlanOutline::most_steps) return;
  plan.left_out = plan.lines.size() - PlanOutline::most_steps;
  std::ranges::stable_sort(plan.lines, std::greater{}, &PlanOutline::Line::time);
  plan.lines.resize(PlanOutline::most_steps);
  std::ranges::sort(plan.lines, {},
                    [](const PlanOutline::Line& line) { return std::pair(line.request, line.step); });
}

}  // namespace

void outline_plans(Result& result, const Profile& profile) {
  const auto levels = service_levels();
  for (WorkloadResult& workload : result.workloads) {
    for (StatementResult& statement : workload.statements) {
      const auto ran_at = std::ranges::find(levels, statement.plan.dwu, &ServiceLevel::dwu);
      outline_plan(statement, hardware_of(ran_at == levels.end() ? result.pool.level : *ran_at, profile));
    }
  }
}

}  // namespace poolsim
