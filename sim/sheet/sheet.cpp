#include "sim/sheet/sheet.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/sheet/numbers.hpp"

namespace poolsim::sheet {
namespace {

constexpr std::size_t most_title_lines = 50, most_footers = 20;  // assumed

}  // namespace

bool is_tool_message(std::string_view line) {
  line = trim(line);
  if (line.starts_with('"')) line.remove_prefix(1);
  if (line.starts_with('(') && starts_as_number(line.substr(1))) {
    const std::size_t close = line.find(')');
    return close < 40 && lower(line.substr(0, close)).find(" row") != std::string::npos;
  }
  line = trim(line);
  for (const std::string_view start : {"Completion time:", "Total execution time:", "*** ", "#TYPE ",
                                       "Warning: Null value", "Changed database context"}) {
    if (line.starts_with(start)) return true;
  }
  return false;
}

Sheet::Sheet(std::filesystem::path file, const Position& named_at, RowTest is_header)
    : file_(std::move(file)), is_header_(std::move(is_header)), lines_(file_, named_at) {
  find_header();
}

void Sheet::find_header() {
  for (std::string_view text; lines_ahead_.size() <= most_title_lines && !(text = lines_.next()).empty();) {
    if (!lines_ahead_.empty() || !trim(text).empty())
      lines_ahead_.push_back({std::string(text), lines_.where()});
  }
  std::string separators = "\t;|,";
  for (Line line; !lines_ahead_.empty();) {
    next_line(line);
    const std::size_t start = line.text.starts_with('"') ? 1 : 0;
    if (same_name(line.text.substr(start, 4), "sep=") && line.text.size() > start + 4) {
      separators = line.text.substr(start + 4, 1);
    } else if (!is_tool_message(line.text) &&
               take_header(line, lines_ahead_.empty() ? nullptr : &lines_ahead_.front(), separators)) {
      splitter_.emplace(separator_);
      return;
    }
  }
}

bool Sheet::take_header(const Line& line, const Line* below, std::string_view separators) {
  const auto consider = [&](Row row, char tried) {
    row.where = line.where;
    const bool is_first_table = row.fields.size() > 1 && first_row_.fields.size() < 2;
    if (is_first_table || first_row_.fields.empty()) first_row_ = row;
    // The comma comes last, and wins where there is one column.
    if (row.fields.empty() || row.fields.size() < header_.fields.size() || !is_header_(row)) return;
    header_ = std::move(row);
    separator_ = tried;
  };
  for (const char tried : separators) consider(split_line(line.text, tried), tried);
  const auto padding = below != nullptr ? Padding::of_rule(below->text) : std::nullopt;
  if (Row row; padding && padding->split(line.text, row)) {
    if (padding->gap() == ' ') consider(row, ' ');
    if (has_header() && separator_ == padding->gap()) padding_ = padding;
  }
  return has_header();
}

void Sheet::require_header(std::string_view wanted) const {
  if (has_header()) return;
  const std::string advice = fmt::format(
      "it needs a header with {}; SSMS saves one only with 'Include column headers when copying or saving "
      "the results'",
      wanted);
  if (first_row_.fields.empty()) throw InputError({lines_.where().file}, "the file is empty", advice);
  throw InputError(first_row_.where, "found no header that names the columns", advice);
}

bool Sheet::next_line(Line& line) {
  if (lines_ahead_.empty()) {
    line.text = lines_.next();
    line.where = lines_.where();
  } else {
    line = std::move(lines_ahead_.front());
    lines_ahead_.pop_front();
  }
  return !line.text.empty();
}

// With -W, sqlcmd rules its header but pads nothing.
void Sheet::split_padded(std::string_view line, Row& row) const {
  std::istringstream words{std::string(line)};
  for (std::string word; words >> word;) row.fields.push_back(std::move(word));
  if (row.fields.size() != header_.fields.size()) row.fields = {std::string(trim(line))};
}

bool Sheet::next_record(Row& row) {
  do {
    if (!next_line(line_)) return false;
  } while (trim(line_.text).empty() || is_tool_message(line_.text));
  row.where = line_.where;
  row.fields.clear();
  row.blanks.clear();
  if (padding_ && padding_->split(line_.text, row)) return true;
  if (separator_ == ' ') {
    split_padded(line_.text, row);
  } else if (header_.fields.size() == 1 && !trim(line_.text).starts_with('"')) {
    row.fields.emplace_back(trim(line_.text));
  } else {
    for (std::size_t size = 0; !splitter_->add(line_.text, row); size += line_.text.size()) {
      if (size <= Lines::longest && next_line(line_)) continue;
      throw InputError(row.where, "a quote opens in this row and is never closed",
                       "check that the file is whole, and that quotes inside a field are doubled");
    }
  }
  return true;
}

bool Sheet::may_be_footer(const Row& row) const {
  const auto first =
      std::ranges::find_if(row.fields, [](const std::string& field) { return !field.empty(); });
  const bool is_alone = first + 1 == row.fields.end() && header_.fields.size() > 1;
  const std::string key = first->size() < 16 ? heading_key(*first) : "";
  const bool is_total = key == "total" || key == "totals" || key == "grandtotal" || key == "sum";
  return (is_alone || is_total || first->starts_with("# ")) && !(is_data_ && is_data_(row));
}

void Sheet::check_width(const Row& row) const {
  if (separator_ == ' ' && row.fields.size() == 1 && header_.fields.size() > 1) {
    throw InputError(row.where, "this line does not fit the columns that the dashes mark",
                     "a line break in a field ruins padded text: " + std::string(quoting_advice));
  }
  if (row.fields.size() <= header_.fields.size()) return;
  throw InputError(
      row.where,
      fmt::format("this row has {} fields but the header has {}: a field that holds {} is not in "
                  "quotes",
                  row.fields.size(), header_.fields.size(),
                  separator_ == '\t' ? "a tab" : fmt::format("'{}'", separator_)),
      std::string(quoting_advice));
}

std::optional<Position> Sheet::row_past(std::size_t most) const {
  Lines lines(file_, {});
  while (lines.where().line < header_.where.line) lines.next();
  bool is_in_quotes = false;
  for (std::string_view line; !(line = lines.next()).empty();) {
    const bool starts_row =
        !is_in_quotes && line.find_first_not_of("-=+:|,; \t\r\n") != line.npos && !is_tool_message(line);
    if (starts_row && most-- == 0) return lines.where();
    for (std::size_t at = 0; (at = line.find('"', at)) != line.npos; ++at) is_in_quotes = !is_in_quotes;
  }
  return std::nullopt;
}

bool Sheet::next(Row& row) {
  if (!has_header()) return false;
  // What looks like a footer is data after all if data follows, so it waits.
  for (bool is_waiting = rows_ahead_.empty(); is_waiting;) {
    if (!next_record(row)) {
      for (const Row& footer : rows_ahead_) footers_.push_back(footer.where);
      rows_ahead_.clear();
      return false;
    }
    if (row.fields.empty() || row.is_rule() || row.fields == header_.fields) continue;
    is_waiting = may_be_footer(row) && rows_ahead_.size() < most_footers;
    if (!is_waiting && rows_ahead_.empty()) break;
    rows_ahead_.push_back(row);
  }
  if (!rows_ahead_.empty()) {
    row = std::move(rows_ahead_.front());
    rows_ahead_.pop_front();
  }
  check_width(row);
  return true;
}

}  // namespace poolsim::sheet
