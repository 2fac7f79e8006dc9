#pragma once

#include <initializer_list>
#include <optional>
#include <string_view>

#include "sim/calibration/csv_rows.hpp"

namespace poolsim::calibration {

// A CSV file of timings, with its delimiter and its header found.
struct TimingSheet {
  explicit TimingSheet(const SourceText& source);  // throws InputError

  // The first of these that heads a column. Case, spaces and punctuation do not count.
  std::optional<std::size_t> column(std::initializer_list<std::string_view> names) const;

  // A row's time, in seconds, however the file spells numbers. Throws InputError.
  double seconds_of(const CsvRow& row) const;

  char delimiter = ',';
  std::vector<CsvRow> titles;  // above the header
  CsvRow header;               // empty if there is none
  std::vector<CsvRow> rows;
  std::size_t name_column = 0, time_column = 1;
  bool is_export = false;  // of exec_requests
  bool is_in_milliseconds = false;

 private:
  bool take_header(const std::vector<CsvRow>& all);
  void take_without_header(const std::vector<CsvRow>& all);

  char decimal_mark_ = 0;  // if some time shows it beyond doubt
  bool has_both_marks_ = false;
};

}  // namespace poolsim::calibration
