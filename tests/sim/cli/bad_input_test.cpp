#include <sstream>

#include <catch2/catch.hpp>

#include "tests/support/program.hpp"

namespace poolsim::test {
namespace {

using Catch::Contains;

struct Fault {
  std::string place, cause, suggestion;
};

// Standard error must hold these faults and nothing else, which also rules out a SimGrid log line.
void check_refusal(const Outcome& outcome, const std::vector<Fault>& faults) {
  CAPTURE(outcome.err);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  std::istringstream err(outcome.err);
  std::string line;
  for (const Fault& fault : faults) {
    REQUIRE(std::getline(err, line));
    CHECK_THAT(line, Catch::StartsWith(fault.place + ": ") && Contains(fault.cause));
    CHECK_THAT(line.substr(line.find("; ")), Contains(fault.suggestion));
  }
  CHECK_FALSE(std::getline(err, line));
}

// Five sound lines, so that what follows begins on line 6.
std::string table_and(const std::string& rest) {
  return "tables:\n  Sales:\n    rows: 1M\n    columns:\n      Amount: int\n" + rest + "\n";
}

std::string query(const std::string& sql) {
  return "workloads:\n  w:\n    sql: " + sql;
}

TEST_CASE_METHOD(ProgramFolder, "each kind of bad input is located, explained and given a remedy") {
  const auto [rest, fault] = GENERATE(table<std::string, Fault>({
      {"poool: {level: 100}", {"a.yaml:6:1", "unknown key 'poool'", "did you mean 'pool'"}},
      {"    rows: 2M", {"a.yaml:6:5", "repeated key 'rows'", "keep one"}},
      {"      z: {type: int, zipf: 11}", {"a.yaml:6:28", "out of range", "0 to 10"}},
      {"pool: {level: DW700c}", {"a.yaml:6:15", "DW700c", "DW500c"}},
      {"      d: {type: date, from: 2023-02-30}", {"a.yaml:6:29", "2023-02-30", "write it like"}},
      {"    distribution: hash(Amont)", {"a.yaml:6:24", "no column 'Amont'", "did you mean 'Amount'"}},
      {"      c: {type: char(2), top: {US: 70%, GB: 40%}}", {"a.yaml:6:26", "110 %", "within 100 %"}},
      {"      m: {type: decimal(10,2)}", {"a.yaml:6:17", "comma", "quote it: \"decimal(10,2)\""}},
      {"pool: [", {"a.yaml:6:7", "invalid YAML", "close it"}},
      {query("SELECT Amount FROM Sale"), {"a.yaml:8:29", "'Sale'", "did you mean 'Sales'"}},
      {query("SELECT Amont FROM Sales"), {"a.yaml:8:17", "unknown column 'Amont'", "did you mean 'Amount'"}},
      {query("|\n      SELECT Amount\n      FROM Sales WHERE > 1"),
       {"a.yaml:10:24", "expected a value", "write"}},
  }));
  write("a.yaml", table_and(rest));
  for (const Arguments& command :
       {Arguments{"run", "a.yaml"}, Arguments{"check", "a.yaml", "--format", "json"},
        Arguments{"explain", "a.yaml", "--sql", "SELECT 1"}, Arguments{"show", "a.yaml", "waits"}}) {
    CAPTURE(command, rest);
    check_refusal(run(command), {fault});
  }
}

TEST_CASE_METHOD(ProgramFolder, "an include cycle is named where it closes") {
  write("a.yaml", "include: b.yaml\n");
  write("b.yaml", "seed: 2\ninclude: a.yaml\n");
  check_refusal(run({"run", "a.yaml"}), {{"b.yaml:2:10", "a.yaml -> b.yaml -> a.yaml", "remove"}});
}

TEST_CASE_METHOD(ProgramFolder, "all faults of a file come at once, those of its SQL too") {
  write("a.yaml", table_and("sed: 1\n" + query("SELECT Amont FROM Sales") + "\n  v:\n    sql: SELECT 1 +"));
  check_refusal(run({"run", "a.yaml"}), {{"a.yaml:6:1", "unknown key 'sed'", "'seed'"},
                                         {"a.yaml:9:17", "unknown column 'Amont'", "'Amount'"},
                                         {"a.yaml:11:20", "expected a value", "write"}});
}

TEST_CASE_METHOD(ProgramFolder, "bad usage is refused with what is wrong") {
  write("a.yaml", table_and(query("SELECT Amount FROM Sales")));
  const auto [command, words] = GENERATE(table<Arguments, std::string>({
      {{"rn", "a.yaml"}, "did you mean 'run'"},
      {{"run"}, "SCENARIO"},
      {{"help", "run", "check"}, "unexpected argument 'check'"},
      {{"run", "a.yaml", "--jobs", "0"}, "from 1 to 512"},
      {{"run", "missing.yaml"}, "missing.yaml"},
      {{"run", "a.yaml", "--format", "xml"}, "xml"},
      {{"run", "a.yaml", "--seed", "-1"}, "seed"},
      {{"run", "a.yaml", "--set", "pool.levle=100"}, "did you mean 'level'"},
      {{"run", "a.yaml", "--out", "a.yaml"}, "a.yaml"},
      {{"explain", "a.yaml", "nothing"}, "nothing"},
      {{"show", "a.yaml", "rowgroups"}, "did you mean 'row-groups'"},
      {{"show", "a.yaml", "space-used", "Sale"}, "did you mean 'Sales'"},
  }));
  CAPTURE(command);
  const Outcome outcome = run(command);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, Contains(words));
}

TEST_CASE_METHOD(ProgramFolder, "a fault in a table's rows, types or partitions hides none of its others") {
  write("a.yaml", R"(tables:
  T:
    rows: many
    distribution: hash(Nope)
    index: ordered(a)
    partition: {column: dd, by: fortnight}
    columns:
      a: {type: dat, from: 2023-01-01}
      d: {type: date, from: 2023-02-30}
      k: {type: smallint, unique: true, from: 1, to: 9}
      n: int
  U:
    rows: 1M
    partition: {column: a, boundaries: [2023-01-01]}
    columns:
      a: {nullable: true}
      f: {type: int, references: T.n, from: 1, to: 50000}
workloads:
  w:
    sql: SELECT Amont FROM T WHERE a > '2023-06-01'
)");
  check_refusal(run({"check", "a.yaml"}), {{"a.yaml:3:11", "many", ""},
                                           {"a.yaml:4:24", "no column 'Nope'", ""},
                                           {"a.yaml:6:25", "no column 'dd'", "'d'"},
                                           {"a.yaml:6:33", "fortnight", "month"},
                                           {"a.yaml:8:17", "'dat' is not a type", "'date'"},
                                           {"a.yaml:9:29", "2023-02-30", "write it like"},
                                           {"a.yaml:16:7", "no type", "type: int"},
                                           {"a.yaml:20:17", "unknown column 'Amont'", ""}});
}

TEST_CASE_METHOD(ProgramFolder, "a refusal names the files that were skipped") {
  write("ddl.sql", std::string("C\0R\0E\0", 6));
  write("a.yaml", "sql: ddl.sql\ntables: {T: {rows: 1M}}\n");
  const Fault skip{"ddl.sql:1:2", "skipped", "byte-order mark"};
  check_refusal(run({"check", "a.yaml"}), {{"a.yaml:2:10", "no columns", "CREATE TABLE"}, skip});
  write("a.yaml", "sql: ddl.sql\n" + query("SELECT a FROM T"));
  check_refusal(run({"check", "a.yaml"}), {{"a.yaml:4:24", "unknown table", ""}, skip});
  write("a.yaml", "sql: ddl.sql\n");
  check_refusal(run({"check", "a.yaml", "--strict"}), {{"ddl.sql:1:2", "not text", "--strict"}});
}

TEST_CASE_METHOD(ProgramFolder, "a cycle of bare includes is not also called empty") {
  write("a.yaml", "include: a.yaml\n");
  check_refusal(run({"run", "a.yaml"}), {{"a.yaml:1:10", "include cycle", "remove"}});
}

TEST_CASE_METHOD(ProgramFolder, "a wrong number is told the right ones") {
  write("a.yaml", "workloads: {w: {mix: [{name: a, sql: SELECT 1}, {name: b, sql: SELECT 2}]}}\n");
  check_refusal(run({"check", "a.yaml", "--set", "workloads.w.mix.5.weight=2"}),
                {{"--set workloads.w.mix.5.weight", "no item '5'", "the last is 1"}});
  CHECK_THAT(run({"check", "a.yaml", "--set", "format=2"}).err, Contains("the only choice is '1'"));
}

TEST_CASE_METHOD(ProgramFolder, "a lone CR ends a line of YAML") {
  write("a.yaml", "# a comment\rtables:\r  T:\r    rows: 1M\r    columns: {a: int}\r" +
                      std::string("workloads:\r  w:\r    sql: |\r      SELECT a\r      FROM Nope\r"));
  check_refusal(run({"run", "a.yaml"}), {{"a.yaml:10:12", "unknown table", ""}});
}

}  // namespace
}  // namespace poolsim::test
