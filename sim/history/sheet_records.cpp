#include "sim/history/sheet_records.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "models/core/credentials.hpp"
#include "models/core/text.hpp"
#include "models/workload/log.hpp"
#include "sim/history/shape.hpp"
#include "sim/history/text_limits.hpp"

namespace poolsim::history {
namespace {

bool mentions_any(const std::string& text, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != text.npos; });
}

class SheetRecords final : public Records {
 public:
  SheetRecords(const Options& options, sheet::Sheet sheet, Notes& notes)
      : options_(options),
        sheet_(std::move(sheet)),
        layout_(layout_of(sheet_.header(), options)),
        notes_(notes) {
    check_renames(sheet_.header(), options);
    sheet_.set_date_order(options.date_order, "state `dates: day_first` or `dates: month_first` under `log`");
    sheet_.keep_rows([this](const sheet::Row& row) {
      return starts_statement(row.field(layout_.sql)) || continues_statement(row.field(0));
    });
    // A system's export has dozens of columns that are known to be of no use. The user's own may hide a
    // count.
    const std::vector<std::string> unread = layout_.unread_headings(sheet_.header());
    if (!layout_.dialect && !unread.empty()) {
      notes_.assume({to_string(sheet_.header().where), mask_credentials(join(unread, ", ")), unread_columns,
                     "if one is a count, a time or a user, name it under the log's `columns`"});
    }
  }

  const Layout& layout() const override { return layout_; }
  bool has_times() const override { return layout_.start.has_value(); }
  std::optional<Diagnostic> time_fault() const override { return time_fault_; }
  std::optional<Position> row_past(std::size_t most) const override { return sheet_.row_past(most); }

  bool next(Record& record) override {
    if (!next_row()) return list_footers();
    record.where = row_.where;
    read_text(record);
    const auto count = sheet_.count(row_, layout_.count);
    if (!count && layout_.count && !record.sql.empty()) without_count_.add(1, row_.where);
    record.count = count.value_or(1);
    record.user = value(layout_.user);
    record.session = value(layout_.session);
    record.label = value(layout_.label);
    record.database = value(layout_.database);
    record.resource_class = value(layout_.resource_class);
    const std::string status = lower(value(layout_.status));
    record.has_failed = has_failed(status);
    record.at.reset();
    record.elapsed.reset();
    if (record.has_failed || record.sql.empty()) return true;
    add_date_to_start();
    record.at = moment(layout_.start);
    if (!record.at && layout_.start) record.at = moment(layout_.later_start);
    if (!mentions_any(status, {"running", "suspended", "queued"})) record.elapsed = elapsed(record.at);
    return true;
  }

 private:
  std::string_view value(sheet::Column column) const {
    const std::string& field = row_.field(column);
    return !column || sheet::is_null(field) ? std::string_view() : field;
  }

  // DBQL goes on in further rows past 31,000 characters, which are put back together.
  bool next_row() {
    is_joined_ = false;
    if (!layout_.part) return sheet_.next(row_);
    if (!has_ahead_ && (has_ended_ || !sheet_.next(ahead_))) return false;
    std::swap(row_, ahead_);
    const double first = sheet_.count(row_, layout_.part).value_or(1);
    const std::size_t column = layout_.full_sql.value_or(*layout_.sql);
    // The whole request counts as truncated if a row of it is missing or out of order.
    is_torn_ = first > 1;
    std::size_t length = 0;  // in characters, of the text so far
    for (double last = first; (has_ahead_ = sheet_.next(ahead_));) {
      const double part = sheet_.count(ahead_, layout_.part).value_or(1);
      if (part <= 1) break;
      is_torn_ = is_torn_ || part != std::exchange(last, part) + 1 || column >= row_.fields.size() ||
                 row_.fields[column].size() > sheet::Lines::longest;
      if (is_torn_) continue;
      if (!is_joined_) length = characters_in(row_.fields[column]);
      // Saving or reading may have trimmed the blank between two words.
      const bool lost_blank = length % dbql_row != 0 || ahead_.blanks_around(column) > 0;
      const std::string more = (lost_blank ? " " : "") + ahead_.field(column);
      row_.fields[column] += more;
      length += characters_in(more);
      is_joined_ = true;
    }
    has_ended_ = !has_ahead_;
    return true;
  }

  // Where the date has a column of its own.
  void add_date_to_start() {
    const std::string_view date = value(layout_.start_date), time = value(layout_.start);
    if (date.empty() || time.empty() || !sheet::split_moment(time).date.empty()) return;
    // With one colon and a fraction, it is what a spreadsheet left of the minutes and seconds.
    if (std::ranges::count(time, ':') == 1 && time.find_first_of(".,") != time.npos) return;
    row_.fields[*layout_.start] = fmt::format("{} {}", sheet::split_moment(date).date, time);
  }

  void read_text(Record& record) {
    if (layout_.sql != 0 && layout_.full_sql != 0 && layout_.label != 0 && layout_.user != 0 &&
        continues_statement(row_.field(0))) {
      throw InputError(row_.where, "this line goes on with the SQL of the row above, which is not in quotes",
                       std::string(sheet::quoting_advice));
    }
    const sheet::Column column = value(layout_.full_sql).empty() ? layout_.sql : layout_.full_sql;
    record.sql = value(column);
    record.length = is_torn_ ? Length::at_limit : Length::unremarkable;
    if (record.sql.empty() || is_torn_ || is_joined_) return;
    const TextLength length = measure(record.sql, row_.blanks_around(*column),
                                      layout_.dialect == Dialect::teradata, sheet_.separator() == ' ');
    record.length = length.kind;
    if (length.kind == Length::at_limit && longest_in(*column) > length.limit + length.limit / 20)
      record.length = Length::near_limit;
  }

  // A limit can be raised, so it holds only if no text of the column is longer.
  std::size_t longest_in(std::size_t column) {
    const auto [found, is_new] = longest_.emplace(column, 0);
    if (!is_new) return found->second;
    sheet::Sheet again = open_sheet(options_);
    std::size_t& longest = found->second;
    Notes().attempt([&] {
      for (sheet::Row row; again.next(row);) longest = std::max(longest, characters_in(row.field(column)));
    });
    return longest;
  }

  bool has_failed(const std::string& status) const {
    // Netezza numbers its statuses: 0 is success, and the others are negative.
    if (parse_number(status).value_or(0) < 0) return true;
    if (mentions_any(status, {"fail", "cancel", "abort", "error", "kill", "timeout"})) return true;
    const std::string_view error = value(layout_.error), aborted = value(layout_.aborted);
    return (!error.empty() && parse_number(error) != 0) || same_name(aborted, "T") ||
           same_name(aborted, "true");
  }

  // A damaged column is given up, unless the replay needs it.
  std::optional<Instant> moment(sheet::Column& column) {
    try {
      return sheet_.moment(row_, column);
    } catch (const InputError& error) {
      if (options_.needs_times && &column != &layout_.end) throw;
      const Diagnostic& fault = error.diagnostics().front();
      if (&column == &layout_.start) time_fault_ = fault;
      notes_.assume({to_string(fault.where), sheet_.header().field(column),
                     time_fault_ ? unread_times : unread_columns,
                     fmt::format("{}; {}", fault.cause, fault.suggestion)});
      column.reset();
      return std::nullopt;
    }
  }

  std::optional<Seconds> elapsed(const std::optional<Instant>& start) {
    const std::string_view written = value(layout_.elapsed);
    // Teradata and Netezza write an interval, such as 0:01:30.25. A spreadsheet leaves 01:30.3 of it.
    if (const std::size_t colon = written.find(':'); colon != std::string_view::npos) {
      const bool has_hours = written.rfind(':') != colon;
      std::string rest(has_hours ? written.substr(colon + 1) : written);
      std::ranges::replace(rest, ',', '.');
      const auto hours = has_hours ? parse_number(written.substr(0, colon)) : 0;
      const auto within = parse_time_of_day("0:" + rest);
      if (hours && within) return *hours * one_hour + *within;
    }
    if (!written.empty()) {
      const bool is_whole = layout_.elapsed_unit < Seconds{1};
      const double units =
          *(is_whole ? sheet_.count(row_, layout_.elapsed) : sheet_.number(row_, layout_.elapsed));
      return units < 0 ? std::nullopt : std::optional(units * layout_.elapsed_unit);
    }
    // Times that a spreadsheet has cut to the minute give no duration.
    if (!start || std::ranges::count(row_.field(layout_.end), ':') == 1) return std::nullopt;
    const auto end = moment(layout_.end);
    return end && *end >= *start ? std::optional(*end - *start) : std::nullopt;
  }

  bool list_footers() {
    if (without_count_.requests > 0) {
      notes_.assume({to_string(without_count_.first), sheet_.header().field(layout_.count), "1",
                     fmt::format("rows without a count: {:.0f}", without_count_.requests)});
    }
    for (const Position& where : sheet_.footers())
      notes_.assume({to_string(where), "row", "a footer", "it ends the file and holds no request"});
    return false;
  }

  Options options_;
  sheet::Sheet sheet_;
  Layout layout_;
  Notes& notes_;
  sheet::Row row_, ahead_;
  bool has_ahead_ = false, has_ended_ = false, is_joined_ = false, is_torn_ = false;
  LeftOut without_count_;
  std::optional<Diagnostic> time_fault_;
  std::map<std::size_t, std::size_t> longest_;
};

}  // namespace

sheet::Sheet open_sheet(const Options& options) {
  return {options.file, options.named_at,
          [options](const sheet::Row& row) { return layout_of(row, options).sql.has_value(); }};
}

std::unique_ptr<Records> records_of(const Options& options, sheet::Sheet sheet, Notes& notes) {
  return std::make_unique<SheetRecords>(options, std::move(sheet), notes);
}

}  // namespace poolsim::history
