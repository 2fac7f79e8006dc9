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

}  // namespace

const std::string& Row::field(Column column) const {
  static const std::string none;
  return column && *column < fields.size() ? fields[*column] : none;
}

Column Row::column(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    const auto found = std::ranges::find(fields, heading_key(name), heading_key);
    if (found != fields.end()) return static_cast<std::size_t>(found - fields.begin());
  }
  return std::nullopt;
}

bool Row::is_rule() const {
  const auto is_dashes = [](const std::string& one) { return one.find_first_not_of("-=+:| ") == one.npos; };
  return !fields.empty() && std::ranges::all_of(fields, is_dashes);
}

std::string heading_key(std::string_view heading) {
  std::string key = lower(heading);
  std::erase_if(key, [](unsigned char letter) { return letter < 0x80 && std::isalnum(letter) == 0; });
  for (std::size_t at = 0; (at = key.find("\u00A0", at)) != std::string::npos;) key.erase(at, 2);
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
