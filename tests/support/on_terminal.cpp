#include "tests/support/on_terminal.hpp"

#include <array>
#include <csignal>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace poolsim::test {

OnTerminal::OnTerminal(const std::filesystem::path& folder, Arguments words)
    : terminal_(posix_openpt(O_RDWR | O_NOCTTY)) {
  if (terminal_ < 0 || grantpt(terminal_) != 0 || unlockpt(terminal_) != 0)
    throw std::runtime_error("cannot open a terminal");
  words.insert(words.begin(), POOLSIM_PROGRAM);
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  const int screen = open(ptsname(terminal_), O_WRONLY | O_NOCTTY);
  child_ = fork();
  if (child_ == 0) {
    if (chdir(folder.c_str()) != 0) _exit(127);
    dup2(screen, STDERR_FILENO);
    dup2(creat("stdout", S_IRUSR | S_IWUSR), STDOUT_FILENO);
    execv(POOLSIM_PROGRAM, argv.data());
    _exit(127);
  }
  close(screen);
  if (child_ < 0) throw std::runtime_error("cannot run " POOLSIM_PROGRAM);
}

OnTerminal::~OnTerminal() {
  if (child_ > 0) interrupt();
  close(terminal_);
}

std::string OnTerminal::read_until(const std::string& text) const {
  std::string shown;
  std::array<char, 256> buffer{};
  for (pollfd wanted{terminal_, POLLIN, 0}; shown.find(text) == std::string::npos;) {
    const ssize_t count = poll(&wanted, 1, 60'000) > 0 ? read(terminal_, buffer.data(), buffer.size()) : 0;
    if (count <= 0) break;
    shown.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return shown;
}

std::vector<pid_t> OnTerminal::children() const {
  std::ifstream listed(fmt::format("/proc/{0}/task/{0}/children", child_));
  return {std::istream_iterator<pid_t>(listed), {}};
}

int OnTerminal::interrupt() {
  if (child_ > 0) kill(child_, SIGINT);
  return wait();
}

int OnTerminal::wait() {
  int status = 0;
  const bool has_ended = child_ > 0 && waitpid(std::exchange(child_, 0), &status, 0) > 0;
  return has_ended && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace poolsim::test
