#include "tests/models/session/rehearsed.hpp"

namespace poolsim::test {
namespace {

// A million rows for each day of 2023. The second workload stages a million more.
std::string fact_and_stage(const std::string& load) {
  return R"yaml(
start: 2024-01-01
tables:
  fact:
    rows: 365M
    distribution: hash(id)
    partition: {column: dk, by: month, ahead: 1}
    columns: {id: {type: bigint, unique: true}, dk: {type: int, from: 20230101, to: 20231231, grain: day}, n: int}
  stage: {like: fact, rows: 0, index: heap, partition: {by: none}}
workloads:
  staging: {steps: [{load: {into: stage, rows: 1M, )yaml" +
         load + "}}]}\n";
}

void stage_rows(Rehearsed& run) {
  REQUIRE(run.run(*run.pool.connect(1, 0), 0).error.empty());
}

constexpr const char* lake_definitions = R"sql(
CREATE EXTERNAL DATA SOURCE lake WITH (LOCATION = 'abfss://box@lake.example', TYPE = HADOOP);
CREATE EXTERNAL FILE FORMAT pq WITH (FORMAT_TYPE = PARQUET);
CREATE EXTERNAL TABLE nowhere (n int) WITH (LOCATION = '/nowhere/', DATA_SOURCE = lake, FILE_FORMAT = pq);
)sql";

}  // namespace

TEST_CASE("a MERGE on key and date finds the share that matches, night after night") {
  const std::string within = GENERATE("", ", within: 7d");
  Rehearsed run(
      fact_and_stage("values: {dk: $today}, matches: {table: fact, columns: [id, dk], share: 20%" + within +
                     "}"),
      {"MERGE fact USING stage s ON s.id = fact.id AND s.dk = fact.dk WHEN MATCHED THEN UPDATE SET n = s.n "
       "WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.dk, s.n); TRUNCATE TABLE stage"});
  for (int night = 1; night <= 3; ++night) {
    stage_rows(run);
    REQUIRE(run.run().error.empty());
    CHECK(run.rows("fact") == Approx(365e6 + night * 800e3).epsilon(0).margin(2000));
    run.now = run.now + one_day;
  }
}

TEST_CASE("a range against a scalar MIN or MAX is a range of constants") {
  const auto [condition, days] = GENERATE(table<std::string, double>({
      {"dk BETWEEN (SELECT MIN(dk) FROM stage) AND (SELECT MAX(dk) FROM stage)", 10},
      {"dk >= (SELECT MIN(dk) FROM stage)", 31},
      {"(SELECT MAX(dk) FROM stage) < dk", 21},
      {"dk > (SELECT MAX(dk) FROM stage WHERE 1 = 0)", 0},
  }));
  CAPTURE(condition);
  Rehearsed run(fact_and_stage("values: {dk: {from: 20231201, to: 20231210}}"),
                {"DELETE fact WHERE " + condition, "SELECT id FROM fact WHERE dk < 20231201"});
  stage_rows(run);
  REQUIRE(run.run(0).error.empty());
  CHECK(run.rows("fact") == Approx((365 - days) * 1e6));
  CHECK(run.run(1).requests.back()->observed.result_rows == Approx(334e6));
}

TEST_CASE("what CETAS wrote can be read back, even by a statement that stands before it") {
  const std::string place = " WITH (LOCATION = '/out/', DATA_SOURCE = lake, FILE_FORMAT = pq) ";
  Rehearsed run(events_and_tally,
                {"COPY INTO event FROM 'https://lake.example/box/out/*.parquet' WITH (FILE_TYPE = 'PARQUET')",
                 "CREATE EXTERNAL TABLE back (id bigint, day date)" + place +
                     "SELECT id INTO one_day FROM back WHERE day = '2024-01-02'",
                 "CREATE EXTERNAL TABLE written" + place +
                     "AS SELECT * FROM event WHERE day < '2024-01-04'; DROP EXTERNAL TABLE written"},
                lake_definitions);
  for (const std::size_t step : {2U, 1U, 0U}) REQUIRE(run.run(step).error.empty());
  CHECK(run.rows("one_day") == 1'000'000);
  CHECK(run.rows("event") == 369'000'000);
}

TEST_CASE("an external table that nothing describes is refused before the run, if it is read") {
  CHECK_THROWS_WITH(Rehearsed(events_and_tally, {"SELECT * FROM nowhere"}, lake_definitions),
                    Catch::Contains("`files` does not say"));
  CHECK_NOTHROW(Rehearsed(events_and_tally, {"SELECT * FROM tally"}, lake_definitions));
}

TEST_CASE("files under one pattern count it once, and that is listed") {
  Rehearsed run(
      std::string(events_and_tally) + "files: {'*/sales/*': {rows: 50k, files: 2}}",
      {"COPY INTO tally FROM 'https://lake.example/sales/a.csv', 'https://lake.example/sales/b.csv'"});
  REQUIRE(run.run().error.empty());
  CHECK(run.rows("tally") == 50'000);
  CHECK(run.assumes("*/sales/*", "all of its rows, once"));
}

TEST_CASE("a load lists an added column, not its described table") {
  Rehearsed run(fact_and_stage("values: {dk: $today}"),
                {"INSERT stage SELECT TOP 10 * FROM fact; ALTER TABLE stage ADD added int"});
  REQUIRE(run.run().error.empty());
  stage_rows(run);
  CHECK(run.assumes("added", "like the rows that it holds"));
  CHECK_FALSE(run.assumes("values", "like the rows that it holds"));
}

}  // namespace poolsim::test
