#include "sim/advisor/screen.hpp"

#include <algorithm>
#include <cstring>

#include "sim/study/runner.hpp"

namespace poolsim::advisor {
namespace {

// Assumed: a design that is behind on the longest scenes regains at most this share of the others' time.
constexpr double most_regained = 0.25;
constexpr std::size_t fewest_for_a_process = 4;  // scenes; fewer are timed sooner than a process starts

std::string packed(const std::vector<double>& times) {
  std::string bytes(times.size() * sizeof(double), '\0');
  std::memcpy(bytes.data(), times.data(), bytes.size());
  return bytes;
}

}  // namespace

Screen::Screen(const Survey& survey, const Space& space, std::size_t jobs)
    : survey_(survey),
      space_(space),
      jobs_(jobs > 0 ? jobs : usable_cores()),
      scenes_(find_scenes(survey, space)),
      workloads_(survey.prepared.scenario().workloads) {
  for (Workload& workload : workloads_) workload.entries.clear();
  relax();
}

void Screen::relax() {
  weights_.clear();
  for (const Call& call : survey_.calls) weights_.push_back(call.executions);
}

void Screen::stress(std::size_t workload, double factor) {
  for (std::size_t c = 0; c < weights_.size(); ++c)
    weights_[c] *= survey_.calls[c].workload == workload ? factor : 1;
}

Screen::Take Screen::take_of(std::size_t scene, const Design& design) const {
  Take take{scene, {}};
  for (const std::size_t knob : scenes_[scene].knobs) take.second.push_back(design[knob]);
  return take;
}

const std::optional<StoredTable>* Screen::stored(TableId table, const Design& design) {
  std::vector<std::size_t> key;
  for (const Field field : table_fields) {
    const auto knob = space_.find(table, field);
    key.push_back(knob ? design[*knob] : 0);
  }
  if (std::ranges::max(key) == 0) return nullptr;
  key.push_back(table);
  const auto [entry, is_new] = tables_.try_emplace(key);
  if (!is_new) return &entry->second;
  const Scenario& scenario = survey_.prepared.scenario();
  const TableDescription* described = survey_.described(table);
  std::optional<StoredTable>& made = entry->second;
  Notes notes;
  notes.attempt([&] {
    TableDesign chosen = design_of(table, design, space_, survey_);
    const TableContents& contents = survey_.table(table).contents;
    if (described == nullptr || !described->history) {
      made = store(std::move(chosen), contents, scenario.placement_seed);
      return;
    }
    const LoadHistory& history = described->history->value;
    made = store_with_history(std::move(chosen), contents, history,
                              grant_for(history.resource_class, scenario.level).per_distribution,
                              scenario.start, scenario.placement_seed, notes);
  });
  if (!notes.errors().empty()) made.reset();
  return &made;
}

std::vector<double> Screen::time_one(std::size_t scene, const Design& design) {
  const Scene& timed = scenes_[scene];
  std::vector<double> failed(timed.calls.size(), -1);
  Warehouse warehouse = survey_.warehouse();
  for (const TableId id : timed.tables) {
    if (const std::optional<StoredTable>* table = stored(id, design)) {
      if (!*table) return failed;
      warehouse.catalog.schema.tables[id] = (*table)->design;
      warehouse.replace(id, **table);
    }
    // After each write, the first read finds no copy on the nodes.
    const TableUse& use = survey_.uses[id];
    warehouse.tables[id].replica_ready =
        !warehouse.tables[id].is_replicated() || 2 * use.writes <= use.reads + 1;
  }
  for (const std::size_t k : timed.knobs) {
    const Knob& knob = space_.knobs[k];
    if (knob.field == Field::resource_class)
      workloads_[knob.workload].resource_class = knob.choices[design[k]].resource_class;
  }
  try {
    return time_scene(timed, survey_, warehouse, workloads_);
  } catch (const InputError&) {
    return failed;
  }
}

void Screen::time_all(const std::map<Take, const Design*>& wanted) {
  std::vector<std::pair<Take, const Design*>> due;
  for (const auto& [take, design] : wanted) {
    if (times_.contains(take)) continue;
    due.emplace_back(take, design);
    for (const std::size_t call : scenes_[take.first].calls) {
      timed_ += survey_.calls[call].statements;
      work_ += survey_.calls[call].work();
    }
    for (const TableId table : scenes_[take.first].tables) stored(table, *design);  // once for all processes
  }
  const std::size_t count = std::clamp<std::size_t>(due.size() / fewest_for_a_process, 1, jobs_);
  std::vector<Task> tasks;
  tasks.reserve(count);
  for (std::size_t first = 0; first < count; ++first) {
    tasks.emplace_back([&, first] {
      std::string answer;
      for (std::size_t i = first; i < due.size(); i += count)
        answer += packed(time_one(due[i].first.first, *due[i].second));
      return answer;
    });
  }
  const std::vector<Finished> finished =
      count == 1 ? std::vector<Finished>{{Finished::State::done, tasks.front()()}} : run_apart(tasks, count);
  std::vector<std::size_t> offsets(count);
  for (std::size_t i = 0; i < due.size(); ++i) {
    std::vector<double>& times = times_[due[i].first];
    times.resize(scenes_[due[i].first.first].calls.size());
    std::memcpy(times.data(), &finished[i % count].answer()[offsets[i % count]],
                times.size() * sizeof(double));
    offsets[i % count] += times.size() * sizeof(double);
  }
}

void Screen::enter(Score& score, const Take& take) const {
  const std::vector<double>& times = times_.at(take);
  for (std::size_t i = 0; i < times.size(); ++i) {
    const std::size_t call = scenes_[take.first].calls[i];
    score.seconds[call] = std::max(0.0, times[i]) * weights_[call];
    score.faults[call] = times[i] < 0 ? 1 : 0;
  }
}

Score Screen::score(const Design& design) {
  return scores({design}).front();
}

std::vector<Score> Screen::scores(const std::vector<Design>& designs) {
  std::map<Take, const Design*> wanted;
  for (const Design& design : designs) {
    for (std::size_t s = 0; s < scenes_.size(); ++s) wanted.emplace(take_of(s, design), &design);
  }
  time_all(wanted);
  const std::vector<double> zeros(weights_.size());
  std::vector<Score> all(designs.size(), {zeros, zeros});
  for (std::size_t d = 0; d < designs.size(); ++d) {
    for (std::size_t s = 0; s < scenes_.size(); ++s) enter(all[d], take_of(s, designs[d]));
  }
  return all;
}

std::vector<Score> Screen::scores_near(const Design& base, const std::vector<Design>& designs,
                                       std::size_t most_work) {
  const Score known = score(base);
  std::vector<double> lengths(scenes_.size());
  for (std::size_t s = 0; s < scenes_.size(); ++s) {
    for (const std::size_t call : scenes_[s].calls) lengths[s] += known.seconds[call];
  }
  std::vector<std::vector<Take>> left(designs.size());  // the longest last
  for (std::size_t d = 0; d < designs.size(); ++d) {
    for (std::size_t s = 0; s < scenes_.size(); ++s) {
      if (std::ranges::any_of(scenes_[s].knobs, [&](std::size_t k) { return designs[d][k] != base[k]; }))
        left[d].push_back(take_of(s, designs[d]));
    }
    std::ranges::stable_sort(left[d], {}, [&](const Take& take) { return lengths[take.first]; });
  }
  std::vector<Score> all(designs.size(), known);
  for (std::size_t batch = 3; work_ < most_work; batch *= 2) {
    std::map<Take, const Design*> wanted;
    for (std::size_t d = 0; d < designs.size(); ++d) {
      for (std::size_t i = 0; i < std::min(batch, left[d].size()); ++i)
        wanted.emplace(left[d][left[d].size() - 1 - i], &designs[d]);
    }
    if (wanted.empty()) break;
    time_all(wanted);
    for (std::size_t d = 0; d < designs.size(); ++d) {
      std::erase_if(left[d], [&](const Take& take) {
        if (times_.contains(take)) enter(all[d], take);
        return times_.contains(take);
      });
      double untimed = 0;
      for (const Take& take : left[d]) untimed += lengths[take.first];
      if (all[d].total() - known.total() > most_regained * untimed && std::ranges::max(known.faults) == 0)
        left[d].clear();
    }
  }
  return all;
}

}  // namespace poolsim::advisor
