#include "sim/study/outlines.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "models/cost/file_reading.hpp"
#include "sim/report/fields.hpp"

namespace poolsim {
namespace {

void outline_plan(StatementResult& statement, const Hardware& hardware) {
  PlanOutline& plan = statement.plan;
  for (std::size_t r = 0; r < statement.requests.size(); ++r) {
    const Request& request = *statement.requests[r];
    plan.time += request.compile;
    for (std::size_t s = 0; s < request.steps.size(); ++s) {
      const Step& step = request.steps[s];
      const Seconds time = step.work.fixed + busy_time(step.work, hardware);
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
