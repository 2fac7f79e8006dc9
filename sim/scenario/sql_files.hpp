#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include "models/core/diagnostics.hpp"
#include "models/core/units.hpp"
#include "models/dialect/translator.hpp"
#include "sim/scenario/node.hpp"

namespace poolsim::reader {

inline constexpr Bytes largest_sql_file = 64 * megabyte;
inline constexpr Bytes most_sql = 256 * megabyte;  // in all the files of a scenario

// Each takes up to 200 bytes while its file is parsed. Ordinary scripts have one in 8 bytes, and data more.
inline constexpr std::size_t most_sql_tokens = 8'000'000;

// Throws InputError, at `named_at`, if the file cannot be read or is past the limits of one file.
SourceText read_sql_file(const std::filesystem::path& file, const Position& named_at);

// Reads a scenario's SQL files, and counts them.
class SqlFiles {
 public:
  explicit SqlFiles(Notes& notes) : notes_(notes) {}

  // Those that a scalar names; none after an error.
  std::vector<std::filesystem::path> find(const Node& pattern) const;

  // Nothing after an error, or if the file is not text and so is skipped.
  std::optional<SourceText> read(const std::filesystem::path& file, const Position& named_at);

  // Lists the translator's notes. SQL of no stated dialect is taken to be in that of the definitions.
  SourceText in_tsql(SourceText source, std::optional<Dialect> stated, dialect::Purpose purpose);
  dialect::Translator& translator() { return translator_; }

  bool has_read(const std::filesystem::path& file) const;
  std::size_t count() const { return read_.size(); }
  bool mention_secret() const { return mention_secret_; }

 private:
  Notes& notes_;
  std::set<std::filesystem::path> read_;
  dialect::Translator translator_;
  Bytes total_;
  bool mention_secret_ = false;
};

}  // namespace poolsim::reader
