#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "models/dialect/dialect.hpp"
#include "sim/import/exports.hpp"

namespace poolsim::importing {

enum class SqlRole { definitions, queries, writes };

struct SqlFile {
  std::filesystem::path path;
  SqlRole role{};
};

// The user's files, sorted by what they hold.
struct Inputs {
  Dialect dialect = Dialect::synapse;
  std::vector<std::filesystem::path> folders;  // those that were named
  std::vector<SqlFile> sql;                    // each folder's in the order of their paths
  std::vector<std::filesystem::path> histories, exports;
  std::vector<ExportedTable> exported;
  std::vector<std::filesystem::path> others;  // found in a folder, and by their names neither SQL nor exports
  std::vector<std::filesystem::path> unused_sql;
};

// A file that was named must be of use; one found in a folder is otherwise a skip in `notes`. Throws
// InputError.
Inputs gather_inputs(const std::vector<std::string>& operands, Dialect dialect, Notes& notes);

}  // namespace poolsim::importing
