#include "sim/study/runner.hpp"

#include <array>
#include <csignal>

#include <catch2/catch.hpp>
#include <sys/wait.h>
#include <unistd.h>

namespace poolsim::test {

TEST_CASE("answers come in the order of their tasks, whichever ends first") {
  std::array<int, 2> gate{};
  REQUIRE(pipe(gate.data()) == 0);
  const std::string long_answer(300'000, 'x');  // more than a pipe holds
  const Task waits = [&] {
    char letter = 0;
    return std::string(read(gate[0], &letter, 1) == 1 ? "first" : "");
  };
  const Task opens = [&] { return std::string(write(gate[1], "!", 1) == 1 ? "third" : ""); };
  const auto results = run_apart({waits, [&] { return std::string(long_answer); }, opens}, 2);
  CHECK(results.at(0).answer() == "first");
  CHECK(results.at(1).answer() == long_answer);
  CHECK(results.at(2).answer() == "third");
  for (const int end : gate) close(end);
}

TEST_CASE("a task that dies, quits or throws is a crash, and the others go on") {
  const auto results =
      run_apart({[] { return std::to_string(raise(SIGKILL)); }, []() -> std::string { _exit(0); },
                 []() -> std::string { throw std::logic_error("a bug"); }, [] { return std::string(); }},
                1);
  for (std::size_t i = 0; i < 3; ++i) CHECK(results.at(i).state == Finished::State::crashed);
  CHECK_THROWS_WITH(results[0].answer(), Catch::Contains("Killed"));
  CHECK(results[2].text == "a bug");
  CHECK(results.at(3).answer().empty());
}

TEST_CASE("no task outlives a caller that is killed") {
  std::array<int, 2> alive{};
  REQUIRE(pipe(alive.data()) == 0);
  const pid_t caller = fork();
  REQUIRE(caller >= 0);
  if (caller == 0) {
    run_apart({[&] {
                return std::to_string(write(alive[1], "!", 1) == 1 ? sleep(20) + write(alive[1], "?", 1) : 0);
              }},
              1);
    _exit(0);
  }
  close(alive[1]);
  char letter = 0;
  CHECK(read(alive[0], &letter, 1) == 1);
  kill(caller, SIGKILL);
  waitpid(caller, nullptr, 0);
  CHECK(read(alive[0], &letter, 1) == 0);  // every writer is gone, and none wrote again
  close(alive[0]);
}

TEST_CASE("a task that refuses its input gives the faults with their places") {
  const auto results = run_apart({[]() -> std::string {
                                   throw InputError({in_file("b.yaml").file, 2, 8}, "unknown key", "drop it");
                                 }},
                                 0);
  CHECK(results.at(0).state == Finished::State::refused);
  CHECK(to_string(results[0].diagnostics.at(0)) == "b.yaml:2:8: unknown key; drop it");
  CHECK_THROWS_AS(results[0].answer(), InputError);
}

}  // namespace poolsim::test
