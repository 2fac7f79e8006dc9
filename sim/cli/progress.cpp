#include "sim/cli/progress.hpp"

#include <atomic>
#include <cmath>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

constexpr std::string_view erase_line = "\r\033[K";
constexpr auto between_updates = std::chrono::milliseconds(200);
constexpr Seconds settling_time{2}, long_study{600};
constexpr std::size_t many_simulations = 1000;

std::atomic<bool> progress_is_shown = false;

void write_to_terminal(std::string_view text) {
  [[maybe_unused]] const auto written = write(STDERR_FILENO, text.data(), text.size());
}

void draw_line(std::string line) {
  // A line that wraps could not be erased.
  if (winsize size{}; ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    line = line.substr(0, size.ws_col - 1U);
  progress_is_shown = true;
  write_to_terminal(std::string(erase_line) + line);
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
  const std::string line =
      fmt::format("simulating {}{}, {} requests", format_timestamp(progress.now).substr(0, to_the_minute),
                  progress.share ? fmt::format(", {} %", static_cast<int>(100 * *progress.share)) : "",
                  format_count(static_cast<double>(progress.requests)));
  draw_line(line);
}

void StudyProgress::show(const trials::Progress& progress, Clock::time_point now) {
  if (progress.done == 0) {
    began_ = now;
    due_ = now + between_updates;
    if (progress.resumed > 0 && !std::exchange(has_resumed_, true)) {
      notices_ << fmt::format("poolsim: resuming: {} of {} simulations were found saved\n", progress.resumed,
                              progress.resumed + progress.total);
    }
    if (progress.total >= many_simulations) {
      notices_ << fmt::format(
          "poolsim: {} simulations to run, {} at a time; at a second each they take {}\n", progress.total,
          progress.jobs,
          format_time({static_cast<double>(progress.total) / static_cast<double>(progress.jobs)}));
    }
    return;
  }
  if (progress.done == progress.total) return clear_progress();
  const Seconds spent{std::chrono::duration<double>(now - began_).count()};
  const double share = static_cast<double>(progress.done) / static_cast<double>(progress.total);
  const Seconds left = spent * (1 / share - 1);
  // Until every process has ended once, those that are nearly done count for nothing.
  const bool is_settled = spent >= settling_time && progress.done >= progress.jobs;
  if (is_settled && left >= long_study && !std::exchange(has_warned_, true)) {
    clear_progress();
    notices_ << fmt::format(
        "poolsim: warning: at this pace the {} simulations need about {} more; try fewer values or "
        "--replications or a shorter duration, or spread a sweep over machines with --shard\n",
        progress.total, format_time(left));
  }
  if (now < due_ || !ProgressLine::is_wanted()) return;
  due_ = now + between_updates;
  constexpr std::size_t width = 24;
  draw_line(fmt::format("[{:-<{}}] {} of {} simulations, about {} left",
                        std::string(width * progress.done / progress.total, '#'), width, progress.done,
                        progress.total, format_time({std::ceil(left.value)})));
}

void clear_progress() {
  if (progress_is_shown.exchange(false)) write_to_terminal(erase_line);
}

}  // namespace poolsim
