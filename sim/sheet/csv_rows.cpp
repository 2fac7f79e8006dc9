#include "sim/sheet/csv_rows.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>
#include <utility>

#include <csv.h>

#include "models/core/text.hpp"

namespace poolsim::sheet {
namespace {

struct FieldSink {
  Row& row;
  bool has_ended = false;

  static void add_field(void* text, std::size_t size, void* self) {
    Row& filled = static_cast<FieldSink*>(self)->row;
    filled.blanks.push_back(size -
                            filled.fields.emplace_back(trim({static_cast<const char*>(text), size})).size());
  }
  static void end_row(int /*terminator*/, void* self) { static_cast<FieldSink*>(self)->has_ended = true; }
};

void free_parser(csv_parser* parser) {
  const std::unique_ptr<csv_parser> owned(parser);
  csv_free(parser);
}

// Takes the next byte that counts off a heading, and gives it in lower case; 0 at the end.
int take_heading_byte(std::string_view& heading) {
  while (!heading.empty()) {
    const bool is_no_break_space = heading.starts_with("\u00A0");
    const auto byte = static_cast<unsigned char>(heading.front());
    heading.remove_prefix(is_no_break_space ? 2 : 1);
    if (!is_no_break_space && (byte >= 0x80 || std::isalnum(byte) != 0)) return std::tolower(byte);
  }
  return 0;
}

// It stops at the first difference, since lines of SQL of any length are tried as headers.
bool same_heading(std::string_view a, std::string_view b) {
  while (true) {
    const int byte = take_heading_byte(a);
    if (byte != take_heading_byte(b)) return false;
    if (byte == 0) return true;
  }
}

}  // namespace

const std::string& Row::field(Column column) const {
  static const std::string none;
  return column && *column < fields.size() ? fields[*column] : none;
}

Column Row::column(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    const auto found =
        std::ranges::find_if(fields, [&](const std::string& one) { return same_heading(one, name); });
    if (found != fields.end()) return static_cast<std::size_t>(found - fields.begin());
  }
  return std::nullopt;
}

bool Row::is_rule() const {
  const auto is_dashes = [](const std::string& one) { return one.find_first_not_of("-=+:| ") == one.npos; };
  return !fields.empty() && std::ranges::all_of(fields, is_dashes);
}

std::string heading_key(std::string_view heading) {
  std::string key;
  while (const int byte = take_heading_byte(heading)) key += static_cast<char>(byte);
  return key;
}

bool is_null(std::string_view field) {
  for (const std::string_view word : {"", "null", "(null)", "<null>", "[null]", "\\n", "?", "n/a", "#n/a"}) {
    if (same_name(field, word)) return true;
  }
  return false;
}

Splitter::Splitter(char separator) : parser_(new csv_parser{}, free_parser) {
  csv_init(parser_.get(), CSV_REPALL_NL);
  csv_set_delim(parser_.get(), static_cast<unsigned char>(separator));
  csv_set_blk_size(parser_.get(), 1 << 14);
}

bool Splitter::add(std::string_view line, Row& row) {
  FieldSink sink{row};
  const auto parse = [&](std::string_view text) {
    if (csv_parse(parser_.get(), text.data(), text.size(), FieldSink::add_field, FieldSink::end_row, &sink) !=
        text.size()) {
      throw std::runtime_error(csv_strerror(csv_error(parser_.get())));
    }
  };
  parse(line);
  if (!line.ends_with('\n') && !line.ends_with('\r')) parse("\n");
  while (sink.has_ended && !row.fields.empty() && row.fields.back().empty()) row.fields.pop_back();
  return sink.has_ended;
}

Row split_line(std::string_view line, char separator) {
  Row row;
  Splitter(separator).add(line, row);
  return row;
}

std::vector<Row> csv_rows(const SourceText& source, char separator) {
  Splitter splitter(separator);
  std::vector<Row> rows;
  Row row;
  int line = 1;
  for (std::string_view rest = source.text; !rest.empty(); ++line) {
    std::size_t size = std::min(rest.find_first_of("\r\n"), rest.size() - 1) + 1;
    if (rest.substr(size - 1).starts_with("\r\n")) ++size;
    if (row.where.line == 0) row.where = {source.file, line, 1};
    if (splitter.add(rest.substr(0, size), row)) {
      if (!row.fields.empty()) rows.push_back(std::move(row));
      row = {};
    }
    rest.remove_prefix(size);
  }
  if (row.where.line != 0 && splitter.add("\"", row) && !row.fields.empty()) rows.push_back(std::move(row));
  return rows;
}

}  // namespace poolsim::sheet
