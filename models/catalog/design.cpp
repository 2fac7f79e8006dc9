#include "models/catalog/design.hpp"

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim {

Instant Retention::oldest(Instant now) const {
  return start_of(Period::day, add_months(now, -keep.months) + -1 * keep.time);
}

std::optional<Retention> TableDesign::window() const {
  if (partitioning && partitioning->keep) return Retention{partitioning->column, *partitioning->keep};
  return retention;
}

std::optional<std::size_t> TableDesign::find_column(std::string_view column) const {
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (same_name(columns[i].name, column)) return i;
  }
  return std::nullopt;
}

std::vector<std::string> TableDesign::column_names() const {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const Column& column : columns) names.push_back(column.name);
  return names;
}

std::vector<std::string> TableDesign::names_of(const ColumnList& list) const {
  std::vector<std::string> names;
  for (const std::size_t column : list) names.push_back(columns[column].name);
  return names;
}

std::string describe_distribution(const TableDesign& design) {
  if (design.distribution == DistributionKind::round_robin) return "round_robin";
  if (design.distribution == DistributionKind::replicate) return "replicate";
  return fmt::format("hash({})", join(design.names_of(design.hash_columns), ", "));
}

std::string describe_index(const TableDesign& design) {
  if (design.index == IndexKind::columnstore) return "columnstore";
  if (design.index == IndexKind::heap) return "heap";
  return fmt::format("{}({})", design.index == IndexKind::ordered ? "ordered" : "clustered",
                     join(design.names_of(design.index_columns), ", "));
}

std::string object_key(const std::vector<std::string>& parts) {
  const std::size_t count = parts.size();
  const bool has_schema = count > 1 && !parts[count - 2].empty();
  return lower((has_schema ? parts[count - 2] : "dbo") + "." + parts.back());
}

std::string object_key(std::string_view dotted_name) {
  return object_key(split_name(dotted_name));
}

std::vector<std::string> split_name(std::string_view dotted_name) {
  std::vector<std::string> parts(1);
  char closer = '\0';
  const std::string_view text = trim(dotted_name);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (closer != '\0' && c == closer && text.substr(i + 1).starts_with(closer)) {
      parts.back() += text[++i];
    } else if (closer != '\0' && c == closer) {
      closer = '\0';
    } else if (closer == '\0' && parts.back().empty() && (c == '[' || c == '"')) {
      closer = c == '[' ? ']' : '"';
    } else if (closer == '\0' && c == '.') {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

}  // namespace poolsim
