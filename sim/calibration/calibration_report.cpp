#include <algorithm>
#include <ostream>
#include <sstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "sim/calibration/calibrate.hpp"
#include "sim/report/csv.hpp"
#include "sim/report/json_values.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::calibration {
namespace {

using TimingRow = Calibration::Row;

struct Stage {
  const char *key, *title;
  double TimingRow::*predicted;
};

constexpr std::array stages{Stage{"before", "Before", &TimingRow::before},
                            Stage{"after", "After", &TimingRow::after},
                            Stage{"leave_one_out", "Leave-one-out", &TimingRow::left_out}};
constexpr double poor_error = 2;

void write_profile(std::ostream& out, const Calibration& calibration) {
  out << "# A poolsim profile. Use it with --set pool.profile=FILE\n#\n";
  std::istringstream summary(summary_of(calibration));
  for (std::string line; std::getline(summary, line);) out << (line.empty() ? "#" : "# ") << line << '\n';
  out << "\nformat: 1\n\n# How far off its times may be, as factors.\nerrors:\n";
  const Profile &profile = calibration.profile, built_in = default_profile();
  for (std::size_t kind = 0; kind < profile.errors.size(); ++kind) {
    out << fmt::format("  {}: {{median: {}, p90: {}}}\n", work_kind_names.at(kind),
                       profile.errors[kind].median, profile.errors[kind].p90);
  }
  out << "\n# Constants that are not listed keep their built-in values.\n";
  for (const ProfileConstant* constant : changed_constants(profile)) {
    out << fmt::format("{:<38} # built in: {:g}\n",
                       fmt::format("{}: {}", constant->key, profile.*constant->member),
                       built_in.*constant->member);
  }
}

Grid timings_grid(const Calibration& calibration) {
  return {
      {"name", "kind", "repeats", "observed_s", "before_s", "after_s", "leave_one_out_s"},
      [&calibration](const Grid::RowSink& sink) {
        for (const TimingRow& row : calibration.rows) {
          sink({row.name, std::string(work_kind_names.at(static_cast<std::size_t>(row.kind))),
                static_cast<std::int64_t>(row.repeats), row.observed, row.before, row.after, row.left_out});
        }
      }};
}

void write_calibration_json(std::ostream& out, const Calibration& calibration) {
  using Json = nlohmann::ordered_json;
  const auto range_json = [](const ErrorRange& range) {
    return Json{{"median", to_figures(range.median, 4)}, {"p90", to_figures(range.p90, 4)}};
  };
  const Profile& profile = calibration.profile;
  Json json{{"format", result_format},
            {"version", program_version()},
            {"profile", {{"format", 1}}},
            {"moved", Json::object()}};
  for (std::size_t kind = 0; kind < profile.errors.size(); ++kind)
    json["profile"]["errors"][std::string(work_kind_names.at(kind))] = range_json(profile.errors[kind]);
  for (const ProfileConstant* constant : changed_constants(profile))
    json["profile"][std::string(constant->key)] = profile.*constant->member;
  for (const Calibration::Move& move : calibration.moves)
    json["moved"][move.what] = to_figures(move.slower, 4);
  for (const Stage& stage : stages)
    json["errors"][stage.key] = range_json(calibration.errors(stage.predicted));
  for (const TimingRow& row : calibration.rows) {
    Json timing{{"name", row.name}, {"repeats", row.repeats}, {"observed_s", row.observed}};
    for (const Stage& stage : stages)
      timing[stage.key + std::string("_s")] = to_figures(row.*stage.predicted, 6);
    json["timings"].push_back(timing);
  }
  json["remarks"] = calibration.remarks;
  out << indented(json) << '\n';
}

}  // namespace

std::string summary_of(const Calibration& calibration) {
  std::vector<Cells> table{{"Statement", "Timings", "Observed"}};
  Cells medians{"Median error", "", ""}, tails{"90th percentile", "", ""};
  std::vector<std::string> poor;
  for (const TimingRow& row : calibration.rows) {
    table.push_back({clipped(row.name, 48), std::to_string(row.repeats), format_time({row.observed})});
    for (const Stage& stage : stages) table.back().push_back(format_time({row.*stage.predicted}));
    if (error_of(row.after, row.observed) > poor_error) poor.push_back(row.name);
  }
  for (const Stage& stage : stages) {
    table.front().emplace_back(stage.title);
    medians.push_back(fmt::format("{:.2f}", calibration.errors(stage.predicted).median));
    tails.push_back(fmt::format("{:.2f}", calibration.errors(stage.predicted).p90));
  }
  table.insert(table.end(), {medians, tails});

  std::ostringstream out;
  out << join(aligned(table, "lrrrrr"), "\n")
      << "\n\nAn error is the larger of predicted / observed and its inverse. Leave-one-out predicts each "
         "statement from\n"
         "the others alone, so it is what to expect of statements that were not timed.\n\n"
      << (calibration.moves.empty() ? "Nothing moved: no change explains the timings clearly better.\n"
                                    : "Moved (factors multiply; the timings tell nothing else apart):\n");
  for (const Calibration::Move& move : calibration.moves)
    out << fmt::format("  {}: {:.2f} times {}\n", move.what, error_of(move.slower, 1),
                       move.slower > 1 ? "slower" : "faster");
  if (!poor.empty())
    write_wrapped(out, "",
                  fmt::format("Still more than {} times off: {}. Check their rows and filters.", poor_error,
                              join(poor, ", ")),
                  2);
  for (const std::string& remark : calibration.remarks) write_wrapped(out, "", remark, 2);
  return out.str();
}

Report report_of(const Calibration& calibration) {
  Report report{.text = [&](std::ostream& out) { write_profile(out, calibration); },
                .json = [&](std::ostream& out) { write_calibration_json(out, calibration); },
                .csv = [&](std::ostream& out) { write_csv(out, timings_grid(calibration)); }};
  report.files = {{"profile.yaml", report.text}, {"result.json", report.json}, {"timings.csv", report.csv}};
  return report;
}

}  // namespace poolsim::calibration
