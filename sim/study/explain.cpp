#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/storage/summarise.hpp"
#include "sim/findings/findings.hpp"
#include "sim/study/explained_times.hpp"
#include "sim/study/rehearsal.hpp"

namespace poolsim {
namespace {

struct Subject {
  std::size_t workload = 0;
  std::vector<std::size_t> entries;
  std::string name;
};

Subject find_subject(const std::vector<Workload>& workloads, const std::string& wanted) {
  std::vector<Subject> entries, whole;
  std::vector<std::string> names;
  for (std::size_t w = 0; w < workloads.size(); ++w) {
    Subject all{w, {}, workloads[w].name};
    for (const Entry& entry : workloads[w].entries) {
      const std::string& name = names.emplace_back(workloads[w].name + "." + entry.name);
      if (same_name(wanted, name) || same_name(wanted, entry.name)) {
        Subject& one = entries.emplace_back(Subject{w, {}, name});
        for (std::size_t part = 0; part <= entry.parts; ++part)
          one.entries.push_back(all.entries.size() + part);
      }
      all.entries.push_back(all.entries.size());
    }
    if (same_name(wanted, all.name)) whole.push_back(all);
  }
  if (entries.size() == 1) return entries.front();
  if (!whole.empty()) return whole.front();
  if (!entries.empty()) {
    throw InputError({}, fmt::format("several workloads have a statement '{}'", wanted),
                     fmt::format("write {} or {}", entries[0].name, entries[1].name));
  }
  // Too many to be listed, so the bare names can join them as near misses.
  if (constexpr std::size_t most_listed = 16; names.size() > most_listed) {
    for (const Workload& workload : workloads) {
      for (const Entry& entry : workload.entries) names.push_back(entry.name);
    }
  }
  throw InputError({}, fmt::format("the scenario has no statement or workload '{}'", wanted),
                   suggest(wanted, names, "`poolsim check` lists them; or give --sql TEXT"));
}

std::shared_ptr<const Request> without_action(std::shared_ptr<const Request> request) {
  if (!request || !request->pool_action) return request;
  Request plain = *request;
  plain.pool_action.reset();
  return std::make_shared<const Request>(std::move(plain));
}

// A connection on which the steps before the subject have run already, and whose entries are the subject's.
class SubjectClient final : public Client {
 public:
  SubjectClient(std::unique_ptr<Client> client, std::size_t first)
      : client_(std::move(client)), first_(first) {}

  void begin(std::size_t entry) override { client_->begin(first_ + entry); }
  std::shared_ptr<const Request> next(Instant now) override { return without_action(client_->next(now)); }
  std::shared_ptr<const Request> start(Instant now, Bytes grant) override {
    return without_action(client_->start(now, grant));
  }
  void end(const Ending& ending, Instant now) override { client_->end(ending, now); }
  void cancel(const std::string& error) override { client_->cancel(error); }
  bool keeps_locks() const override { return client_->keeps_locks(); }
  const std::string& error() const override { return client_->error(); }
  void is_last_entry() override { client_->is_last_entry(); }
  const Identity& identity() const override { return client_->identity(); }

 private:
  std::unique_ptr<Client> client_;
  std::size_t first_;
};

struct SubjectAlone final : Service {
  SubjectAlone(LivePool& live, std::unique_ptr<Client> only) : pool(live), client(std::move(only)) {}

  std::unique_ptr<Client> connect(std::size_t /*workload*/, std::uint64_t /*arrival*/) override {
    return std::move(client);
  }
  std::unique_ptr<Client> background() override { return nullptr; }
  const PerDistribution& temporary_bytes() const override { return pool.temporary_bytes(); }
  const WorkloadManagement& management() const override { return pool.management(); }
  void restart(const ServiceLevel& level, Instant now) override { pool.restart(level, now); }
  Bytes stored_bytes() const override { return pool.stored_bytes(); }

  LivePool& pool;
  std::unique_ptr<Client> client;
};

// The subject's entries in a row, once, with the pool to themselves, at the time of their first arrival.
// A page's parts run in a row too, and the level stays as earlier steps left it.
Outcome run_alone(Prepared& prepared, const Subject& subject) {
  Simulation simulation = prepared.simulation();
  const Workload& original = prepared.scenario().workloads[subject.workload];
  Workload alone{.name = original.name, .resource_class = original.resource_class};
  for (const std::size_t e : subject.entries) {
    Entry& entry = alone.entries.emplace_back(original.entries[e]);
    entry.parts = 0;
    entry.is_part = false;
    entry.pool_action.reset();
  }
  const std::size_t first = subject.entries.empty() ? 0 : subject.entries.front();
  simulation.start = simulation.start + first_turns(prepared.scenario().workloads)[subject.workload].at;
  auto client = prepared.pool().connect(subject.workload, 0);
  for (std::size_t earlier = 0; earlier < first && !original.is_mix; ++earlier) {
    rehearse(*client, earlier, false, prepared.shared(), simulation.start);
    const auto& action = original.entries[earlier].pool_action;
    if (!action || !action->level || action->level->dwu == simulation.level.dwu) continue;
    simulation.level = *action->level;
    simulation.hardware = hardware_of(simulation.level, simulation.profile);
    prepared.pool().restart(simulation.level, simulation.start);
  }
  SubjectAlone service(prepared.pool(), std::make_unique<SubjectClient>(std::move(client), first));
  simulation.workloads = {alone};
  simulation.targets.clear();
  simulation.schedule.clear();
  simulation.duration.reset();
  simulation.keep_history = true;
  simulation.service = &service;
  return simulate(simulation);
}

}  // namespace

Explanation explain_statement(const StudyInput& input, const std::string& subject, bool is_sql) {
  Prepared prepared(input, is_sql ? std::optional(subject) : std::nullopt);
  prepared.draw_once();
  const std::vector<Workload>& workloads = prepared.scenario().workloads;
  const Subject found =
      is_sql ? Subject{workloads.size() - 1, {0}, "--sql"} : find_subject(workloads, subject);
  const auto changes_pool = [&](std::size_t e) {
    return workloads[found.workload].entries[e].pool_action.has_value();
  };
  if (!found.entries.empty() && std::ranges::all_of(found.entries, changes_pool)) {
    throw InputError({}, fmt::format("{} scales or pauses the pool, and has no plan", found.name),
                     "`poolsim run` gives its time");
  }
  Outcome outcome = run_alone(prepared, found);
  if (outcome.history.empty()) {
    throw InputError(
        {}, fmt::format("{} holds no statement that can be planned", found.name),
        "give one that reads or writes a table; `poolsim check` lists what was skipped, and why");
  }
  Explanation explanation{.name = found.name,
                          .level = outcome.pool.level,
                          .resource_class = workloads[found.workload].resource_class,
                          .elapsed = outcome.pool.simulated,
                          .skipped = prepared.notes().skipped()};
  explanation.placement = outcome.workloads.front().placement;
  const Workload& workload = workloads[found.workload];
  add_times(explanation, outcome,
            std::span(workload.entries).subspan(found.entries.front(), found.entries.size()),
            prepared.scenario().profile);
  if (explanation.level.dwu != prepared.scenario().level.dwu)
    explanation.notes.push_back(fmt::format(
        "An earlier step scales the pool to {}, which empties its caches.", explanation.level.name()));
  if (std::ranges::any_of(found.entries, changes_pool))
    explanation.notes.emplace_back(
        "Its steps that scale or pause are left out; explain a later step to time it at their level.");

  // Only what bears on the subject: its own entries, and the tables that they read.
  Result result{.pool = outcome.pool, .workloads = std::move(outcome.workloads)};
  std::set<std::string> objects{"pool"};
  std::set<std::string> tables;
  for (const std::size_t entry : found.entries) {
    objects.insert(prepared.program().workloads()[found.workload][entry].owner);
    tables.merge(std::set(prepared.facts(found.workload, entry).tables));
  }
  for (const StoredTable* table : prepared.tables()) {
    const TableDesign& design = table->design;
    if (!tables.contains(object_key(design.name))) continue;
    result.tables.push_back(summarise(*table));
    objects.insert(design.name);
    for (const Column& column : design.columns) objects.insert(design.name + "." + column.name);
  }
  explanation.findings = draw_findings(result);
  std::ranges::copy_if(prepared.notes().assumptions(), std::back_inserter(explanation.assumptions),
                       [&](const Assumption& assumption) { return objects.contains(assumption.object); });
  return explanation;
}

}  // namespace poolsim
