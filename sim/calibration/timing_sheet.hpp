#pragma once

#include <vector>

#include "sim/sheet/csv_rows.hpp"

namespace poolsim::calibration {

// A CSV file of timings, with its delimiter and its header found. Unlike a sheet::Sheet, it may have no
// header, keeps its title rows to be listed, and is read only once, so that it can come from a pipe.
struct TimingSheet {
  explicit TimingSheet(const SourceText& source);  // throws InputError

  // A row's time, in seconds, however the file spells numbers. Throws InputError.
  double seconds_of(const sheet::Row& row) const;

  char delimiter = ',';
  std::vector<sheet::Row> titles;  // above the header
  sheet::Row header;               // empty if there is none
  std::vector<sheet::Row> rows;
  std::size_t name_column = 0, time_column = 1;
  bool is_export = false;  // of exec_requests
  bool is_in_milliseconds = false;

 private:
  bool take_header(const std::vector<sheet::Row>& all);
  void take_without_header(const std::vector<sheet::Row>& all);

  char decimal_mark_ = 0;  // if some time shows it beyond doubt
  bool has_both_marks_ = false;
};

}  // namespace poolsim::calibration
