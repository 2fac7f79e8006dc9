#pragma once

#include <catch2/catch.hpp>

#include "models/cost/nodes.hpp"
#include "models/session/connection.hpp"
#include "models/session/live_pool.hpp"
#include "models/session/parameters.hpp"
#include "models/session/start.hpp"
#include "tests/support/scenario_folder.hpp"

namespace poolsim::test {

inline Parameter from_column(const std::string& name, const std::string& column) {
  return {.name = {name}, .from_column = Word{column}};
}

inline Parameter one_of(const std::string& name, const std::vector<std::string>& values) {
  Parameter parameter{.name = {name}};
  for (const std::string& value : values) parameter.values.push_back({value});
  return parameter;
}

// Customer 7 has a fifth of the sales and nobody a tenth; the other 999 share the rest.
inline constexpr const char* sales_mart = R"yaml(
start: 2024-03-15 09:00
tables:
  customer:
    rows: 1000
    distribution: replicate
    columns:
      id: {type: int, unique: true, from: 1, to: 1000}
      country: {type: char(2), distinct: 40, top: {US: 55%, GB: 12%}}
  sale:
    rows: 910M
    distribution: hash(customer)
    columns:
      customer: {type: int, references: customer.id, top: {7: 20%}, nulls: 10%}
      day: {type: date, from: 2024-01-01, to: 2024-03-31}
      day_key: {type: int, from: 20240101, to: 20240331, grain: day}
      product: {type: varchar(8), distinct: 1000, zipf: 1}
      note: {type: int, nulls: 100%}
      price: {type: int, distinct: 100}
  tally: {rows: 0, index: heap, columns: {n: {type: int, from: 5, to: 9}}}
)yaml";

// Entries that all have the same `params`, each run alone on a new connection.
class Dashboard {
 public:
  Dashboard(const std::vector<std::string>& entries, const std::vector<Parameter>& params = {},
            const std::string& definitions = "", const std::string& yaml = sales_mart)
      : params_(params),
        scenario_(ScenarioFolder().read(yaml)),
        workloads_{workload_of(entries, params)},
        program_({SourceText::whole("ddl.sql", definitions, true)}, workloads_, {}),
        settings_{scenario_.level, scenario_.profile, true, 1, scenario_.start},
        shared{program_, settings_, hardware_of(settings_.level, settings_.profile),
               prepare_start(program_, scenario_.tables, scenario_.files, settings_, 1, notes).warehouse,
               notes},
        now(scenario_.start) {}

  std::unique_ptr<Connection> connect(std::uint64_t arrival = 0,
                                      ResourceClass size = ResourceClass::smallrc) {
    Identity identity;
    identity.resource_class = size;
    return std::make_unique<Connection>(shared, ++connections_, program_.workloads()[0], identity, Key(1),
                                        Key(2).with(arrival));
  }

  // The entry's last request.
  std::shared_ptr<const Request> run(std::size_t entry = 0, std::uint64_t arrival = 0,
                                     ResourceClass size = ResourceClass::smallrc) {
    const Rehearsal rehearsal = rehearse(*connect(arrival, size), entry, true, shared, now);
    if (!rehearsal.error.empty()) FAIL(rehearsal.error);
    return rehearsal.requests.at(rehearsal.requests.size() - 1);
  }
  double rows(std::size_t entry = 0, std::uint64_t arrival = 0) {
    return run(entry, arrival)->observed.result_rows;
  }
  int cache_use(std::size_t entry = 0, std::uint64_t arrival = 0) {
    return run(entry, arrival)->result_cache_hit.value();
  }

  Value drawn(const std::string& variable, std::uint64_t arrival) {
    Transaction transaction(shared.warehouse, 0);
    const Context context{.shared = shared,
                          .transaction = transaction,
                          .now = now,
                          .action = program_.workloads()[0].data(),
                          .arrival = Key(2).with(arrival)};
    return draw_parameters(params_, context).at(variable).value.value();
  }

  // The first arrival that draws this value.
  std::uint64_t arrival_with(const std::string& variable, const Value& value) {
    for (std::uint64_t arrival = 0; arrival < 100'000; ++arrival) {
      if (drawn(variable, arrival) == value) return arrival;
    }
    throw std::runtime_error("never drawn");
  }

  double seconds(const Request& request) const {
    Seconds time = request.compile;
    for (const Step& step : request.steps) time += step.work.fixed + time_alone(step.work, shared.hardware);
    return time.value;
  }

  Notes notes;

 private:
  static Workload workload_of(const std::vector<std::string>& entries, const std::vector<Parameter>& params) {
    Workload workload{.name = "w"};
    for (const std::string& sql : entries) {
      const std::string name = std::to_string(workload.entries.size());
      workload.entries.push_back(
          {.name = name, .sql = SourceText::whole(name + ".sql", sql, true), .params = params});
    }
    return workload;
  }

  std::vector<Parameter> params_;
  Scenario scenario_;
  std::vector<Workload> workloads_;
  Program program_;
  PoolSettings settings_;
  std::int64_t connections_ = 0;

 public:
  Shared shared;
  Instant now;
};

}  // namespace poolsim::test
