#include "sim/calibration/record.hpp"

#include <ostream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/calibration/accuracy_page.hpp"
#include "sim/report/output_folder.hpp"
#include "sim/scenario/text_file.hpp"
#include "sim/sheet/csv_rows.hpp"

namespace poolsim::calibration {
namespace {

namespace fs = std::filesystem;

constexpr const char* cases_file = "scenarios/measured/cases.csv";
constexpr const char* predictions_file = "docs/accuracy/predictions.csv";
constexpr const char* page_file = "docs/accuracy.md";
constexpr std::size_t predicted_column = 6, left_out_column = 8;

SourceText text_of(const fs::path& file) {
  return reader::read_text_file(file, {}, 16 * megabyte);
}

std::string predictions_csv(const Cases& cases) {
  std::string csv =
      "case,work,quantity,grade,kind,measured,predicted,error,predicted_left_out,error_left_out\n";
  for (const Case& one : cases) {
    csv += fmt::format("{},{},{},{},{},{},{},{:.2f},{},{:.2f}\n", one.full_name(),
                       one.work ? work_kind_names.at(static_cast<std::size_t>(*one.work)) : "", one.quantity,
                       one.grade, bound_names.at(static_cast<std::size_t>(one.bound)), one.measured,
                       one.predicted, error_of(one.predicted, one.measured, one.bound), one.left_out,
                       error_of(one.left_out, one.measured, one.bound));
  }
  return csv;
}

std::string fitted_source(const DefaultFit& fit) {
  std::string source =
      "// Written by scripts/fit, which docs/accuracy.md describes. To change a value, change its prior, a "
      "mechanism\n"
      "// or the cases, and run the script.\n\nconstexpr auto fitted_values = std::to_array<FittedValue>({\n";
  for (const ProfileConstant& constant : profile_constants()) {
    if (fit.measured.contains(constant.key))
      source += fmt::format("    {{\"{}\", {:g}}},\n", constant.key, fit.profile.*constant.member);
  }
  source +=
      "});\n\n// The median and the 90th percentile, with each source left out.\nconstexpr ProfileErrors "
      "fitted_errors{{\n";
  for (std::size_t kind = 0; kind < work_kind_names.size(); ++kind) {
    const ErrorRange& range = fit.profile.errors.at(kind);
    source += fmt::format("    {{{}, {}}},  // {}\n", range.median, range.p90, work_kind_names[kind]);
  }
  return source + "}};\n";
}

std::vector<std::pair<fs::path, std::string>> recorded_files(const Cases& cases, const DefaultFit& fit) {
  return {{"models/cost/fitted.inc", fitted_source(fit)},
          {predictions_file, predictions_csv(cases)},
          {"docs/accuracy/plot.svg", accuracy_plot(cases)},
          {page_file, with_figures(text_of(page_file), cases, fit)}};
}

// False if the record is of other cases.
bool recall_predictions(Cases& cases) {
  if (!fs::exists(predictions_file)) return false;
  const std::vector<sheet::Row> rows = sheet::csv_rows(text_of(predictions_file), ',');
  if (rows.size() != cases.size() + 1) return false;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (rows[i + 1].field(0) != cases[i].full_name()) return false;
    cases[i].predicted = parse_number(rows[i + 1].field(predicted_column)).value_or(0);
    cases[i].left_out = parse_number(rows[i + 1].field(left_out_column)).value_or(0);
  }
  return true;
}

std::vector<std::string> faults_of_record(std::size_t jobs) {
  Cases recorded = read_cases(cases_file);
  if (!recall_predictions(recorded))
    return {fmt::format("{} does not hold the cases of {}", predictions_file, cases_file)};
  DefaultFit built_in{default_profile()};
  for (const ProfileConstant& constant : profile_constants()) {
    if (basis_of(constant) == Basis::measured) built_in.measured.insert(constant.key);
  }
  Cases now = recorded;
  predict_cases(now, built_in.profile, jobs);
  std::vector<std::string> faults = changes_in_accuracy(recorded, now);
  for (const auto& [file, text] : recorded_files(recorded, built_in)) {
    if (text_of(file).text != text)
      faults.push_back(file.string() + " does not agree with this program and the record");
  }
  return faults;
}

}  // namespace

void record_fit(std::size_t jobs, std::ostream& out, std::ostream& progress) {
  Cases cases = read_cases(cases_file);
  const DefaultFit fit = fit_defaults(cases, jobs, progress);
  for (const auto& file : recorded_files(cases, fit))
    write_folder(file.first.parent_path(),
                 {{file.first.filename().string(), [&](std::ostream& to) { to << file.second; }}});
  out << score_table("Times", scores_by_source(cases)) << '\n' << score_table("Work", scores_by_work(cases));
}

bool is_record_current(std::size_t jobs, std::ostream& complaints) {
  const std::vector<std::string> faults = faults_of_record(jobs);
  for (const std::string& fault : faults) complaints << fault << '\n';
  if (!faults.empty())
    complaints << "Mend the model; or run scripts/fit, rebuild, and review the new errors.\n";
  return faults.empty();
}

}  // namespace poolsim::calibration
