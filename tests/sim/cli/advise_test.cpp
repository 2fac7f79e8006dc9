#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "tests/sim/cli/fixture.hpp"

namespace poolsim::test {
namespace {

constexpr const char* two_facts = R"(
tables:
  Orders:
    rows: 400M
    columns:
      id: {type: bigint, unique: true}
      buyer: {type: bigint, references: Buyers.id}
      total: {type: int, distinct: 500}
  Lines:
    rows: 2B
    columns:
      ord: {type: bigint, references: Orders.id}
      item: {type: bigint, distinct: 5M}
      price: {type: int, distinct: 500}
  Buyers:
    rows: 50k
    columns: {id: {type: bigint, unique: true}, land: {type: int, distinct: 30}}
workloads:
  reports:
    sql:
      - SELECT SUM(l.price + o.total) FROM Lines l JOIN Orders o ON o.id = l.ord
      - SELECT b.land, SUM(o.total) FROM Orders o JOIN Buyers b ON b.id = o.buyer GROUP BY b.land
)";

// The sum of all latencies.
double advised_total(const Json& result) {
  double total = 0;
  for (const Json& workload : result.at("workloads"))
    total += number(workload, "/completed") * number(workload, "/latency_s/mean");
  return total;
}

const Json& advised_result(const Json& advice) {
  return advice.at("runs").at(advice.at("best").get<std::size_t>()).at("result");
}

Names advised_changes(const Json& advice) {
  Names changes;
  for (const Json& one : advice.at("changes")) {
    changes.insert(fmt::format("{} {} {}", one.at("table").get<std::string>(),
                               one.at("field").get<std::string>(), one.at("to").get<std::string>()));
  }
  return changes;
}

Json designs_in(const Json& result) {
  Json designs;
  for (const auto& table : result.at("tables").items()) {
    for (const char* field : {"distribution", "index", "partitions", "rows"})
      designs[table.key()][field] = table.value().at(field);
  }
  return designs;
}

// Whatever its status, since a scenario may miss its targets.
Json quick_advice(const Program& program, Arguments arguments) {
  arguments.insert(arguments.begin(), {"advise", "a.yaml", "--replications", "3", "--format", "json"});
  const Outcome outcome = program.run(arguments);
  REQUIRE(outcome.err.empty());
  return Json::parse(outcome.out);
}

}  // namespace

TEST_CASE("advise matches exhaustive search on small cases") {
  struct Case {
    std::string scenario;
    Arguments settings, varied;
  };
  const Arguments distributions{"tables.Orders.distribution=round_robin,hash(id),hash(buyer),hash(total)",
                                "tables.Lines.distribution=round_robin,hash(ord),hash(item)",
                                "tables.Buyers.distribution=round_robin,replicate,hash(id)"};
  const Case tried =
      GENERATE_COPY(Case{two_facts, {}, distributions},
                    Case{two_facts, {"tables.Buyers.rows=300M", "tables.Lines.rows=80M"}, distributions},
                    Case{R"(
tables:
  Sales:
    rows: 900M
    distribution: hash(shop)
    partition: {column: sold, by: week}
    columns:
      id: {type: bigint, unique: true}
      shop: {type: int, distinct: 5000, nulls: 30%}
      sold: {type: date, from: 2021-01-01, to: 2024-12-31}
      price: {type: int, distinct: 500}
workloads:
  reports:
    sql:
      - SELECT SUM(price) FROM Sales WHERE sold >= '2024-10-01'
      - SELECT shop, SUM(price) FROM Sales WHERE sold >= '2024-01-01' GROUP BY shop
)",
                         {},
                         {"tables.Sales.distribution=round_robin,hash(id),hash(shop)",
                          "tables.Sales.partition.by=none,year,quarter,month,week",
                          "tables.Sales.index=columnstore,heap,ordered(sold),clustered(sold)"}});
  const Program program;
  program.write("a.yaml", tried.scenario);
  Arguments settings;
  for (const std::string& setting : tried.settings) settings.insert(settings.end(), {"--set", setting});
  Arguments sweep{"sweep", "a.yaml", "--replications", "1"};
  sweep.insert(sweep.end(), settings.begin(), settings.end());
  for (const std::string& axis : tried.varied) sweep.insert(sweep.end(), {"--vary", axis});

  double least = std::numeric_limits<double>::infinity();
  const Json all = program.json(sweep);
  for (const Json& run : all.at("runs")) {
    if (run.at("result").at("workloads").at("reports").at("failed") == 0)
      least = std::min(least, advised_total(run.at("result")));
  }
  const Json advice = quick_advice(program, settings);
  CHECK(advised_total(advice.at("runs").at(0).at("result")) > 1.2 * least);
  CHECK(advised_total(advised_result(advice)) <= 1.02 * least);
}

TEST_CASE("advise takes TPC-H from round robin to at least the rules' and the textbook's speed") {
  const Program program;
  Arguments advise{"advise", example("tpch/tpch"), "--replications", "3"};
  for (const char* table :
       {"lineitem", "orders", "partsupp", "part", "customer", "supplier", "nation", "region"})
    advise.insert(advise.end(), {"--set", fmt::format("tables.{}.distribution=round_robin", table)});
  Arguments rules = advise;
  rules.emplace_back("--rules");
  advise.insert(advise.end(), {"--out", "out"});

  const Json advice = program.json(advise);
  const double time = advised_total(advised_result(advice));
  CHECK(time <= advised_total(advised_result(program.json(rules))));
  CHECK(time <= advised_total(program.json({"run", example("tpch/tpch")})));
  const Json again = program.json({"run", example("tpch/tpch"), "--with", "out/overlay.yaml"});
  CHECK(again.at("workloads") == advised_result(advice).at("workloads"));
}

TEST_CASE("advise explains joint changes, whatever the jobs, and then has no more to ask") {
  const Program program;
  program.write("a.yaml", two_facts);
  const Json advice = quick_advice(program, {"--jobs", "1", "--out", "out"});
  CHECK(advice == quick_advice(program, {"--jobs", "3"}));
  CHECK(advised_changes(advice).contains("Lines distribution hash(ord)"));
  CHECK(advised_changes(advice).contains("Orders distribution hash(id)"));
  for (const Json& change : advice.at("changes")) {
    const std::string undone =
        fmt::format("tables.{}.{}={}", change.at("table").get<std::string>(),
                    change.at("field").get<std::string>(), change.at("from").get<std::string>());
    const Json without = program.json({"run", "a.yaml", "--with", "out/overlay.yaml", "--set", undone});
    CHECK(number(change, "/gain_s") ==
          Approx(advised_total(without) - advised_total(advised_result(advice))).epsilon(1e-3));
    CHECK(number(change, "/apply_s") > 0);
  }
  const Json second = quick_advice(program, {"--with", "out/overlay.yaml"});
  CHECK(second.at("changes").empty());
  CHECK(second.at("best") == 0);
}

TEST_CASE("advise leaves alone what it must") {
  struct Case {
    Arguments arguments;
    std::string forbidden;
  };
  const auto with_sql = [](const std::string& sql) { return Arguments{"--set", "workloads.etl.sql=" + sql}; };
  const Case tried = GENERATE_COPY(
      Case{{"--pin", "[dbo].[ORDERS],Buyers"}, "Orders "},
      Case{with_sql("UPDATE l SET ord = 1 FROM Lines l WHERE item = 7"), "Lines distribution hash(ord)"},
      Case{with_sql("IF 1 = 0 DROP TABLE Lines"), "Lines "},
      Case{
          with_sql("MERGE Buyers b USING (SELECT 1 AS id) s ON b.id = s.id WHEN NOT MATCHED THEN INSERT (id) "
                   "VALUES (s.id);"),
          "Buyers distribution r"},
      Case{{"--set", "tables.Lines.columns.ord.nulls=30%"}, "Lines distribution hash(ord)"});
  const Program program;
  program.write("a.yaml", two_facts);
  Arguments arguments = tried.arguments;
  if (GENERATE(false, true)) arguments.emplace_back("--rules");
  for (const std::string& change : advised_changes(quick_advice(program, arguments)))
    CHECK_THAT(change, !Catch::StartsWith(tried.forbidden));
}

TEST_CASE("advise hashes on several columns unless it is told not to") {
  const Program program;
  program.write("a.yaml", R"(
tables:
  A:
    rows: 900M
    primary_key: [x, y, z]
    columns: {x: {type: int, distinct: 40}, y: {type: int, distinct: 50}, z: {type: date, from: 2020-01-01, to: 2024-12-31}}
  B: {like: A, rows: 70k}
workloads:
  w: {sql: "SELECT TOP 5 x, y, z, ROW_NUMBER() OVER (PARTITION BY x, y, z ORDER BY x) FROM A WHERE EXISTS
      (SELECT 1 FROM B WHERE A.x = B.x AND A.y = B.y AND A.z = B.z) ORDER BY 4"}
)");
  CHECK(advised_changes(quick_advice(program, {})).contains("A distribution hash(x, y, z)"));
  for (const std::string& change : advised_changes(quick_advice(program, {"--no-multi-column"})))
    CHECK_THAT(change, !Catch::Contains(","));
}

TEST_CASE("advise gives up speed rather than a target that was met") {
  const Program program;
  program.write("a.yaml", two_facts);
  program.write("b.yaml", R"(
tables: {Orders: {distribution: hash(buyer)}, Buyers: {rows: 100M, distribution: hash(id)}}
workloads:
  lands:
    at: 20h
    sql: SELECT b.land, SUM(o.total) FROM Orders o JOIN Buyers b ON b.id = o.buyer GROUP BY b.land
  reports:
    repeat: 20
    sql: [SELECT SUM(l.price + o.total) FROM Lines l JOIN Orders o ON o.id = l.ord]
)");
  const Arguments layers{"--with", "b.yaml"};
  const Json free = quick_advice(program, layers);
  const double given = number(free, "/runs/0/result/workloads/lands/latency_s/max");
  REQUIRE(number(advised_result(free), "/workloads/lands/latency_s/max") > 1.2 * given);
  CHECK(free.at("slower").size() == 1);

  Arguments bound = layers;
  bound.insert(bound.end(), {"--set", fmt::format("targets=[{{workload: lands, max: {}s}}]", 1.1 * given)});
  const Json advice = quick_advice(program, bound);
  CHECK(advised_result(advice).at("targets").at(0).at("met") == true);
  CHECK(advice.at("best") != 0);
}

TEST_CASE("advise raises a load's class when it spills") {
  const Program program;
  program.write("a.yaml", R"yaml(
pool: {level: DW500c}
tables:
  Raw: {rows: 900M, distribution: hash(a), columns: {a: {type: bigint, unique: true}, b: varchar(200)}}
  Old: {like: Raw}
  New: {like: Raw, rows: 0, index: heap}
workloads:
  load: {user: "o'loader", sql: INSERT New SELECT r.* FROM Raw r JOIN Old o ON o.a = r.a AND o.b <> r.b}
)yaml");
  const Json advice = quick_advice(program, {"--pin", "Raw,Old", "--out", "out"});
  REQUIRE(all_of(advice.at("changes"), "field") == Names{"resource_class"});
  const std::string spilled = "/workloads/load/statements/step1/spilled_bytes";
  CHECK(number(advised_result(advice), spilled) < number(advice, "/runs/0/result" + spilled) / 2);
  CHECK(quick_advice(program, {"--pin", "Raw,Old,load"}).at("changes").empty());
  CHECK_THAT(program.read("out/apply.sql"),
             Catch::Contains("sp_addrolemember") && Catch::Contains("N'o''loader'"));
  CHECK_THAT(program.read("out/undo.sql"), Catch::Contains("sp_droprolemember"));
}

TEST_CASE("the rules follow the tables' sizes, and our interpreter applies and undoes them") {
  const Program program;
  program.write("ddl.sql", R"(
CREATE TABLE s.[fact'; -- */ x]] y] ([id]] /* k] bigint NOT NULL, [sold: #at] datetime2, Token varchar(30), shop int DEFAULT -1, note nvarchar(9) DEFAULT N'it''s',
  CONSTRAINT pk PRIMARY KEY NONCLUSTERED ([id]] /* k]) NOT ENFORCED)
WITH (DISTRIBUTION = HASH(Token), HEAP);
CREATE INDEX [by shop]]] ON s.[fact'; -- */ x]] y] (shop);
CREATE STATISTICS both_of_them ON s.[fact'; -- */ x]] y] (shop, note);
CREATE TABLE Shops (shop int IDENTITY(1, 1) NOT NULL, name varchar(20));
CREATE TABLE Shops_new (a int);
CREATE TABLE Thin (id bigint, sold date) WITH (DISTRIBUTION = REPLICATE,
  PARTITION (sold RANGE LEFT FOR VALUES ('2021-03-31', '2021-06-30', '2021-09-30', '2021-12-31', '2022-03-31')));
GO
CREATE MATERIALIZED VIEW Days WITH (DISTRIBUTION = ROUND_ROBIN) AS
SELECT sold, COUNT_BIG(*) AS n FROM dbo.Thin WHERE sold > '2021-01-05' GROUP BY sold;
)");
  program.write("tables.yaml", R"yaml(
name: "two\nDROP TABLE Shops"
sql: [ddl.sql]
tables:
  "dim\nGO\nDROP TABLE Shops --": {rows: 5, columns: {a: int}}
  "s.fact'; -- */ x] y": {rows: 3B, columns: {"sold: #at": {from: 2021-01-01, to: 2024-12-31}}}
  Shops: {rows: 900}
  Shops_new: {rows: 0}
  Thin: {rows: 100M, columns: {id: {unique: true}}}
  Text: {rows: 30M, columns: {id: {type: bigint, unique: true}, body: {type: varchar(900), avg_length: 600, unique: true}}}
  Copy: {like: Text, rows: 0}
  Switched: {like: Text, rows: 0}
)yaml");
  program.write("a.yaml", R"(
include: [tables.yaml]
workloads:
  w:
    sql: |
      SELECT COUNT_BIG(*) FROM s.[fact'; -- */ x]] y] f JOIN Thin t ON t.id = f.[id]] /* k]
      JOIN Shops s ON s.shop = f.shop WHERE [sold: #at] > '2024-06-01'
      ALTER TABLE Text SWITCH TO Switched
      ALTER TABLE Switched SWITCH TO Text
)");
  const Json advice = quick_advice(program, {"--rules", "--out", "out"});
  CHECK(advised_changes(advice) ==
        Names{"s.fact'; -- */ x] y distribution hash(id] /* k)", "s.fact'; -- */ x] y index columnstore",
              "s.fact'; -- */ x] y partition month", "Shops distribution replicate",
              "Thin distribution hash(id)", "Thin partition none", "Text distribution hash(id)",
              "Text index heap", "Switched distribution hash(id)", "Switched index heap"});
  CHECK(advised_result(advice).at("workloads").at("w").at("failed") == 0);
  CHECK(advised_result(advice).at("tables").at("Copy").at("distribution") == "round_robin");
  CHECK(program.json({"run", "a.yaml", "--with", "out/overlay.yaml"}).at("tables") ==
        advised_result(advice).at("tables"));
  CHECK(number(advice, "/apply_s") > 0);
  CHECK(all_of(advice.at("held"), "table").contains("dim\nGO\nDROP TABLE Shops --"));

  const auto after = [&](const std::string& steps) {
    const Json result = program.json({"run", "tables.yaml", "--strict", "--set",
                                      "workloads.m={resource_class: largerc, steps: " + steps + "}"});
    CHECK(result.at("workloads").at("m").at("completed") == 1);
    return designs_in(result);
  };
  CHECK(after("[{file: out/apply.sql}]") ==
        designs_in(program.json({"check", "tables.yaml", "--with", "out/overlay.yaml"})));
  program.write("kept.sql", R"(
ALTER INDEX [by shop]]] ON s.[fact'; -- */ x]] y] REBUILD;
UPDATE STATISTICS s.[fact'; -- */ x]] y] (both_of_them);
SET IDENTITY_INSERT Shops ON; SET IDENTITY_INSERT Shops OFF;
)");
  CHECK(after("[{file: out/apply.sql}, {file: out/undo.sql}, {file: kept.sql}]") ==
        designs_in(program.json({"check", "tables.yaml"})));

  CHECK_THAT(program.read("out/apply.sql"),
             Catch::Contains("(shop, note)") && Catch::Contains("DEFAULT N'it''s'"));

  // Token was guessed to be unique because it was the hash key, and Thin's dates from its boundaries.
  CHECK_THAT(program.read("out/overlay.yaml"),
             Catch::Contains("distinct: 3000000000") && Catch::Contains("from: 20"));
}

TEST_CASE("the rules tell facts, dimensions and staging tables apart") {
  struct Case {
    std::string tables, workloads;
    Names changes;
  };
  const std::string dimension = "DimShop: {rows: 900, columns: {id: int, n: int}}",
                    update = "UPDATE DimShop SET n = 1 WHERE id = 5";
  const Names replicated{"DimShop distribution replicate"};
  const Case tried = GENERATE_COPY(
      Case{"T: {rows: 60M, index: heap, columns: {id: {type: int, unique: true}}}",
           "",
           {"T distribution hash(id)", "T index columnstore"}},
      Case{"T: {rows: 59999999, index: heap, columns: {id: {type: int, unique: true}}}", "", {}},
      Case{"stg.T: {rows: 60M, index: heap, columns: {id: {type: int, unique: true}}}", "", {}},
      Case{"Dim_Stage: {rows: 9, columns: {id: int}}", "", {"Dim_Stage distribution replicate"}},
      Case{"Shop: {rows: 900, columns: {ShopID: int}}, Sale: {rows: 5M, columns: {ShopID: int}}",
           "",
           {"Shop distribution replicate"}},
      // Four writes in this hour are 96 a day; one job of five steps is one.
      Case{dimension, "w: {every: 15min, sql: " + update + "}", {}},
      Case{dimension, fmt::format("w: {{sql: [{0}, {0}, {0}, {0}, {0}]}}", update), replicated});
  const Program program;
  program.write("a.yaml", fmt::format("{{duration: 1h, tables: {{{}}}, workloads: {{{}}}}}", tried.tables,
                                      tried.workloads));
  const Json advice = quick_advice(program, {"--rules"});
  CHECK(advised_changes(advice) == tried.changes);
  if (tried.changes.empty()) CHECK(advice.at("held").size() == 1);
}

TEST_CASE("a table whose name holds a dot, a quote or a bracket is run, advised on and copied") {
  const auto [written, shown] =
      GENERATE(table<std::string, std::string>({{"s.[Sales.2023]", "s.[Sales.2023]"},
                                                {"[v1.0].[Sales]", "[v1.0].Sales"},
                                                {"[a.b]]]", "[a.b]]]"},
                                                {"[x[1]] \"y\"]", "x[1] \"y\""},
                                                {"[[x]]]", "[[x]]]"}}));
  const Program program;
  program.write("t.yaml", fmt::format("sql: ['CREATE TABLE {0} (id bigint) WITH (HEAP)']\n"
                                      "tables: {{'{0}': {{rows: 70M, columns: {{id: {{unique: true}}}}}}}}",
                                      written));
  program.write("a.yaml", fmt::format("include: [t.yaml]\nworkloads: {{w: {{sql: 'SELECT MAX(id) FROM {} "
                                      "WHERE id > 5'}}}}",
                                      written));
  CHECK(advised_changes(quick_advice(program, {"--rules", "--out", "out"})) ==
        Names{shown + " distribution hash(id)", shown + " index columnstore"});
  for (const Arguments& arguments :
       {Arguments{"run", "a.yaml", "--with", "out/overlay.yaml"},
        Arguments{"run", "t.yaml", "--strict", "--set", "workloads.m.file=out/apply.sql"}})
    CHECK(program.json(arguments).at("tables").at(shown).at("distribution") == "hash(id)");
}

TEST_CASE("advise refuses bad input before it simulates") {
  const Program program;
  program.write("a.yaml", two_facts);
  const auto [arguments, words] = GENERATE(table<Arguments, std::string>(
      {{{"--pin", "Ordrs"}, "did you mean 'Orders'?"},
       {{"--effort", "0"}, "--effort cannot be '0'"},
       {{"--set", "workloads=null"}, "use --rules"},
       {{"--set", "tables.Orders.distribution=hash(none)"}, "has no column 'none'"}}));
  Arguments all{"advise", "a.yaml", "--out", "out"};
  all.insert(all.end(), arguments.begin(), arguments.end());
  const Outcome outcome = program.run(all);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, Catch::Contains(words));
  CHECK(!std::filesystem::exists(program.path() / "out/apply.sql"));
}

}  // namespace poolsim::test
