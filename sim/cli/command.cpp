#include "sim/cli/command.hpp"

#include <cmath>
#include <ostream>

#include <fmt/core.h>
#include <unistd.h>

#include "models/core/text.hpp"
#include "sim/cli/interrupt.hpp"
#include "sim/cli/progress.hpp"
#include "sim/html/html.hpp"
#include "sim/report/output_folder.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim {
namespace {

const Writer& writer_for(const Report& report, Format format) {
  if (format == Format::json) return report.json;
  return format == Format::csv ? report.csv : report.text;
}

}  // namespace

std::optional<std::string> Arguments::value(const std::string& option) const {
  if (!has(option)) return std::nullopt;
  return own.at(option).front();
}

std::vector<std::string> Arguments::values(const std::string& option) const {
  return has(option) ? own.at(option) : std::vector<std::string>{};
}

std::optional<std::size_t> Arguments::count(const std::string& option, std::size_t least,
                                            std::size_t most) const {
  const auto text = value(option);
  if (!text) return std::nullopt;
  const double number = parse_number(*text).value_or(-1);
  if (number < static_cast<double>(least) || number > static_cast<double>(most) ||
      number != std::floor(number)) {
    throw InputError({}, fmt::format("--{} cannot be '{}'", option, *text),
                     fmt::format("give a whole number from {} to {}", least, most));
  }
  return static_cast<std::size_t>(number);
}

void refuse_usage(const Command& command, const std::string& cause) {
  throw InputError({}, cause, fmt::format("usage: poolsim {}", command.usage));
}

void deliver(const Report& report, const std::vector<Skipped>& skipped, const Arguments& arguments,
             const Console& console) {
  clear_progress();
  {
    // A terminal is spared the rest of a long report; a file or a program must not get half of one.
    std::optional<InterruptHold> hold(std::in_place);
    if (arguments.out) {
      std::vector<OutputFile> files = report.files;
      files.push_back(html::page_of(report, skipped));
      write_folder(*arguments.out, files);
    }
    if (isatty(STDOUT_FILENO) != 0) hold.reset();
    writer_for(report, arguments.format)(console.out);
    console.out.flush();
  }
  if (skipped.empty()) return;
  console.err << fmt::format(
      "poolsim: warning: skipped {}, starting at {}; 'poolsim check' gives the reasons, and --strict makes "
      "them errors\n",
      counted(skipped.size(), "statement"), printable(to_string(skipped.front().where)));
}

}  // namespace poolsim
