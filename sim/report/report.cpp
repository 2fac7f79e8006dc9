#include "sim/report/report.hpp"

#include <utility>

#include "sim/report/csv.hpp"
#include "sim/report/grids.hpp"
#include "sim/report/json.hpp"
#include "sim/report/logs.hpp"
#include "sim/report/run_grids.hpp"
#include "sim/report/snapshots.hpp"
#include "sim/report/text.hpp"

namespace poolsim {
namespace {

Writer csv_of(Grid grid) {
  return [grid = std::move(grid)](std::ostream& out) { write_csv(out, grid); };
}

template <class Subject>
Report make_report(const Subject& subject, Grid main_table, const std::vector<OutputFile>& csv_files) {
  Report report{.text = [&subject](std::ostream& out) { write_text(out, subject); },
                .json = [&subject](std::ostream& out) { write_json(out, subject); },
                .csv = csv_of(std::move(main_table)),
                .files = csv_files};
  report.files.push_back({"result.json", report.json});
  return report;
}

}  // namespace

std::string_view program_version() {
  return POOLSIM_VERSION;
}

Report report_of(const Result& result) {
  Report report = make_report(result, result.simulated ? summary_grid(result) : tables_grid(result),
                              {{"tables.csv", csv_of(tables_grid(result))},
                               {"distributions.csv", csv_of(distributions_grid(result))},
                               {"workloads.csv", csv_of(workloads_grid(result))},
                               {"statements.csv", csv_of(statements_grid(result))},
                               {"targets.csv", csv_of(targets_grid(result.targets))},
                               {"findings.csv", csv_of(findings_grid(result.findings))},
                               {"assumptions.csv", csv_of(assumptions_grid(result.assumptions))},
                               {"skipped.csv", csv_of(skipped_grid(result.skipped))},
                               {"column_usage.csv", csv_of(column_usage_grid(result.column_usage))},
                               {"logs.csv", csv_of(logs_grid(result))},
                               {"log_statements.csv", csv_of(log_statements_grid(result))},
                               {"groups.csv", csv_of(groups_grid(result))},
                               {"bill.csv", csv_of(bill_grid(result))},
                               {"occurrences.csv", csv_of(occurrences_grid(result))},
                               {"pool_events.csv", csv_of(pool_events_grid(result))},
                               {"timeline.csv", csv_of(timeline_grid(result))},
                               {"snapshots.csv", csv_of(snapshots_grid(result.snapshots))}});
  report.abridged_json = [&result](std::ostream& out) { write_abridged_json(out, result); };
  return report;
}

Report report_of(const Explanation& explanation) {
  return make_report(explanation, steps_grid(explanation), {{"steps.csv", csv_of(steps_grid(explanation))}});
}

Report report_of(const Grid& view, const std::string& name) {
  Report report = make_report(view, view, {{name + ".csv", csv_of(view)}});
  report.abridged_json = [&view, name](std::ostream& out) { write_abridged_json(out, view, name); };
  return report;
}

}  // namespace poolsim
