#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/sheet/csv_rows.hpp"

namespace poolsim::sheet {

// Columns of fixed width, as sqlcmd, SSMS and BTEQ print them: the dashes under the header give the widths.
class Padding {
 public:
  // Nothing unless the line rules two columns or more.
  static std::optional<Padding> of_rule(std::string_view line);

  char gap() const { return gap_; }  // between columns: a blank, or sqlcmd's separator

  // False, with `row` unchanged, if the line has something else where a gap belongs.
  bool split(std::string_view line, Row& row) const;

 private:
  struct Span {
    std::size_t gaps_before = 0, width = 0;  // in characters
  };
  std::vector<Span> spans_;
  char gap_ = ' ';
};

}  // namespace poolsim::sheet
