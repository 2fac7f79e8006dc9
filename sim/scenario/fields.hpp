#pragma once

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

// A key is declared once, and the reader, its messages and the reference all follow the declaration.
struct Field {
  std::string_view key;
  ValueKind kind;
  std::string_view doc;
  double least = 0, most = 0;
  std::vector<std::string> choices;
};

// The keys of one kind of map.
struct Section {
  std::string_view name;
  std::vector<Field> fields;
  std::vector<std::string_view> not_supported_yet;

  const Field* find(std::string_view key) const;
  bool knows(std::string_view key) const;  // as a field, or as not supported yet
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
