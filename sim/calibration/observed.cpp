#include "sim/calibration/observed.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "models/core/calendar.hpp"
#include "models/core/text.hpp"
#include "sim/calibration/timing_sheet.hpp"
#include "sim/report/terminal.hpp"
#include "sim/scenario/text_file.hpp"
#include "sim/sheet/sheet.hpp"

namespace poolsim::calibration {
namespace {

constexpr Bytes largest_timings_file =
    64 * megabyte;  // the service keeps 10,000 requests of 4,000 characters
constexpr std::size_t most_lines_listed = 8;

std::string field_under(const TimingSheet& table, const sheet::Row& row, std::string_view heading) {
  return row.field(table.header.column({heading}));
}

// Empty if the row is a timing.
std::string reason_to_leave_out(const TimingSheet& table, const sheet::Row& row) {
  if (row.field(0).starts_with('#')) return "a comment";
  if (sheet::is_tool_message(row.field(0))) return "a message of the query tool";
  if (!table.is_export) return "";
  const std::string status = lower(field_under(table, row, "status"));
  const std::string& label = row.field(table.name_column);
  if (label.empty() || label == "NULL") return "no label";
  if (!status.empty() && status != "completed") return "status " + clipped(status, 20);
  const std::string hit = lower(field_under(table, row, "resultcachehit"));
  return parse_number(hit) == 1 || hit == "true" ? "a hit in the result cache" : "";
}

// Only differences count, so either order of day and month will do. A spreadsheet may have dropped the
// seconds.
std::optional<Instant> moment_under(const TimingSheet& table, const sheet::Row& row,
                                    std::string_view heading) {
  const std::string text = field_under(table, row, heading);
  if (std::ranges::count(text, ':') < 2) return std::nullopt;
  const auto evident = parse_instant(text);
  return evident ? evident : parse_instant(text, DayOrder::month_first);
}

// A request compiles, then queues, then starts.
std::optional<double> queueing_of(const TimingSheet& table, const sheet::Row& row, double elapsed) {
  const auto compiled = moment_under(table, row, "endcompiletime"),
             started = moment_under(table, row, "starttime");
  const auto from = compiled ? compiled : moment_under(table, row, "submittime");
  if (!from || !started || (*started - *from).value >= elapsed) return std::nullopt;
  return std::max(0.0, (*started - *from).value);
}

void take_off_queueing(const std::vector<std::optional<double>>& waits, Observed& observed) {
  const auto unknown = std::ranges::find_if(waits, [](const auto& wait) { return !wait; });
  observed.is_less_queueing = unknown == waits.end();
  if (!observed.is_less_queueing) {
    observed.remarks.push_back(
        fmt::format("Queueing is included, since line {} has no usable start_time with an end_compile_time "
                    "or submit_time.",
                    observed.timings[static_cast<std::size_t>(unknown - waits.begin())].where.line));
    return;
  }
  for (std::size_t i = 0; i < waits.size(); ++i) observed.timings[i].seconds -= *waits[i];
  observed.remarks.emplace_back("Queueing is taken off, both the observed times and the predicted ones.");
}

std::string left_out_remark(const std::string& reason, std::vector<std::string> lines) {
  const std::size_t count = lines.size();
  if (count > most_lines_listed) {
    lines.resize(most_lines_listed);
    lines.emplace_back("...");
  }
  return fmt::format("Left out {} ({}): line{} {}", counted(count, "row"), reason, count > 1 ? "s" : "",
                     join(lines, ", "));
}

Timing timing_of(const TimingSheet& table, const sheet::Row& row) {
  const std::string& name = row.field(table.name_column);
  if (!table.is_export && row.fields.size() > std::max<std::size_t>(table.header.fields.size(), 2)) {
    throw InputError(
        row.where,
        fmt::format("the row of '{}' has more fields than the table has columns", clipped(name, 60)),
        "write a decimal point, or put the number in quotes");
  }
  if (name.empty()) throw InputError(row.where, "this timing has no name", "give its statement's name");
  return {name, table.seconds_of(row), row.where};
}

}  // namespace

Observed read_observed(const std::filesystem::path& file, Notes& notes) {
  const SourceText source = reader::read_text_file(file, in_file("--observed"), largest_timings_file);
  if (const auto where = reader::first_control_byte(source))
    throw InputError(*where, "this is not a text file",
                     fmt::format("export CSV, and {}", reader::encoding_advice));
  const TimingSheet table(source);
  Observed observed{.file = {source.file}, .is_by_label = table.is_export};
  std::map<std::string, std::vector<std::string>> left_out;
  for (const sheet::Row& row : table.titles) left_out["a title"].push_back(std::to_string(row.where.line));
  std::vector<std::optional<double>> waits;
  for (const sheet::Row& row : table.rows) {
    if (const std::string reason = reason_to_leave_out(table, row); !reason.empty()) {
      left_out[reason].push_back(std::to_string(row.where.line));
    } else if (notes.attempt([&] { observed.timings.push_back(timing_of(table, row)); }) && table.is_export) {
      waits.push_back(queueing_of(table, row, observed.timings.back().seconds));
    }
  }
  for (const auto& [reason, lines] : left_out) observed.remarks.push_back(left_out_remark(reason, lines));
  if (!waits.empty()) take_off_queueing(waits, observed);
  return observed;
}

}  // namespace poolsim::calibration
