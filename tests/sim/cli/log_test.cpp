#include <catch2/catch.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "tests/support/program.hpp"

namespace poolsim::test {
namespace {

struct LoggedPool : ProgramFolder {
  // `workload` and `top` are YAML: more keys of the workload, and of the scenario.
  void describe(const std::string& log, const std::string& workload, const std::string& top = "") const {
    write("h.csv", log);
    write("a.yaml", top + R"(
tables:
  s.Sale:
    rows: 600M
    distribution: hash(Id)
    columns:
      Id: {type: bigint, unique: true}
      Shop: {type: int, from: 1, to: 1000, top: {1: 50%}}
      Price: money
  s.Shop: {rows: 1000, columns: {Shop: {type: int, unique: true}, Town: varchar(20)}}
workloads:
  w: {)" + workload + "}\n");
  }

  nlohmann::json result(const char* command = "run") const {
    const Outcome outcome = run({command, "a.yaml", "--format", "json"});
    INFO(outcome.err);
    REQUIRE(outcome.status < 2);
    return nlohmann::json::parse(outcome.out);
  }
};

constexpr const char* counted_log =
    "label,count,seconds,status,sql\n"
    "shop,40,2,Completed,SELECT SUM(Price) FROM s.Sale WHERE Shop = 7\n"
    "shop,20,5,Completed,select sum(price) from s.sale where shop = 8\n"
    "town,20,9,Completed,SELECT Town FROM s.Sale a JOIN s.Shop b ON a.Shop = b.Shop GROUP BY Town\n"
    "set,10,0,Completed,SET NOCOUNT ON\n"
    "lost,6,1,Completed,SELECT a FROM s.Nowhere\n"
    "torn,4,1,Completed,SELECT FROM WHERE\n"
    "shop,50,1,Failed,SELECT SUM(Price) FROM s.Sale WHERE Shop = 9\n";

constexpr const char* timed_log =
    "start,user,sql\n"
    "2031-02-03 08:10:00,bo,SELECT COUNT(*) FROM s.Shop\n"
    "2031-02-03 08:00:00,ann,SELECT COUNT(*) FROM s.Shop\n"
    "2031-02-03 08:20:00,ann,SELECT a FROM s.Nowhere\n"
    "2031-02-03 10:00:00,ann,SELECT COUNT(*) FROM s.Shop\n";

}  // namespace

TEST_CASE_METHOD(LoggedPool, "a log's own counts weigh its mix, its coverage and its columns") {
  describe(counted_log, "log: h.csv, repeat: 800");
  const auto ran = result();
  for (const auto& each : {ran, result("check")}) {
    CHECK(each["read"]["coverage_pct"] == 90);
    CHECK(each["skipped"].size() == 2);
    CHECK(each["column_usage"][0] ==
          nlohmann::json{
              {"table", "s.Sale"}, {"column", "Shop"}, {"joins", 20}, {"filters", 60}, {"group_bys", 0}});
  }
  CHECK(ran["workloads"]["w"]["completed"] == 800);
  // Three in four of 800, with a standard deviation of 12.
  CHECK(ran["workloads"]["w"]["statements"]["shop"]["completed"].get<double>() == Approx(600).margin(50));
  CHECK(ran["logs"][0]["failed"] == 50);
  const auto& shop = ran["log_statements"][0];
  CHECK(shop["observed_mean_s"] == 3);
  CHECK(shop["observed_p95_s"] == 5);
  CHECK(shop["predicted_mean_s"] == ran["workloads"]["w"]["statements"]["shop"]["latency_s"]["mean"]);
  CHECK_THAT(run({"run", "a.yaml", "--out", "o"}).out, Catch::Contains("Coverage 90 %") &&
                                                           Catch::Contains("observed mean") &&
                                                           Catch::Contains("filtered"));
  CHECK_THAT(read("o/log_statements.csv"), Catch::Contains(R"("w","shop",2,60,60,2,2,"replayed")"));
}

TEST_CASE_METHOD(LoggedPool, "a target waits for the coverage that the log asks for") {
  const auto met = [&](const char* more) {
    describe(counted_log, fmt::format("log: {{file: h.csv{}}}", more), "targets: [{workload: w, p95: 1h}]");
    return result()["targets"][0]["met"];
  };
  CHECK(met("").is_null());
  CHECK(met(", min_coverage: 91%").is_null());
  CHECK(met(", min_coverage: 90%") == true);
}

TEST_CASE_METHOD(LoggedPool, "a timed log keeps its clock, within the run") {
  struct Run {
    const char *top, *more;
    int completed;
    double last_s;
  };
  const Run one = GENERATE(Run{"", "", 3, 7200}, Run{"start: 2031-02-03", "", 3, 36'000},
                           Run{"start: 2031-02-03 08:05", "", 2, 6900}, Run{"start: 2020-01-01", "", 3, 7200},
                           Run{"duration: 1h", "", 2, 3600}, Run{"", ", at: 100s", 3, 7300},
                           Run{"project: 1y", ", growth: 100%/y", 6, 7200});
  CAPTURE(one.top, one.more);
  describe(timed_log, fmt::format("log: {{file: h.csv, replay: timed}}{}", one.more), one.top);
  const auto ran = result();
  CHECK(ran["workloads"]["w"]["completed"] == one.completed);
  CHECK(ran["pool"]["simulated_s"].get<double>() == Approx(one.last_s).margin(5));
}

TEST_CASE_METHOD(LoggedPool, "a logged user meets the classifiers") {
  describe(timed_log, "log: {file: h.csv, replay: timed}",
           "sql: [{text: \"EXEC sp_addrolemember 'largerc', 'bo'\"}]");
  const auto requests =
      nlohmann::json::parse(run({"show", "a.yaml", "exec-requests", "--format", "json"}).out);
  REQUIRE(requests.size() == 3);
  CHECK(requests[0]["resource_class"] == "smallrc");
  CHECK(requests[1]["resource_class"] == "largerc");
}

TEST_CASE_METHOD(LoggedPool, "a session keeps its order and its temporary tables, which a mix cannot") {
  const char* log =
      "session,start,sql\n"
      "1,2031-02-03 08:00:00,CREATE TABLE #t WITH (DISTRIBUTION = ROUND_ROBIN) AS SELECT Shop FROM s.Sale\n"
      "1,2031-02-03 08:00:00.1,SELECT COUNT(*) FROM #t\n"
      "1,2031-02-03 08:00:00.2,DROP TABLE #t\n"
      "1,2031-02-03 08:00:00.3,COMMIT\n";
  describe(log, "log: {file: h.csv, replay: timed}");
  CHECK(result()["workloads"]["w"]["completed"] == 3);
  describe(log, "log: h.csv, repeat: 5");
  const auto mixed = result();
  CHECK(mixed["workloads"]["w"]["completed"] == 5);
  CHECK(mixed["logs"][0]["needs_session"] == 2);
  CHECK(mixed["read"]["coverage_pct"] == 100);
}

TEST_CASE_METHOD(LoggedPool, "the result cache hits as the log's own texts repeat") {
  const auto hits = [&](int values, const char* replay) {
    std::string log = "start,sql\n";
    for (int i = 0; i < 200; ++i) {
      log += fmt::format("2031-02-03 {:02}:{:02}:00,SELECT SUM(Price) FROM s.Sale WHERE Id = {}\n", i / 60,
                         i % 60, i % values);
    }
    describe(log, fmt::format("log: {{file: h.csv, replay: {}}}", replay), "pool: {result_cache: true}");
    return result()["workloads"]["w"]["result_cache_hits"];
  };
  CHECK(hits(200, "timed") == 0);
  CHECK(hits(200, "mix") == 0);
  CHECK(hits(50, "timed") == 150);
}

TEST_CASE_METHOD(LoggedPool, "each request runs with its own literals") {
  // Shop 1 has half of the rows, so a quarter of the requests are the slow ones.
  describe("1 SELECT Id FROM s.Sale WHERE Shop = 1\n3 SELECT Id FROM s.Sale WHERE Shop = 2\n",
           "log: h.csv, repeat: 200");
  const auto latency = result()["workloads"]["w"]["latency_s"];
  const double fast = latency["p50"], slow = latency["p95"], mean = latency["mean"];
  CHECK(slow > 10 * fast);
  CHECK((mean - fast) / (slow - fast) == Approx(0.25).margin(0.1));
}

TEST_CASE_METHOD(LoggedPool, "no report repeats a credential of a logged statement") {
  describe(
      "command\n"
      "SELECT COUNT(*) FROM s.Shop -- password=hunter2\n"
      "CREATE LOGIN x WITH PASSWORD = 'hunter2'\n"
      "CREATE LOGIN y WITH PASSWORD = hunter2\n"
      "\"EXEC sp_addlogin y, hunter2\"\n"
      "COPY INTO s.Shop FROM 'https://a.blob.core.windows.net/c?sig=hunter2' WITH (CREDENTIAL = (IDENTITY = "
      "'Shared Access Signature', SECRET = 'hunter2'))\n"
      "COPY INTO s.Shop FROM 'x' WITH (CREDENTIAL = (SECRET = 'hunter2\n"
      "EXEC('ALTER LOGIN x WITH PASSWORD = ''hunter2''')\n",
      "log: h.csv, repeat: 30");
  for (const Arguments& arguments :
       {Arguments{"check", "a.yaml"}, Arguments{"run", "a.yaml", "--format", "json"},
        Arguments{"show", "a.yaml", "exec-requests"}}) {
    const Outcome outcome = run(arguments);
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out + outcome.err, !Catch::Contains("hunter2"));
  }
}

TEST_CASE_METHOD(LoggedPool, "a log that cannot be replayed as asked is refused") {
  using Fault = std::pair<const char*, const char*>;
  const Fault fault =
      GENERATE(Fault{"log: {file: h.csv, replay: timed}", "no start times"},
               Fault{"log: {file: h.csv, replay: timed}, clients: 2", "no place in a timed replay"},
               Fault{"log: {file: h.csv, columns: {count: cuont}}", "did you mean 'count'?"},
               Fault{"log: {file: none.csv}", "cannot read 'none.csv'"},
               Fault{"log: h.csv, sql: SELECT 1", "two workloads"}, Fault{"log: {replay: mix}", "'file'"});
  describe(counted_log, fault.first);
  const Outcome outcome = run({"check", "a.yaml"});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Catch::Contains(fault.second));
}

}  // namespace poolsim::test
