#include <catch2/catch.hpp>

#include "tests/support/scenario_folder.hpp"

using namespace poolsim;
using namespace std::string_literals;

namespace {

using Names = std::vector<std::string>;

struct SqlFolder : test::ScenarioFolder {
  SqlFolder() {
    for (const char* file : {"ddl/b.sql", "ddl/a.SQL", "ddl/notes.txt", "ddl/v/a.sql", "ddl/v/w/c.sql",
                             "ddl/.git/x.sql", "odd [1]/d.sql"}) {
      write(file, "SELECT 1");
    }
    std::filesystem::create_directory_symlink("..", "ddl/v/loop");
  }

  Names files(const std::string& sql) {
    Names names;
    for (const SourceText& source : read("sql: " + sql).definitions) names.push_back(*source.file);
    return names;
  }
};

}  // namespace

TEST_CASE_METHOD(SqlFolder, "files, folders and globs are found in order, each once") {
  const Names all{"ddl/a.SQL", "ddl/b.sql", "ddl/v/a.sql", "ddl/v/w/c.sql"};
  CHECK(files("ddl") == all);
  CHECK(files("./ddl/") == all);
  CHECK(files("ddl/**/*.sql") == all);
  CHECK(files("ddl/*.sql") == Names{"ddl/a.SQL", "ddl/b.sql"});
  CHECK(files("'**/c.sql'") == Names{"ddl/v/w/c.sql"});
  CHECK(files("{path: ddl/notes.txt, dialect: TSQL}") == Names{"ddl/notes.txt"});
  CHECK(files("odd [1]/*.sql") == Names{"odd [1]/d.sql"});
  CHECK(files("[ddl/b.sql, ddl/v/../*.sql]") == Names{"ddl/b.sql", "ddl/a.SQL"});
}

TEST_CASE_METHOD(SqlFolder, "definitions can be typed in place") {
  const auto definitions =
      read("sql:\n- create table t (a int)\n- text: DROP TABLE t\n- ddl/b.sql").definitions;
  CHECK(definitions.at(0).typed);
  CHECK(definitions.at(1).text == "DROP TABLE t");
  CHECK_FALSE(definitions.at(2).typed);
}

TEST_CASE_METHOD(SqlFolder, "a source that gives no SQL is refused") {
  std::filesystem::create_directory("empty");
  check_error("sql: ddl/*.ddl", "a.yaml:1:6", "no file matches");
  check_error("sql: ddl/bb.sql", "a.yaml:1:6", "did you mean 'b.sql'");
  check_error("sql: empty", "a.yaml:1:6", "holds no .sql file");
  check_error("sql: ''", "a.yaml:1:6", "empty");
  check_error("sql: {dialect: teradta, path: ddl}", "a.yaml:1:16", "did you mean 'teradata'?");
  check_error("sql: {dialect: synapse}", "a.yaml:1:6", "'path' or 'text'");
}

TEST_CASE_METHOD(SqlFolder, "each file of a workload is an entry named after it") {
  const Scenario scenario = read(R"(
sql: ddl/b.sql
workloads:
  w: {mix: [{file: ddl, weight: 2}, {file: ddl/b.sql, name: again}]}
  short: {file: ddl/v/w}
)");
  Names names;
  for (const Entry& entry : scenario.workloads.at(0).entries) {
    names.push_back(entry.name);
    CHECK(entry.weight == (entry.name == "again" ? 1 : 2));
  }
  CHECK(names == Names{"ddl/a", "b", "v/a", "c", "again"});
  CHECK(scenario.workloads.at(1).entries.at(0).name == "c");
  CHECK(scenario.sql_files == 4);
  check_error("workloads: {w: {mix: [{name: x, file: ddl}]}}", "a.yaml:1:30", "cannot serve 4 files");
}

TEST_CASE_METHOD(SqlFolder, "a binary file is skipped, and a stray accent is replaced and listed") {
  write("in/binary.sql", "--\nS\0E\0"s);
  write("in/latin.sql", "SELECT 1\n-- caf\xE9\nFROM t");
  write("in/wide.sql", "\xFF\xFEG\0O\0"s);
  const auto definitions = read("pool: {level: 100}\nsql: in").definitions;
  REQUIRE(definitions.size() == 2);
  CHECK(definitions[0].text == "SELECT 1\n-- caf\uFFFD\nFROM t");
  CHECK(definitions[1].text == "GO");
  CHECK(to_string(notes.skipped().at(0).where) == "in/binary.sql:2:2");
  CHECK(notes.assumptions().at(0).object == "in/latin.sql:2:7");
  CHECK(read("workloads: {w: {file: in/binary.sql}}").workloads.at(0).entries.size() == 1);
  CHECK(notes.skipped().size() == 1);
}
