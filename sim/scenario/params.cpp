#include "sim/scenario/params.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "models/catalog/design.hpp"
#include "models/core/clock_words.hpp"
#include "models/core/text.hpp"

namespace poolsim::reader {
namespace {

Word parse_variable_name(const Word& key) {
  std::string_view name = trim(key.value);
  if (name.starts_with('@')) name.remove_prefix(1);
  const auto is_allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '#' || c == '$' || c >= 0x80;
  };
  if (name.empty() || !std::ranges::all_of(name, is_allowed)) {
    throw InputError(key.where, fmt::format("'{}' cannot name a variable", excerpt(key.value)),
                     "use the name that the SQL has after its @");
  }
  return {std::string(name), key.where};
}

std::string parse_source_column(const Word& column) {
  const std::vector<std::string> parts = split_name(column.value);
  if (parts.size() >= 2 && std::ranges::count(parts, "") == 0) return column.value;
  throw InputError(column.where, fmt::format("'{}' does not name a table's column", excerpt(column.value)),
                   "write it like Sales.Customer.CustomerID");
}

Parameter read_parameter(const Node& node, Notes& notes) {
  Parameter parameter{.name = parse_variable_name(node.key)};
  if (node.is(Node::Kind::map)) {
    const Members members(node, parameter_section(), notes);
    if (members.is_understood()) members.require("from_column", "name a column, or give a value or a list");
    parameter.from_column = members.parsed("from_column", parse_source_column);
    return parameter;
  }
  if (items_of(node).empty()) {
    notes.error(node.where, fmt::format("'{}' has no values", excerpt(node.key.value)), "list at least one");
  }
  parameter.values = words_of(node, node.key.value, notes);
  for (const Word& value : parameter.values) notes.attempt([&] { read_clock(value, {}); });
  return parameter;
}

}  // namespace

std::vector<Parameter> read_params(const Node* map, std::vector<Parameter> inherited, Notes& notes) {
  for (const Node* node : named_members(map, notes)) {
    const std::size_t errors = notes.errors().size();
    Parameter parameter;
    if (!notes.attempt([&] { parameter = read_parameter(*node, notes); })) continue;
    // A faulty one stays declared, so that its uses draw no second error.
    if (notes.errors().size() > errors || (!parameter.from_column && parameter.values.empty()))
      parameter = {.name = parameter.name, .values = {{"1", node->where}}};
    std::erase_if(inherited,
                  [&](const Parameter& other) { return same_name(other.name.value, parameter.name.value); });
    inherited.push_back(std::move(parameter));
  }
  return inherited;
}

}  // namespace poolsim::reader
