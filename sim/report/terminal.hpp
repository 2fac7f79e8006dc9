#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace poolsim {

inline constexpr std::size_t page_width = 110;

// Valid UTF-8 in which U+FFFD stands for every control character but tab, line feed and carriage return.
std::string without_controls(std::string_view text);

// The same on one line: those three become spaces. Everything that users wrote is printed through this.
std::string printable(std::string_view text);

// Printable, with runs of blanks made one, and ending in an ellipsis if it had more characters than `most`.
std::string clipped(std::string_view text, std::size_t most);

std::string counted(std::size_t count, std::string_view noun);  // 1 table, 2 tables

// `lead` and then `text`, broken between words at the page's width; further lines are indented.
void write_wrapped(std::ostream& out, std::string_view lead, std::string_view text, std::size_t indent);

using Cells = std::vector<std::string>;

// Column widths that fit every row measured so far.
class ColumnLayout {
 public:
  // One letter for each column: l aligns it left, and r right.
  explicit ColumnLayout(std::string alignments);
  void measure(const Cells& cells);
  void align_left(std::size_t column) { alignments_.at(column) = 'l'; }
  std::string line(const Cells& cells) const;  // may have fewer cells than there are columns
  std::size_t start_of(std::size_t column) const;

 private:
  std::string alignments_;
  std::vector<std::size_t> widths_;
};

// The rows as lines of equal columns.
std::vector<std::string> aligned(const std::vector<Cells>& rows, const std::string& alignments);

// The same, after a blank line.
void write_table(std::ostream& out, const std::vector<Cells>& rows, const std::string& alignments);

}  // namespace poolsim
