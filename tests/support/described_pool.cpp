#include "tests/support/described_pool.hpp"

#include <stdexcept>

#include "models/core/text.hpp"
#include "models/session/live_pool.hpp"
#include "models/session/start.hpp"
#include "tests/support/scenario_folder.hpp"

namespace poolsim::test {

DescribedPool::DescribedPool(const std::string& tables, const std::vector<std::string>& settings)
    : scenario_(ScenarioFolder().read("tables:\n" + tables, settings)),
      settings_{scenario_.level, scenario_.profile, true, scenario_.seed, scenario_.start} {
  Program none({}, {}, {});
  warehouse_ =
      prepare_start(none, scenario_.tables, scenario_.files, settings_, scenario_.placement_seed, notes)
          .warehouse;
}

Request DescribedPool::request(const std::string& sql, ResourceClass resource_class) {
  const std::vector<Workload> workloads{
      {.name = "w",
       .resource_class = resource_class,
       .entries = {{.name = "q", .sql = SourceText::whole("q.sql", sql, true)}}}};
  Program program({}, workloads, {});
  audit(program, warehouse_.catalog, scenario_.files, scenario_.start, notes);
  notes.throw_errors();
  LivePool pool(program, workloads, settings_, warehouse_, notes);
  Instant now = scenario_.start;
  return *rehearse(*pool.connect(0, 0), 0, true, pool.shared(), now).requests.at(0);
}

std::string DescribedPool::moves(const std::string& sql) {
  std::vector<std::string> names;
  for (const Step& step : request(sql).steps) {
    const std::string name = operation_name(step.kind);
    if (is_move(step.kind))
      names.push_back(step.kind == StepKind::control_move ? "Control" : name.substr(0, name.find("Move")));
  }
  return join(names, " ");
}

const Step& step_of(const Request& request, StepKind kind) {
  for (const Step& step : request.steps) {
    if (step.kind == kind) return step;
  }
  throw std::runtime_error("the plan has no " + operation_name(kind));
}

double cpu_seconds(const Request& request) {
  double sum = 0;
  for (const Step& step : request.steps) sum += total(step.work.cpu_s);
  return sum;
}

Bytes scanned(const Request& request) {
  Bytes sum;
  for (const Step& step : request.steps) sum += step.scanned;
  return sum;
}

Bytes spilled(const Request& request) {
  Bytes sum;
  for (const Step& step : request.steps) sum += step.spilled;
  return sum;
}

}  // namespace poolsim::test
