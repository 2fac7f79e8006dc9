#include "sim/report/terminal.hpp"

#include <algorithm>
#include <ostream>
#include <utility>

#include <boost/nowide/utf/convert.hpp>
#include <fmt/format.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

constexpr std::size_t column_gap = 2;

// Invalid bytes become U+FFFD.
template <class To, class Text>
std::basic_string<To> recode(const Text& text) {
  return boost::nowide::utf::convert_string<To>(text.data(), text.data() + text.size());
}

bool is_layout(char32_t c) {
  return c == '\t' || c == '\n' || c == '\r';
}

// The C0 and C1 sets, and the marks that reorder text on the screen.
bool is_control(char32_t c) {
  return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

// fmt pads by display width, so the padding that it adds gives the width away.
std::size_t display_width(std::string_view text) {
  return 2 * text.size() - fmt::formatted_size("{:<{}}", text, text.size());
}

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  const std::string line = printable(text);
  for (std::size_t start = line.find_first_not_of(' '); start != std::string::npos;) {
    const std::size_t end = line.find(' ', start);
    words.push_back(line.substr(start, end - start));
    start = line.find_first_not_of(' ', end);
  }
  return words;
}

// Keeps "31 %" and "17.4 GB" on one line.
bool is_unit(std::string_view word) {
  word = word.substr(0, word.find_first_of(".,;:)"));
  return std::ranges::count(std::initializer_list<std::string_view>{"%", "B", "kB", "MB", "GB", "TB", "PB",
                                                                    "ms", "s", "min", "h", "d"},
                            word) > 0;
}

std::vector<std::string> unbreakable_parts(std::string_view text) {
  std::vector<std::string> parts;
  for (const std::string& word : words_of(text)) {
    if (!parts.empty() && is_unit(word)) {
      parts.back().append(" ").append(word);
    } else {
      parts.push_back(word);
    }
  }
  return parts;
}

}  // namespace

std::string without_controls(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) return std::string(text);
  std::u32string characters = recode<char32_t>(text);
  std::ranges::replace_if(
      characters, [](char32_t c) { return is_control(c) && !is_layout(c); }, U'\uFFFD');
  return recode<char>(characters);
}

std::string printable(std::string_view text) {
  std::string line = without_controls(text);
  std::ranges::replace_if(line, is_layout, ' ');
  return line;
}

std::string clipped(std::string_view text, std::size_t most) {
  const std::u32string characters = recode<char32_t>(join(words_of(text), " "));
  return recode<char>(characters.size() <= most ? characters : characters.substr(0, most - 1) + U'…');
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void write_wrapped(std::ostream& out, std::string_view lead, std::string_view text, std::size_t indent) {
  out << lead;
  std::size_t used = display_width(lead);
  bool is_first = true;
  for (const std::string& part : unbreakable_parts(text)) {
    const std::size_t width = display_width(part);
    if (!std::exchange(is_first, false)) {
      const bool fits = used + 1 + width <= page_width;
      out << (fits ? " " : "\n" + std::string(indent, ' '));
      used = fits ? used + 1 : indent;
    }
    out << part;
    used += width;
  }
  out << '\n';
}

ColumnLayout::ColumnLayout(std::string alignments)
    : alignments_(std::move(alignments)), widths_(alignments_.size()) {}

void ColumnLayout::measure(const Cells& cells) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    widths_.at(i) = std::max(widths_.at(i), display_width(printable(cells[i])));
  }
}

std::string ColumnLayout::line(const Cells& cells) const {
  std::string text;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::string cell = printable(cells[i]);
    text += alignments_.at(i) == 'r' ? fmt::format("{:>{}}", cell, widths_[i])
                                     : fmt::format("{:<{}}", cell, widths_[i]);
    text.append(column_gap, ' ');
  }
  text.erase(text.find_last_not_of(' ') + 1);
  return text;
}

std::size_t ColumnLayout::start_of(std::size_t column) const {
  std::size_t start = 0;
  for (std::size_t i = 0; i < column; ++i) start += widths_.at(i) + column_gap;
  return start;
}

std::vector<std::string> aligned(const std::vector<Cells>& rows, const std::string& alignments) {
  ColumnLayout layout(alignments);
  for (const Cells& row : rows) layout.measure(row);
  std::vector<std::string> lines(rows.size());
  std::ranges::transform(rows, lines.begin(), [&](const Cells& row) { return layout.line(row); });
  return lines;
}

void write_table(std::ostream& out, const std::vector<Cells>& rows, const std::string& alignments) {
  out << '\n';
  for (const std::string& line : aligned(rows, alignments)) out << line << '\n';
}

}  // namespace poolsim
