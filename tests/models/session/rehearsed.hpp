#pragma once

#include <catch2/catch.hpp>

#include "models/session/live_pool.hpp"
#include "models/session/start.hpp"
#include "tests/support/scenario_folder.hpp"

namespace poolsim::test {

// A scenario whose workload `w` has these steps, run on one connection without a simulation.
class Rehearsed {
 public:
  Rehearsed(const std::string& yaml, const std::vector<std::string>& steps,
            const std::string& definitions = "", bool typed = true)
      : scenario_(ScenarioFolder().read(yaml)),
        workloads_(with_steps(scenario_.workloads, steps, typed)),
        program_({SourceText::whole("ddl.sql", definitions, typed)}, workloads_, scenario_.procedures),
        settings_{scenario_.level, scenario_.profile, scenario_.auto_create_statistics, 1, scenario_.start},
        pool(program_, workloads_, settings_,
             prepare_start(program_, scenario_.tables, scenario_.files, settings_, 1, notes).warehouse,
             notes),
        now(scenario_.start),
        client(pool.connect(0, 0)) {}

  Rehearsal run(std::size_t step = 0) { return run(*client, step); }
  Rehearsal run(Client& other, std::size_t step) { return rehearse(other, step, false, pool.shared(), now); }

  bool has(const std::string& name) const { return warehouse().catalog.has(object_key(name)); }
  const StoredTable& table(const std::string& name) const {
    return warehouse().tables[warehouse().catalog.schema.table_index.at(object_key(name))];
  }
  std::int64_t rows(const std::string& name) const { return table(name).contents.rows; }
  bool assumes(const std::string& field, const std::string& value) const {
    return std::ranges::any_of(notes.assumptions(), [&](const Assumption& one) {
      return one.field.find(field) != std::string::npos && one.value == value;
    });
  }

  Notes notes;

 private:
  static std::vector<Workload> with_steps(std::vector<Workload> workloads,
                                          const std::vector<std::string>& steps, bool typed) {
    Workload first{.name = "w"};
    for (const std::string& sql : steps)
      first.entries.push_back(
          {.name = std::to_string(first.entries.size()),
           .sql = SourceText::whole("q" + std::to_string(first.entries.size()) + ".sql", sql, typed)});
    workloads.insert(workloads.begin(), first);
    return workloads;
  }
  const Warehouse& warehouse() const { return pool.shared().warehouse; }

  Scenario scenario_;
  std::vector<Workload> workloads_;
  Program program_;
  PoolSettings settings_;

 public:
  LivePool pool;
  Instant now;
  std::unique_ptr<Client> client;
};

// A million rows for each day of 2024, and a table to count with.
inline constexpr const char* events_and_tally = R"yaml(
start: 2024-01-11
tables:
  event:
    rows: 366M
    distribution: hash(id)
    columns: {id: {type: bigint, unique: true}, day: {type: date, from: 2024-01-01, to: 2024-12-31}}
  tally: {rows: 0, index: heap, columns: {n: int}}
)yaml";

// The value of an expression once a batch has run, read from the error that it is thrown in.
inline std::string value_after(const std::string& batch, const std::string& expression,
                               const std::string& definitions = "") {
  Rehearsed run(events_and_tally,
                {batch + "\nDECLARE @shown nvarchar(4000) = " + expression + "; THROW 51000, @shown, 1"},
                definitions);
  const std::string error = run.run().error;
  return error.starts_with("Msg 51000: ") ? error.substr(error.find(": ") + 2) : "failed: " + error;
}

inline bool has_step(const Rehearsal& rehearsal, StepKind kind) {
  return std::ranges::any_of(rehearsal.requests, [&](const auto& request) {
    return std::ranges::count(request->steps, kind, &Step::kind) > 0;
  });
}

}  // namespace poolsim::test
