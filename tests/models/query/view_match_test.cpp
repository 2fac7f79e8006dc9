#include "models/query/view_match.hpp"

#include <sstream>

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "models/core/random.hpp"
#include "models/core/text.hpp"
#include "models/schema/ddl.hpp"
#include "models/sql/parser.hpp"
#include "tests/models/query/fixture.hpp"
#include "tests/models/query/interpreter.hpp"
#include "tests/support/random_query.hpp"

namespace poolsim::test {
namespace {

// The view v over the small schema. Its rows are table 3.
class OneView {
 public:
  explicit OneView(const std::string& select, const std::string& options = "ROUND_ROBIN, FOR_APPEND") {
    const auto statements = sql::parse_script(SourceText::whole(
        "v.sql", fmt::format("CREATE MATERIALIZED VIEW v WITH (DISTRIBUTION = {}) AS {}", options, select)));
    const View view = view_of(std::get<sql::CreateMaterializedView>(statements.at(0).body), true);
    definition = define_materialized(view, schema_);
    schema_.views["dbo.v"] = view;
  }

  std::optional<BoundQuery> matched(const std::string& sql) const {
    return matched_to_views(bound(sql, schema_), {{3, &definition}}, schema_,
                            [](const BoundQuery&) { return nullptr; });
  }

  ViewDefinition definition;

 private:
  Schema schema_ = small_schema("CREATE VIEW ab AS SELECT * FROM b JOIN a ON bk = ak");
};

std::string view_refusal(const std::string& select, const std::string& options = "ROUND_ROBIN") {
  try {
    const OneView view(select, options);
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

std::vector<std::vector<Value>> as_values(const std::vector<std::string>& rows) {
  std::vector<std::vector<Value>> values;
  for (const std::string& row : rows) {
    std::istringstream fields(row);
    values.emplace_back();
    for (std::string field; std::getline(fields, field, ',');)
      values.back().push_back(field == "NULL" ? Value() : Value(std::stod(field)));
  }
  return values;
}

class ViewDraws {
 public:
  explicit ViewDraws(std::uint64_t seed) : stream_(Key(seed)) {}

  std::string pick(const std::vector<std::string>& choices) { return choices[stream_() % choices.size()]; }

  std::string filter() {
    const std::string column = pick({"ak", "bk", "ax", "bx"});
    const std::string test =
        pick({"> 0", ">= 1", "> 1", "< 2.5", "= 1", "<> 0", "IN (1, 2)", "IS NULL", "IS NOT NULL"});
    return pick(
        {"1 = 1", "1 = 1", column + " " + test, column + " " + test, column + " " + test + " OR bx = 2"});
  }

  Tables tables(std::size_t rows) {
    Tables all(3);
    const auto value = [&] {
      return stream_() % 6 == 0 ? Value() : Value(static_cast<double>(stream_() % 4));
    };
    for (auto& table : all) {
      while (table.size() < rows) table.push_back({value(), value()});
    }
    return all;
  }

 private:
  Stream stream_;
};

}  // namespace

TEST_CASE("a query that the view can answer reads it in the place of its tables") {
  const OneView view(
      "SELECT ak, bx, YEAR(ad) y, SUM(ax * bx) s, AVG(ax) m, MAX(bd) x FROM a JOIN b ON ak = bk "
      "WHERE ax > 2 AND an IN ('x', 'y') GROUP BY ak, bx, YEAR(ad)");
  const std::string kept = " ax > 2 AND an IN ('x', 'y') ";
  const std::string sql = GENERATE_COPY(
      "SELECT bx, SUM(ax * bx) FROM a, b WHERE ak = bk AND" + kept + "GROUP BY bx",
      "SELECT q.bk, SUM(bx * ax) FROM b q JOIN a p ON q.bk = p.ak WHERE" + kept + "GROUP BY q.bk",
      "SELECT COUNT(*), COUNT_BIG(ax), SUM(ax), AVG(ax), MAX(bd), MIN(bx), SUM(bx) FROM ab WHERE" + kept,
      "SELECT COUNT(*) FROM ab WHERE ax >= 3 AND (an = 'Y' OR an = 'x')",
      "SELECT COUNT(*) FROM ab WHERE" + kept + "AND YEAR(ad) = 2020 AND bk < bx",
      "SELECT YEAR(ad) / 10, COUNT(DISTINCT bx) FROM ab WHERE" + kept + "GROUP BY YEAR(ad) / 10",
      "SELECT DISTINCT bx FROM ab WHERE" + kept,
      "SELECT ak, bx, SUM(ax) FROM ab WHERE" + kept + "GROUP BY ROLLUP (ak, bx)",
      "SELECT TOP 5 bx, RANK() OVER (ORDER BY SUM(ax)) FROM ab WHERE" + kept +
          "GROUP BY bx HAVING COUNT(*) > 1 ORDER BY bx",
      std::string("SELECT * FROM v WHERE y = 2020"));
  CAPTURE(sql);
  CHECK(view.matched(sql).value().tables == std::set<TableId>{3});
}

TEST_CASE("further tables are joined to a view on its grouping columns") {
  const OneView view("SELECT ak, SUM(ax) s FROM a GROUP BY ak");
  const std::string sql =
      GENERATE("SELECT cx, SUM(ax), SUM(cx) FROM a JOIN c ON ck = ak WHERE cx > 1 GROUP BY cx",
               "SELECT cx, SUM(ax) FROM a LEFT JOIN c ON ck = ak GROUP BY cx",
               "SELECT SUM(ax) FROM a WHERE ak IN (SELECT ck FROM c)",
               "SELECT * FROM c WHERE cx > (SELECT SUM(ax) FROM a WHERE ak = ck)",
               "SELECT ak, SUM(ax) FROM a GROUP BY ak UNION ALL SELECT ck, cx FROM c");
  CAPTURE(sql);
  CHECK(view.matched(sql).value().tables == std::set<TableId>{2, 3});
}

TEST_CASE("a query that needs rows or columns that the view lacks does not read it") {
  const OneView view(
      "SELECT bx, ad, SUM(ax) s FROM a JOIN b ON ak = bk WHERE ad >= '2020-01-01' GROUP BY bx, ad");
  const std::string from = " FROM a JOIN b ON ak = bk WHERE ad >= '2020-01-01' ";
  REQUIRE(view.matched("SELECT SUM(ax)" + from));
  REQUIRE(view.matched("SELECT SUM(ax) FROM ab WHERE ad > '2019-12-31'"));
  const std::string sql = GENERATE_COPY(
      as<std::string>(), "SELECT SUM(ax) FROM ab", "SELECT SUM(ax) FROM ab WHERE ad >= '2019-12-31'",
      "SELECT SUM(ax) FROM ab WHERE ad >= '2020-01-01' OR bx = 1",
      "SELECT SUM(ax) FROM a WHERE ad >= '2020-01-01'",
      "SELECT SUM(ax) FROM a JOIN b ON ak = bx WHERE ad >= '2020-01-01'",
      "SELECT SUM(ax) FROM a LEFT JOIN b ON ak = bk WHERE ad >= '2020-01-01'", "SELECT bx, ad" + from,
      "SELECT SUM(ax)" + from + "AND ax > 0", "SELECT SUM(ax)" + from + "GROUP BY an",
      "SELECT MAX(ax)" + from, "SELECT SUM(ak)" + from, "SELECT SUM(ax * ax)" + from,
      "SELECT SUM(DISTINCT ax)" + from, "SELECT STDEV(ax)" + from,
      "SELECT SUM(ax)" + from + "AND ak IN (SELECT ck FROM c)");
  CAPTURE(sql);
  CHECK_FALSE(view.matched(sql));
}

TEST_CASE("reading a view does not change a query's result") {
  int matches = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    ViewDraws draws(seed);
    const std::string keys = draws.pick({"ak", "bk, bx", "ak, ax", "ax, bx, ak", "bx"});
    const std::string own_filter = draws.filter();
    const std::string definition = fmt::format(
        "SELECT {0}, SUM(ax) s, MIN(bx) m FROM a JOIN b ON ak = bk WHERE {1} GROUP BY {0}", keys, own_filter);
    const std::string key = draws.pick({"ak", "bk", "bx", "ax + bx"});
    const std::string call = draws.pick({"SUM(ax)", "COUNT(*)", "COUNT(ax)", "COUNT(bx)", "SUM(bx)",
                                         "MIN(bx)", "MAX(ak)", "COUNT(DISTINCT bx)"});
    const std::string more = draws.pick(
        {"", "", "JOIN c ON ck = bk", "LEFT JOIN c ON ck = bx", "JOIN (SELECT ak k FROM a) t ON k = bx"});
    const std::string first = draws.pick({own_filter, draws.filter()}), second = draws.filter();
    const std::string sql =
        fmt::format("SELECT {0}, {1} FROM b JOIN a ON bk = ak {2} WHERE ({3}) AND ({4}) GROUP BY {0}", key,
                    call, more, first, second);
    CAPTURE(seed, definition, sql);
    const OneView view(definition);
    const auto matched = view.matched(sql);
    if (!matched) continue;
    ++matches;
    Tables tables = draws.tables(10);
    tables.push_back(as_values(run(view.definition.query(), tables)));
    REQUIRE(run(*matched, tables) == run(bound_without_passes(sql), tables));
  }
  CHECK(matches > 200);
}

// Without COUNT, since a sum of no counts is NULL to the interpreter.
TEST_CASE("nor does it change the result of a query of any shape") {
  const OneView view("SELECT ak, ax, COUNT_BIG(*) n FROM a GROUP BY ak, ax");
  int compared = 0;
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    const std::string sql = random_query(seed, 2, Forms::interpretable);
    CAPTURE(seed, sql);
    const auto matched = view.matched(sql);
    if (!matched || sql.find("COUNT") != std::string::npos) continue;
    ++compared;
    Tables tables = ViewDraws(seed).tables(4);
    tables.push_back(as_values(run(view.definition.query(), tables)));
    REQUIRE(run(*matched, tables) == run(bound_without_passes(sql), tables));
  }
  CHECK(compared > 20);
}

// The table of columns in Microsoft Learn, "CREATE MATERIALIZED VIEW AS SELECT".
TEST_CASE("a view gets the columns that its aggregates need") {
  const auto columns = [](const std::string& call) {
    return join(
        OneView("SELECT ak, " + call + " x FROM a GROUP BY ak").definition.fill.created->column_names(),
        "; ");
  };
  CHECK(columns("COUNT_BIG(*)") == "ak; x");
  CHECK(columns("SUM(ax)") == "ak; x; COUNT_BIG(*); COUNT_BIG(ax)");
  CHECK(columns("AVG(ax)") == "ak; x; COUNT_BIG(*); SUM(ax); COUNT_BIG(ax)");
  CHECK(columns("STDEV(ax)") == "ak; x; COUNT_BIG(*); SUM(ax); COUNT_BIG(ax); SUM(ax * ax)");
}

TEST_CASE("a definition that the service rejects is refused with its cause") {
  const auto [select, cause] = GENERATE(table<std::string, std::string>({
      {"SELECT ak FROM a", "an aggregate or a GROUP BY"},
      {"SELECT MAX(ax) m FROM a", "MAX without FOR_APPEND"},
      {"SELECT COUNT(DISTINCT ax) n FROM a", "COUNT(DISTINCT)"},
      {"SELECT APPROX_COUNT_DISTINCT(ax) n FROM a", "APPROX_COUNT_DISTINCT"},
      {"SELECT SUM(ax) s FROM a GROUP BY ak", "group by ak without selecting it"},
      {"SELECT SUM(ax) / 2 s FROM a", "compute with SUM(ax)"},
      {"SELECT SUM(ax) FROM a", "has no name"},
      {"SELECT SUM(ax) s FROM ab", "read the view ab"},
      {"SELECT SUM(ax) s FROM a LEFT JOIN b ON ak = bk", "inner joins"},
      {"SELECT SUM(ax) s FROM a WHERE ak IN (SELECT bk FROM b)", "inner joins"},
      {"SELECT SUM(p.ax) s FROM a p JOIN a q ON p.ak = q.ax", "join a to itself"},
      {"SELECT ak FROM a GROUP BY ak HAVING COUNT(*) > 1", "HAVING"},
      {"SELECT ak FROM a GROUP BY ROLLUP (ak)", "ROLLUP"},
      {"SELECT DISTINCT ak FROM a", "DISTINCT"},
      {"SELECT TOP 1 ak FROM a GROUP BY ak", "TOP"},
      {"SELECT ak, RANK() OVER (ORDER BY ak) r FROM a GROUP BY ak", "window function"},
      {"SELECT ak FROM a GROUP BY ak UNION SELECT bk FROM b", "UNION"},
      {"SELECT SUM(ax) s FROM a WHERE ad < GETDATE()", "read the clock"},
  }));
  CHECK_THAT(view_refusal(select), Catch::Contains(cause));
}

TEST_CASE("a view groups by at most 32 columns, and is hashed on one of its own") {
  const auto with_keys = [](int count) {
    std::vector<std::string> keys, items;
    for (int i = 1; i <= count; ++i)
      items.push_back(fmt::format("{} k{}", keys.emplace_back(fmt::format("ak + {}", i)), i));
    return "SELECT " + join(items, ", ") + " FROM a GROUP BY " + join(keys, ", ");
  };
  CHECK(view_refusal(with_keys(32), "HASH(k1)").empty());
  CHECK_THAT(view_refusal(with_keys(33)), Catch::Contains("more than 32"));
  CHECK_THAT(view_refusal(with_keys(1), "HASH(ax)"), Catch::Contains("ax"));
}

}  // namespace poolsim::test
