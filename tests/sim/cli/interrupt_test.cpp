#include "tests/sim/cli/fixture.hpp"
#include "tests/support/on_terminal.hpp"

namespace poolsim::test {
namespace {

constexpr const char* endless_scenario = R"(
duration: 3650d
tables: {T: {rows: 1M, columns: {a: int}}}
workloads: {w: {rate: 600/h, steps: [SELECT COUNT(*) FROM T]}}
)";

TEST_CASE("a long run shows its progress on a terminal, and Ctrl-C leaves earlier results whole") {
  const Program program;
  program.write("long.yaml", endless_scenario);
  program.output({"run", "long.yaml", "--set", "duration=1min", "--out", "out"});
  const std::string earlier = program.read("out/result.json");

  OnTerminal run(program.path(), {"run", "long.yaml", "--out", "out"});
  CHECK_THAT(run.read_until(" requests"), Catch::Contains("simulating 20") && Catch::Contains(" %, "));
  CHECK(run.interrupt() == 130);
  CHECK_THAT(run.read_until("\n"), Catch::EndsWith("\r\033[Kpoolsim: interrupted\r\n"));
  CHECK(program.read("stdout").empty());
  CHECK(program.read("out/result.json") == earlier);
}

}  // namespace
}  // namespace poolsim::test
