#include <catch2/catch.hpp>

#include "tests/models/query/fixture.hpp"
#include "tests/models/query/interpreter.hpp"

namespace poolsim::test {
namespace {

using ResultRows = std::vector<std::string>;

// a (ak, ax), b (bk, bx) and c (ck, cx).
const Tables few_rows{
    {{1.0, 10.0}, {2.0, 20.0}, {3.0, Value()}}, {{1.0, 5.0}, {1.0, 7.0}, {2.0, 9.0}}, {{3.0, 1.0}}};

void check_results(const std::vector<std::pair<std::string, ResultRows>>& cases) {
  for (const auto& [sql, expected] : cases) {
    CAPTURE(sql);
    CHECK(run(bound(sql), few_rows) == expected);
  }
}

}  // namespace

TEST_CASE("APPLY gives the rows that its subquery has for each outer row") {
  check_results({
      {"SELECT ak, x.bx FROM a CROSS APPLY (SELECT bx FROM b WHERE bk = ak) x", {"1,5", "1,7", "2,9"}},
      {"SELECT ak, x.bx FROM a OUTER APPLY (SELECT TOP 1 bx FROM b WHERE bk = ak ORDER BY bx) x",
       {"1,5", "2,9", "3,NULL"}},
      {"SELECT ak, n FROM a CROSS APPLY (SELECT COUNT(*) n FROM b WHERE bk = ak) x", {"1,2", "2,1", "3,0"}},
      {"SELECT y FROM a CROSS APPLY (SELECT ak * 2 AS x) p CROSS APPLY (SELECT x + 1 AS y) q",
       {"3", "5", "7"}},
      {"SELECT n, v FROM a CROSS APPLY (VALUES (1, ak), (2, ax)) x (n, v) WHERE ak = 2", {"1,2", "2,20"}},
      {"SELECT v FROM a CROSS APPLY (SELECT ak UNION ALL SELECT ax) x (v) WHERE ak = 1", {"1", "10"}},
      {"SELECT ak, s FROM a CROSS APPLY (SELECT ax + bx AS s FROM b WHERE bk = ak) x",
       {"1,15", "1,17", "2,29"}},
      {"SELECT ak, value FROM a CROSS APPLY STRING_SPLIT('p,,q', ',') WHERE ak = 1 AND value <> ''",
       {"1,p", "1,q"}},
  });
}

TEST_CASE("PIVOT groups by the columns that it does not name, and UNPIVOT leaves out NULLs") {
  check_results({
      {"SELECT * FROM (SELECT bk, bx FROM b) s PIVOT (SUM(bx) FOR bk IN ([1], [2], [3])) p", {"12,9,NULL"}},
      {"SELECT bk, [5], p.[9] FROM (SELECT bk, bx, 1 AS one FROM b) s PIVOT (COUNT(one) FOR s.bx IN ([5], "
       "[9])) AS p",
       {"1,1,0", "2,0,1"}},
      {"SELECT n, v FROM (SELECT ak, ax FROM a WHERE ak > 1) s UNPIVOT (v FOR n IN (ak, ax)) u",
       {"ak,2", "ak,3", "ax,20"}},
      {"SELECT ak, v FROM a UNPIVOT (v FOR n IN (ax)) u", {"1,10", "2,20"}},
  });
}

TEST_CASE("an outer column may stand in a subquery's UNION, GROUP BY and ORDER BY") {
  check_results({
      {"SELECT ak FROM a WHERE EXISTS (SELECT 1 FROM b WHERE bk = ak AND bx > 8 UNION ALL SELECT 1 FROM c "
       "WHERE ak = ck)",
       {"2", "3"}},
      {"SELECT ak, (SELECT SUM(bx) FROM b WHERE bk = ak GROUP BY ax) FROM a", {"1,12", "2,9", "3,NULL"}},
      {"SELECT (SELECT TOP 1 bx FROM b WHERE bk = ak ORDER BY ax, bx) FROM a", {"5", "9", "NULL"}},
  });
}

TEST_CASE("what is only approximated is listed") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"SELECT (SELECT MAX(v) FROM (VALUES (ak), (ax)) x (v)) FROM a", "subquery"},
      {"SELECT value FROM a CROSS APPLY STRING_SPLIT(an, ';')", "STRING_SPLIT"},
      {"SELECT j.id FROM a OUTER APPLY OPENJSON(an, '$.items') WITH (id int '$.id', rest nvarchar(max) AS "
       "JSON) j",
       "OPENJSON"},
      {"SELECT d.ak, p.score FROM PREDICT(MODEL = 0x01, DATA = a AS d, RUNTIME = ONNX) WITH (score float) AS "
       "p",
       "PREDICT"},
      {"SELECT ak FROM a TABLESAMPLE (10 PERCENT)", "TABLESAMPLE"},
      {"SELECT ak FROM a GROUP BY ak WITH (DISTRIBUTED_AGG)", "hint"},
      {"SELECT t.name, SUM(used) FROM (SELECT * FROM sys.tables) t GROUP BY t.name",
       "system view sys.tables"},
      {"SELECT ak FROM a WHERE ad > '$(Since)'", "$(Since)"},
      {"SELECT TOP $(Few) ak FROM a", "$(Few)"},
  };
  for (const auto& [sql, field] : cases) {
    CAPTURE(sql);
    CHECK(std::ranges::count(bound(sql).assumptions, field, &Assumption::field) == 1);
  }
}

TEST_CASE("other spellings mean what the plain ones do") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"ak > = 1 AND ax < > 2", "ak >= 1 AND ax <> 2"},
      {"ad = {d '2023-11-01'}", "ad = '2023-11-01'"},
      {"{fn UCASE(an)} = 'X' AND {fn QUARTER(ad)} = 2", "UPPER(an) = 'X' AND DATEPART(quarter, ad) = 2"},
      {"ad > '12/31/99' AND ad < '490102' AND ad <> '2001'",
       "ad > '1999-12-31' AND ad < '2049-01-02' AND ad <> '2001-01-01'"},
      {"{fn TIMESTAMPADD(SQL_TSI_DAY, 1, ad)} = ad", "DATEADD(day, 1, ad) = ad"},
      {"{fn TRUNCATE(ax, -1)} = 0", "ROUND(ax, -1, 1) = 0"},
      {"ad < CURRENT_DATE", "ad < '2023-11-15'"},
      {"CHECKSUM(*) = 0", "CHECKSUM(ak, ax, ad, an) = 0"},
      {"TRY_PARSE(an AS int) = 1", "TRY_CAST(an AS int) = 1"},
  };
  for (const auto& [written, plain] : cases)
    CHECK(plan_of("SELECT ak FROM a WHERE " + written) == plan_of("SELECT ak FROM a WHERE " + plain));
}

}  // namespace poolsim::test
