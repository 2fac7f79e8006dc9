#include "tests/models/session/rehearsed.hpp"

namespace poolsim::test {
namespace {

constexpr const char* shops_and_sales = R"yaml(
pool: {level: DW1000c}
start: 2024-06-01
tables:
  sale:
    rows: 1B
    distribution: hash(id)
    columns:
      id: {type: bigint, unique: true}
      shop: {type: int, references: shop.id}
      day: {type: date, from: 2024-01-01, to: 2024-04-09}
      amount: {type: int, from: 1, to: 1000}
      note: {type: int, distinct: 10}
  shop: {rows: 2000, distribution: replicate, columns: {id: {type: int, unique: true}, town: {type: int, distinct: 50}}}
  fresh:
    like: sale
    rows: 10M
    columns: {day: {from: 2024-04-10, to: 2024-04-10}}
  spare: {like: sale, rows: 0}
workloads:
  loader:
    steps:
      - load: {into: sale, rows: 1000, method: bcp, batch: 100, values: {shop: 7, day: 2024-04-10}}
)yaml";

// 2,000 shops on each of 100 days.
constexpr const char* daily_view =
    "CREATE MATERIALIZED VIEW daily WITH (DISTRIBUTION = HASH(shop)) AS "
    "SELECT shop, day, SUM(amount) total FROM sale GROUP BY shop, day";
constexpr std::int64_t daily_rows = 200'000;

constexpr const char* by_day = "SELECT day, SUM(amount) FROM sale GROUP BY day";
constexpr const char* add_a_day = "INSERT sale SELECT * FROM fresh";

const StoredTable& stored_view(const Rehearsed& run, const std::string& name) {
  const Warehouse& warehouse = run.pool.shared().warehouse;
  return warehouse.tables[warehouse.catalog.schema.table_index.at(stored_key(object_key(name)))];
}

double overhead_of(const Rehearsed& run, const std::string& name) {
  const StoredTable& view = stored_view(run, name);
  return view.view.value().overhead_ratio(view.contents.rows);
}

Request last_request(Rehearsed& run, std::size_t step) {
  const Rehearsal rehearsal = run.run(step);
  REQUIRE(rehearsal.error.empty());
  return *rehearsal.requests.back();
}

double cpu_of(const Request& request) {
  double sum = 0;
  for (const Step& step : request.steps) sum += total(step.work.cpu_s);
  return sum;
}

bool gives_reason(const Request& request, const std::string& text) {
  return std::ranges::any_of(request.steps,
                             [&](const Step& step) { return step.reason.find(text) != std::string::npos; });
}

}  // namespace

TEST_CASE("a materialized view among the definitions is full and fresh from the start") {
  Rehearsed run(shops_and_sales, {by_day, "SELECT * FROM daily"}, daily_view);
  const StoredTable& view = stored_view(run, "daily");
  CHECK(view.contents.rows == daily_rows);
  CHECK(describe_distribution(view.design) == "hash(shop)");
  CHECK(view.design.is_columnstore());
  CHECK(overhead_of(run, "daily") == 1);
  const Request query = last_request(run, 0);
  CHECK(query.views_used == std::vector<std::string>{"daily"});
  CHECK(gives_reason(query, "materialized view"));
  CHECK(query.observed.result_rows == Approx(100));
  CHECK(last_request(run, 1).observed.result_rows == Approx(daily_rows));
}

TEST_CASE("a query gives the same rows through a view, for far less work") {
  const std::string sql = GENERATE(
      as<std::string>(), by_day,
      "SELECT town, AVG(amount) FROM sale JOIN shop ON shop.id = sale.shop GROUP BY town",
      "SELECT shop.id, town, COUNT(*) FROM sale JOIN shop ON shop.id = shop GROUP BY shop.id, town",
      "SELECT shop FROM sale WHERE day < '2024-02-01' GROUP BY shop HAVING SUM(amount) > 7.7e7",
      "SELECT MONTH(day), COUNT(DISTINCT shop) FROM sale GROUP BY MONTH(day)",
      "SELECT shop, day, COUNT_BIG(*) FROM sale GROUP BY CUBE (shop, day)", "SELECT SUM(amount) FROM sale");
  CAPTURE(sql);
  Rehearsed with(shops_and_sales, {sql}, daily_view), without(shops_and_sales, {sql});
  const Request fast = last_request(with, 0), slow = last_request(without, 0);
  CHECK(fast.views_used.size() == 1);
  CHECK(fast.observed.result_rows == Approx(slow.observed.result_rows));
  CHECK(cpu_of(fast) < cpu_of(slow) / 10);
}

TEST_CASE("the view with the fewest rows is read, and none that is as large as its table") {
  Rehearsed run(shops_and_sales,
                {by_day, "SELECT id, SUM(note) FROM sale GROUP BY id", "SELECT * FROM each_one"},
                std::string(daily_view) + R"(
    GO
    CREATE MATERIALIZED VIEW days WITH (DISTRIBUTION = ROUND_ROBIN) AS SELECT day, SUM(amount) s FROM sale GROUP BY day
    GO
    CREATE MATERIALIZED VIEW each_one WITH (DISTRIBUTION = HASH(id)) AS SELECT id, SUM(note) s FROM sale GROUP BY id)");
  CHECK(last_request(run, 0).views_used == std::vector<std::string>{"days"});
  CHECK(last_request(run, 1).views_used.empty());
  CHECK(last_request(run, 2).views_used == std::vector<std::string>{"each_one"});
}

TEST_CASE("a view that a workload creates costs as its CTAS does, and serves until it is dropped") {
  Rehearsed run(shops_and_sales,
                {by_day, daily_view, "DROP VIEW daily",
                 "CREATE TABLE t WITH (DISTRIBUTION = HASH(shop)) AS SELECT shop, day, SUM(amount) s, "
                 "COUNT_BIG(*) n, COUNT_BIG(amount) m FROM sale GROUP BY shop, day"});
  CHECK(last_request(run, 0).views_used.empty());
  const double as_table = cpu_of(last_request(run, 3));
  CHECK(cpu_of(last_request(run, 1)) == Approx(as_table).epsilon(0.2));
  CHECK_THAT(run.run(1).error, Catch::StartsWith("Msg 2714"));
  CHECK(last_request(run, 0).views_used.size() == 1);
  last_request(run, 2);
  CHECK(last_request(run, 0).views_used.empty());
  CHECK_FALSE(run.has("daily"));
}

// Example B of Microsoft Learn, "DBCC PDW_SHOWMATERIALIZEDVIEWOVERHEAD".
TEST_CASE("a hundred updates of one row give the documented overhead") {
  Rehearsed run(
      events_and_tally,
      {R"(
    CREATE TABLE t1 (c1 INT NOT NULL, c2 INT NOT NULL, c3 INT NOT NULL);
    INSERT INTO t1 VALUES (1, 1, 1); INSERT INTO t1 VALUES (2, 2, 2); INSERT INTO t1 VALUES (3, 3, 3);
    INSERT INTO t1 VALUES (4, 4, 4); INSERT INTO t1 VALUES (5, 5, 5);
    GO
    CREATE MATERIALIZED VIEW MV1 WITH (DISTRIBUTION = HASH(c1)) AS
    SELECT c1, COUNT(*) total_number FROM dbo.t1 WHERE c1 < 3 GROUP BY c1;)",
       "DECLARE @p INT = 1; WHILE @p < 101 BEGIN UPDATE t1 SET c1 = 1 WHERE c1 = 1; SET @p += 1; END",
       "DBCC PDW_SHOWMATERIALIZEDVIEWOVERHEAD (\"dbo.mv1\")", "SELECT * FROM MV1",
       "ALTER MATERIALIZED VIEW dbo.MV1 REBUILD"});
  last_request(run, 0);
  CHECK(stored_view(run, "mv1").contents.rows == 2);
  last_request(run, 1);
  last_request(run, 2);
  const StoredTable shown = run.pool.shared().snapshots.back().tables.at(0);
  CHECK(shown.view.value().base_rows == 2);
  CHECK(shown.contents.rows == 102);
  CHECK(overhead_of(run, "mv1") == 51);
  CHECK(last_request(run, 3).observed.result_rows == Approx(2).margin(0.01));
  last_request(run, 4);
  CHECK(overhead_of(run, "mv1") == 1);
}

TEST_CASE("a write leaves a tracking row for each group that it touches") {
  const auto [write, groups] = GENERATE(table<std::string, double>({
      {add_a_day, 2'000},
      {"INSERT sale VALUES (-1, 7, '2024-04-10', 5, 1)", 1},
      {"DELETE sale WHERE day < '2024-01-04'", 3 * 2'000},
      {"UPDATE sale SET amount = 0 WHERE day = '2024-01-04'", 2'000},
      {"UPDATE sale SET day = '2024-05-01' WHERE day = '2024-01-04'", 2 * 2'000},
      {"UPDATE sale SET note = 0 WHERE day = '2024-01-04'", 0},
      {"MERGE sale USING fresh f ON f.id = sale.id AND f.day = sale.day WHEN NOT MATCHED THEN "
       "INSERT VALUES (f.id, f.shop, f.day, f.amount, f.note);",
       2'000},
      {"DELETE fresh", 0},
  }));
  CAPTURE(write);
  Rehearsed run(shops_and_sales, {write}, daily_view);
  CHECK(gives_reason(last_request(run, 0), "keep the materialized view daily up") == (groups > 0));
  CHECK(static_cast<double>(stored_view(run, "daily").contents.rows - daily_rows) ==
        Approx(groups).epsilon(0.01));
}

TEST_CASE("each batch of a load is aggregated on its own") {
  Rehearsed run(shops_and_sales, {by_day}, daily_view);
  const auto loader = run.pool.connect(1, 0);
  CHECK(run.run(*loader, 0).error.empty());
  CHECK(stored_view(run, "daily").contents.rows == daily_rows + 1000 / 100);
}

TEST_CASE("a change to a dimension is joined to the facts") {
  Rehearsed run(
      shops_and_sales, {"DELETE shop WHERE id = 7"},
      "CREATE MATERIALIZED VIEW towns WITH (DISTRIBUTION = ROUND_ROBIN) AS SELECT town, day, COUNT_BIG(*) n "
      "FROM sale JOIN shop ON shop.id = shop GROUP BY town, day");
  CHECK(gives_reason(last_request(run, 0), "scan of sale"));
  CHECK(stored_view(run, "towns").contents.rows == 50 * 100 + 100);
}

TEST_CASE("reads pay for the tracking rows until a rebuild") {
  Rehearsed run(
      shops_and_sales,
      {by_day, "UPDATE sale SET amount = 0 WHERE note = 1", "ALTER MATERIALIZED VIEW daily REBUILD"},
      daily_view);
  const double fresh = cpu_of(last_request(run, 0));
  for (int i = 0; i < 3; ++i) last_request(run, 1);
  CHECK(overhead_of(run, "daily") == Approx(4).epsilon(0.01));
  const Request burdened = last_request(run, 0);
  CHECK(burdened.observed.result_rows == Approx(100));
  CHECK(cpu_of(burdened) > 2 * fresh);
  last_request(run, 2);
  CHECK(overhead_of(run, "daily") == 1);
  CHECK(cpu_of(last_request(run, 0)) == Approx(fresh).epsilon(0.1));
}

TEST_CASE("a FOR_APPEND view outlives inserts but not a DELETE, unless that is rolled back") {
  const std::string removal = "DELETE sale WHERE day = '2024-01-01'";
  Rehearsed run(shops_and_sales,
                {"SELECT MAX(amount) FROM sale", add_a_day,
                 "BEGIN TRAN; " + std::string(add_a_day) + "; " + removal + "; ROLLBACK", removal,
                 "ALTER MATERIALIZED VIEW peaks REBUILD"},
                "CREATE MATERIALIZED VIEW peaks WITH (DISTRIBUTION = HASH(shop), FOR_APPEND) AS "
                "SELECT shop, MAX(amount) peak FROM sale GROUP BY shop");
  const auto is_used_after = [&](std::size_t step) {
    last_request(run, step);
    return !last_request(run, 0).views_used.empty();
  };
  CHECK(is_used_after(1));
  CHECK(overhead_of(run, "peaks") == 2);
  CHECK(is_used_after(2));
  CHECK(overhead_of(run, "peaks") == 2);
  CHECK_FALSE(is_used_after(3));
  CHECK_FALSE(is_used_after(1));
  CHECK(overhead_of(run, "peaks") == 2);
  CHECK(is_used_after(4));
}

TEST_CASE("an enabled view forbids SWITCH and TRUNCATE, and a disabled one does not") {
  const std::string statement = GENERATE("ALTER TABLE sale SWITCH TO spare", "TRUNCATE TABLE sale",
                                         "ALTER TABLE fresh SWITCH TO sale WITH (TRUNCATE_TARGET = ON)");
  Rehearsed run(shops_and_sales, {statement, "ALTER MATERIALIZED VIEW daily DISABLE", "SELECT * FROM daily"},
                daily_view);
  CHECK_THAT(run.run(0).error, Catch::Contains("materialized view 'daily'"));
  last_request(run, 1);
  CHECK(last_request(run, 2).views_used.empty());
  CHECK(run.run(0).error.empty());
}

TEST_CASE("a view holds on to its tables and columns, and cannot be written") {
  const auto [statement, cause] = GENERATE(table<std::string, std::string>({
      {"DROP TABLE sale", "materialized view 'daily'"},
      {"RENAME OBJECT sale TO old", "materialized view 'daily'"},
      {"ALTER TABLE sale DROP COLUMN amount", "materialized view 'daily'"},
      {"ALTER TABLE sale ALTER COLUMN amount bigint", "materialized view 'daily'"},
      {"DELETE daily", "is a view"},
      {"INSERT daily VALUES (1, '2024-01-01', 1)", "is a view"},
      {"BEGIN TRAN; ALTER MATERIALIZED VIEW daily REBUILD", "within a transaction"},
  }));
  Rehearsed run(shops_and_sales, {statement}, daily_view);
  CHECK_THAT(run.run(0).error, Catch::Contains(cause));
}

TEST_CASE("a view follows its columns when another is dropped") {
  const std::string by_note = "SELECT note, COUNT_BIG(*) n FROM sale GROUP BY note";
  Rehearsed run(shops_and_sales, {"ALTER TABLE sale DROP COLUMN amount", by_note},
                "CREATE MATERIALIZED VIEW notes WITH (DISTRIBUTION = ROUND_ROBIN) AS " + by_note);
  last_request(run, 0);
  CHECK(last_request(run, 1).views_used.size() == 1);
}

TEST_CASE("a write reads a view as a query does") {
  Rehearsed run(shops_and_sales, {"SELECT day, SUM(amount) s INTO t FROM sale GROUP BY day"}, daily_view);
  CHECK(last_request(run, 0).views_used.size() == 1);
  CHECK(run.rows("t") == 100);
}

TEST_CASE("faults in statements on materialized views are reported before the run") {
  const std::string peaks =
      "CREATE MATERIALIZED VIEW p WITH (DISTRIBUTION = ROUND_ROBIN) AS SELECT MAX(amount) m FROM sale";
  CHECK_THROWS_WITH(Rehearsed(shops_and_sales, {by_day}, peaks), Catch::Contains("FOR_APPEND"));
  CHECK_THROWS_WITH(Rehearsed(shops_and_sales, {peaks}), Catch::Contains("FOR_APPEND"));
  CHECK_THROWS_WITH(Rehearsed(shops_and_sales, {"ALTER MATERIALIZED VIEW dayly REBUILD"}, daily_view),
                    Catch::Contains("did you mean 'daily'"));
}

TEST_CASE("EXPAND VIEWS reads the tables, in a query or a write") {
  const std::string sql = GENERATE(
      as<std::string>(), by_day, "SELECT * FROM daily",
      "CREATE TABLE t WITH (DISTRIBUTION = ROUND_ROBIN) AS SELECT day, SUM(amount) n FROM sale GROUP BY day",
      "INSERT spare (day, amount) SELECT day, SUM(amount) FROM sale GROUP BY day");
  const bool expands = GENERATE(false, true);
  Rehearsed run(shops_and_sales, {sql + (expands ? " OPTION (LABEL = 'a', expand  Views)" : "")}, daily_view);
  CHECK(last_request(run, 0).views_used.empty() == expands);
  CHECK(std::ranges::count(run.notes.assumptions(), "hint", &Assumption::field) == 0);
}

}  // namespace poolsim::test
