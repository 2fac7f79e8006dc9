#include "sim/report/fields.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "models/core/overloaded.hpp"
#include "models/core/text.hpp"

namespace poolsim {

// Further digits are rounding noise, which would make saved results differ between machines.
Grid::Field figure(double value) {
  const std::optional<double> rounded = parse_number(fmt::format("{:.9g}", value));
  return rounded ? Grid::Field(*rounded) : Grid::Field();
}

Grid::Field whole(double value) {
  constexpr double largest_exact_integer = 0x1p53;
  if (std::abs(value) <= largest_exact_integer) return static_cast<std::int64_t>(std::llround(value));
  return figure(value);
}

Grid::Field figure_or_nothing(const std::optional<double>& value) {
  return value ? figure(*value) : Grid::Field();
}

Grid::Field text_or_nothing(const std::string& text) {
  return text.empty() ? Grid::Field() : Grid::Field(text);
}

std::string to_text(const Grid::Field& field) {
  return std::visit(
      Overloaded{[](std::monostate) { return std::string(); },
                 [](std::int64_t number) { return std::to_string(number); },
                 [](double number) { return std::isfinite(number) ? fmt::format("{:.9g}", number) : ""; },
                 [](const std::string& text) { return text; }},
      field);
}

bool handles_rows(const Step& step) {
  return is_move(step.kind) || step.kind == StepKind::return_rows || step.rows > 0 || step.scanned > Bytes{};
}

std::vector<StepKind> moves_of(const StatementResult& statement) {
  std::vector<StepKind> moves;
  for (const auto& request : statement.requests) {
    for (const Step& step : request->steps) {
      if (is_move(step.kind)) moves.push_back(step.kind);
    }
  }
  return moves;
}

std::vector<std::string> move_names(const StatementResult& statement) {
  const std::vector<StepKind> moves = moves_of(statement);
  std::vector<std::string> names(moves.size());
  std::ranges::transform(moves, names.begin(), operation_name);
  return names;
}

double mean_compressed_rows(const RowgroupTotals& rowgroups) {
  if (rowgroups.compressed == 0) return 0;
  return static_cast<double>(rowgroups.compressed_rows) / static_cast<double>(rowgroups.compressed);
}

Seconds time_of(const Explanation::Timed& timed) {
  return std::accumulate(timed.step_times.begin(), timed.step_times.end(), timed.request->compile);
}

PerDistribution rows_as_read(const TableSummary& table) {
  return table.is_replicated ? filled(static_cast<double>(table.rows))
                             : as_amounts(table.rows_per_distribution);
}

std::int64_t empty_distributions(const TableSummary& table) {
  return std::ranges::count(rows_as_read(table), 0.0);
}

std::map<std::string, std::int64_t> errors_of(const StatementResult& statement, bool simulated) {
  if (simulated) return statement.errors;
  std::map<std::string, std::int64_t> errors;
  for (const auto& request : statement.requests) {
    if (!request->error.empty()) ++errors[request->error];
  }
  return errors;
}

WorkloadCost cost_of(const WorkloadResult& workload, const Result& result) {
  const std::vector<WorkloadCost>& costs = result.pool.bill.by_workload;
  const auto index = static_cast<std::size_t>(&workload - result.workloads.data());
  return index < costs.size() ? costs[index] : WorkloadCost{};
}

std::vector<std::string> pages_of(const WorkloadResult& workload) {
  std::vector<std::string> pages(workload.statements.size());
  for (std::size_t i = 0; i < pages.size(); ++i) {
    const StatementResult& page = workload.statements[i];
    for (std::size_t part = 1; part <= page.parts; ++part) pages.at(i + part) = page.name;
  }
  return pages;
}

bool has_started(const Occurrence& occurrence) {
  return occurrence.state != Occurrence::State::skipped && occurrence.state != Occurrence::State::not_run;
}

std::string state_name(const ViewState& view) {
  if (view.is_enabled()) return "enabled";
  return view.status == ViewState::Status::disabled ? "disabled" : "disabled_by_write";
}

std::string remark_on(const EffectiveGroup& group) {
  if (group.is_crowded_out)
    return "other groups' reservations leave it no room, so it runs one request at a time";
  if (!group.loses_reservation()) return "";
  return fmt::format("its {:g} % is below the level's smallest grant, so nothing is reserved",
                     group.stated.min_pct);
}

}  // namespace poolsim
