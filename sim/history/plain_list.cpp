#include "sim/history/plain_list.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "models/core/text.hpp"
#include "sim/history/shape.hpp"
#include "sim/history/text_limits.hpp"
#include "sim/sheet/sheet.hpp"

namespace poolsim::history {
namespace {

constexpr std::string_view count_digits = "0123456789", count_gaps = " \t,;|";

struct Listed {
  std::string sql;
  std::optional<double> count;
};

bool is_remark(std::string_view line) {
  return line.find_first_not_of("-=,; \t") == std::string_view::npos || line.starts_with("--") ||
         line.starts_with("# ") || sheet::is_tool_message(line);
}

// A comment may follow the semicolon.
bool ends_statement(std::string_view line) {
  for (const std::string_view opener : {"--", "/*"}) {
    const std::size_t comment = line.rfind(opener);
    if (comment != std::string_view::npos && trim(line.substr(0, comment)).ends_with(';')) return true;
  }
  return line.ends_with(';') || same_name(line, "GO");
}

// 1200, 1,200 or 1.200
std::size_t length_of_count(std::string_view text) {
  const auto digits_end = [&](std::size_t from) {
    return std::min(text.find_first_not_of(count_digits, from), text.size());
  };
  std::size_t end = digits_end(0);
  if (end == 0 || end > 3) return end;
  while (end < text.size() && (text[end] == ',' || text[end] == '.') && digits_end(end + 1) == end + 4)
    end += 4;
  return end;
}

double count_in(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char mark) { return mark == ',' || mark == '.'; });
  return parse_number(digits).value_or(std::numeric_limits<double>::infinity());
}

// The place of the last of these separators, if only a count follows it.
std::size_t mark_before_count(std::string_view line, std::string_view marks) {
  const std::size_t mark = line.find_last_of(marks);
  const std::string_view rest = mark == std::string_view::npos ? "" : trim(line.substr(mark + 1));
  return !rest.empty() && length_of_count(rest) == rest.size() ? mark : std::string_view::npos;
}

std::optional<double> take_leading_count(std::string_view& line) {
  const std::size_t digits = length_of_count(line);
  const std::size_t after = std::min(line.find_first_not_of(count_gaps, digits), line.size());
  if (digits == 0 || after == digits) return std::nullopt;
  const double count = count_in(line.substr(0, digits));
  line.remove_prefix(after);
  return count;
}

// A comma may belong to the SQL, as in ORDER BY 1,2.
Listed split_count(std::string_view line, bool counts_follow_commas) {
  Listed listed{.count = take_leading_count(line)};
  std::size_t mark = mark_before_count(line, "\t;|");
  if (mark == std::string_view::npos && (counts_follow_commas || line.starts_with('"')))
    mark = mark_before_count(line, ",");
  if (!listed.count && mark != std::string_view::npos) {
    listed.count = count_in(trim(line.substr(mark + 1)));
    line = trim(line.substr(0, mark));
  }
  const std::string_view cell = line.substr(0, line.find_last_not_of(count_gaps) + 1);
  const bool is_quoted = cell.starts_with('"') && cell.ends_with('"');
  const sheet::Row row = is_quoted ? sheet::split_line(cell, ',') : sheet::Row{};
  listed.sql = row.fields.size() == 1 ? row.fields.front() : line;
  return listed;
}

// Of an export without its header: it has many fields, or a statement in one of several.
bool is_export_row(std::string_view line) {
  if (std::ranges::count_if(line, [](char one) { return one == '\t' || one == ';'; }) > 2) return true;
  if (std::ranges::count(line, ',') > 2 && line.find(", ") > line.find(',')) return true;
  return std::ranges::any_of(std::string_view("\t;|,"), [&](char separator) {
    const sheet::Row row = sheet::split_line(line, separator);
    return row.fields.size() > 1 && std::ranges::any_of(row.fields, [](const std::string& field) {
             return starts_statement(field) && lower(field).find(" from ") != std::string::npos;
           });
  });
}

// What the first lines show.
struct ListForm {
  int first_line = 0;  // of a statement; 0 if there is none
  bool counts_follow_commas = true;
  bool spans_lines = false, ends_at_blank_line = false;
};

ListForm form_of(const Options& options) {
  constexpr int most_looked_at = 200, most_titles = 5;
  sheet::Lines lines(options.file, options.named_at);
  ListForm form;
  int titles = 0;
  bool has_ends = false, has_gaps = false, goes_on = false, is_open = false, follows_gap = false;
  for (std::string_view whole; lines.where().line < most_looked_at && !(whole = lines.next()).empty();) {
    const std::string_view line = trim(whole);
    follows_gap = follows_gap || line.empty();
    if (is_remark(line)) continue;
    const std::string sql = split_count(line, false).sql;
    const bool starts = starts_statement(sql);
    if (form.first_line == 0 && !starts && (is_export_row(line) || ++titles > most_titles)) return {};
    // A line with a clause in it is a statement with a slip.
    if (form.first_line == 0 && !starts && lower(line).find(" from ") == std::string::npos) continue;
    has_gaps = has_gaps || (form.first_line != 0 && follows_gap && starts);
    if (form.first_line == 0) form.first_line = lines.where().line;
    has_ends = has_ends || ends_statement(line);
    // One line that is no SQL does not make a list span lines.
    goes_on = goes_on || (is_open && !starts && continues_statement(line));
    is_open = !ends_statement(line);
    follows_gap = false;
    form.counts_follow_commas =
        form.counts_follow_commas && mark_before_count(line, ",") != std::string_view::npos;
  }
  form.spans_lines = goes_on && (has_ends || has_gaps);
  form.ends_at_blank_line = !has_ends;
  return form;
}

class PlainList final : public Records {
 public:
  PlainList(const Options& options, ListForm form, Notes& notes)
      : options_(options), lines_(options.file, options.named_at), form_(form), notes_(notes) {
    while (lines_.where().line + 1 < form.first_line) {
      if (!is_remark(trim(lines_.next())))
        notes.assume({to_string(lines_.where()), "line", "a title", "it stands above the first statement"});
    }
  }

  const Layout& layout() const override { return layout_; }
  bool has_times() const override { return false; }

  std::optional<Position> row_past(std::size_t most) const override {
    Notes unheard;
    PlainList again(options_, form_, unheard);
    for (std::string_view line; !(line = again.first_line()).empty();) {
      if (most-- == 0) return again.lines_.where();
      if (form_.spans_lines) again.rest_of(line);
    }
    return std::nullopt;
  }

  bool next(Record& record) override {
    std::string_view line = first_line();
    if (line.empty()) return false;
    record.where = lines_.where();
    Listed listed;
    if (form_.spans_lines) {
      listed.count = take_leading_count(line);
      listed.sql = rest_of(line);
    } else {
      listed = split_count(line, form_.counts_follow_commas);
    }
    if (listed.count && !std::exchange(has_counts_, true))
      notes_.assume(
          {to_string(record.where), "number beside a statement", "its count", "the list has no header"});
    record.sql = std::move(listed.sql);
    record.count = listed.count.value_or(1);
    record.length = measure(record.sql, 0, false, false).kind;
    return true;
  }

 private:
  // Of the next statement, trimmed. Empty at the end of the file.
  std::string_view first_line() {
    for (std::string_view line; !(line = lines_.next()).empty();) {
      line = trim(line);
      if (!is_remark(line) && !same_name(line, "GO")) return line;
    }
    return {};
  }

  std::string rest_of(std::string_view first) {
    std::string sql(first);
    for (std::string_view line = first; !ends_statement(trim(line)) && !(line = lines_.next()).empty();) {
      if (same_name(trim(line), "GO") || (form_.ends_at_blank_line && trim(line).empty())) break;
      (sql += '\n') += trim(line);
      if (sql.size() <= sheet::Lines::longest) continue;
      throw InputError(lines_.where(), "a statement has gone on for too long to be one",
                       "end each with a semicolon, or put each on one line");
    }
    return sql;
  }

  Options options_;
  sheet::Lines lines_;
  ListForm form_;
  Notes& notes_;
  Layout layout_;
  bool has_counts_ = false;
};

}  // namespace

std::unique_ptr<Records> open_plain_list(const Options& options, int header_line, Notes& notes) {
  const ListForm form = form_of(options);
  if (form.first_line == 0 || (header_line != 0 && header_line < form.first_line)) return nullptr;
  return std::make_unique<PlainList>(options, form, notes);
}

}  // namespace poolsim::history
