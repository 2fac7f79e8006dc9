#include "sim/history/memory.hpp"

#include <utility>

#include <fmt/core.h>

namespace poolsim::history {
namespace {

struct Reading {
  History history;
  Notes notes;
};

struct Memory {
  bool is_on = false;
  std::map<std::string, Reading> histories;
  std::map<std::string, std::optional<Instant>> first_times;
};

Memory& memory() {
  static Memory of_process;
  return of_process;
}

std::string key_of(const Options& options) {
  std::error_code missing;
  std::string key = fmt::format(
      "{}\n{}\n{} {} {} {} {}", options.file.string(),
      std::filesystem::absolute(options.file, missing).string(),
      std::filesystem::file_size(options.file, missing),
      std::filesystem::last_write_time(options.file, missing).time_since_epoch().count(),
      options.date_order ? static_cast<int>(*options.date_order) : -1, options.needs_times, options.top);
  for (const auto& [role, heading] : options.columns) key += fmt::format("\n{} {}", role, heading.value);
  return key;
}

}  // namespace

bool remember_readings() {
  return !std::exchange(memory().is_on, true);
}

History recall_history(const Options& options, Notes& notes) {
  if (!memory().is_on) return read_history(options, notes);
  const std::string key = key_of(options);
  if (!memory().histories.contains(key)) {
    Reading reading;
    reading.history = read_history(options, reading.notes);
    memory().histories.emplace(key, std::move(reading));
  }
  const Reading& reading = memory().histories.at(key);
  for (const Assumption& assumed : reading.notes.assumptions()) notes.assume(assumed);
  return reading.history;
}

std::optional<Instant> recall_first_time(const Options& options) {
  if (!memory().is_on) return first_time(options);
  const auto [found, is_new] = memory().first_times.try_emplace(key_of(options));
  if (is_new) found->second = first_time(options);
  return found->second;
}

}  // namespace poolsim::history
