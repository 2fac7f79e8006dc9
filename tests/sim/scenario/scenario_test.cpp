#include <fstream>
#include <iterator>

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "sim/scenario/fields.hpp"
#include "tests/support/scenario_folder.hpp"

using namespace poolsim;
using test::ScenarioFolder;

TEST_CASE_METHOD(ScenarioFolder, "defaults fill what is not stated") {
  const Scenario scenario = read("format: 1");
  CHECK(scenario.name == "a");
  CHECK(scenario.seed == 1);
  CHECK(format_timestamp(scenario.start) == "2025-01-01 00:00:00.000");
  CHECK_FALSE(scenario.duration);
  CHECK(scenario.level.dwu == 1000);
  REQUIRE(notes.assumptions().size() == 1);
  CHECK(notes.assumptions()[0].field == "level");
}

TEST_CASE_METHOD(ScenarioFolder, "the top-level keys are read, in any case") {
  const Scenario scenario = read("Name: Mart\nSTART: 2023-11-01 08:30\nduration: 24h\nPool: {Level: dw300c}");
  CHECK(scenario.name == "Mart");
  CHECK(format_timestamp(scenario.start) == "2023-11-01 08:30:00.000");
  CHECK(scenario.duration == one_day);
  CHECK(scenario.level.dwu == 300);
  CHECK(notes.assumptions().empty());
}

TEST_CASE_METHOD(ScenarioFolder, "a profile is a map, a file, or a file with overrides") {
  write("p.yaml", "seek_us: 1\nsort_ns: 2");
  CHECK(read("pool: {profile: {seek_us: 7}}").profile.seek_us == 7);
  const Profile profile = read("pool: {profile: p.yaml}", {"pool.profile.sort_ns=3"}).profile;
  CHECK(profile.seek_us == 1);
  CHECK(profile.sort_ns == 3);
  CHECK(profile.node_cores == default_profile().node_cores);
  write("p.yaml", "node_cores: 0");
  check_error("pool: {profile: p.yaml}", "p.yaml:1:13", "out of range");
  check_error("pool: {profile: {seek_ms: 1}}", "a.yaml:1:18", "did you mean 'seek_us'");
}

TEST_CASE_METHOD(ScenarioFolder, "all errors come at once, in the order of their lines") {
  const auto lines = errors("format: 2\npool: {levl: 100}\nvariables: {a: [1]}\ntables: {T: {rows: many}}");
  REQUIRE(lines.size() == 4);
  CHECK(lines[0].starts_with("a.yaml:1:9: 'format' cannot be '2'"));
  CHECK(lines[1] == "a.yaml:2:8: unknown key 'levl' in 'pool'; did you mean 'level'?");
  CHECK(lines[2].starts_with("a.yaml:3:16: "));
  CHECK(lines[3].starts_with("a.yaml:4:20: 'many' is not a number"));
}

TEST_CASE_METHOD(ScenarioFolder, "no declared key is ignored") {
  using namespace reader;
  const std::vector<std::pair<const Section*, std::string>> places{
      {&scenario_section(), "@"},
      {&definition_section(), "sql: [@]"},
      {&pool_section(), "pool: @"},
      {&profile_section(), "pool: {profile: @}"},
      {&profile_errors_section(), "pool: {profile: {errors: @}}"},
      {&error_range_section(), "pool: {profile: {errors: {loads: @}}}"},
      {&table_section(), "tables: {T: @}"},
      {&partition_section(), "tables: {T: {partition: @}}"},
      {&column_section(), "tables: {T: {columns: {c: @}}}"},
      {&workload_section(), "workloads: {w: @}"},
      {&entry_section(), "workloads: {w: {mix: [@]}}"},
      {&history_section(), "tables: {T: {history: @}}"},
      {&load_section(), "workloads: {w: {mix: [{load: @}]}}"},
      {&file_set_section(), "files: {x: @}"},
      {&matches_section(), "files: {x: {rows: 1, matches: @}}"},
      {&procedure_section(), "procedures: {p: @}"},
      {&schedule_section(), "pool: {schedule: [@]}"},
      {&parameter_section(), "workloads: {w: {mix: [{sql: x, params: {p: @}}]}}"},
      {&measured_section(), "tables: {t: {measured: @}}"},
      {&rowgroups_section(), "tables: {t: {measured: {rowgroups: [@]}}}"},
      {&log_section(), "workloads: {w: {log: @}}"},
      {&log_columns_section(), "workloads: {w: {log: {columns: @}}}"},
      {&target_section(), "targets: [@]"}};
  REQUIRE(places.size() == all_sections().size());
  for (const auto& place : places) {
    const auto with = [&](std::string_view key) {
      return std::string(place.second)
          .replace(place.second.find('@'), 1, fmt::format("{{{}:\n  [[[x]]]}}", key));
    };
    for (const Field& field : place.first->fields) {
      const auto lines = errors(with(field.key));
      CAPTURE(field.key, lines);
      CHECK((!lines.empty() && lines.back().starts_with("a.yaml:2:")));
    }
  }
}

TEST_CASE("the reference lists every key with its meaning") {
  std::ifstream in(POOLSIM_SOURCE_DIR "/docs/scenario.md");
  const std::string page(std::istreambuf_iterator<char>(in), {});
  const auto has = [&](const std::string& text) { return page.find(text) != std::string::npos; };
  for (const reader::Section* section : reader::all_sections()) {
    for (const reader::Field& field : section->fields) {
      CAPTURE(field.key, field.doc);
      CHECK(has(fmt::format("| `{}` | {} |", field.key, field.doc)));
    }
  }
}

TEST_CASE_METHOD(ScenarioFolder, "the TPC-H example is read") {
  const Scenario scenario = read(ScenarioInput{.file = POOLSIM_SOURCE_DIR "/scenarios/tpch/tpch.yaml"});
  CHECK(scenario.tables.size() == 8);
  REQUIRE(scenario.workloads.at(0).entries.size() == 22);
  CHECK(scenario.workloads[0].entries.back().name == "q22");
}
