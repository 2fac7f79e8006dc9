#include <catch2/catch.hpp>

#include "tests/support/program.hpp"

namespace poolsim::test {

using Catch::Contains;

TEST_CASE_METHOD(ProgramFolder, "Teradata and Netezza files are simulated as they are") {
  write("td/1_views.sql", "REPLACE VIEW recent AS SEL ship, dues FROM calls WHERE seen > DATE - 30;");
  write("td/2_tables.sql",
        "CREATE MULTISET TABLE port.calls, FALLBACK (ship INTEGER, dues DECIMAL(9,2), seen DATE)\n"
        "PRIMARY INDEX (ship) PARTITION BY RANGE_N(seen BETWEEN DATE '2024-01-01' AND DATE '2024-12-31'\n"
        "EACH INTERVAL '1' MONTH);\n");
  write("nz.sql", "CREATE TABLE SEA.ADMIN.SHIPS (SHIP INT4, TONS INT8) DISTRIBUTE ON RANDOM;");
  write(
      "a.yaml",
      "sql: [{path: td, dialect: teradata}, {path: nz.sql, dialect: Netezza}]\n"
      "tables: {port.calls: {rows: 1M}, ADMIN.SHIPS: {rows: 1k}}\n"
      "workloads:\n  w:\n    dialect: teradata\n    steps:\n"
      "      - SEL ship, SUM(dues) s FROM recent GROUP BY 1 QUALIFY RANK() OVER (ORDER BY s DESC) LE 3\n"
      "      - {dialect: netezza, sql: 'SELECT tons::INT4 FROM ships JOIN port.calls USING (ship) LIMIT 5'}\n"
      "      - {dialect: synapse, sql: 'SELECT TOP 1 [ship] FROM port.calls'}\n"
      "      - DEL calls WHERE ship MOD 2 = 0\n");
  CHECK_THAT(output({"run", "a.yaml", "--strict", "--format", "json"}),
             Contains(R"j("distribution": "hash(ship)")j") && Contains(R"("partitions": 13)") &&
                 Contains(R"("distribution": "round_robin")") && Contains(R"("field": "FALLBACK")") &&
                 !Contains(R"("failed": 1)"));
}

TEST_CASE_METHOD(ProgramFolder, "what is not translated is placed in the user's text, and counted") {
  write("td.sql",
        "CT t (a INT);\n\nCREATE TRIGGER g AFTER INSERT ON t (DEL t;);\nCT u (a INT);\nCT v (a INT);\n");
  write("a.yaml", "sql: {path: td.sql, dialect: teradata}\n");
  CHECK_THAT(run({"check", "a.yaml", "--format", "json"}).out, Contains(R"("line": 3)") &&
                                                                   Contains("Synapse has no triggers") &&
                                                                   Contains(R"("coverage_pct": 75)"));

  write("b.yaml",
        "include: a.yaml\nworkloads:\n  w:\n    sql: |\n      SEL a\n      FROM t QUALIFY RANK(nope) = 1\n");
  const Outcome typed = run({"check", "b.yaml"});
  CHECK(typed.status == 2);
  CHECK_THAT(typed.err, Contains("b.yaml:6:27: unknown column 'nope'"));
}

}  // namespace poolsim::test
