#include "sim/calibration/timing_sheet.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/calendar.hpp"
#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"
#include "sim/scenario/quantities.hpp"
#include "sim/sheet/numbers.hpp"

namespace poolsim::calibration {
namespace {

constexpr const char* sheet_advice =
    "give the columns name and seconds, or export sys.dm_pdw_exec_requests with label and total_elapsed_time";
constexpr std::size_t most_title_rows = 20;

}  // namespace

TimingSheet::TimingSheet(const SourceText& source) {
  std::vector<sheet::Row> widest;
  std::ptrdiff_t most_split = 0;
  bool has_header = false;
  // The comma comes last, since it may be a decimal mark.
  for (const char tried : {'\t', ';', '|', ','}) {
    std::vector<sheet::Row> all = sheet::csv_rows(source, tried);
    has_header = take_header(all);
    const auto split =
        std::ranges::count_if(all, [](const sheet::Row& row) { return row.fields.size() > 1; });
    if (has_header || split > most_split) delimiter = tried;
    if (has_header) break;
    if (split > most_split) widest = std::move(all);
    most_split = std::max(most_split, split);
  }
  if (!has_header && widest.empty())
    throw InputError({source.file}, "the file holds no timings", sheet_advice);
  if (!has_header) take_without_header(widest);
  for (const sheet::Row& row : rows) {
    const std::string& time = row.field(time_column);
    const char mark = sheet::evident_mark(time);
    if (mark == 0 || !sheet::starts_as_number(time) || row.field(0).starts_with('#')) continue;
    if (decimal_mark_ == 0) decimal_mark_ = mark;
    if (decimal_mark_ != mark) has_both_marks_ = true;
  }
}

bool TimingSheet::take_header(const std::vector<sheet::Row>& all) {
  for (auto row = all.begin(); row != all.end() && titles.size() <= most_title_rows;
       titles.push_back(*row++)) {
    header = *row;
    const auto elapsed = header.column({"totalelapsedtime", "totalelapsedtimems"});
    auto seconds = header.column({"seconds", "secs", "sec", "s", "times", "durations", "elapseds",
                                  "elapsedseconds", "durationseconds"});
    const auto milliseconds = header.column({"milliseconds", "ms", "timems", "durationms", "elapsedms"});
    if (!elapsed && !seconds && !milliseconds) seconds = header.column({"duration"});
    is_export = elapsed && !seconds;
    const auto name =
        is_export ? header.column({"label", "name"}) : header.column({"name", "statement", "query", "label"});
    if (is_export && !name) {
      throw InputError(row->where, "the export has no column 'label'",
                       "export it too, and give each statement OPTION (LABEL = 'name')");
    }
    if (!name || !(elapsed || seconds || milliseconds)) continue;
    name_column = *name;
    time_column = seconds.value_or(elapsed.value_or(milliseconds.value_or(0)));
    is_in_milliseconds = !seconds;
    // Pasted exports repeat their header, and sqlcmd rules it off.
    std::copy_if(row + 1, all.end(), std::back_inserter(rows),
                 [&](const sheet::Row& one) { return one.fields != header.fields && !one.is_rule(); });
    return true;
  }
  header = {};
  titles.clear();
  is_export = false;
  return false;
}

void TimingSheet::take_without_header(const std::vector<sheet::Row>& all) {
  const auto first = std::ranges::find_if(all, [](const sheet::Row& row) { return row.fields.size() > 1; });
  if (first->fields.size() > 2 || std::ranges::none_of(first->fields, sheet::starts_as_number)) {
    throw InputError(first->where,
                     fmt::format("cannot tell which of '{}' are the name and the seconds",
                                 clipped(join(first->fields, "', '"), 80)),
                     sheet_advice);
  }
  titles.assign(all.begin(), first);
  rows.assign(first, all.end());
  if (!sheet::starts_as_number(first->fields[1])) std::swap(name_column, time_column);
}

double TimingSheet::seconds_of(const sheet::Row& row) const {
  const std::string& written = row.field(time_column);
  const auto refuse = [&](const char* fault, const char* advice) {
    return InputError(row.where,
                      fmt::format("the time of '{}', '{}', {}", clipped(row.field(name_column), 60),
                                  clipped(written, 30), fault),
                      advice);
  };
  std::string text = sheet::without_gaps(written);
  char mark = sheet::evident_mark(text);
  if (sheet::may_group_thousands(text)) {
    const char only = text[text.find_first_of(".,")];
    if (has_both_marks_)
      throw refuse("is ambiguous, since the file has both decimal points and decimal commas",
                   "use one mark throughout");
    // The service counts whole milliseconds, so in an export a mark groups thousands, unless it is the
    // decimal mark that goes with the delimiter.
    const bool suits_delimiter = delimiter == (only == '.' ? ',' : ';');
    if (decimal_mark_ != 0)
      mark = decimal_mark_;
    else if (is_export && !suits_delimiter)
      mark = sheet::other_mark(only);
    else if (only == '.' || delimiter == ';')
      mark = only;
    else
      throw refuse("may have a decimal comma or count thousands", "write it as 1.234 or as 1234");
  }
  text = sheet::with_decimal_point(text, mark);

  std::optional<double> seconds = parse_number(text.starts_with('+') ? text.substr(1) : text);
  if (seconds && is_in_milliseconds) *seconds /= 1000;
  if (std::ranges::count(text, ':') == 2) {
    if (const auto clock = parse_time_of_day(text)) seconds = clock->value;
  } else if (!seconds && sheet::starts_as_number(text)) {
    Notes().attempt([&] { seconds = reader::parse_time({text, row.where}).value; });
  }
  if (!seconds) throw refuse("is not a time", "write it like 12.5, 90s, 2min or 0:01:30");
  if (*seconds <= 0) throw refuse("is not positive", "give the time that it took, or remove the row");
  return *seconds;
}

}  // namespace poolsim::calibration
