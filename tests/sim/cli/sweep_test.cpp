#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include <fmt/core.h>
#include <unistd.h>

#include "sim/cli/progress.hpp"
#include "tests/sim/cli/fixture.hpp"
#include "tests/support/on_terminal.hpp"

namespace poolsim::test {
namespace {

constexpr const char* swept_scenario = R"(
duration: 10min
tables:
  T: {rows: 200M, distribution: hash(a), partition: {column: d, by: none},
      columns: {a: bigint, b: {type: int, distinct: 1000}, d: {type: date, from: 2024-01-01, to: 2024-12-31}}}
workloads: {w: {rate: 120/h, steps: [{file: q.sql}]}}
)";

struct Sweeper : Program {
  Sweeper() {
    write("s.yaml", swept_scenario);
    write("q.sql", "SELECT b, COUNT(*) FROM T GROUP BY b");
  }

  static Arguments with(Arguments words, const Arguments& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  // Four variants, of two replications each.
  static Arguments grid(const Arguments& more = {}) {
    return with({"sweep", "s.yaml", "--vary", "pool.level=DW100c,DW500c", "--vary",
                 "tables.T.partition.by=month,none", "--replications", "2"},
                more);
  }

  // The simulation of the second variant would take hours.
  static Arguments stuck(const Arguments& more) {
    return with({"sweep", "s.yaml", "--set", "workloads.w.rate=900/h", "--vary", "duration=1min,3650d,2min",
                 "--replications", "1", "--out", "out"},
                more);
  }

  std::vector<std::filesystem::path> saved() const {
    std::vector<std::filesystem::path> files;
    std::error_code none_yet;
    for (const auto& entry : std::filesystem::directory_iterator(path() / "out/runs", none_yet)) {
      if (entry.path().extension() == ".run") files.push_back(entry.path());
    }
    return files;
  }
};

template <class Condition>
bool comes_true(Condition condition) {
  for (int tries = 0; tries < 6000 && !condition(); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return condition();
}

bool is_running(pid_t process) {
  std::string number, name, state;
  return std::ifstream(fmt::format("/proc/{}/stat", process)) >> number >> name >> state && state != "Z";
}

// For half a second of CPU time, which no reading of this scenario takes.
bool has_worked(pid_t process) {
  constexpr int user_time_field = 14;
  std::ifstream stat(fmt::format("/proc/{}/stat", process));
  std::string field;
  for (int i = 0; i < user_time_field; ++i) stat >> field;
  return stat && std::stol(field) >= sysconf(_SC_CLK_TCK) / 2;
}

TEST_CASE("a sweep holds plain runs, on seeds that its variants share") {
  const Sweeper program;
  const Json study = program.json(Sweeper::grid({"--baseline", "none"}));
  REQUIRE(study["runs"].size() == 4);
  CHECK(study["baseline"] == 1);
  CHECK(study["best"] == 3);
  const Json& third = study["runs"][2];
  CHECK(third["settings"] == Json{{"pool.level", "DW500c"}, {"tables.T.partition.by", "month"}});
  const Arguments plain{
      "run", "s.yaml", "--set", "pool.level=DW500c", "--set", "tables.T.partition.by=month"};
  CHECK(third["result"] == program.json(plain));

  const Json seed = third["samples"][1]["seed"];
  for (const Json& run : study["runs"]) CHECK(run["samples"][1]["seed"] == seed);
  const double first = number(third, "/result/workloads/w/latency_s/mean");
  const double second =
      number(program.json(Sweeper::with(plain, {"--seed", seed.dump()})), "/workloads/w/latency_s/mean");
  CHECK(first != second);
  CHECK(number(third, "/summary/workloads/w/mean_s/mean") == Approx((first + second) / 2));
  // Tables give t = 12.706 for one degree of freedom.
  CHECK(number(third, "/summary/workloads/w/mean_s/high") ==
        Approx((first + second) / 2 + 12.706 * std::abs(first - second) / 2).epsilon(1e-4));
}

TEST_CASE("a sweep uses the backend that is asked for, and does not resume from another's runs") {
  const Sweeper program;
  const Arguments busy{"s.yaml",         "--set", "workloads.w.rate=900/h",      "--set",
                       "duration=2h",    "--set", "tables.T.columns.a.zipf=1.1", "--set",
                       "pool.level=1500"};
  const Arguments sweep = Sweeper::with(Sweeper::with({"sweep"}, busy),
                                        {"--vary", "pool.cache=warm", "--replications", "1", "--out", "out"});
  const Json folded = program.json(sweep)["runs"][0]["result"];
  const Json exact = program.json(Sweeper::with(sweep, {"--backend", "exact"}))["runs"][0]["result"];
  CHECK(exact != folded);
  CHECK(exact["workloads"] ==
        program.json(Sweeper::with(Sweeper::with({"run"}, busy), {"--backend", "exact"}))["workloads"]);
}

TEST_CASE("a sweep runs its winner and its baseline again on fresh seeds") {
  const Sweeper program;
  const Json study = program.json({"sweep", "s.yaml", "--vary", "pool.level=100,200,1000"});
  const Json &runs = study["runs"], &fresh = runs[2]["fresh_samples"];
  REQUIRE((study["best"] == 2 && fresh.size() == 5));
  CHECK((runs[0]["fresh_samples"][4]["seed"] == fresh[4]["seed"] && runs[1]["fresh_samples"].empty()));
  std::set<Json> seeds;
  for (std::size_t r = 0; r < 5; ++r) seeds.insert({runs[2]["samples"][r]["seed"], fresh[r]["seed"]});
  CHECK(seeds.size() == 10);
  const Json plain =
      program.json({"run", "s.yaml", "--set", "pool.level=1000", "--seed", fresh[0]["seed"].dump()});
  CHECK(fresh[0]["workloads"][0]["mean_s"] == plain["workloads"]["w"]["latency_s"]["mean"]);
  CHECK_THAT(study["verdict"].dump(),
             Catch::Contains("On 5 fresh seeds it takes") && Catch::Contains("confirms"));
}

TEST_CASE("a sweep's text gives the answer first, and what differs in the tables") {
  const std::string text = Sweeper().output(Sweeper::grid());
  CHECK_THAT(text,
             Catch::StartsWith("s: 4 variants, 2 replications\n\nBest: level=DW500c, partition.by=none"));
  // 200 million rows over 12 x 60 cells make one rowgroup of 278,000 in each, whatever the level.
  CHECK_THAT(
      text,
      Catch::Matches(
          R"([^]*Table T\n  partition.by +partitions[^\n]*\n  month +12 .* 720 +278k\n  none +1 [^\n]*\n\n[^]*)"));
}

TEST_CASE("with targets a sweep takes the cheapest that meets them, or ends with status 1") {
  const Sweeper program;
  const auto within = [&](const std::string& cost) {
    return program.run({"sweep", "s.yaml", "--vary", "pool.level=DW1000c,DW300c,DW200c", "--replications",
                        "1", "--set", "targets=[{cost_per_month: " + cost + "}]", "--format", "json"});
  };
  // A month of DW100c is 730 x $1.20 = $876.
  const Outcome some = within("3000"), none = within("1000");
  CHECK((some.status == 0 && Json::parse(some.out)["best"] == 2));
  CHECK(Json::parse(some.out)["runs"][0]["meets_targets"] == false);
  CHECK((none.status == 1 && Json::parse(none.out)["best"].is_null()));
  CHECK_THAT(none.out, Catch::Contains("The nearest is level=DW200c"));
}

TEST_CASE("a variant whose requests are cancelled does not win a sweep") {
  const Json study = Sweeper().json({"sweep", "s.yaml", "--vary", "workloads.w.steps.q.cancel_after=1h,100ms",
                                     "--replications", "2", "--baseline", "100ms"});
  CHECK(study["best"] == 0);
  CHECK(number(study, "/runs/1/summary/workloads/w/lost_pct/mean") > 90);
}

TEST_CASE("a wrong sweep is refused before any run") {
  const Sweeper program;
  const auto [words, cause] = GENERATE(table<Arguments, std::string>({
      {Arguments{}, "there is no --vary"},
      {{"--vary", "pool.levl=100,200"}, "--vary pool.levl: unknown key"},
      {{"--vary", "pool.level=100,200,250"}, "--vary pool.level: unknown service level"},
      {{"--vary", "pool.level=100,200", "--vary", "tables.T.distribution=replicate,hash(z)"},
       "no column 'z'"},
      {{"--vary", "tables.U.index=heap,columnstore"}, "U has no columns"},
      {{"--vary", "workloads.v.rate=1/h,2/h"}, "the workload 'v'"},
      {{"--vary", "seed=1,2", "--seed", "3"}, "--set or --seed also gives"},
      {{"--vary", "pool.level=100,200", "--vary", "pool={level: 300}"}, "are the same scenario"},
      {{"--vary", "pool.level=100,200", "--baseline", "300"}, "no variant is '300'"},
      {{"--vary", "pool.level=100,200", "--replications", "0"}, "--replications cannot be"},
      {{"--vary", "pool.level=100,200", "--with", "/dev/null"}, "which a pipe does not allow"},
      {{"--vary", "seed=1,2,3,4,5,6,7", "--vary", "tables.T.rows=1,2,3,4,5,6", "--vary",
        "pool.level=100,200,300,400,500", "--replications", "1000"},
       "too many simulations"},
  }));
  const Outcome outcome = program.run(Sweeper::with({"sweep", "s.yaml", "--out", "out"}, words));
  CHECK((outcome.status == 2 && outcome.out.empty()));
  CHECK_THAT(outcome.err, Catch::Contains(cause));
  CHECK(!std::filesystem::exists(program.path() / "out"));
}

TEST_CASE("names stay text in a sweep's CSV") {
  const std::string csv =
      Sweeper().output({"sweep", "s.yaml", "--vary", R"(name='=1+1',=A1)", "--replications", "1", "--set",
                        R"(workloads={"@a,\"b": {steps: [SELECT 1]}})", "--format", "csv"});
  CHECK_THAT(csv, Catch::Contains(R"(,"'@a,""b.mean_s",)") && Catch::Contains(R"(2,"name==A1","'=A1",)"));
}

TEST_CASE("a sweep gives the same bytes for any --jobs, and from shards run by GNU parallel") {
  const Sweeper program;
  const std::string text =
      program.output(Sweeper::grid({"--baseline", "4", "--jobs", "1", "--out", "whole"}));
  CHECK(program.output(Sweeper::grid({"--baseline", "4", "--jobs", "5", "--format", "json"})) ==
        program.read("whole/result.json"));

  std::string command =
      fmt::format("cd '{}' && HOME=. parallel --will-cite '{}'", program.path().string(), POOLSIM_PROGRAM);
  for (const std::string& word : Sweeper::grid({"--baseline", "4"})) command.append(" ").append(word);
  command += " --jobs 1 --shard {}/3 --out part{} ::: 1 2 3 > parallel.txt";
  REQUIRE(std::system(command.c_str()) == 0);  // NOLINT(cert-env33-c): users run it from a shell
  CHECK(Json::parse(program.read("part1/result.json"))["runs"].size() == 2);
  CHECK(program.output({"compare", "part3", "part1/result.json", "part2", "--out", "merged"}) == text);
  for (const std::string file : {"result.json", "runs.csv", "workloads.csv", "tables.csv"})
    CHECK(program.read("merged/" + file) == program.read("whole/" + file));

  program.output(Sweeper::grid({"--baseline", "4", "--seed", "9", "--shard", "2/3", "--out", "other"}));
  program.write("cut.json", program.read("part2/result.json").substr(0, 3000));
  for (const auto& [second, third, cause] :
       {std::tuple("part2", "part2", "shard 2/3 is given twice"),
        std::tuple("other", "part3", "other: this shard (2/3) is of another sweep"),
        std::tuple("cut.json", "part3", "cut.json: this is not JSON")}) {
    const Outcome outcome = program.run({"compare", "part1", second, third});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, Catch::Contains(cause));
  }
  CHECK_THAT(program.run({"compare", "part1", "part3"}).err, Catch::Contains("missing shard 2/3"));
}

TEST_CASE("a sweep resumes from the saved runs that are whole and still apply") {
  const Sweeper program;
  // The best is the baseline, so no fresh seeds are run.
  const Arguments words = Sweeper::grid({"--out", "out", "--format", "json", "--baseline", "4"});
  const std::string first = program.output(words);
  const auto files = program.saved();
  REQUIRE(files.size() == 8);
  std::filesystem::remove(files[0]);
  std::filesystem::resize_file(files[1], 100);
  std::filesystem::copy_file(files[3], files[2], std::filesystem::copy_options::overwrite_existing);
  program.write("s.yaml", std::string(swept_scenario) + "# A comment changes nothing.\n");
  const Outcome resumed = program.run(words);
  CHECK(resumed.out == first);
  CHECK(resumed.err == "poolsim: resuming: 5 of 8 simulations were found saved\n");

  program.write("q.sql", "SELECT a, COUNT(*) FROM T GROUP BY a");
  program.write("out/runs/mine.txt", "kept");
  CHECK(program.output(words) != first);
  for (const auto& stale : files) CHECK(!std::filesystem::exists(stale));
  CHECK(program.read("out/runs/mine.txt") == "kept");
}

TEST_CASE("a saved run is stale once any file that it read has changed") {
  const Sweeper program;
  program.write("more.yaml", "sql: [ddl.sql]\npool: {profile: profile.yaml}\n");
  program.write("ddl.sql", "CREATE VIEW V AS SELECT a FROM T");
  program.write("profile.yaml", "errors: {queries: {median: 2, p90: 3}}");
  const Arguments words{"sweep",         "s.yaml",         "--with", "more.yaml", "--vary",
                        "duration=1min", "--replications", "1",      "--out",     "out"};
  program.output(words);
  const auto [file, text] =
      GENERATE(table<std::string, std::string>({{"ddl.sql", "CREATE VIEW V AS SELECT b FROM T"},
                                                {"profile.yaml", "errors: {queries: {median: 2, p90: 4}}"},
                                                {"more.yaml", "sql: [ddl.sql]"}}));
  const auto before = program.saved();
  program.write(file, text);
  program.output(words);  // which would throw at a notice of resuming
  CHECK(program.saved() != before);
}

TEST_CASE("replications that cannot differ are simulated once") {
  const Sweeper program;
  const Arguments words = Sweeper::grid(
      {"--out", "out", "--set", "workloads.w.rate=null", "--set", "placement_seed=7", "--baseline", "4"});
  const Json study = program.json(words);
  CHECK(program.saved().size() == 4);
  const Json& run = study["runs"][0];
  const Json other =
      program.json({"run", "s.yaml", "--set", "workloads.w.rate=null", "--set", "placement_seed=7", "--set",
                    "pool.level=DW100c", "--set", "tables.T.partition.by=month", "--seed",
                    run["samples"][1]["seed"].dump()});
  CHECK(run["samples"][1]["workloads"][0]["mean_s"] == other["workloads"]["w"]["latency_s"]["mean"]);
}

TEST_CASE("a sweep with a run that never ends") {
  const Sweeper program;
  OnTerminal sweep(program.path(), Sweeper::stuck({"--jobs", "2", "--format", "json"}));
  REQUIRE(comes_true([&] { return program.saved().size() == 2 && sweep.children().size() == 1; }));
  const pid_t endless = sweep.children().at(0);

  SECTION("keeps the others if that one is killed") {
    kill(endless, SIGKILL);
    CHECK_THAT(sweep.read_until("Killed"), Catch::Contains("the run of 'duration=3650d' crashed"));
    CHECK(sweep.wait() == 3);
    const Json runs = Json::parse(program.read("stdout"))["runs"];
    CHECK(
        (runs[1]["state"] == "crashed" && runs[1]["result"].is_null() && runs[1]["meets_targets"].is_null()));
    CHECK((runs[0]["result"].is_object() && runs[2]["result"].is_object()));
  }
  SECTION("leaves no process at Ctrl-C, and says how to resume") {
    CHECK(sweep.interrupt() == 130);
    CHECK_THAT(sweep.read_until("\n"), Catch::Contains("saved in out, and the same command resumes"));
    CHECK(comes_true([&] { return !is_running(endless); }));
    CHECK(program.read("stdout").empty());
  }
  SECTION("stops if a file was edited meanwhile") {
    program.write("q.sql", "SELECT 1");
    kill(endless, SIGKILL);
    CHECK_THAT(sweep.read_until("\n"), Catch::Contains("was changed while the study ran"));
    CHECK(sweep.wait() == 2);
  }
}

TEST_CASE("size reports a run that is killed, and keeps its other answers") {
  const Sweeper program;
  OnTerminal size(program.path(), {"size", "s.yaml", "--set", "workloads.w.rate=900/h", "--set",
                                   "targets=[{workload: w, max: 1h}]", "--vary", "pool.level=1000", "--vary",
                                   "duration=1min,3650d", "--replications", "1", "--jobs", "1", "--out",
                                   "out", "--format", "json"});
  std::vector<pid_t> workers;
  REQUIRE(comes_true([&] {
    workers = size.children();
    return program.saved().size() == 2 && workers.size() == 1 && has_worked(workers[0]);
  }));
  kill(workers[0], SIGKILL);
  CHECK_THAT(size.read_until("Killed"), Catch::Contains("the run of 'duration=3650d, DW1000c' crashed"));
  CHECK(size.wait() == 3);
  const Json study = Json::parse(program.read("stdout"));
  CHECK(study["answers"][0]["level"] == "DW1000c");
  CHECK(study["answers"][1]["limited_by"]["cause"] == "crashed");
  CHECK(study["runs"][1]["meets_targets"].is_null());
  CHECK_THAT(study["verdict"].dump(), Catch::Contains("No level could be run"));
}

TEST_CASE("a sweep draws a bar on a terminal") {
  const Sweeper program;
  const OnTerminal sweep(program.path(),
                         {"sweep", "s.yaml", "--vary", "pool.level=100,200", "--replications", "400"});
  CHECK_THAT(sweep.read_until(" left"),
             Catch::Contains("-] ") && Catch::Contains(" of 800 simulations, about "));
}

TEST_CASE("a large sweep says so first, and soon how long it will take") {
  std::ostringstream notices;
  StudyProgress progress(notices);
  const auto start = StudyProgress::Clock::now();
  progress.show({.total = 3602, .jobs = 2}, start);
  CHECK_THAT(notices.str(), Catch::StartsWith("poolsim: 3602 simulations to run, 2 at a time"));
  for (std::size_t done = 1; done < 5; ++done)
    progress.show({.done = done, .total = 3602, .jobs = 2}, start + std::chrono::seconds(10));
  // Two in 10 s leave 3,600 for 5 hours.
  CHECK_THAT(notices.str(), Catch::Contains("need about 5 h more"));
  CHECK(std::ranges::count(notices.str(), '\n') == 2);
}

}  // namespace
}  // namespace poolsim::test
