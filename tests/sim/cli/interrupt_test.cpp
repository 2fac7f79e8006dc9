#include <array>
#include <csignal>
#include <filesystem>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/sim/cli/fixture.hpp"

namespace poolsim::test {
namespace {

constexpr const char* endless_scenario = R"(
duration: 3650d
tables: {T: {rows: 1M, columns: {a: int}}}
workloads: {w: {rate: 600/h, steps: [SELECT COUNT(*) FROM T]}}
)";

// The program, with a terminal for its standard error and a file for its standard output.
class OnTerminal {
 public:
  OnTerminal(const std::filesystem::path& folder, const char* scenario)
      : terminal_(posix_openpt(O_RDWR | O_NOCTTY)) {
    REQUIRE((terminal_ >= 0 && grantpt(terminal_) == 0 && unlockpt(terminal_) == 0));
    const int screen = open(ptsname(terminal_), O_WRONLY | O_NOCTTY);
    child_ = fork();
    if (child_ == 0) {
      if (chdir(folder.c_str()) != 0) _exit(127);
      dup2(screen, STDERR_FILENO);
      dup2(creat("stdout", S_IRUSR | S_IWUSR), STDOUT_FILENO);
      execl(POOLSIM_PROGRAM, POOLSIM_PROGRAM, "run", scenario, "--out", "out", nullptr);
      _exit(127);
    }
    close(screen);
    REQUIRE(child_ > 0);
  }
  OnTerminal(const OnTerminal&) = delete;
  OnTerminal& operator=(const OnTerminal&) = delete;
  ~OnTerminal() { close(terminal_); }

  // Until it shows `text`, ends, or is silent for a minute.
  std::string read_until(const std::string& text) const {
    std::string shown;
    std::array<char, 256> buffer{};
    for (pollfd wanted{terminal_, POLLIN, 0}; shown.find(text) == std::string::npos;) {
      const ssize_t count = poll(&wanted, 1, 60'000) > 0 ? read(terminal_, buffer.data(), buffer.size()) : 0;
      if (count <= 0) break;
      shown.append(buffer.data(), static_cast<std::size_t>(count));
    }
    return shown;
  }

  int interrupt() const {
    int status = 0;
    kill(child_, SIGINT);
    waitpid(child_, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

 private:
  int terminal_;
  pid_t child_ = 0;
};

TEST_CASE("a long run shows its progress on a terminal, and Ctrl-C leaves earlier results whole") {
  const Program program;
  program.write("long.yaml", endless_scenario);
  program.output({"run", "long.yaml", "--set", "duration=1min", "--out", "out"});
  const std::string earlier = program.read("out/result.json");

  const OnTerminal run(program.path(), "long.yaml");
  CHECK_THAT(run.read_until(" requests"), Catch::Contains("simulating 20") && Catch::Contains(" %, "));
  CHECK(run.interrupt() == 130);
  CHECK_THAT(run.read_until("\n"), Catch::EndsWith("\r\033[Kpoolsim: interrupted\r\n"));
  CHECK(program.read("stdout").empty());
  CHECK(program.read("out/result.json") == earlier);
}

}  // namespace
}  // namespace poolsim::test
