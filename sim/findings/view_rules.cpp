#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/findings/rules.hpp"

namespace poolsim {
namespace {

constexpr double flagged_overhead = 2, warning_overhead = 5;  // both assumed

}  // namespace

void add_view_findings(const TableSummary& table, Findings& findings) {
  if (!table.view) return;
  const ViewState& view = *table.view;
  if (view.status == ViewState::Status::disabled_by_write) {
    findings.push_back(
        {.code = "view-disabled",
         .severity = Severity::warning,
         .object = table.name,
         .message = fmt::format(
             "An UPDATE or DELETE on its table disabled this FOR_APPEND view, after {} statements "
             "had used it. Queries now read the table.",
             table.activity.reads),
         .fix = fmt::format(
             "Run ALTER MATERIALIZED VIEW {} REBUILD after such writes, or define it without MIN, MAX "
             "and FOR_APPEND.",
             table.name),
         .documented = true});
  }
  const double overhead = view.overhead_ratio(table.rows);
  if (!view.is_enabled() || overhead < flagged_overhead ||
      table.rows - view.base_rows < fewest_rows_that_matter)
    return;
  findings.push_back(
      {.code = "view-overhead",
       .severity = overhead >= warning_overhead ? Severity::warning : Severity::info,
       .object = table.name,
       .message = fmt::format(
           "It holds {} rows, {:.1f} times the {} that it was built with. The rest track changes to "
           "its tables, and each query that uses it reads and groups them.",
           format_count(static_cast<double>(table.rows)), overhead,
           format_count(static_cast<double>(view.base_rows))),
       .fix = fmt::format("Run ALTER MATERIALIZED VIEW {} REBUILD after the loads.", table.name)});
}

}  // namespace poolsim
