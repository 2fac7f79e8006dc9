#include "sim/scenario/json_schema.hpp"

#include <cctype>
#include <regex>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "sim/scenario/fields.hpp"
#include "sim/scenario/quantities.hpp"
#include "sim/scenario/reference.hpp"

namespace poolsim::reader {
namespace {

using Shape = nlohmann::ordered_json;

// JSON Schema's patterns have no flag for it. A letter after a backslash is left alone.
std::string caseless(std::string_view pattern) {
  std::string result;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const bool is_letter =
        std::islower(static_cast<unsigned char>(pattern[i])) != 0 && (i == 0 || pattern[i - 1] != '\\');
    result += is_letter ? fmt::format("[{}{}]", upper(pattern.substr(i, 1)), pattern[i])
                        : std::string(1, pattern[i]);
  }
  return result;
}

Shape spelt(std::string_view pattern) {
  return {{"type", "string"}, {"pattern", fmt::format(R"(^\s*({})\s*$)", caseless(pattern))}};
}

Shape any_of_shapes(const Shape& forms) {
  return forms.size() == 1 ? forms.front() : Shape{{"anyOf", forms}};
}

Shape of_type(const char* type) {
  return {{"type", type}};
}

std::string definition_name(const Section& section) {
  static const std::regex article_or_quote("^(an?|the) |'");
  std::string name = std::regex_replace(std::string(section.name), article_or_quote, "");
  std::ranges::replace(name, ' ', '_');
  return name;
}

Shape choice_shape(const Field& field) {
  Shape choices = Shape::array();
  for (const std::string& choice : field.choices) {
    choices.push_back(parse_number(choice) ? Shape::parse(choice) : Shape(choice));
  }
  Shape forms = Shape::array(
      {{{"enum", choices}}, spelt(field.pattern.empty() ? join(field.choices, "|") : field.pattern)});
  return any_of_shapes(forms);
}

// A bare number, where the reader takes one, or the amount with its unit.
Shape quantity_shape(const Field& field) {
  Shape forms = Shape::array({spelt(quantity_pattern(field.kind))});
  if (field.kind == ValueKind::time || field.kind == ValueKind::growth) {
    if (field.least <= 0) forms.push_back({{"const", 0}});
  } else if (field.kind != ValueKind::rate) {
    forms.push_back(
        {{"type", field.kind == ValueKind::count ? "integer" : "number"}, {"minimum", field.least}});
    if (field.most > 0) forms.back()["maximum"] = field.most;
  }
  return any_of_shapes(forms);
}

Shape value_shape(const Field& field);

Shape part_shape(const Parts& parts) {
  Shape forms = Shape::array();
  if (parts.section != nullptr)
    forms.push_back({{"$ref", "#/definitions/" + definition_name(parts.section())}});
  if (parts.value)
    forms.push_back(value_shape({.kind = *parts.value, .most = parts.value == ValueKind::share ? 1.0 : 0}));
  return forms.empty() ? value_shape({.kind = ValueKind::text}) : any_of_shapes(forms);
}

// In a layer, null removes what a lower one gave.
Shape or_null(Shape shape) {
  if (!shape.contains("anyOf")) shape = {{"anyOf", Shape::array({shape})}};
  shape["anyOf"].push_back(of_type("null"));
  return shape;
}

Shape value_shape(const Field& field) {
  if (!field.choices.empty()) return choice_shape(field);
  switch (field.kind) {
    case ValueKind::text:
      return {{"type", Shape::array({"string", "number", "boolean"})}};
    case ValueKind::boolean:
      return any_of_shapes(Shape::array({of_type("boolean"), spelt("true|false|yes|no|on|off")}));
    case ValueKind::seed:
      return any_of_shapes(Shape::array({{{"type", "integer"}, {"minimum", 0}}, spelt(R"(\d+)")}));
    case ValueKind::moment:
      return any_of_shapes(Shape::array({of_type("integer"), spelt(R"(.*\d.*)")}));
    case ValueKind::list:
      return any_of_shapes(
          Shape::array({{{"type", "array"}, {"items", part_shape(field.parts)}}, part_shape(field.parts)}));
    case ValueKind::map:
      if (!field.parts.are_named) return part_shape(field.parts);
      return {{"type", "object"}, {"additionalProperties", or_null(part_shape(field.parts))}};
    default:
      return quantity_shape(field);
  }
}

std::string description_of(const Field& field) {
  static const std::regex link(R"(\[([^\]]+)\]\([^)]*(#|\.md)[^)]*\))");
  const std::string fallback = field.fallback.empty() ? "" : fmt::format(" Default: {}.", field.fallback);
  return std::regex_replace(fmt::format("{} Values: {}.{}", field.doc, values_of(field), fallback), link,
                            "$1");
}

// Editors offer `properties`; the patterns admit the same keys in other letter cases.
Shape section_shape(const Section& section) {
  Shape shape{{"title", section.name}, {"type", "object"}, {"additionalProperties", false}};
  for (const Field& field : section.fields) {
    Shape property{{"description", description_of(field)}};
    property.update(or_null(value_shape(field)));
    shape["properties"][std::string(field.key)] = std::move(property);
    shape["patternProperties"][fmt::format("^(?!{}$){}$", field.key, caseless(field.key))] = {
        {"$ref",
         fmt::format("#{}/properties/{}",
                     &section == &scenario_section() ? "" : "/definitions/" + definition_name(section),
                     field.key)}};
  }
  return shape;
}

}  // namespace

std::string json_schema() {
  Shape schema{{"$schema", "http://json-schema.org/draft-07/schema#"}};
  schema.update(section_shape(scenario_section()));
  schema["title"] = "poolsim scenario";
  for (const Section* section : all_sections()) {
    if (section != &scenario_section())
      schema["definitions"][definition_name(*section)] = section_shape(*section);
  }
  return schema.dump(2) + "\n";
}

}  // namespace poolsim::reader
