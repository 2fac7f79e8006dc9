#include "sim/report/csv.hpp"

#include <ostream>

#include <csv.h>

#include "models/core/text.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim {
namespace {

// A spreadsheet evaluates a field that starts like a formula, quoted or not. An apostrophe keeps it text.
std::string guarded(const std::string& text) {
  return text.find_first_of("=+-@\t\r") == 0 ? "'" + text : text;
}

}  // namespace

std::string csv_field(const Grid::Field& field) {
  const auto* raw = std::get_if<std::string>(&field);
  if (raw == nullptr) return to_text(field);
  const std::string text = guarded(without_controls(*raw));
  std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
  csv_write(quoted.data(), quoted.size(), text.data(), text.size());
  return quoted;
}

void write_csv(std::ostream& out, const Grid& grid) {
  out << join(grid.columns, ",") << '\n';
  grid.for_each_row([&](const Grid::Row& row) {
    std::string line;
    for (const Grid::Field& field : row) line.append(csv_field(field)).push_back(',');
    line.back() = '\n';
    out << line;
  });
}

}  // namespace poolsim
