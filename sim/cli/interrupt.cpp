#include "sim/cli/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <string_view>

#include <unistd.h>

#include "sim/cli/command.hpp"
#include "sim/cli/progress.hpp"

namespace poolsim {
namespace {

std::atomic<bool> interrupts_wait = false, interrupt_is_waiting = false;
std::atomic<const char*> last_words = "poolsim: interrupted\n";

// Safe in a signal handler. Output that is still in a buffer is dropped.
[[noreturn]] void exit_interrupted() {
  clear_progress();
  const std::string_view line = last_words.load();
  [[maybe_unused]] const auto written = write(STDERR_FILENO, line.data(), line.size());
  _exit(static_cast<int>(ExitStatus::interrupted));
}

void on_interrupt(int /*signal*/) {
  if (!interrupts_wait || interrupt_is_waiting.exchange(true)) exit_interrupted();
}

}  // namespace

void end_on_interrupt() {
  struct sigaction action {};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
}

void advise_on_interrupt(const std::string& advice) {
  static const std::string line = "poolsim: interrupted; " + advice + "\n";
  last_words = line.c_str();
}

InterruptHold::InterruptHold() {
  interrupts_wait = true;
}

InterruptHold::~InterruptHold() {
  interrupts_wait = false;
  if (interrupt_is_waiting) exit_interrupted();
}

}  // namespace poolsim
