#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace poolsim::reader {

enum class ValueKind {
  text,
  choice,
  boolean,
  seed,
  moment,
  // These have a range: in seconds for times, and per second for rates.
  number,
  count,
  share,
  time,
  size,
  rate,
  growth,  // a year
  money,
  // These have parts. A single value stands for a list of one.
  list,
  map,
};

struct Section;

// What stands in a list or a map: the keys of a section, a single value, or either.
struct Parts {
  const Section& (*section)() = nullptr;
  std::optional<ValueKind> value;
  bool are_named = false;  // the map's keys are the user's names, and each holds one of these
};

// A key is declared once. The reader, its messages, the JSON Schema and docs/scenario.md follow the
// declaration; after a change, run scripts/reference.
struct Field {
  std::string_view key;
  ValueKind kind;
  std::string_view doc;
  double least = 0, most = 0;
  std::vector<std::string> choices;
  std::string pattern;             // of all that it takes, in lower case, if that is more than its choices
  std::string_view values = "{}";  // in words, where {} stands for its range or its choices
  std::string_view fallback;       // the default, in words
  Parts parts;

  Field listed(std::string_view its_values, std::string_view its_default = {}) &&;
  Field of(Parts its_parts) &&;
};

using Is = ValueKind;
Parts by_name(const Section& (*section)(), std::optional<ValueKind> value = {});
Field choice_field(std::string_view key, std::string_view doc, std::vector<std::string> choices);
Field level_field(std::string_view key, std::string_view doc);
Field class_field(std::string_view doc);
Field dialect_field(std::string_view doc);
Field distribution_field(std::string_view doc);
Field index_field(std::string_view doc);
Field growth_field(std::string_view doc);

// The keys of one kind of map.
struct Section {
  std::string_view name;
  std::vector<Field> fields;

  const Field* find(std::string_view key) const;
};

const Section& scenario_section();
const Section& definition_section();
const Section& pool_section();
const Section& schedule_section();
const Section& profile_section();
const Section& profile_errors_section();
const Section& error_range_section();
const Section& table_section();
const Section& partition_section();
const Section& history_section();
const Section& measured_section();
const Section& rowgroups_section();
const Section& column_section();
const Section& workload_section();
const Section& log_section();
const Section& log_columns_section();
const Section& entry_section();
const Section& parameter_section();
const Section& load_section();
const Section& file_set_section();
const Section& matches_section();
const Section& procedure_section();
const Section& target_section();
std::vector<const Section*> all_sections();

}  // namespace poolsim::reader
