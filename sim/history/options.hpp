#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "models/core/source.hpp"
#include "models/core/units.hpp"
#include "sim/sheet/moments.hpp"

namespace poolsim::history {

// Our own limits, which bound the memory and the time that a log takes.
inline constexpr Bytes largest_log = 8000 * megabyte;
inline constexpr std::size_t most_requests = 5'000'000;   // rows; for a timed replay, with their counts
inline constexpr std::size_t most_shapes = 100'000;       // different statements in the file
inline constexpr Bytes most_shape_text = 128 * megabyte;  // one text of each
inline constexpr const char* fewer_days = "export fewer days, or one row for each text with its count";
inline constexpr std::size_t usual_top = 5'000, largest_top = 20'000;  // statements that are simulated

// The values of the assumptions that say what a file has and the log lacks.
inline constexpr const char *unread_times = "times not read", *unread_columns = "not read";

struct Options {
  std::filesystem::path file;
  Position named_at;
  std::map<std::string, Located<std::string>> columns;  // the user's headings for sql, start, user ...
  std::optional<sheet::DateOrder> date_order;
  bool needs_times = false;  // otherwise damaged times are listed, and the log is read without them
  std::size_t top = usual_top;
};

}  // namespace poolsim::history
