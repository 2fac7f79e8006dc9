#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/study/moment.hpp"
#include "sim/study/prepared.hpp"
#include "sim/study/views.hpp"

namespace poolsim {
namespace {

struct SystemView {
  std::string_view name;
  bool of_tables;
  Grid (*grid)(const ViewSubject&);
};

constexpr auto system_views = std::to_array<SystemView>({
    {"space-used", true, space_used},
    {"partition-stats", true, partition_stats},
    {"row-groups", true, row_groups},
    {"view-overhead", true, view_overhead},
    {"exec-requests", false, exec_requests},
    {"request-steps", false, request_steps},
    {"sql-requests", false, sql_requests},
    {"waits", false, waits},
});

const SystemView& view_named(const std::string& name) {
  std::vector<std::string> names;
  for (const SystemView& view : system_views) {
    if (same_name(view.name, name)) return view;
    names.emplace_back(view.name);
  }
  throw InputError({}, fmt::format("unknown view '{}'", name), suggest(name, names));
}

std::vector<const StoredTable*> tables_named(const Prepared& prepared,
                                             const std::optional<std::string>& name) {
  std::vector<const StoredTable*> tables;
  std::vector<std::string> names;
  for (const StoredTable* table : prepared.tables()) {
    if (!name || object_key(*name) == object_key(table->design.name)) tables.push_back(table);
    names.push_back(table->design.name);
  }
  if (name && tables.empty())
    throw InputError({}, fmt::format("unknown table '{}'", *name), suggest(*name, names));
  return tables;
}

// What a grid refers to. Each part refers to those above it.
struct StoppedRun {
  explicit StoppedRun(const StudyInput& input) : prepared(input) {}

  Prepared prepared;
  Outcome outcome;
  ViewSubject subject;
};

}  // namespace

ShownView show_view(const StudyInput& input, const std::string& view, const std::optional<std::string>& table,
                    const std::optional<std::string>& at) {
  const SystemView& shown = view_named(view);
  if (table && !shown.of_tables) {
    throw InputError({}, fmt::format("{} lists requests, not tables", shown.name),
                     fmt::format("leave out '{}'", *table));
  }
  const auto run = std::make_shared<StoppedRun>(input);
  Simulation simulation = run->prepared.simulation();
  simulation.keep_history = !shown.of_tables;
  if (shown.name == "sql-requests") simulation.backend = Backend::sharing;
  run->outcome = at ? simulate_until(simulation, *at) : simulate(simulation);
  run->prepared.pool().bring_up_to(simulation.start + run->outcome.pool.simulated);
  // Only now, since the run may create and drop tables.
  run->subject = {
      .tables = tables_named(run->prepared, table),
      .one_table = table.has_value(),
      .nodes = (shown.of_tables ? run->prepared.shared().settings.level : simulation.level).nodes(),
      .start = simulation.start,
      .history = std::move(run->outcome.history),
      .now = run->outcome.pool.simulated};
  Grid grid = shown.grid(run->subject);
  grid.for_each_row = [run, rows = std::move(grid.for_each_row)](const Grid::RowSink& sink) { rows(sink); };
  return {std::move(grid), run->prepared.notes().skipped()};
}

}  // namespace poolsim
