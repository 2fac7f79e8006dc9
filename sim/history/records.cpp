#include "sim/history/records.hpp"

#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/history/plain_list.hpp"
#include "sim/history/shape.hpp"
#include "sim/history/sheet_records.hpp"

namespace poolsim::history {

std::unique_ptr<Records> open_records(const Options& options, Notes& notes) {
  std::error_code error;
  if (const auto size = std::filesystem::file_size(options.file, error);
      !error && static_cast<double>(size) > largest_log.value) {
    throw InputError(
        options.named_at,
        fmt::format("'{}' is larger than {}", sheet::display_name(options.file), format_bytes(largest_log)),
        fewer_days);
  }
  sheet::Sheet sheet = open_sheet(options);
  // A line of SQL, such as SELECT id, text, can pass for a header.
  const bool is_surely_sheet = sheet.has_header() && layout_of(sheet.header(), options).known_columns() > 1 &&
                               !continues_statement(sheet.header().field(0));
  if (!is_surely_sheet && options.columns.empty()) {
    const int header_line = sheet.has_header() ? sheet.header().where.line : 0;
    if (auto list = open_plain_list(options, header_line, notes)) return list;
  }
  const auto renamed = options.columns.find("sql");
  sheet.require_header(
      renamed != options.columns.end()
          ? fmt::format("the column '{}'", renamed->second.value)
          : "the column command, QueryText or sql, or one that `columns: {sql: NAME}` names");
  return records_of(options, std::move(sheet), notes);
}

}  // namespace poolsim::history
