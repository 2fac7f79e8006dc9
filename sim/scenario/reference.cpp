#include "sim/scenario/reference.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>
#include <utility>

#include <fmt/core.h>

#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"

namespace poolsim::reader {
namespace {

std::string plain_bound(double value) {
  if (value >= 1e6 || (value > 0 && value < 0.01)) {
    const double exponent = std::floor(std::log10(value) + 1e-9);
    return fmt::format("{:g}e{:.0f}", value / std::pow(10, exponent), exponent);
  }
  return value >= 1000 ? fmt::format("{:.0f},{:03.0f}", std::floor(value / 1000), std::fmod(value, 1000))
                       : fmt::format("{:g}", value);
}

std::string time_bound(double seconds) {
  const auto units = std::to_array<std::pair<const char*, double>>(
      {{"y", 12 * one_month.value}, {"d", one_day.value}, {"min", one_minute.value}, {"s", 1}, {"ms", 1e-3}});
  for (const auto& unit : units) {
    if (seconds >= unit.second) return fmt::format("{:.3g}{}", seconds / unit.second, unit.first);
  }
  return "0";
}

std::string bound_of(ValueKind kind, double value) {
  if (kind == ValueKind::time) return time_bound(value);
  if (kind == ValueKind::share) return fmt::format("{:g} %", 100 * value);
  if (kind == ValueKind::growth) return fmt::format("{:g}%/y", 100 * value);
  return fmt::format("{}{}{}", kind == ValueKind::money ? "$" : "", plain_bound(value),
                     kind == ValueKind::rate ? "/s" : "");
}

std::string declared_values(const Field& field) {
  if (!field.choices.empty()) return "`" + join(field.choices, "`, `") + "`";
  if (field.most > 0) return bound_of(field.kind, field.least) + " to " + bound_of(field.kind, field.most);
  if (field.kind == ValueKind::boolean) return "boolean";
  return field.kind == ValueKind::list ? "list" : field.kind == ValueKind::map ? "map" : "text";
}

// "a workload", or "a workload: days, day_of_month".
std::vector<const Field*> fields_named(const std::string& name, const Position& where) {
  const std::size_t colon = name.find(": ");
  const std::vector<const Section*> sections = all_sections();
  const auto section = std::ranges::find(sections, name.substr(0, colon), &Section::name);
  std::vector<const Field*> fields;
  if (section != sections.end()) {
    for (const Field& field : (*section)->fields) {
      if (colon == std::string::npos ||
          (name + ",").find(fmt::format(" {},", field.key), colon) != std::string::npos)
        fields.push_back(&field);
    }
  }
  if (fields.empty())
    throw InputError(where, fmt::format("there are no keys of {}", name),
                     "use a name from sim/scenario/*fields.cpp");
  return fields;
}

std::string key_table(const std::vector<const Field*>& fields) {
  const bool has_defaults =
      std::ranges::any_of(fields, [](const Field* field) { return !field->fallback.empty(); });
  std::string table = has_defaults ? "| Key | Meaning | Values | Default |\n|---|---|---|---|\n"
                                   : "| Key | Meaning | Values |\n|---|---|---|\n";
  for (const Field* field : fields) {
    table += fmt::format("| `{}` | {} | {} |", field->key, field->doc, values_of(*field));
    table += has_defaults ? fmt::format(" {} |\n", field->fallback) : "\n";
  }
  return table;
}

}  // namespace

std::string values_of(const Field& field) {
  std::string values(field.values);
  const std::size_t slot = values.find("{}");
  return slot == std::string::npos ? values : values.replace(slot, 2, declared_values(field));
}

std::string with_key_tables(const SourceText& page) {
  constexpr std::string_view opener = "<!-- keys of ", closer = " -->";
  std::istringstream lines(page.text);
  std::string result;
  bool in_old_table = false;
  Position where{page.file, 0, 1};
  for (std::string line; std::getline(lines, line);) {
    ++where.line;
    if (in_old_table && line.starts_with('|')) continue;
    result.append(line).append("\n");
    in_old_table = line.starts_with(opener) && line.ends_with(closer);
    if (in_old_table)
      result += key_table(
          fields_named(line.substr(opener.size(), line.size() - opener.size() - closer.size()), where));
  }
  return result;
}

}  // namespace poolsim::reader
