#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "tests/models/query/fixture.hpp"

namespace poolsim::test {
namespace {

using Catch::Contains;

// c0, then c1 to c`count`, each reading the one before it wherever `body` has {0}.
std::string chained(const std::string& body, int count) {
  std::string sql = "WITH c0 AS (SELECT ak FROM a)";
  for (int i = 1; i <= count; ++i) {
    sql += fmt::format(", c{} AS ({})", i, fmt::format(fmt::runtime(body), fmt::format("c{}", i - 1)));
  }
  return sql + fmt::format(" SELECT ak FROM c{}", count);
}

}  // namespace

TEST_CASE("all unknown names are reported at once, each where it stands") {
  CHECK(errors_of("SELECT akk, YAER(ad)\nFROM a WHERE EXISTS (SELECT y FROM bb WHERE z = 1)") ==
        "q.sql:1:8: unknown column 'akk'; did you mean 'ak'?\n"
        "q.sql:1:13: unknown function 'YAER'; did you mean 'YEAR'?\n"
        "q.sql:2:36: unknown table or view 'bb'; did you mean 'b'?");
  CHECK(errors_of("SELECT ak FROM a GROUP BY akk") == "q.sql:1:27: unknown column 'akk'; did you mean 'ak'?");
}

TEST_CASE("faults have a position and a cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"SELECT ak FROM a p, a q", "1:8: the column 'ak' is ambiguous; write p.ak or q.ak"},
      {"SELECT a.ak FROM a p", "1:8: no table or alias 'a'"},
      {"SELECT 1 FROM a, a", "1:18: 'a' names two tables"},
      {"SELECT 1 FROM a, b JOIN c ON ak = ck", "1:30: unknown column 'ak'"},
      {"SELECT SUM(ax), ax FROM a", "1:17: the column 'ax' is neither in GROUP BY"},
      {"SELECT GROUPING(ax) FROM a GROUP BY ak", "1:17: the column 'ax' is neither in GROUP BY"},
      {"SELECT ak FROM a GROUP BY 1", "1:27: GROUP BY cannot take a constant"},
      {"SELECT 1 FROM a WHERE SUM(ax) > 1", "1:23: SUM cannot stand in WHERE; move the condition to HAVING"},
      {"SELECT MAX(SUM(ax)) FROM a", "1:12: SUM cannot stand in an aggregate"},
      {"SELECT SUM(an) FROM a", "1:12: SUM needs a number"},
      {"SELECT RANK() OVER () FROM a", "1:8: RANK needs an order"},
      {"SELECT LEFT(an) FROM a", "1:8: LEFT takes 2 arguments, not 1"},
      {"SELECT DATEADD(mnth, 1, ad) FROM a", "1:16: unknown date part 'mnth'; did you mean 'month'?"},
      {"SELECT 1 FROM a WHERE ad < '2023-02-30'", "1:28: '2023-02-30' is not a valid date"},
      {"SELECT 1 FROM a WHERE ad < 20230201", "1:28: 20230201 is not a valid date"},
      {"SELECT 1 FROM a WHERE ak IN (1, 'x')", "1:33: 'x' is not a valid int"},
      {"SELECT CAST('2023-13-01' AS date)", "1:13: '2023-13-01' is not a valid date"},
      {"SELECT DATEFROMPARTS(2023, 2, 30)", "is not a date of the calendar"},
      {"SELECT GETDATE() + 20231130", "is not a date of the calendar"},
      {"SELECT GETDATE() - 1e300", "is not a date of the calendar"},
      {"SELECT ak FROM a ORDER BY 2", "1:27: this constant in ORDER BY"},
      {"SELECT DISTINCT ak FROM a ORDER BY ax", "1:36: with SELECT DISTINCT"},
      {"SELECT TOP (-1) ak FROM a", "1:13: TOP cannot take"},
      {"SELECT 1 UNION SELECT 1, 2", "1:16: this query has 2 columns"},
      {"SELECT (SELECT * FROM c)", "the subquery has 2 columns"},
      {"SELECT * FROM (SELECT 1) t", "1:26: 't' has no name for its column 1"},
      {"WITH r AS (SELECT * FROM r) SELECT * FROM r", "1:26: the CTE 'r' reads itself"},
      {"SELECT @x", "1:8: the variable @x is not declared"},
      {"SELECT dbo.f(1)", "1:8: unknown function 'dbo.f'"},
      {"SELECT * FROM STRING_SPLIT('a')", "1:15: STRING_SPLIT takes 2 to 3 arguments"},
      {"SELECT 1 FROM a WHERE EXISTS (SELECT 1 FROM b WHERE bk = ak UNION SELECT 2)",
       "only some branches of a UNION"},
  };
  for (const auto& [sql, expected] : cases) {
    CAPTURE(sql);
    const std::string errors = errors_of(sql);
    CHECK_THAT(errors, Contains(expected));
    CHECK(errors.find('\n') == std::string::npos);
  }
}

TEST_CASE("a fault in a view is placed in the view") {
  const Schema schema =
      small_schema("CREATE VIEW v AS SELECT akk FROM a\nGO\nCREATE VIEW w AS SELECT * FROM w");
  const std::string expected = "views.sql:1:25: in view v: unknown column 'akk'; did you mean 'ak'?";
  CHECK(errors_of("SELECT * FROM v p, v q", schema) == expected);
  CHECK_THROWS_WITH(check_view(schema.views.at("dbo.v"), schema), expected);
  CHECK_THROWS_WITH(check_view(schema.views.at("dbo.w"), schema),
                    Contains("3:32: in view w: the view w is defined in terms"));
}

TEST_CASE("naming a broken object is not a second fault") {
  Schema schema = small_schema();
  schema.broken.insert("dbo.lost");
  CHECK_THROWS_AS(bound("SELECT x FROM lost", schema), InputError);
  CHECK(errors_of("SELECT x FROM lost", schema).empty());
}

TEST_CASE("views nest 32 deep, as on the service") {
  std::string views = "CREATE VIEW v1 AS SELECT ak FROM a\nGO\n";
  for (int i = 2; i <= 33; ++i) views += fmt::format("CREATE VIEW v{} AS SELECT ak FROM v{}\nGO\n", i, i - 1);
  const Schema schema = small_schema(views);
  CHECK(plan_of("SELECT * FROM v32", schema) == "a[ak]");
  CHECK_THAT(errors_of("SELECT * FROM v33", schema), Contains("more than 32 deep"));
}

TEST_CASE("statements that grow too large are refused") {
  CHECK_THAT(errors_of(chained("SELECT p.ak FROM {0} p, {0} q", 60)), Contains("more than 10000 operators"));
  CHECK_THAT(errors_of(chained("SELECT COUNT(DISTINCT ak) + COUNT(DISTINCT -ak) AS ak FROM {0}", 60)),
             Contains("more than 10000 operators"));
  CHECK_THAT(errors_of(chained("SELECT ak + 1 AS ak FROM {0}", 600)), Contains("on top of one another"));
  CHECK_THAT(errors_of(chained("SELECT ak FROM {0}", 2000)), Contains("levels of nesting"));
  CHECK_THAT(errors_of("SELECT " + repeated("ISNULL(", 60) + "ak" + repeated(", 0)", 60) + " FROM a"),
             Contains("terms"));
  CHECK_THAT(errors_of("SELECT 1 FROM a GROUP BY CUBE (ak" + repeated(", ax", 12) + ")"),
             Contains("4096 grouping sets"));
}

TEST_CASE("large statements within the limits are bound") {
  CHECK(errors_of(chained("SELECT ak + ak AS ak FROM {0}", 450) + " WHERE ak > 0").empty());
  CHECK(errors_of(chained("SELECT p.ak FROM {0} p JOIN b ON p.ak = bk", 100) + " WHERE ak = 1").empty());
  CHECK(errors_of("SELECT ak" + repeated(" + ax", 900) + " FROM a").empty());
}

}  // namespace poolsim::test
