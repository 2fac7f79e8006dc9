#include "sim/calibration/timing_sheet.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "models/core/calendar.hpp"
#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"
#include "sim/scenario/quantities.hpp"

namespace poolsim::calibration {
namespace {

constexpr const char* sheet_advice =
    "give the columns name and seconds, or export sys.dm_pdw_exec_requests with label and total_elapsed_time";
constexpr std::size_t most_title_rows = 20;

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

std::string heading_key(std::string text) {
  std::erase_if(text, [](unsigned char letter) { return std::isalnum(letter) == 0; });
  return lower(text);
}

bool starts_as_number(const std::string& text) {
  const std::size_t first = text.find_first_not_of("+-.,");
  return first != std::string::npos && is_digit(text[first]);
}

// 1,234 and 1.234 may each be a thousand times the other.
bool may_group_thousands(const std::string& text) {
  const std::size_t mark = text.find_first_not_of("0123456789");
  return mark >= 1 && mark <= 3 && text.front() != '0' && (text[mark] == '.' || text[mark] == ',') &&
         std::min(text.find_first_not_of("0123456789", mark + 1), text.size()) == mark + 4 &&
         text.find_last_of(".,") == mark;
}

// The decimal mark that this number shows beyond doubt, or 0.
char evident_mark(const std::string& text) {
  const std::size_t last = text.find_last_of(".,");
  if (last == std::string::npos || may_group_thousands(text)) return 0;
  if (text.find(text[last]) == last) return text[last];
  return text[last] == '.' ? ',' : '.';
}

// Spreadsheets set thousands apart with these too.
std::string without_gaps(std::string text) {
  for (const std::string_view gap : {" ", "'", "\u00A0", "\u202F", "\u2019"}) {
    for (std::size_t at = 0; (at = text.find(gap, at)) != std::string::npos;) text.erase(at, gap.size());
  }
  return text;
}

}  // namespace

TimingSheet::TimingSheet(const SourceText& source) {
  std::vector<CsvRow> widest;
  std::ptrdiff_t most_split = 0;
  bool has_header = false;
  // The comma comes last, since it may be a decimal mark.
  for (const char tried : {'\t', ';', '|', ','}) {
    std::vector<CsvRow> all = csv_rows(source, tried);
    has_header = take_header(all);
    const auto split = std::ranges::count_if(all, [](const CsvRow& row) { return row.fields.size() > 1; });
    if (has_header || split > most_split) delimiter = tried;
    if (has_header) break;
    if (split > most_split) widest = std::move(all);
    most_split = std::max(most_split, split);
  }
  if (!has_header && widest.empty())
    throw InputError({source.file}, "the file holds no timings", sheet_advice);
  if (!has_header) take_without_header(widest);
  for (const CsvRow& row : rows) {
    const std::string time = row.field(time_column);
    const char mark = evident_mark(time);
    if (mark == 0 || !starts_as_number(time) || row.field(0).starts_with('#')) continue;
    if (decimal_mark_ == 0) decimal_mark_ = mark;
    if (decimal_mark_ != mark) has_both_marks_ = true;
  }
}

std::optional<std::size_t> TimingSheet::column(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(header.fields, name, heading_key);
    if (found != header.fields.end()) return static_cast<std::size_t>(found - header.fields.begin());
  }
  return std::nullopt;
}

bool TimingSheet::take_header(const std::vector<CsvRow>& all) {
  for (auto row = all.begin(); row != all.end() && titles.size() <= most_title_rows;
       titles.push_back(*row++)) {
    header = *row;
    const auto elapsed = column({"totalelapsedtime", "totalelapsedtimems"});
    auto seconds = column({"seconds", "secs", "sec", "s", "times", "durations", "elapseds", "elapsedseconds",
                           "durationseconds"});
    const auto milliseconds = column({"milliseconds", "ms", "timems", "durationms", "elapsedms"});
    if (!elapsed && !seconds && !milliseconds) seconds = column({"duration"});
    is_export = elapsed && !seconds;
    const auto name = is_export ? column({"label", "name"}) : column({"name", "statement", "query", "label"});
    if (is_export && !name) {
      throw InputError(row->where, "the export has no column 'label'",
                       "export it too, and give each statement OPTION (LABEL = 'name')");
    }
    if (!name || !(elapsed || seconds || milliseconds)) continue;
    name_column = *name;
    time_column = seconds.value_or(elapsed.value_or(milliseconds.value_or(0)));
    is_in_milliseconds = !seconds;
    // Pasted exports repeat their header, and sqlcmd rules it off.
    std::copy_if(row + 1, all.end(), std::back_inserter(rows), [&](const CsvRow& one) {
      return one.fields != header.fields && join(one.fields, "").find_first_not_of('-') != std::string::npos;
    });
    return true;
  }
  header = {};
  titles.clear();
  is_export = false;
  return false;
}

void TimingSheet::take_without_header(const std::vector<CsvRow>& all) {
  const auto first = std::ranges::find_if(all, [](const CsvRow& row) { return row.fields.size() > 1; });
  if (first->fields.size() > 2 || std::ranges::none_of(first->fields, starts_as_number)) {
    throw InputError(first->where,
                     fmt::format("cannot tell which of '{}' are the name and the seconds",
                                 clipped(join(first->fields, "', '"), 80)),
                     sheet_advice);
  }
  titles.assign(all.begin(), first);
  rows.assign(first, all.end());
  if (!starts_as_number(first->fields[1])) std::swap(name_column, time_column);
}

double TimingSheet::seconds_of(const CsvRow& row) const {
  const std::string written = row.field(time_column);
  const auto refuse = [&](const char* fault, const char* advice) {
    return InputError(row.where,
                      fmt::format("the time of '{}', '{}', {}", clipped(row.field(name_column), 60),
                                  clipped(written, 30), fault),
                      advice);
  };
  std::string text = without_gaps(written);
  char mark = evident_mark(text);
  if (may_group_thousands(text)) {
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
      mark = only == '.' ? ',' : '.';
    else if (only == '.' || delimiter == ';')
      mark = only;
    else
      throw refuse("may have a decimal comma or count thousands", "write it as 1.234 or as 1234");
  }
  if (mark != 0) std::erase(text, mark == '.' ? ',' : '.');
  std::ranges::replace(text, ',', '.');

  std::optional<double> seconds = parse_number(text.starts_with('+') ? text.substr(1) : text);
  if (seconds && is_in_milliseconds) *seconds /= 1000;
  if (std::ranges::count(text, ':') == 2) {
    if (const auto clock = parse_time_of_day(text)) seconds = clock->value;
  } else if (!seconds && starts_as_number(text)) {
    Notes().attempt([&] { seconds = reader::parse_time({text, row.where}).value; });
  }
  if (!seconds) throw refuse("is not a time", "write it like 12.5, 90s, 2min or 0:01:30");
  if (*seconds <= 0) throw refuse("is not positive", "give the time that it took, or remove the row");
  return *seconds;
}

}  // namespace poolsim::calibration
