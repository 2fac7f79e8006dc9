#pragma once

#include <string>
#include <vector>

#include "sim/html/datum.hpp"
#include "sim/html/page.hpp"

namespace poolsim::html {

// The parts of the page of a `result` of run or check. Each has no panels if it has nothing to say.

Section targets_section(const Datum& result);
Section findings_section(const Datum& result);
Section cost_section(const Datum& result);
Section workloads_section(const Datum& result);
Section timeline_section(const Datum& result);
Section jobs_section(const Datum& result);
Section tables_section(const Datum& result);
Section plans_section(const Datum& result);
Section logs_section(const Datum& result);
Section usage_section(const Datum& result);

// Of any command that has `assumptions` and `skipped`.
Section doubts_section(const Datum& assumptions, const Datum& skipped, const Datum& workloads);

void add_result_sections(Page& page, const Datum& result);  // all but the doubts

Datatable::Field met_field(const Datum& met);
std::string name_of_result(const Datum& result);

Chart distributions_chart(const std::vector<double>& rows);  // for each distribution
Chart rowgroups_chart(const Datum& table);

// Steps as `plan` and `explain` give them; bars are in proportion to the longest.
Datatable steps_table(const std::string& name, const std::vector<Datum>& steps);

// A row for a `split_s`, and the legend of such rows.
void add_split_row(Chart& chart, const std::string& label, const Datum& split, double scale = 1);

// The pages, by command.
Page result_page(const Datum& result);
Page explanation_page(const Datum& explanation);
Page view_page(const Datum& view);
Page calibration_page(const Datum& calibration);
Page study_page(const Datum& study);

Datum detailed_run(const Datum& study);  // the one that its page shows in detail; absent if none has a result

}  // namespace poolsim::html
