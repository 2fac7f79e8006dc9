#include "sim/cli/progress.hpp"

#include <atomic>
#include <string>
#include <string_view>

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

constexpr std::string_view erase_line = "\r\033[K";
constexpr auto between_updates = std::chrono::milliseconds(200);

std::atomic<bool> progress_is_shown = false;

void write_to_terminal(std::string_view text) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, text.data(), text.size());
}

}  // namespace

ProgressLine::~ProgressLine() {
  clear_progress();
}

bool ProgressLine::is_wanted() {
  return isatty(STDERR_FILENO) != 0;
}

void ProgressLine::show(const RunProgress& progress) {
  const auto now = std::chrono::steady_clock::now();
  if (now < due_) return;
  due_ = now + between_updates;
  constexpr std::size_t to_the_minute = 16;
  std::string line =
      fmt::format("simulating {}{}, {} requests", format_timestamp(progress.now).substr(0, to_the_minute),
                  progress.share ? fmt::format(", {} %", static_cast<int>(100 * *progress.share)) : "",
                  format_count(static_cast<double>(progress.requests)));
  // A line that wraps could not be erased.
  if (winsize size{}; ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    line = line.substr(0, size.ws_col - 1U);
  progress_is_shown = true;
  write_to_terminal(std::string(erase_line) + line);
}

void clear_progress() {
  if (progress_is_shown.exchange(false)) write_to_terminal(erase_line);
}

}  // namespace poolsim
