#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "tests/support/scenario_folder.hpp"

namespace poolsim::test {

TEST_CASE_METHOD(ScenarioFolder,
                 "variables fill every kind of placeholder, and positions stay those of the file") {
  write("t.sql",
        "-- $(None)\nSELECT '$(day)', t_$(Day), [$(Area)], {{ area }}, <area>, #AREA#, ${area} FROM "
        "@area.t\nWHERE @area <b");
  const SourceText text = read("sql: t.sql\nvariables: {Area: harbour, $(Day): 07}").definitions.at(0);
  CHECK(text.text ==
        "-- $(None)\nSELECT '07', t_07, [harbour], harbour, harbour, harbour, harbour FROM harbour.t\nWHERE "
        "@area <b");
  CHECK(to_string(text.position_of(text.text.find("FROM"))) == "t.sql:2:75");
  CHECK(to_string(text.position_of(text.text.find("<b"))) == "t.sql:3:13");
  CHECK(std::ranges::count(notes.assumptions(), "variables", &Assumption::object) == 0);
}

TEST_CASE_METHOD(ScenarioFolder, "a variable without a value stays, and is listed") {
  write("t.sql", "CREATE TABLE $(Stage).t (a int)");
  CHECK(read("sql: t.sql").definitions.at(0).text == "CREATE TABLE $(Stage).t (a int)");
  CHECK(std::ranges::count(notes.assumptions(), "$(Stage)", &Assumption::field) == 1);
}

TEST_CASE_METHOD(ScenarioFolder,
                 ":r reads a file with the values that :setvar has given, unless the scenario does") {
  write("db/Parts/table.sql", "CREATE TABLE $(S).$(T) (a int)");
  write("db/run.sql",
        ":setvar T lost\r\n:setvar S \"a\"\r\n:r .\\parts\\Table.sql\r\n:SETVAR S b -- again\r\n:r "
        "\"Parts\\table.sql\"");
  std::vector<std::string> texts;
  for (const SourceText& source : read("sql: db/\nvariables: {t: kept}").definitions)
    texts.emplace_back(trim(source.text));
  CHECK(texts ==
        std::vector<std::string>{"CREATE TABLE a.kept (a int)", "CREATE TABLE b.kept (a int)", "-- again"});
  const Scenario run = read("workloads: {w: {steps: [{file: db/run.sql}]}}");
  CHECK_THAT(run.workloads[0].entries[0].sql.text, Catch::Contains("a.lost") && Catch::Contains("b.lost"));
}

TEST_CASE_METHOD(ScenarioFolder,
                 "a :r of a missing file, or of the file itself, is left for the parser to list") {
  const std::string script = ":r gone.sql\n:r self.sql\nSELECT 1";
  write("self.sql", script);
  CHECK(read("sql: self.sql").definitions.at(0).text == script);
}

TEST_CASE_METHOD(ScenarioFolder, "a variable that may be a secret is not shown") {
  write("t.sql", "CREATE DATABASE SCOPED CREDENTIAL c WITH IDENTITY = 'x', SECRET = '$(K)'");
  CHECK_THAT(read("sql: t.sql\nvariables: {K: hunter2}").resolved->dump(), !Catch::Contains("hunter2"));
  CHECK_THAT(read("variables: {Password: hunter2}").resolved->dump(), !Catch::Contains("hunter2"));
}

}  // namespace poolsim::test
