#pragma once

#include <memory>
#include <optional>
#include <string>

#include "models/core/calendar.hpp"
#include "models/core/diagnostics.hpp"
#include "sim/history/layout.hpp"

namespace poolsim::history {

// Whether a text is as long as its system or its tool keeps. Saving changes line ends and trims blanks.
enum class Length { unremarkable, near_limit, at_limit };

// One request, as its file has it.
struct Record {
  Position where;
  std::string sql;
  Length length = Length::unremarkable;
  double count = 1;
  bool has_failed = false;  // or was cancelled
  std::optional<Instant> at;
  std::optional<Seconds> elapsed;
  std::string user, session, label, resource_class, database;
};

// The requests of a file, one at a time. Faults are InputErrors.
class Records {
 public:
  virtual ~Records() = default;
  virtual bool next(Record& record) = 0;
  virtual const Layout& layout() const = 0;
  virtual bool has_times() const = 0;  // final after the last record
  virtual std::optional<Diagnostic> time_fault() const { return std::nullopt; }

  // Where the row after the file's first `most` starts, if there is one. Far quicker than reading them.
  virtual std::optional<Position> row_past(std::size_t most) const = 0;
};

// A sheet with a header, or else a plain list. What it passes over, it lists in `notes`, which must outlive
// it.
std::unique_ptr<Records> open_records(const Options& options, Notes& notes);

}  // namespace poolsim::history
