#include <algorithm>

#include "tests/sim/cli/fixture.hpp"

namespace poolsim::test {
namespace {

constexpr const char* compared_base = R"(
placement_seed: 1
sql: a.sql
tables:
  Orders:
    rows: 600M
    columns:
      id: {unique: true}
      day: {from: 2015-01-01, to: 2024-12-31}
      coupon: {distinct: 5M, nulls: 60%}
  Lines: {rows: 1B, columns: {id: {references: Orders.id}}}
workloads:
  reports:
    steps:
      - {name: joined, sql: "SELECT SUM(o.amount + l.units) FROM Orders o JOIN Lines l ON l.id = o.id"}
      - {name: total, sql: "SELECT SUM(amount) FROM Orders"}
)";

std::string compared_ddl(const std::string& lines_distribution) {
  return "CREATE TABLE Orders (id bigint, day date, coupon int, amount int) WITH (DISTRIBUTION = HASH(id));\n"
         "CREATE TABLE Lines (id bigint, units int) WITH (DISTRIBUTION = " +
         lines_distribution + ");\n";
}

struct Comparer : Program {
  Comparer() {
    write("a.sql", compared_ddl("HASH(id)"));
    write("a.yaml", compared_base);
  }

  void variant(const std::string& changes) const { write("b.yaml", "include: a.yaml\n" + changes); }

  Json differences(Arguments arguments) const {
    arguments.insert(arguments.begin(), "compare");
    return json(arguments).at("differences");
  }

  int status_at(const std::string& threshold, const std::string& before, const std::string& after) const {
    return run({"compare", before, after, "--threshold", threshold}).status;
  }
};

const Json& effect_named(const Json& difference, const Json& statement) {
  const Json& effects = difference.at("workloads");
  const auto found = std::find_if(effects.begin(), effects.end(),
                                  [&](const Json& each) { return each["statement"] == statement; });
  REQUIRE(found != effects.end());
  return *found;
}

TEST_CASE_METHOD(Comparer, "compare gives each change its cause, in either direction", "[compare]") {
  // Each variant is slower, by the one mechanism that it was made to show.
  const auto [changes, path, statement, cause,
              table_cause] = GENERATE(table<std::string, std::string, std::string, std::string, std::string>({
      {"tables: {Lines: {distribution: round_robin}}", "tables.Lines.distribution", "joined", "moves", ""},
      {"tables: {Orders: {distribution: hash(coupon)}}", "tables.Orders.distribution", "total", "skew",
       "skew"},
      {"tables: {Orders: {partition: {column: day, by: day}}}", "tables.Orders.partition", "total",
       "delta_store", "delta_store"},
      {"tables: {Orders: {rows: 6B}}", "tables.Orders.rows", "total", "scan", "rows"},
      {"pool: {level: DW200c}", "pool.level", "total", "nodes", ""},
      {"workloads: {reports: {clients: 6, resource_class: xlargerc}}", "workloads.reports.clients", "total",
       "queueing", ""},
  }));
  CAPTURE(changes);
  variant(changes);
  for (const bool is_mended : {false, true}) {
    const Json difference =
        differences(is_mended ? Arguments{"b.yaml", "a.yaml"} : Arguments{"a.yaml", "b.yaml"}).at(0);
    CHECK(all_of(difference["input"], "path").contains(path));
    const Json& effect = effect_named(difference, statement);
    CHECK(effect["mean_s"]["verdict"] == (is_mended ? "better" : "worse"));
    CHECK(effect["causes"].at(0)["code"] == cause);
    CHECK(effect["causes"].at(0)["helps"] == is_mended);
    if (!table_cause.empty())
      CHECK(all_of(difference["tables"].at(0)["causes"], "code").contains(table_cause));
  }
}

TEST_CASE_METHOD(Comparer, "compare sees a change of DDL between a saved result and the scenario",
                 "[compare]") {
  const std::string command = GENERATE("run", "check");
  const Json before = json({command, "a.yaml", "--out", "saved"});
  CHECK(differences({"saved", "a.yaml"})[0]["input"].empty());
  CHECK(status_at("0%", "saved/result.json", "a.yaml") == 0);

  write("a.sql", compared_ddl("ROUND_ROBIN"));
  const Json difference = differences({"saved", "a.yaml"}).at(0);
  CHECK(difference["input"] == Json::parse(R"x([{"path": "tables.Lines.distribution", "from": "hash(id)",
                                                 "to": "round_robin", "source": "files"}])x"));
  const Json& joined = effect_named(difference, "joined");
  CHECK_THAT(joined["causes"].dump(), Catch::Contains("1 ShuffleMove new"));
  if (command == "check") return;
  const char* mean = "/workloads/reports/statements/joined/latency_s/mean";
  CHECK(joined["mean_s"]["before"] == Approx(number(before, mean)));
  CHECK(joined["mean_s"]["after"] == Approx(number(json({"run", "a.yaml"}), mean)));
}

TEST_CASE_METHOD(Comparer, "a threshold holds latency, the bill and failures", "[compare]") {
  SECTION("latency") {
    write("a.yaml", "workloads: {w: {sql: \"WAITFOR DELAY '00:01:40'\"}}");
    write("b.yaml", "workloads: {w: {sql: \"WAITFOR DELAY '00:02:00'\"}}");
    CHECK(status_at("19%", "a.yaml", "b.yaml") == 1);
    CHECK(status_at("0.21", "a.yaml", "b.yaml") == 0);
    CHECK(status_at("0%", "b.yaml", "a.yaml") == 0);
    CHECK(run({"compare", "a.yaml", "b.yaml"}).status == 0);
  }
  SECTION("the bill") {
    variant("pool: {level: DW1500c}");  // 13,163 over 8,783 dollars
    CHECK(status_at("49%", "a.yaml", "b.yaml") == 1);
    CHECK(status_at("50%", "a.yaml", "b.yaml") == 0);
  }
  SECTION("nothing in common") {
    variant("workloads: {reports: null, renamed: {sql: SELECT 1}}");
    CHECK(status_at("1000%", "a.yaml", "b.yaml") == 1);
  }
  SECTION("failures, however quick") {
    variant(
        "workloads: {reports: {steps: [{name: total, sql: SELECT SUM(amount) FROM Orders, cancel_after: "
        "1ms}]}}");
    CHECK(status_at("1000%", "a.yaml", "b.yaml") == 1);
  }
}

TEST_CASE_METHOD(Comparer, "compare pairs seeds, and lists what one side lacks", "[compare]") {
  write("b.yaml", "include: a.yaml\nduration: 1h\nworkloads: {reports: {rate: 20/h}}\n");
  write("c.yaml", "include: b.yaml\nseed: 7\n");
  const Json study = json({"compare", "b.yaml", "c.yaml", "--replications", "2"});
  CHECK(study["runs"][0]["samples"] == study["runs"][1]["samples"]);
  CHECK(all_of(study["assumptions"], "object").contains("c.yaml"));

  variant("tables: {Extra: {rows: 5, columns: {a: int}}}\nworkloads: {more: {sql: SELECT a FROM Extra}}");
  CHECK(all_of(differences({"a.yaml", "b.yaml"})[0]["only_after"], "name") == Names{"more", "Extra"});
  CHECK(all_of(differences({"b.yaml", "a.yaml"})[0]["only_before"], "kind") == Names{"workload", "table"});
}

TEST_CASE_METHOD(Comparer, "compare pairs the runs of two sweeps by their settings", "[compare]") {
  output({"sweep", "a.yaml", "--vary", "pool.level=500,1000", "--out", "old"});
  output({"sweep", "a.yaml", "--vary", "pool.level=1000,500", "--out", "new"});
  const Json paired = differences({"old", "new", "--threshold", "0%"});
  CHECK(paired[0]["baseline"] == 1);
  CHECK(paired[1]["baseline"] == 0);
  CHECK(differences({"old"}).at(0)["input"][0]["path"] == "pool.level");
}

TEST_CASE_METHOD(Comparer, "compare tells a scenario from a result by what it holds", "[compare]") {
  write("result.out", json({"run", "a.yaml"}).dump());
  write("scenario.json", R"({"include": ["a.yaml"], "pool": {"level": "DW200c"}})");
  CHECK(all_of(differences({"result.out", "scenario.json"}).at(0)["input"], "path") == Names{"pool.level"});
}

TEST_CASE_METHOD(Comparer, "compare refuses what it cannot compare", "[compare]") {
  const Json good = json({"run", "a.yaml", "--out", "good"});
  const auto changed = [&](const char* pointer, const Json& value) {
    Json copy = good;
    copy[Json::json_pointer(pointer)] = value;
    return copy.dump();
  };
  const auto refuses = [&](const Arguments& arguments, const std::string& words) {
    const Outcome outcome = run(arguments);
    CHECK(outcome.status == 2);
    CHECK(outcome.out.empty());
    CHECK_THAT(outcome.err, Catch::Contains(words));
  };
  Json lacking = good;
  lacking["tables"]["Orders"].erase("skew_pct");
  for (const std::string& text :
       {good.dump().substr(0, 900), lacking.dump(), std::string(R"({"a": 1})"), std::string("[]"),
        changed("/format", 2), changed("/tables/Orders/rows", "many"), changed("/findings", 3),
        changed("/pool/level", "big"), changed("/scenario", 1), changed("/seed", 1e300),
        "{\"pool\":" + std::string(200'000, '[') + std::string(200'000, ']') + ",\"format\":1,\"seed\":1}",
        changed("/workloads/reports/statements/total/moves", nullptr)}) {
    write("bad.json", text);
    refuses({"compare", "good", "bad.json"}, "bad.json");
  }
  refuses({"compare", "good", "a.yaml", "--out", "./good/"}, "would overwrite");
  refuses({"compare", "good/result.json", "a.yaml", "--out", "good"}, "would overwrite");
  refuses({"compare", "a.yaml"}, "nothing to compare");
  refuses({"compare", "a.yaml", "absent.yaml"}, "absent.yaml");
  refuses({"compare", "good", "good", "--seed", "2"}, "--seed acts on scenarios");
  refuses({"compare", "good", "a.yaml", "--threshold", "10"}, "such as 10%");
  refuses({"compare", "good", "a.yaml", "--set", "pool.level=7"}, "pool.level");
}

}  // namespace
}  // namespace poolsim::test
