#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "tests/support/scenario_folder.hpp"

using namespace poolsim;
using test::ScenarioFolder;

namespace {

const std::string live_scenario = R"(
pool: {auto_create_statistics: false, cache: Warm, result_cache: false}
tables:
  T:
    partition: {column: d, by: month, keep: 3y}
    history: {loaded_every: 1d, resource_class: largerc, maintenance: rebuild}
    statistics: missing
files:
  "*/sales/*.csv": {rows: 7M, files: 60, total_size: 400MB, format: gzip, columns: {b: int, a: date}}
procedures:
  etl.Audit: {steps: [{sql: UPDATE r SET a = 1, rows_affected: 1}]}
  etl.Nothing: {steps: []}
workloads:
  w:
    steps:
      - load: {into: T, rows: 5k, method: bcp, batch: 1k, sorted_by: "[a]",
               values: {d: $today-1d, c: {top: {-1: 40%}, from: $today}},
               matches: {table: U, columns: a, share: 5%, within: 7d}}
      - {slide: T, cancel_after: 2h}
)";

// The keys stand on line 2, from column 2.
std::string one_step(const std::string& keys) {
  return "workloads: {w: {steps: [\n{" + keys + "}]}}";
}

}  // namespace

TEST_CASE_METHOD(ScenarioFolder, "loads, slides, files, stand-ins and a table's past are read") {
  const Scenario scenario = read(live_scenario);
  CHECK_FALSE(scenario.auto_create_statistics);
  const TableDescription& table = scenario.tables.at(0);
  CHECK(table.partition.keep.value().value.months == 36);
  CHECK(table.history.value().value.loaded_every.time == one_day);
  CHECK(table.history->value.resource_class == ResourceClass::largerc);
  CHECK(table.history->value.maintenance == Maintenance::rebuild);
  CHECK_FALSE(table.has_statistics.value().value);

  const NewRows& files = scenario.files.at(0).rows;
  CHECK(files.total_size.value().value == 400 * megabyte);
  CHECK(files.format.value().value == FileFormat::gzip);
  CHECK(files.columns.at(0).name.value == "b");
  CHECK(scenario.procedures.at(0).steps.at(0).rows_affected == 1);
  CHECK(scenario.procedures.at(1).steps.empty());

  const auto& steps = scenario.workloads.at(0).entries;
  const LoadAction& load = steps.at(0).load.value();
  CHECK(load.method == LoadMethod::bcp);
  CHECK(load.batch.value().value == 1000);
  CHECK(load.rows.sorted_by.value().value == "a");
  CHECK(load.rows.values.at(0).only.value().value == "$today-1d");
  CHECK(load.rows.values.at(1).column.from.value().value == "$today");
  CHECK(load.rows.matches.value().within.value().value.time == 7 * one_day);
  CHECK(steps.at(1).name == "step2");
  CHECK(steps[1].slide.value().value == "T");
  CHECK(steps[1].cancel_after == 2 * one_hour);
}

TEST_CASE_METHOD(ScenarioFolder, "--set reaches the keys of live tables") {
  const Scenario scenario = read(
      live_scenario,
      {"files.*/sales/*.csv.files=1", "files.*/new/a.b.parquet.rows=2", R"(files."*/y=1/[ab]".rows=3)",
       "procedures.[ETL].audit.steps.step1.rows_affected=4", "procedures.x.y.steps=SELECT 1",
       "tables.T.history.maintenance=none", "tables.T.partition.by=none",
       "workloads.w.steps.step1.load.values.c.top.1.5=1%", "workloads.w.steps.0.load.values.d.distinct=5"});
  REQUIRE(scenario.files.size() == 3);
  CHECK(scenario.files[0].rows.files.value().value == 1);
  CHECK(scenario.files[1].pattern.value == "*/new/a.b.parquet");
  CHECK(scenario.files[2].pattern.value == "*/y=1/[ab]");
  CHECK(scenario.procedures.at(0).steps.at(0).rows_affected == 4);
  CHECK(scenario.procedures.at(2).name.value == "x.y");
  CHECK(scenario.tables.at(0).history.value().value.maintenance == Maintenance::none);
  CHECK(scenario.tables[0].partition.keep);
  const auto& values = scenario.workloads.at(0).entries.at(0).load.value().rows.values;
  CHECK_FALSE(values.at(0).only);
  CHECK(values.at(1).column.top.value().value.at(1).value.value == "1.5");
}

TEST_CASE_METHOD(ScenarioFolder, "keys of live tables that cannot hold together draw one error each") {
  check_error(one_step("slide: T, sql: x"), "a.yaml:2:2", "one action");
  check_error(one_step("cancel_after: 1s"), "a.yaml:2:1", "nothing to run");
  check_error(one_step("rows_affected: 1, slide: T"), "a.yaml:2:2", "contradicts 'slide'");
  check_error(one_step("load: {rows: 1}"), "a.yaml:2:8", "has no 'into'");
  check_error(one_step("load: {rowz: 1, into: T}"), "a.yaml:2:9", "did you mean 'rows'");
  check_error(one_step("load: {batch: 5, rows: 1, into: T}"), "a.yaml:2:9", "method: bcp");
  check_error(one_step("load: {files: 5, rows: 1, into: T, method: insert}"), "a.yaml:2:9", "read no files");
  check_error(one_step("load: {method: bpc, batch: 5, rows: 1, into: T}"), "a.yaml:2:17", "bcp");
  check_error("files: {x: {total_size: 4M, rows: 1}}", "a.yaml:1:25", "not a size");
  check_error("tables: {T: {history: {maintenance: none}}}", "a.yaml:1:23", "loaded_every");
  check_error("procedures: {p: {steps: [{cancel_after: 1s, sql: x}]}}", "a.yaml:1:27", "calls the procedure");
}

TEST_CASE_METHOD(ScenarioFolder, "where SQL has a secret, no string that may be passed to it is echoed") {
  const std::string passing =
      GENERATE("EXEC ld @key = 'hunter2'", "exec ld 1, N'it''s hunter2'", "dbo.ld 'hunter2'",
               "DECLARE @a int = 1, @k char(9) = 'hunter2'", "SELECT 1 SET @k = (SELECT 'hunter2')",
               "SELECT 1 SET @k += 'hunter2'", "SELECT @a = 1, @k = CASE WHEN 1 = 1 THEN 'hunter2' END",
               "SELECT 1 /* EXEC ld 'hunter2' */");
  CAPTURE(passing);
  const std::string steps = one_step("sql: \"" + passing + " DELETE t WHERE a = 'plain'\"");
  const std::string echo =
      read("sql: ['CREATE PROC ld AS COPY INTO t WITH (credential = x)']\n" + steps).resolved->dump();
  CHECK_THAT(echo, !Catch::Contains("hunter2") && Catch::Contains("a = 'plain'"));
  CHECK_THAT(read(steps).resolved->dump(), Catch::Contains("hunter2"));
}

TEST_CASE_METHOD(ScenarioFolder, "a password that a system procedure takes by position is not echoed") {
  const std::string call =
      GENERATE("EXEC sp_addlogin 'a', hunter2", "DECLARE @p sysname = 'hunter2' EXEC sp_addlogin 'a', @p");
  CHECK_THAT(read(one_step("sql: \"" + call + "\"")).resolved->dump(), !Catch::Contains("hunter2"));
}

TEST_CASE_METHOD(ScenarioFolder, "no credential in a pattern or in SQL is echoed") {
  const std::string url = "\"https://me:hunter2@a/*?sv=1&sig=hunter2\"";
  const Scenario scenario =
      read("files: {" + url + ": {rows: 1}}\n" + one_step("sql: \"EXEC('COPY (SECRET = ''hunter2'')')\""),
           {"files." + url + ".files=2", R"(files."b/*?sig=hunter2".rows=2)"});
  REQUIRE(scenario.files.size() == 2);
  CHECK(scenario.files[0].pattern.value == "https://a/*");
  std::string shown = scenario.resolved->dump();
  for (const Assumption& assumed : notes.assumptions())
    shown += assumed.object + assumed.field + assumed.value;
  shown += join(errors(url + ": 1\nfiles:\n  " + url + ":\n  " + url + ": 2"), "\n");
  shown += join(errors("files: {}", {"files." + url + ".rows=x"}), "\n");
  shown += join(errors("files: {}", {"files.a?sig=hunter2.rows=1"}), "\n");
  CHECK_THAT(shown, !Catch::Contains("hunter2"));
}
