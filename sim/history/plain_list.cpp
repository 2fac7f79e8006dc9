#include "sim/history/plain_list.hpp"

#include <algorithm>

#include "models/core/text.hpp"
#include "sim/history/shape.hpp"
#include "sim/history/text_limits.hpp"
#include "sim/sheet/sheet.hpp"

namespace poolsim::history {
namespace {

constexpr std::string_view count_digits = "0123456789", count_gaps = " \t,;|";

struct Listed {
  std::string sql;
  double count = 1;
};

bool is_remark(std::string_view line) {
  return line.find_first_not_of("-=,; \t") == std::string_view::npos || line.starts_with("--") ||
         line.starts_with("# ") || sheet::is_tool_message(line);
}

bool ends_statement(std::string_view line) {
  return line.ends_with(';') || same_name(line, "GO");
}

// The separator before a number that ends the line; 0 if there is none.
char mark_before_count(std::string_view line) {
  const std::size_t last = line.find_last_not_of(count_digits);
  if (last == std::string_view::npos || last + 1 == line.size()) return 0;
  const std::size_t mark = line.find_last_not_of(' ', last);
  return std::string_view("\t,;|").find(line[mark]) == std::string_view::npos ? '\0' : line[mark];
}

// A comma may belong to the SQL, as in ORDER BY 1,2.
Listed split_count(std::string_view line, bool counts_follow_commas) {
  Listed listed;
  const std::size_t digits = std::min(line.find_first_not_of(count_digits), line.size());
  const std::size_t after = std::min(line.find_first_not_of(count_gaps, digits), line.size());
  const char mark = mark_before_count(line);
  if (digits > 0 && after > digits) {
    listed.count = parse_number(line.substr(0, digits)).value_or(1);
    line.remove_prefix(after);
  } else if (mark != 0 && (mark != ',' || counts_follow_commas || line.starts_with('"'))) {
    listed.count = parse_number(line.substr(line.rfind(mark) + 1)).value_or(1);
    line = trim(line.substr(0, line.rfind(mark)));
  }
  const std::string_view cell = line.substr(0, line.find_last_not_of(count_gaps) + 1);
  const bool is_quoted = cell.starts_with('"') && cell.ends_with('"');
  const sheet::Row row = is_quoted ? sheet::split_line(cell, ',') : sheet::Row{};
  listed.sql = row.fields.size() == 1 ? row.fields.front() : line;
  return listed;
}

// What the first lines show.
struct ListForm {
  int first_line = 0;  // of a statement; 0 if there is none
  bool counts_follow_commas = true, spans_lines = false;
};

ListForm form_of(const Options& options) {
  constexpr int most_looked_at = 200, most_titles = 5;
  sheet::Lines lines(options.file, options.named_at);
  ListForm form;
  int titles = 0;
  bool has_ends = false, goes_on = false, is_open = false;
  for (std::string_view line; lines.where().line < most_looked_at && !(line = lines.next()).empty();) {
    if (is_remark(line = trim(line))) continue;
    const std::string sql = split_count(line, false).sql;
    const bool starts = starts_statement(sql);
    // A line with a clause in it is a statement with a slip; one with many fields is a row of an export.
    const bool is_row = std::ranges::count_if(line, [](char one) { return one == '\t' || one == ';'; }) > 2 ||
                        (std::ranges::count(line, ',') > 2 && line.find(", ") > line.find(','));
    if (form.first_line == 0 && !starts && (is_row || ++titles > most_titles)) return {};
    if (form.first_line == 0 && !starts && lower(line).find(" from ") == std::string::npos) continue;
    if (form.first_line == 0) form.first_line = lines.where().line;
    has_ends = has_ends || ends_statement(line);
    goes_on = goes_on || (is_open && !starts);
    is_open = !ends_statement(line);
    form.counts_follow_commas = form.counts_follow_commas && mark_before_count(line) == ',';
  }
  form.spans_lines = has_ends && goes_on;
  return form;
}

class PlainList final : public Records {
 public:
  PlainList(const Options& options, ListForm form, Notes& notes)
      : lines_(options.file, options.named_at), form_(form) {
    while (lines_.where().line + 1 < form.first_line) {
      if (!is_remark(trim(lines_.next())))
        notes.assume({to_string(lines_.where()), "line", "a title", "it stands above the first statement"});
    }
  }

  const Layout& layout() const override { return layout_; }
  bool has_times() const override { return false; }

  bool next(Record& record) override {
    std::string_view line;
    do {
      if ((line = lines_.next()).empty()) return false;
    } while (is_remark(line = trim(line)) || same_name(line, "GO"));
    record.where = lines_.where();
    Listed listed = form_.spans_lines ? Listed{rest_of(line)} : split_count(line, form_.counts_follow_commas);
    record.sql = std::move(listed.sql);
    record.count = listed.count;
    record.length = measure(record.sql, 0, false, false).kind;
    return true;
  }

 private:
  std::string rest_of(std::string_view first) {
    std::string sql(first);
    for (std::string_view line; !ends_statement(trim(sql)) && !(line = lines_.next()).empty();) {
      if (same_name(trim(line), "GO")) break;
      (sql += '\n') += trim(line);
      if (sql.size() <= sheet::Lines::longest) continue;
      throw InputError(lines_.where(), "a statement has gone on for too long to be one",
                       "end each with a semicolon, or put each on one line");
    }
    return sql;
  }

  sheet::Lines lines_;
  ListForm form_;
  Layout layout_;
};

}  // namespace

std::unique_ptr<Records> open_plain_list(const Options& options, int header_line, Notes& notes) {
  const ListForm form = form_of(options);
  if (form.first_line == 0 || (header_line != 0 && header_line < form.first_line)) return nullptr;
  return std::make_unique<PlainList>(options, form, notes);
}

}  // namespace poolsim::history
