#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/core/diagnostics.hpp"
#include "sim/sheet/csv_rows.hpp"
#include "sim/sheet/decoding.hpp"
#include "sim/sheet/moments.hpp"
#include "sim/sheet/padding.hpp"

namespace poolsim::sheet {

inline constexpr std::string_view quoting_advice =
    "export it again with text in quotes (in SSMS: Options, Query Results, Results to Grid, 'Quote strings "
    "containing list separators')";

bool is_tool_message(std::string_view line);  // what query tools print around results: (9 rows affected)

using RowTest = std::function<bool(const Row&)>;

// An export of any size, read a row at a time, however it was saved. Every fault is an InputError that names
// the file, the line and the cause.
class Sheet {
 public:
  // The header is the first line that, split by tabs, semicolons, bars, commas or its dashes, passes the
  // test.
  Sheet(std::filesystem::path file, const Position& named_at, RowTest is_header);

  bool has_header() const { return !header_.fields.empty(); }
  void require_header(std::string_view wanted) const;  // `wanted` names the columns, for the message
  const Row& header() const { return header_; }
  char separator() const { return separator_; }  // a blank for padded text

  // The next row of data. Passes over empty rows, dashes, repeated headers and footers. Throws for a row that
  // an unquoted separator has ruined. Fields missing at a row's end are NULL.
  bool next(Row& row);

  // Where the row after the first `most` starts, if there is one. It only counts the lines that start outside
  // quotes, which is far quicker than reading them, so a total or a repeated header counts too.
  std::optional<Position> row_past(std::size_t most) const;

  // Rows at the end that hold one field, or start with Total, are footers unless they pass this test.
  void keep_rows(RowTest is_data) { is_data_ = std::move(is_data); }
  const std::vector<Position>& footers() const { return footers_; }  // those; complete after the last row

  // A field's value, or nothing for NULL. What one field leaves open (1.234, 02/03/2031), the rest of its
  // column settles, which may take a second reading of the file.
  std::optional<std::string> text(const Row& row, Column column) const;  // refuses bytes that were not text
  std::optional<double> number(const Row& row, Column column);
  std::optional<double> count(const Row& row, Column column);  // not negative; 1.234 is most likely 1234
  std::optional<Instant> moment(const Row& row, Column column);

  // For dates that their column cannot settle. `advice` says how the user may give the order.
  void set_date_order(std::optional<DateOrder> order, std::string advice);

  // "'value' in the column 'name' FAULT", at the row's line.
  InputError fault(const Row& row, Column column, std::string_view what, std::string advice) const;

 private:
  struct Line {
    std::string text;
    Position where;
  };
  // What the fields of a column have shown of its spelling.
  struct Spelling {
    bool is_surveyed = false;
    bool has_point = false, has_comma = false;     // as a decimal mark, beyond doubt
    bool has_thousands = false;                    // if it counts things: 1.234, unlike 1.000
    std::array<bool, 3> may_be{true, true, true};  // by DateOrder
    std::string last_date;
    DateReadings last_readings;

    void see_number(std::string_view field);
    bool see_date(std::string_view date);  // false if it fits no order that is left
  };

  void find_header();
  bool take_header(const Line& line, const Line* below, std::string_view separators);
  bool next_line(Line& line);
  bool next_record(Row& row);
  void split_padded(std::string_view line, Row& row) const;
  bool may_be_footer(const Row& row) const;
  void check_width(const Row& row) const;
  const Spelling& survey(std::size_t column, bool of_dates);
  char decimal_mark(const Row& row, std::size_t column, const std::string& digits, bool counts);
  std::optional<double> read_number(const Row& row, Column column, bool counts);

  std::filesystem::path file_;
  RowTest is_header_, is_data_;
  Lines lines_;
  std::deque<Line> lines_ahead_;
  Line line_;
  Row header_, first_row_;
  char separator_ = ',';
  std::optional<Splitter> splitter_;
  std::optional<Padding> padding_;
  std::deque<Row> rows_ahead_;
  std::vector<Position> footers_;
  std::map<std::size_t, Spelling> spellings_;
  std::optional<DateOrder> date_order_;
  std::string date_advice_ = "write dates as 2031-02-03";
};

}  // namespace poolsim::sheet
