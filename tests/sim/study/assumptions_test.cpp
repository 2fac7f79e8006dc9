#include <catch2/catch.hpp>

#include "sim/study/study.hpp"
#include "tests/support/scenario_folder.hpp"

namespace poolsim::test {
namespace {

constexpr const char* one_hot_buyer = R"yaml(
sql:
  - |
    CREATE WORKLOAD CLASSIFIER boards WITH (WORKLOAD_GROUP = 'largerc', MEMBERNAME = 'reports')
tables:
  t: {rows: 1M, columns: {buyer: {type: int, distinct: 1000, top: {7: 3%}}, token: {type: char(4), distinct: 9, top: {abcd: 50%}}}}
workloads:
  w:
    user: reports
    steps:
      - name: q
        sql: SELECT token FROM t WHERE buyer = @who
        params: {who: {from_column: t.buyer}, t: {from_column: t.token}}
)yaml";

Result checked_with(const std::vector<std::string>& settings = {}) {
  const ScenarioFolder folder;
  ScenarioFolder::write("a.yaml", one_hot_buyer);
  return check_scenario({.scenario = {.file = "a.yaml", .settings = settings}});
}

std::string listed_for(const Result& result, const std::string& object, const std::string& field) {
  for (const Assumption& one : result.assumptions) {
    if (one.object == object && one.field == field) return one.value + ": " + one.reason;
  }
  return "";
}

TEST_CASE("A check plans with the hottest value, and lists it unless it may be a credential") {
  const Result result = checked_with();
  CHECK(result.workloads.at(0).statements.at(0).requests.back()->observed.result_rows == Approx(30'000));
  CHECK_THAT(listed_for(result, "w.q", "params.who"), Catch::StartsWith("7: the most common"));
  CHECK_THAT(listed_for(result, "w.q", "params.t"), Catch::StartsWith("***"));
}

TEST_CASE("A price is listed unless it is stated") {
  const Result result = checked_with({"pool.Price_per_TB_month=23"});
  CHECK_THAT(listed_for(result, "bill", "price_per_100_dwu_hour"), Catch::StartsWith("$1.20"));
  CHECK(listed_for(result, "bill", "price_per_tb_month").empty());
}

TEST_CASE("A classifier and a user that miss each other are both listed") {
  const Result missed = checked_with({"workloads.w.user=report"});
  CHECK_THAT(listed_for(missed, "w", "classifier"), Catch::EndsWith("did you mean 'reports'?"));
  CHECK_THAT(listed_for(missed, "boards", "classifier"), Catch::EndsWith("did you mean 'report'?"));
  const Result met = checked_with({"workloads.w.user=ann", "workloads.w.roles=[Reports]"});
  CHECK(listed_for(met, "w", "classifier").empty());
  CHECK(listed_for(met, "boards", "classifier").empty());
}

}  // namespace
}  // namespace poolsim::test
