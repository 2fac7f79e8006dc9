// What declarations of keys are made of.
#include <algorithm>

#include "models/core/text.hpp"
#include "models/pool/resource_class.hpp"
#include "models/pool/service_level.hpp"
#include "sim/scenario/fields.hpp"

namespace poolsim::reader {

Field Field::listed(std::string_view its_values, std::string_view its_default) && {
  values = its_values;
  fallback = its_default;
  return std::move(*this);
}

Field Field::of(Parts its_parts) && {
  parts = its_parts;
  return std::move(*this);
}

const Field* Section::find(std::string_view key) const {
  const auto found =
      std::ranges::find_if(fields, [&](const Field& field) { return same_name(field.key, key); });
  return found == fields.end() ? nullptr : &*found;
}

Parts by_name(const Section& (*section)(), std::optional<ValueKind> value) {
  return {section, value, true};
}

Field choice_field(std::string_view key, std::string_view doc, std::vector<std::string> choices) {
  return {.key = key, .kind = Is::choice, .doc = doc, .choices = std::move(choices)};
}

Field level_field(std::string_view key, std::string_view doc) {
  Field field{key, Is::text, doc};
  for (const ServiceLevel& level : service_levels()) field.choices.push_back(level.name());
  for (const ServiceLevel& level : service_levels()) field.choices.push_back(std::to_string(level.dwu));
  field.pattern = lower(join(field.choices, "|"));
  return field;
}

Field class_field(std::string_view doc) {
  Field field{"resource_class", Is::text, doc};
  for (std::size_t i = 0; i < resource_class_count; ++i)
    field.choices.push_back(to_string(static_cast<ResourceClass>(i)));
  return field;
}

Field dialect_field(std::string_view doc) {
  return {
      .key = "dialect", .kind = Is::text, .doc = doc, .choices = {"synapse", "tsql", "teradata", "netezza"}};
}

Field distribution_field(std::string_view doc) {
  return {.key = "distribution",
          .kind = Is::text,
          .doc = doc,
          .choices = {"round_robin", "replicate"},
          .pattern = R"(round_robin|replicate|hash\s*\(.+\))"};
}

Field index_field(std::string_view doc) {
  return {.key = "index",
          .kind = Is::text,
          .doc = doc,
          .choices = {"columnstore", "heap"},
          .pattern = R"(columnstore|heap|(ordered|clustered)\s*\(.+\))"};
}

Field growth_field(std::string_view doc) {
  return {"growth", Is::growth, doc, -0.99, 100};
}

}  // namespace poolsim::reader
