#include <catch2/catch.hpp>

#include "models/load/spans.hpp"
#include "sim/study/prepared.hpp"
#include "tests/support/scenario_folder.hpp"

using namespace poolsim;
using Catch::Contains;

namespace {

constexpr const char* mart = R"yaml(
start: 2023-11-01
project: 2y
tables:
  customer:
    rows: 1M
    growth: 10%/y
    columns:
      id: {type: int, unique: true, from: 1001, to: 1001000}
      country: {type: char(2), distinct: 40}
      born: {type: date, from: 1940-01-01, to: 2005-12-31}
      joined: {type: date, from: 2020-01-01, to: 2023-10-31}
  calendar:
    rows: 1096
    columns:
      day: {type: int, grain: day, unique: true, from: 20201101, to: 20231101}
      year: {type: int, from: 2020, to: 2023}
  sale:
    rows: 600M
    growth: 30%/y
    distribution: hash(id)
    partition: {column: day, by: month}
    columns:
      id: {type: bigint, unique: true}
      customer: {type: int, references: customer.id}
      day: {type: int, references: calendar.day, grain: day, from: 20221101, to: 20231031}
      price: {type: int, distinct: 5000}
  complaint:
    rows: 5M
    columns:
      customer: {type: int, references: customer.id, distinct: 100k}
      at: {type: datetime, from: 2023-01-01, to: 2023-10-31}
  stage: {like: sale, rows: 0, index: heap, partition: {by: none}}
files:
  sales/*: {rows: 1M, files: 6, total_size: 100MB}
workloads:
  load:
    steps: [{load: {into: stage, rows: 1M, values: {day: $today-1d}}}]
  copy:
    steps: [{sql: "COPY INTO stage FROM 'sales/'"}]
  steady:
    steps: [{load: {into: complaint, rows: 1000}}]
  recent:
    steps: [{sql: "SELECT id FROM sale WHERE day >= CONVERT(int, CONVERT(char(8), GETDATE() - 7, 112))"}]
  fixed:
    steps: [{sql: "SELECT id FROM sale WHERE day = 20231005"}]
  open: {rate: 100/h, repeat: 1, growth: 50%/y, steps: [{sql: SELECT 1}]}
  closed: {clients: 8, growth: 50%/y, steps: [{sql: SELECT 1}]}
)yaml";

class Projected {
 public:
  explicit Projected(const std::vector<std::string>& settings = {}, const std::string& yaml = mart) {
    test::ScenarioFolder::write("a.yaml", yaml);
    prepared_ = std::make_unique<Prepared>(StudyInput{.scenario = {.file = "a.yaml", .settings = settings}});
  }

  const Scenario& scenario() const { return prepared_->scenario(); }
  const StoredTable& table(const std::string& name) const {
    const Warehouse& warehouse = prepared_->shared().warehouse;
    return warehouse.tables[warehouse.catalog.schema.table_index.at(object_key(name))];
  }
  std::int64_t rows(const std::string& name) const { return table(name).contents.rows; }
  const Values& values(const std::string& name, const std::string& column) const {
    return *table(name).contents.columns[table(name).design.find_column(column).value()].values;
  }
  std::string dates(const std::string& name, const std::string& column) const {
    const DateRange range = dates_of(values(name, column)).value();
    return format_date(range.first) + " " + format_date(range.last);
  }
  std::string assumed(const std::string& object, const std::string& field) const {
    for (const Assumption& one : prepared_->notes().assumptions()) {
      if (one.object.starts_with(object) && one.field == field) return one.value;
    }
    return "";
  }
  Observations run(std::size_t workload, double days_in = 0) {
    Instant now = scenario().start + days_in * one_day;
    const auto client = prepared_->pool().connect(workload, 0);
    const Rehearsal rehearsal = rehearse(*client, 0, true, prepared_->shared(), now);
    REQUIRE(rehearsal.error.empty());
    return rehearsal.requests.back()->observed;
  }

 private:
  test::ScenarioFolder folder_;
  std::unique_ptr<Prepared> prepared_;
};

std::string one_table(const std::string& top, const std::string& keys, const std::string& day) {
  return top + "\nproject: 2y\ntables:\n  t: {rows: 1M, growth: 30%/y, " + keys + "columns: {day: " + day +
         "}}";
}

}  // namespace

TEST_CASE("Rows compound, and a table without growth stays") {
  const Projected two_years;
  CHECK(two_years.rows("sale") == 1'014'000'000);
  CHECK(two_years.rows("customer") == 1'210'000);
  CHECK(two_years.rows("complaint") == 5'000'000);
  CHECK(two_years.rows("stage") == 0);
  CHECK(Projected({"project=6mo"}).rows("sale") == std::llround(600e6 * std::sqrt(1.3)));
  CHECK(Projected({"tables.sale.growth=-50%/y"}).rows("sale") == 150'000'000);
  CHECK(Projected({"project=0y"}).rows("sale") == 600'000'000);
}

TEST_CASE("Keys follow their rows, references the table referred to, and attributes stay") {
  const Projected pool;
  CHECK(pool.values("sale", "id").distinct() == Approx(1'014e6));
  CHECK(pool.values("customer", "id").extent()->low == 1001);
  CHECK(pool.values("customer", "id").extent()->high == 1'211'000);
  CHECK(pool.values("sale", "customer").distinct() == Approx(1'210'000));
  CHECK(pool.values("complaint", "customer").distinct() == Approx(121'000));
  CHECK(pool.values("customer", "country").distinct() == Approx(40));
  CHECK(pool.values("sale", "price").distinct() == Approx(5000));
}

TEST_CASE("Current dates extend in a table that grows, and slide in one that does not") {
  Projected pool;
  CHECK(format_date(pool.scenario().start) == "2025-11-01");
  CHECK(pool.dates("sale", "day") == "2022-11-01 2025-10-31");
  CHECK(pool.table("sale").partitions.size() == 36);
  CHECK(pool.dates("customer", "joined") == "2020-01-01 2025-10-31");
  CHECK(pool.dates("customer", "born") == "1940-01-01 2005-12-31");
  CHECK(pool.dates("complaint", "at") == "2025-01-01 2025-10-31");
  CHECK(pool.run(3).result_rows == Approx(1'014e6 * 7 / 1096).epsilon(0.01));
}

TEST_CASE("A calendar gets a row for each new day") {
  const Projected pool;
  CHECK(pool.rows("calendar") == 1096 + 731);
  CHECK(pool.dates("calendar", "day") == "2020-11-01 2025-11-01");
  CHECK(pool.values("calendar", "year").extent()->high == 2025);
  CHECK(
      Projected({"tables.calendar.columns.day.to=20301031", "tables.calendar.rows=3652"}).rows("calendar") ==
      3652);
}

TEST_CASE("A window fills up to its keep, and then slides") {
  const Projected pool({"tables.sale.partition.keep=18mo"});
  CHECK(pool.dates("sale", "day") == "2024-05-01 2025-10-31");
  CHECK(pool.table("sale").partitions.size() == 18);
  CHECK(pool.rows("sale") == 1'014'000'000);
}

TEST_CASE("The clock keeps its weekday if a calendar depends on it") {
  // 1 November 2023 was a Wednesday, and so is 29 October 2025.
  const Projected pool({"workloads.open.days=[mon, wed]"});
  CHECK(format_date(pool.scenario().start) == "2025-10-29");
  CHECK(pool.dates("sale", "day") == "2022-11-01 2025-10-28");
}

TEST_CASE("The clock keeps its day of the month if a job or a week's run depends on it") {
  const auto start_with = [](std::vector<std::string> settings) {
    settings.emplace_back("workloads.open.days=weekdays");
    return format_date(Projected(settings).scenario().start);
  };
  CHECK(start_with({"duration=1d", "workloads.steady.day_of_month=1"}) == "2025-11-01");
  CHECK(start_with({"duration=1d", "workloads.steady.every=1mo", "project=100d"}) == "2024-02-01");
  CHECK(start_with({"duration=7d"}) == "2025-11-01");
  CHECK(start_with({"duration=7d", "start=2023-11-06"}) == "2025-11-03");  // Mondays
}

TEST_CASE("A sparse job keeps its day when the clock moves by months") {
  // From Thursday 1 February 2024.
  const Projected pool({"duration=90d", "project=3mo", "workloads.steady.every=2w",
                        "workloads.steady.days=sun", "workloads.fixed.every=3mo",
                        "workloads.fixed.day_of_month=last"});
  const Scenario& scenario = pool.scenario();
  CHECK(format_date(scenario.start + scenario.workloads[2].timing.first) == "2024-02-04");
  CHECK(format_date(scenario.start + scenario.workloads[4].timing.first) == "2024-02-29");
}

TEST_CASE("Dates extend without a start, and when they were guessed") {
  CHECK(
      Projected({}, one_table("", "", "{type: date, from: 2021-01-01, to: 2022-12-31}")).dates("t", "day") ==
      "2021-01-01 2024-12-31");
  CHECK(Projected({}, one_table("start: 2024-01-01", "", "date")).dates("t", "day") ==
        "2021-01-01 2025-12-31");
}

TEST_CASE("Even boundaries go on, and uneven ones are listed") {
  const auto with = [](const std::string& boundaries) {
    return one_table("start: 2024-01-01",
                     "partition: {column: day, range: right, boundaries: " + boundaries + "}, ",
                     "{type: date, from: 2023-01-01, to: 2023-12-31}");
  };
  CHECK(Projected({}, with("[2023-04-01, 2023-07-01, 2023-10-01]")).table("t").partitions.size() == 12);
  const Projected uneven({}, with("[2023-02-01, 2023-07-01, 2023-10-01]"));
  CHECK(uneven.table("t").partitions.size() == 4);
  CHECK(uneven.assumed("t", "boundaries") == "as stated");
}

TEST_CASE("Loads and files grow with their table, by the projection and by the day") {
  Projected pool;
  CHECK(pool.run(0, 0.9).writes.at(0).added == 1'690'000);
  CHECK(pool.run(0, 365).writes.at(0).added == 2'197'000);
  const Observations::Input copied = pool.run(1).inputs.at(0);
  CHECK(copied.rows == 1'690'000);
  CHECK(copied.files == 6);
  CHECK(copied.bytes.value == Approx(1.69 * Projected({"project=0y"}).run(1).inputs.at(0).bytes.value));
  CHECK(pool.run(2).writes.at(0).added == 1000);
  CHECK(Projected({"tables.stage.growth=100%/y"}).run(0).writes.at(0).added == 4'000'000);
  CHECK(Projected({"project=0y"}).run(0, 365).writes.at(0).added == 1'300'000);
}

TEST_CASE("Rates and clients grow by their own growth") {
  const Projected pool;
  CHECK(pool.scenario().workloads[5].timing.rate_per_s.value() * 3600 == Approx(225));
  CHECK(pool.scenario().workloads[6].timing.clients == 18);
}

TEST_CASE("Literal dates, and a projection without growth, are listed") {
  const Projected pool;
  CHECK_THAT(pool.assumed("fixed", "dates"), Contains("2023-10-05"));
  CHECK(pool.assumed("recent", "dates").empty());
  CHECK(pool.assumed("scenario", "growth").empty());
  CHECK(
      Projected({}, "project: 1y\ntables: {t: {rows: 5, columns: {n: int}}}").assumed("scenario", "growth") ==
      "none");
}

TEST_CASE("Growth past a limit is refused") {
  CHECK_THROWS_WITH(Projected({"project=60y", "workloads.open.growth=0%/y", "workloads.closed.growth=0%/y"}),
                    Contains("sale would grow to more than 1e15 rows"));
  CHECK_THROWS_WITH(Projected({"project=30y"}), Contains("more than 100k clients"));
  CHECK_THROWS_WITH(
      Projected({"project=50y", "tables.t.partition={column: day, by: day}"}, one_table("", "", "date")),
      Contains("15000 partitions"));
}

TEST_CASE("A cold start slows only the first scan") {
  test::ScenarioFolder folder;
  test::ScenarioFolder::write("a.yaml", R"yaml(
pool: {cache: cold}
tables: {t: {rows: 5B, columns: {n: {type: int, distinct: 1M}}}}
workloads: {w: {steps: [{sql: SELECT SUM(n) FROM t}]}}
)yaml");
  Prepared prepared({.scenario = {.file = "a.yaml"}});
  const auto seconds = [&] {
    Instant now = prepared.scenario().start;
    rehearse(*prepared.pool().connect(0, 0), 0, true, prepared.shared(), now);
    return (now - prepared.scenario().start).value;
  };
  const double first = seconds(), second = seconds();
  CHECK(first > 3 * second);
  CHECK(seconds() == Approx(second));
}
