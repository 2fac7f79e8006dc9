#include "sim/study/prepared.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "models/session/support.hpp"
#include "models/workload/log.hpp"
#include "sim/study/logs.hpp"
#include "sim/study/projected.hpp"

namespace poolsim {
namespace {

Scenario with_extra_sql(Scenario scenario, const std::optional<std::string>& sql) {
  if (sql) {
    scenario.workloads.push_back(
        {.name = "explain", .entries = {{.name = "sql", .sql = SourceText::whole("--sql", *sql, true)}}});
  }
  return scenario;
}

void list_default_prices(const Scenario& scenario, Notes& notes) {
  const auto list = [&](const char* key, double price) {
    for (const auto& section : scenario.resolved->items()) {
      if (!same_name(section.key(), "pool")) continue;
      for (const auto& member : section.value().items()) {
        if (same_name(member.key(), key)) return;
      }
    }
    notes.assume({"bill", key, fmt::format("${:.2f}", price),
                  "not stated under `pool`; this is a list price as third parties quote it"});
  };
  list("price_per_100_dwu_hour", scenario.prices.per_100_dwu_hour);
  list("price_per_tb_month", scenario.prices.per_tb_month);
}

}  // namespace

Prepared::Prepared(const StudyInput& input, const std::optional<std::string>& extra_sql)
    : strict_(input.strict),
      backend_(input.backend),
      on_progress_(input.on_progress),
      scenario_(with_extra_sql(read_scenario(input.scenario, notes_), extra_sql)),
      projection_(project_scenario(scenario_, notes_)),
      program_(scenario_.definitions, scenario_.workloads, scenario_.procedures),
      start_(prepare_start(program_, scenario_.tables, scenario_.files, settings(), scenario_.placement_seed,
                           notes_, projection_)),
      pool_(fresh_pool()) {
  check_strictness();
  mark_skipped_entries();
  list_default_prices(scenario_, notes_);
}

PoolSettings Prepared::settings() const {
  return {scenario_.level, scenario_.profile, scenario_.auto_create_statistics,
          scenario_.seed,  scenario_.start,   scenario_.starts_cold};
}

void Prepared::check_strictness() {
  if (strict_) {
    for (const Skipped& skipped : notes_.skipped())
      notes_.error(skipped.where, skipped.reason, "without --strict this " + skipped.kind + " is skipped");
  }
  notes_.throw_errors();
}

// An entry of which nothing is left must not pass for a quick one.
void Prepared::mark_skipped_entries() {
  for (std::size_t w = 0; w < scenario_.workloads.size(); ++w) {
    std::vector<Entry>& entries = scenario_.workloads[w].entries;
    for (std::size_t e = 0; e < entries.size(); ++e) {
      entries[e].is_skipped =
          facts(w, e).has_skips &&
          std::ranges::all_of(program_.workloads()[w][e].script->statements, [&](const auto& one) {
            return program_.passes_over(one) || has_no_effect(one);
          });
    }
    for (std::size_t e = 0; e < entries.size(); ++e) {
      const auto parts = std::span(entries).subspan(e + 1, entries[e].parts);
      if (!parts.empty()) entries[e].is_skipped = std::ranges::all_of(parts, &Entry::is_skipped);
    }
    if (scenario_.workloads[w].log)
      settle_log(scenario_.workloads[w], program_.workloads()[w], program_, start_, notes_);
    if (std::ranges::all_of(entries, &Entry::is_skipped)) continue;
    for (Entry& entry : entries) entry.weight = entry.is_skipped ? 0 : entry.weight;
  }
}

const EntryFacts& Prepared::facts(std::size_t workload, std::size_t entry) const {
  return start_.audit.entries.at(&program_.workloads()[workload][entry]);
}

bool Prepared::has_skips(std::size_t workload) const {
  if (const auto& log = scenario_.workloads[workload].log) {
    if (!log->is_covered_enough()) return true;
    if (log->least_coverage < 1) return false;
  }
  return std::ranges::any_of(program_.workloads()[workload], [&](const Action& action) {
    return start_.audit.entries.at(&action).has_skips || shared().with_skips.contains(&action);
  });
}

std::unique_ptr<LivePool> Prepared::fresh_pool() {
  PoolSettings at_start = settings();
  at_start.result_cache =
      scenario_.result_cache.value_or(start_.warehouse.catalog.result_cache.value_or(false));
  at_start.draws_once = draws_once_;
  return std::make_unique<LivePool>(program_, scenario_.workloads, at_start, start_.warehouse, notes_);
}

void Prepared::draw_once() {
  draws_once_ = true;
  pool_ = fresh_pool();
}

Simulation Prepared::simulation() {
  return {.level = scenario_.level,
          .hardware = shared().hardware,
          .seed = scenario_.seed,
          .start = scenario_.start,
          .duration = scenario_.duration,
          .workloads = scenario_.workloads,
          .targets = scenario_.targets,
          .schedule = scenario_.schedule,
          .prices = scenario_.prices,
          .profile = scenario_.profile,
          .service = pool_.get(),
          .backend = backend_,
          .on_progress = on_progress_};
}

std::vector<TableId> Prepared::table_ids(const Warehouse& warehouse) const {
  const auto& at_start = start_.warehouse.catalog.schema.table_index;
  std::vector<TableId> ids;
  for (const auto& entry : warehouse.catalog.schema.table_index) ids.push_back(entry.second);
  std::ranges::stable_sort(ids, {}, [&](TableId id) {
    const auto first = at_start.find(warehouse.states[id].key);
    return first == at_start.end() ? at_start.size() : first->second;
  });
  return ids;
}

std::vector<const StoredTable*> Prepared::tables() const {
  std::vector<const StoredTable*> tables;
  for (const TableId id : table_ids(shared().warehouse)) {
    const StoredTable& table = shared().warehouse.tables[id];
    if (!table.design.external) tables.push_back(&table);
  }
  return tables;
}

}  // namespace poolsim
