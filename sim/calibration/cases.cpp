#include "sim/calibration/cases.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/calibration/times.hpp"
#include "sim/report/fields.hpp"
#include "sim/scenario/text_file.hpp"
#include "sim/sheet/csv_rows.hpp"

namespace poolsim::calibration {
namespace {

Case case_of(const sheet::Row& header, const sheet::Row& row, const std::filesystem::path& folder) {
  const auto text = [&](const std::string& column) {
    const auto found = std::ranges::find(header.fields, column);
    if (found == header.fields.end())
      throw InputError(header.where, "there is no column " + column, "add it");
    return row.field(static_cast<std::size_t>(found - header.fields.begin()));
  };
  const auto choice = [&](const std::string& column, const std::vector<std::string>& choices) {
    const auto found = std::ranges::find(choices, text(column));
    if (found != choices.end()) return found - choices.begin();
    throw InputError(row.where, fmt::format("{} cannot be '{}'", column, text(column)),
                     suggest(text(column), choices));
  };
  Case one{.where = row.where,
           .source = text("source"),
           .name = text("case"),
           .origin = text(text("drawn_from").empty() ? "source" : "drawn_from"),
           .scenario = folder / text("scenario"),
           .settings = text("settings"),
           .quantity = text("quantity"),
           .subject = text("subject"),
           .measured = parse_number(text("measured")).value_or(0),
           .bound = static_cast<Bound>(choice("kind", {bound_names.begin(), bound_names.end()})),
           .grade = static_cast<char>('A' + choice("grade", {"A", "B", "C"})),
           .rivals = text("rivals")};
  if (one.measured <= 0) throw InputError(row.where, "measured is not a positive number", "give the figure");
  choice("quantity", {"seconds", "step_seconds", "step_rows", "size_bytes", "mean_rowgroup_rows"});
  if (one.quantity.ends_with("seconds"))
    one.work = static_cast<WorkKind>(choice("work", {work_kind_names.begin(), work_kind_names.end()}));
  return one;
}

[[noreturn]] void refuse_case(const Case& one) {
  throw InputError(one.where,
                   fmt::format("{} gives no {} for {}", one.scenario.string(), one.quantity, one.subject),
                   "check that it exists, and completes");
}

Numbers predict_statements(const StudyInput& input, const Cases& cases) {
  const RunTimes run = simulate_times(input);
  Numbers predicted;
  for (const Case& one : cases) {
    const Timed* timed = run.find(Timed::Of::statement, one.subject);
    if (timed == nullptr || !timed->has_completed) refuse_case(one);
    predicted.push_back(timed->seconds);
  }
  return predicted;
}

std::string statement_of(const Case& step) {
  return step.subject.substr(0, step.subject.find(':'));
}

Numbers predict_steps(const StudyInput& input, const Cases& cases) {
  std::vector<std::pair<double, double>> steps;  // seconds and rows
  for (const Explanation::Timed& timed :
       explain_statement(input, statement_of(cases.front()), false).requests) {
    for (std::size_t i = 0; i < timed.step_times.size(); ++i)
      steps.emplace_back(timed.step_times[i].value, timed.request->steps[i].rows);
  }
  Numbers predicted;
  for (const Case& one : cases) {
    const double index = parse_number(one.subject.substr(one.subject.find(':') + 1)).value_or(-1);
    if (index < 0 || index >= static_cast<double>(steps.size())) refuse_case(one);
    const auto [seconds, rows] = steps[static_cast<std::size_t>(index)];
    predicted.push_back(one.work ? seconds : rows);
  }
  return predicted;
}

Numbers predict_tables(const StudyInput& input, const Cases& cases) {
  const Result result = run_scenario(input);
  Numbers predicted;
  for (const Case& one : cases) {
    const auto table = std::ranges::find(result.tables, one.subject, &TableSummary::name);
    if (table == result.tables.end()) refuse_case(one);
    predicted.push_back(one.quantity == "size_bytes" ? table->size.value
                                                     : mean_compressed_rows(table->rowgroups));
  }
  return predicted;
}

}  // namespace

Cases read_cases(const std::filesystem::path& file) {
  const std::vector<sheet::Row> rows = sheet::csv_rows(reader::read_text_file(file, {}, 16 * megabyte), ',');
  Cases cases;
  for (std::size_t i = 1; i < rows.size(); ++i)
    cases.push_back(case_of(rows.front(), rows[i], file.parent_path()));
  return cases;
}

std::vector<Experiment> experiments_for(const Cases& cases) {
  std::map<std::vector<std::string>, std::vector<std::size_t>> runs;
  for (std::size_t row = 0; row < cases.size(); ++row) {
    const Case& one = cases[row];
    const std::string view = one.quantity.starts_with("step_") ? statement_of(one) : one.work ? "" : "tables";
    runs[{one.scenario.string(), one.settings, view}].push_back(row);
  }
  std::vector<Experiment> experiments;
  for (const auto& run : runs) {
    Cases own;
    for (const std::size_t row : run.second) own.push_back(cases[row]);
    const Case& first = own.front();
    StudyInput input{.scenario = {.file = first.scenario}, .strict = true};
    std::istringstream settings(first.settings);
    for (std::string setting; std::getline(settings, setting, ';');)
      input.scenario.settings.push_back(setting);
    const auto predict = first.quantity.starts_with("step_") ? predict_steps
                         : first.work                        ? predict_statements
                                                             : predict_tables;
    experiments.push_back(
        {run.second, [=](const Profile& profile) { return predict(with_profile(input, profile), own); }});
  }
  return experiments;
}

}  // namespace poolsim::calibration
