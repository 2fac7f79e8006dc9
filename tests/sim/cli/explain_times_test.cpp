#include "tests/sim/cli/fixture.hpp"

namespace poolsim::test {
namespace {

struct Explained : Program {
  void write_with(const std::string& rest) const {
    write("a.yaml", R"yaml(tables:
  F: {rows: 2B, distribution: hash(id), columns: {id: {type: bigint, unique: true}, k: {type: int, distinct: 1000}, v: int}}
)yaml" + rest);
  }

  double seconds(const std::string& name) const {
    return number(json({"explain", "a.yaml", name}), "/seconds");
  }
};

TEST_CASE_METHOD(Explained, "a page is explained by its slowest part, and checked as all its parts") {
  write_with(R"yaml(workloads:
  w: {mix: [{name: page, parallel: [{name: quick, sql: SELECT MAX(k) FROM F}, {name: slow, sql: "SELECT k, SUM(v) FROM F GROUP BY k"}]}]}
)yaml");
  CHECK(seconds("quick") < seconds("slow"));
  CHECK(seconds("page") == Approx(seconds("slow")));
  CHECK_THAT(output({"explain", "a.yaml", "page"}), Catch::Contains("slowest part"));
  const std::string scanned = "/workloads/w/statements/page/scanned_bytes";
  CHECK(number(json({"check", "a.yaml"}), scanned) == Approx(number(json({"run", "a.yaml"}), scanned)));
}

TEST_CASE_METHOD(Explained, "an explanation says that a timeout cuts it short") {
  write_with(R"yaml(sql:
  - |
    CREATE WORKLOAD GROUP g WITH (MIN_PERCENTAGE_RESOURCE=0, CAP_PERCENTAGE_RESOURCE=100,
      REQUEST_MIN_RESOURCE_GRANT_PERCENT=100, QUERY_EXECUTION_TIMEOUT_SEC=1);
    CREATE WORKLOAD CLASSIFIER c WITH (WORKLOAD_GROUP='g', MEMBERNAME='u');
workloads: {w: {user: u, sql: "SELECT k, SUM(v) FROM F GROUP BY k"}}
)yaml");
  CHECK_THAT(json({"explain", "a.yaml", "w"}).at("errors").dump(),
             Catch::Contains("QUERY_EXECUTION_TIMEOUT_SEC"));
  CHECK_THAT(output({"explain", "a.yaml", "w"}), Catch::Contains("cut short"));
}

TEST_CASE_METHOD(Explained, "a step is explained at the level that its workload has scaled to") {
  write_with(R"yaml(workloads:
  w: {steps: [{name: up, scale: DW3000c}, {name: sum, sql: "SELECT k, SUM(v) FROM F GROUP BY k"}]}
)yaml");
  CHECK(json({"explain", "a.yaml", "sum"}).at("level") == "DW3000c");
  CHECK(seconds("sum") ==
        Approx(number(json({"run", "a.yaml"}), "/workloads/w/statements/sum/latency_s/max")));
  CHECK_THAT(run({"explain", "a.yaml", "up"}).err, Catch::Contains("scales or pauses"));
}

}  // namespace
}  // namespace poolsim::test
