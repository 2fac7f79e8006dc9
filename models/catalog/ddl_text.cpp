#include "models/catalog/ddl_text.hpp"

#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

std::string index_option(const TableDesign& design) {
  if (design.index == IndexKind::heap) return "HEAP";
  if (design.index == IndexKind::columnstore) return "CLUSTERED COLUMNSTORE INDEX";
  return (design.index == IndexKind::ordered ? "CLUSTERED COLUMNSTORE INDEX ORDER " : "CLUSTERED INDEX ") +
         column_list(design, design.index_columns);
}

}  // namespace

std::string enclosed(std::string_view text, char opener, char closer) {
  std::string result(1, opener);
  for (const char c : text) result.append(c == closer ? 2 : 1, c);
  return result + closer;
}

std::string in_brackets(std::string_view name) {
  return enclosed(name, '[', ']');
}

std::string in_quotes(std::string_view text) {
  return enclosed(text, '\'', '\'');
}

std::string name_beside(const TableDesign& design, std::string_view own_name) {
  const std::vector<std::string> parts = split_name(design.name);
  return (parts.size() > 1 ? in_brackets(parts.front()) + "." : "") + in_brackets(own_name);
}

std::string own_name_of(const TableDesign& design) {
  return split_name(design.name).back();
}

std::string column_list(const TableDesign& design, const ColumnList& columns) {
  std::vector<std::string> names = design.names_of(columns);
  for (std::string& name : names) name = in_brackets(name);
  return fmt::format("({})", join(names, ", "));
}

std::string storage_options(const TableDesign& design) {
  return fmt::format("DISTRIBUTION = {}, {}",
                     design.distribution == DistributionKind::hash
                         ? "HASH" + column_list(design, design.hash_columns)
                         : upper(describe_distribution(design)),
                     index_option(design));
}

std::string exact_text(const Value& value) {
  if (const auto* number = std::get_if<double>(&value))
    return *number == std::floor(*number) ? fmt::format("{:.0f}", *number) : fmt::format("{}", *number);
  const auto* at = std::get_if<Instant>(&value);
  if (at == nullptr || parse_instant(to_string(value)) == *at) return to_string(value);
  const double whole = std::floor(at->seconds);
  return format_timestamp({whole}).substr(0, 19) + fmt::format("{:.7f}", at->seconds - whole).substr(1);
}

}  // namespace poolsim
