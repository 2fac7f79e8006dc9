#include "sim/history/records.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/history/plain_list.hpp"
#include "sim/history/shape.hpp"
#include "sim/history/text_limits.hpp"
#include "sim/sheet/numbers.hpp"
#include "sim/sheet/sheet.hpp"

namespace poolsim::history {
namespace {

sheet::Sheet open_sheet(const Options& options) {
  return {options.file, options.named_at,
          [options](const sheet::Row& row) { return layout_of(row, options).sql.has_value(); }};
}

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
  }

  const Layout& layout() const override { return layout_; }
  bool has_times() const override { return layout_.start.has_value(); }

  bool next(Record& record) override {
    // DBQL goes on in further rows past 31,000 characters. The first then counts as truncated.
    do {
      if (!sheet_.next(row_)) return list_footers();
    } while (sheet_.count(row_, layout_.part) > 1);
    record.where = row_.where;
    read_text(record);
    record.count = sheet_.count(row_, layout_.count).value_or(1);
    record.user = value(layout_.user);
    record.session = value(layout_.session);
    record.label = value(layout_.label);
    record.resource_class = value(layout_.resource_class);
    const std::string status = lower(value(layout_.status));
    record.has_failed = has_failed(status);
    record.at.reset();
    record.elapsed.reset();
    if (record.has_failed || record.sql.empty()) return true;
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

  void read_text(Record& record) {
    if (layout_.sql != 0 && layout_.full_sql != 0 && layout_.label != 0 && layout_.user != 0 &&
        continues_statement(row_.field(0))) {
      throw InputError(row_.where, "this line goes on with the SQL of the row above, which is not in quotes",
                       std::string(sheet::quoting_advice));
    }
    const sheet::Column column = value(layout_.full_sql).empty() ? layout_.sql : layout_.full_sql;
    record.sql = value(column);
    record.length = Length::unremarkable;
    if (record.sql.empty()) return;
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
      notes_.assume({to_string(fault.where), sheet_.header().field(column), "not used",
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
    for (const Position& where : sheet_.footers())
      notes_.assume({to_string(where), "row", "a footer", "it ends the file and holds no request"});
    return false;
  }

  Options options_;
  sheet::Sheet sheet_;
  Layout layout_;
  Notes& notes_;
  sheet::Row row_;
  std::map<std::size_t, std::size_t> longest_;
};

}  // namespace

std::unique_ptr<Records> open_records(const Options& options, Notes& notes) {
  std::error_code error;
  if (const auto size = std::filesystem::file_size(options.file, error);
      !error && static_cast<double>(size) > largest_log.value) {
    throw InputError(
        options.named_at,
        fmt::format("'{}' is larger than {}", sheet::display_name(options.file), format_bytes(largest_log)),
        "export fewer days, or one row for each text with its count");
  }
  sheet::Sheet sheet = open_sheet(options);
  // A line of SQL, such as SELECT id, text, can pass for a header.
  const bool is_surely_sheet = sheet.has_header() && layout_of(sheet.header(), options).known_columns() > 1 &&
                               !continues_statement(sheet.header().field(0));
  if (!is_surely_sheet && options.columns.empty()) {
    const int header_line = sheet.has_header() ? sheet.header().where.line : 0;
    if (auto list = open_plain_list(options, header_line, notes)) return list;
  }
  const auto renamed = options.columns.find("sql");
  sheet.require_header(
      renamed != options.columns.end()
          ? fmt::format("the column '{}'", renamed->second.value)
          : "the column command, QueryText or sql, or one that `columns: {sql: NAME}` names");
  return std::make_unique<SheetRecords>(options, std::move(sheet), notes);
}

}  // namespace poolsim::history
