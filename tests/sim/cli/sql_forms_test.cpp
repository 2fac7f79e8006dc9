#include <catch2/catch.hpp>

#include "tests/support/program.hpp"

namespace poolsim::test {

using Catch::Contains;

TEST_CASE_METHOD(ProgramFolder, "newer and ODBC forms of T-SQL are planned, and keep their meaning") {
  write("q.sql",
        "SELECT LAST_VALUE(a) IGNORE NULLS OVER (ORDER BY s) FROM t\n"
        "SELECT TRIM(LEADING '0' FROM s), TRIM(BOTH FROM s) FROM t WHERE s LIKE 'a!_' {escape '!'}\n"
        "SELECT t.a FROM {oj t LEFT JOIN t u ON t.a = u.a}\n"
        "INSERT t (dbo.t.a, t.s) VALUES (1, 'x')\n"
        "DECLARE @none int, @right int = 0\n"
        "IF @none IS NOT DISTINCT FROM @none AND @none IS DISTINCT FROM 1 AND 1 IS DISTINCT FROM 2 SET "
        "@right += 1\n"
        "IF 1 IS DISTINCT FROM 1 OR @none IS DISTINCT FROM @none SET @right = -9\n"
        "IF {fn MOD({fn CONVERT('7', SQL_BIGINT)}, 4)} = 3 AND TRIM(TRAILING FROM ' a') = ' a' SET @right += "
        "1\n"
        "IF @right = 2 THROW 50000, 'all hold', 1\n");
  write("a.yaml",
        "tables: {t: {rows: 9, columns: {a: int, s: varchar(9)}}}\nworkloads: {w: {file: q.sql}}\n");
  CHECK_THAT(output({"run", "a.yaml", "--strict", "--format", "json"}), Contains(R"(all hold": 1)"));
}

TEST_CASE_METHOD(ProgramFolder,
                 "a project's variables have their defaults, unless the scenario overrides them") {
  write("mart/mart.sqlproj",
        "<Project><SqlCmdVariable Include=\"Unset\"><Value>x</Value></SqlCmdVariable>\n"
        "<SqlCmdVariable Include=\"Stage\">\n<DefaultValue>stg</DefaultValue></SqlCmdVariable></Project>");
  write("mart/tables/t.sql", "CREATE TABLE [$(stage)].t (a int) CREATE TABLE [$(Unset)].u (a int)");
  write("a.yaml", "sql: mart/tables\n");
  CHECK_THAT(output({"check", "a.yaml", "--format", "json"}), Contains(R"("stg.t": {)") &&
                                                                  Contains(R"("$(Unset).u": {)") &&
                                                                  Contains("its default in the .sqlproj"));
  CHECK_THAT(output({"check", "a.yaml", "--set", "variables.Stage=raw", "--format", "json"}),
             Contains(R"("raw.t": {)"));
}

TEST_CASE_METHOD(ProgramFolder, "a comment that is never closed costs no later definition") {
  const std::string dialect = GENERATE("synapse", "teradata");
  write("t.sql", "CREATE TABLE a (x int);\n/* oops\nCREATE TABLE b (x int);\n");
  write("a.yaml", "sql: {path: t.sql, dialect: " + dialect + "}\n");
  CHECK_THAT(run({"check", "a.yaml", "--format", "json"}).out,
             Contains(R"("tables": 2)") && Contains("this comment is never closed"));
}

TEST_CASE_METHOD(ProgramFolder, "no-break spaces in a scenario are spaces") {
  write("a.yaml", "tables:\n  t: {rows: 9, columns: {x: int}}\n");
  const std::string clean = output({"check", "a.yaml"});
  write("a.yaml", "tables:\n\u00A0\u00A0t:\u00A0{rows: 9, columns: {x: int}}\n");
  CHECK(output({"check", "a.yaml"}) == clean);
}

TEST_CASE_METHOD(ProgramFolder,
                 "a function that T-SQL lacks costs no statement, unless it is a slip in the scenario") {
  write("t.sql", "CT t (a INT, s VARCHAR(9));");
  write("q.sql",
        "SEL STRTOK(s, '-', 1), lib.ours(a), MEDIAN(a) FROM t GROUP BY 1, 2; SEL 1 FROM DBC.TablesV;");
  write("a.yaml",
        "sql: {path: t.sql, dialect: teradata}\ntables: {t: {rows: 1M}}\nworkloads: {w: {file: q.sql}}\n");
  CHECK_THAT(output({"run", "a.yaml", "--strict", "--format", "json"}),
             Contains(R"("field": "function OURS")") && !Contains(R"("failed": 1)"));
  write("b.yaml", "include: a.yaml\nworkloads: {v: {dialect: teradata, sql: SEL UPER(s) FROM t}}\n");
  CHECK_THAT(run({"check", "b.yaml"}).err, Contains("unknown function 'UPER'"));
}

}  // namespace poolsim::test
