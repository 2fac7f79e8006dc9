#include "sim/advisor/scenes.hpp"

#include <algorithm>
#include <numeric>

#include "models/cost/nodes.hpp"

namespace poolsim::advisor {
namespace {

constexpr std::uint64_t parameter_draws = 3;  // assumed: enough that one odd value does not decide

// Calls that share a bond belong to one scene.
std::set<std::string> bonds_of(const Call& call, const Survey& survey, const std::set<std::string>& written) {
  std::set<std::string> bonds;
  const Workload& workload = survey.prepared.scenario().workloads[call.workload];
  const std::string connection = "workload " + workload.name;
  if (!workload.is_mix && !call.written.empty()) bonds.insert(connection);
  for (const std::string& key : call.keys) {
    const auto id = survey.find(key);
    if (key.find(".#") != std::string::npos) {
      if (!workload.is_mix) bonds.insert(connection);
    } else if (!id || (survey.table(*id).contents.rows == 0 && written.contains(key))) {
      bonds.insert("table " + key);
    }
  }
  return bonds;
}

// For each call, a number that the others of its scene share.
std::vector<std::size_t> number_scenes(const Survey& survey) {
  std::set<std::string> written;
  for (const Call& call : survey.calls) written.insert(call.written.begin(), call.written.end());
  std::vector<std::size_t> numbers(survey.calls.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  std::map<std::string, std::size_t> first_with;
  for (std::size_t c = 0; c < numbers.size(); ++c) {
    for (const std::string& bond : bonds_of(survey.calls[c], survey, written)) {
      const std::size_t own = numbers[c], other = numbers[first_with.try_emplace(bond, c).first->second];
      std::ranges::replace(numbers, own, other);
    }
  }
  return numbers;
}

void find_knobs(Scene& scene, const Survey& survey, const Space& space) {
  std::set<TableId> tables;
  std::set<std::size_t> workloads;
  for (const std::size_t c : scene.calls) {
    workloads.insert(survey.calls[c].workload);
    for (const std::string& key : survey.calls[c].keys) {
      if (const auto id = survey.find(key)) tables.insert(*id);
    }
  }
  scene.tables.assign(tables.begin(), tables.end());
  for (std::size_t k = 0; k < space.knobs.size(); ++k) {
    const Knob& knob = space.knobs[k];
    if (knob.field == Field::resource_class
            ? workloads.contains(knob.workload)
            : std::ranges::any_of(knob.tables, [&](TableId id) { return tables.contains(id); }))
      scene.knobs.push_back(k);
  }
}

// A rehearsal leaves the network out.
Seconds link_delay(const Rehearsal& rehearsal, const Hardware& hardware) {
  Seconds delay;
  for (const auto& request : rehearsal.requests) {
    for (const Step& step : request->steps) {
      const Work& work = step.work;
      if (work.sent_bytes.empty()) continue;
      const Bytes busiest{std::max(std::ranges::max(work.sent_bytes), std::ranges::max(work.received_bytes))};
      delay += std::max(Seconds{}, busiest / hardware.link + time_alone(work.streams, hardware) -
                                       time_alone(work, hardware));
    }
  }
  return delay;
}

std::vector<double> time_once(const Scene& scene, const Survey& survey, LivePool& pool, std::uint64_t draw) {
  const Scenario& scenario = survey.prepared.scenario();
  std::vector<double> times;
  std::unique_ptr<Client> client;
  Instant now = scenario.start;
  for (std::size_t i = 0; i < scene.calls.size(); ++i) {
    const Call& call = survey.calls[scene.calls[i]];
    const Workload& workload = scenario.workloads[call.workload];
    if (i == 0 || workload.is_mix || survey.calls[scene.calls[i - 1]].workload != call.workload)
      client = pool.connect(call.workload, draw);
    now = std::max(now, scenario.start + call.first_turn);
    const Instant began = now;
    const Rehearsal rehearsal =
        rehearse(*client, call.entry, workload.is_mix || call.entry + 1 == workload.entries.size(),
                 pool.shared(), now, most_rehearsed_requests);
    times.push_back(
        rehearsal.error.empty() ? (now - began + link_delay(rehearsal, pool.shared().hardware)).value : -1);
  }
  return times;
}

}  // namespace

std::vector<Scene> find_scenes(const Survey& survey, const Space& space) {
  const std::vector<std::size_t> numbers = number_scenes(survey);
  std::map<std::size_t, Scene> by_number;
  for (std::size_t c = 0; c < numbers.size(); ++c) {
    const Call& call = survey.calls[c];
    if (call.executions > 0 && !call.keys.empty()) by_number[numbers[c]].calls.push_back(c);
  }
  std::vector<Scene> scenes;
  scenes.reserve(by_number.size());
  for (auto& entry : by_number) find_knobs(scenes.emplace_back(std::move(entry.second)), survey, space);
  return scenes;
}

std::vector<double> time_scene(const Scene& scene, const Survey& survey, const Warehouse& warehouse,
                               const std::vector<Workload>& workloads) {
  PoolSettings settings = survey.prepared.shared().settings;
  settings.result_cache = settings.starts_cold = false;
  Notes unheard;
  LivePool pool(survey.prepared.program(), workloads, settings, warehouse, unheard);
  std::vector<double> times = time_once(scene, survey, pool, 0);
  const Call& first = survey.calls[scene.calls.front()];
  const bool varies =
      scene.calls.size() == 1 && first.written.empty() && first.executions > 1 &&
      !survey.prepared.scenario().workloads[first.workload].entries[first.entry].params.empty();
  for (std::uint64_t draw = 1; varies && draw < parameter_draws && times[0] >= 0; ++draw) {
    const double time = time_once(scene, survey, pool, draw)[0];
    times[0] = time < 0 ? time : times[0] + (time - times[0]) / static_cast<double>(draw + 1);
  }
  return times;
}

}  // namespace poolsim::advisor
