#pragma once

#include <map>
#include <optional>
#include <string>

#include "models/core/diagnostics.hpp"
#include "models/dialect/dialect.hpp"
#include "models/workload/log.hpp"
#include "sim/history/options.hpp"
#include "sim/sheet/csv_rows.hpp"

namespace poolsim::history {

struct History {
  Log log;                         // its samples are as they were written, not yet translated
  std::optional<Dialect> dialect;  // that its headings imply
  std::map<int, std::string>
      databases;  // by a sample's first line: where its bare names are, if the log says
  std::optional<Diagnostic> time_fault;  // why its start times were given up
};

// From exec_requests, Teradata's DBQL, Netezza's history or a plain list. Lists what it guesses in `notes`.
// Throws InputError for a file that is ambiguous, damaged or past a limit.
History read_history(const Options& options, Notes& notes);

// The time of the first request, without grouping any. Nothing if the file has no times, or has a fault.
std::optional<Instant> first_time(const Options& options);

bool is_history(const sheet::Row& header);
bool is_history(const std::filesystem::path& file);  // also a plain list, which any file of SQL resembles

}  // namespace poolsim::history
