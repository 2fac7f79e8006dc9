#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/core/source.hpp"

struct csv_parser;

namespace poolsim::sheet {

using Column = std::optional<std::size_t>;  // nothing for one that the file lacks

struct Row {
  Position where;
  std::vector<std::string> fields;  // trimmed, and without the empty ones at its end
  std::vector<std::size_t> blanks;  // that were trimmed off each, inside its quotes

  const std::string& field(Column column) const;  // empty if there is none
  std::size_t blanks_around(std::size_t index) const { return index < blanks.size() ? blanks[index] : 0; }
  // As a header: the first of these names that heads a column. Case, blanks and punctuation do not count.
  Column column(std::initializer_list<std::string_view> names) const;
  bool is_rule() const;  // dashes, as under a header
};

std::string heading_key(std::string_view heading);  // "Row Count" and [row_count] give rowcount
bool is_null(std::string_view field);               // empty, NULL, (null), \N, N/A or Teradata's ?

// Splits lines into fields, with libcsv.
class Splitter {
 public:
  explicit Splitter(char separator);

  // Adds a line's fields to `row`. False if the line ends inside quotes, so that the row goes on.
  bool add(std::string_view line, Row& row);

 private:
  std::unique_ptr<csv_parser, void (*)(csv_parser*)> parser_;
};

Row split_line(std::string_view line, char separator);

// All the rows of a text that is in memory. Those with no text are dropped.
std::vector<Row> csv_rows(const SourceText& source, char separator);

}  // namespace poolsim::sheet
