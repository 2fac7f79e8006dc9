#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "sim/result/grid.hpp"
#include "sim/result/result.hpp"

namespace poolsim {

// How figures are written, in JSON and CSV alike.

Grid::Field figure(double value);  // to nine significant figures; nothing unless finite
Grid::Field whole(double value);   // rows and bytes: an integer where one can hold it
Grid::Field figure_or_nothing(const std::optional<double>& value);
Grid::Field text_or_nothing(const std::string& text);
std::string to_text(const Grid::Field& field);

bool handles_rows(const Step& step);  // one that only creates or drops a temporary table does not
std::vector<StepKind> moves_of(const StatementResult& statement);
std::vector<std::string> move_names(const StatementResult& statement);
double mean_compressed_rows(const RowgroupTotals& rowgroups);  // 0 without compressed rowgroups

Seconds time_of(const Explanation::Timed& timed);  // its compilation and its steps

// What skew is measured on. Queries read a replicated table's full copies, never its master copy.
PerDistribution rows_as_read(const TableSummary& table);
std::int64_t empty_distributions(const TableSummary& table);

// The errors of a run with their counts; after `check`, those that its requests are bound to meet.
std::map<std::string, std::int64_t> errors_of(const StatementResult& statement, bool simulated);

struct WaitCause {
  std::string_view key, words;
  Seconds WaitCauses::*time;
};

inline constexpr auto wait_causes = std::to_array<WaitCause>({
    {"slots", "slots", &WaitCauses::slots},
    {"memory", "memory", &WaitCauses::memory},
    {"query_limit", "the limit of queries", &WaitCauses::query_limit},
    {"group_cap", "its group's cap", &WaitCauses::group_cap},
    {"reservations", "what other groups reserve", &WaitCauses::reservations},
    {"importance", "more important requests", &WaitCauses::importance},
    {"locks", "locks", &WaitCauses::locks},
    {"connections", "its own connections", &WaitCauses::connections},
});

WorkloadCost cost_of(const WorkloadResult& workload, const Result& result);  // of which it is a part
std::vector<std::string> pages_of(const WorkloadResult& workload);  // for each statement; empty unless a part
bool has_started(const Occurrence& occurrence);
std::string state_name(const ViewState& view);
std::string remark_on(const EffectiveGroup& group);  // empty if it acts as it was meant to

}  // namespace poolsim
