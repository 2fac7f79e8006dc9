#include "sim/calibration/csv_rows.hpp"

#include <algorithm>
#include <stdexcept>

#include <csv.h>

#include "models/core/text.hpp"

namespace poolsim::calibration {
namespace {

struct CsvSink {
  std::vector<CsvRow> rows;
  CsvRow row;
  Position line;

  static void add_field(void* text, std::size_t size, void* self) {
    CsvSink& sink = *static_cast<CsvSink*>(self);
    if (sink.row.fields.empty()) sink.row.where = sink.line;
    sink.row.fields.emplace_back(trim({static_cast<const char*>(text), size}));
  }

  static void end_row(int /*terminator*/, void* self) {
    CsvSink& sink = *static_cast<CsvSink*>(self);
    std::vector<std::string>& fields = sink.row.fields;
    while (!fields.empty() && fields.back().empty()) fields.pop_back();
    if (!fields.empty()) sink.rows.push_back(std::move(sink.row));
    sink.row = {};
  }
};

}  // namespace

std::vector<CsvRow> csv_rows(const SourceText& source, char delimiter) {
  csv_parser parser{};
  csv_init(&parser, 0);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  CsvSink sink{.line = {source.file, 1, 1}};
  // A line at a time, since libcsv does not count them.
  for (std::string_view rest = source.text; !rest.empty(); ++sink.line.line) {
    const std::size_t size = std::min(rest.find('\n'), rest.size() - 1) + 1;
    csv_parse(&parser, rest.data(), size, CsvSink::add_field, CsvSink::end_row, &sink);
    rest.remove_prefix(size);
  }
  csv_fini(&parser, CsvSink::add_field, CsvSink::end_row, &sink);
  const int error = csv_error(&parser);
  csv_free(&parser);
  if (error != CSV_SUCCESS) throw std::runtime_error(csv_strerror(error));
  return std::move(sink.rows);
}

}  // namespace poolsim::calibration
