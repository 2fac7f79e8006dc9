#include "sim/scenario/sql_files.hpp"

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/sql/lexer.hpp"
#include "sim/scenario/file_search.hpp"
#include "sim/scenario/passed_strings.hpp"
#include "sim/scenario/text_file.hpp"

namespace poolsim::reader {

SourceText read_sql_file(const std::filesystem::path& file, const Position& named_at) {
  SourceText source = read_text_file(file, named_at, largest_sql_file);
  if (source.text.size() > most_sql_tokens && !first_control_byte(source) &&
      sql::count_tokens(source.text, most_sql_tokens + 1) > most_sql_tokens) {
    throw InputError(named_at,
                     fmt::format("'{}' has more than {} words and symbols", display_name(file),
                                 format_count(most_sql_tokens)),
                     "split it into several files, and leave out any INSERTs that hold the tables' data");
  }
  return source;
}

std::vector<std::filesystem::path> SqlFiles::find(const Node& pattern) const {
  std::vector<std::filesystem::path> files;
  notes_.attempt([&] { files = find_sql_files(pattern.document->folder, {pattern.text, pattern.where}); });
  return files;
}

std::optional<SourceText> SqlFiles::read(const std::filesystem::path& file, const Position& named_at) {
  SourceText source;
  if (!notes_.attempt([&] { source = read_sql_file(file, named_at); })) return std::nullopt;
  read_.insert(identity_of(file));
  total_ += Bytes{static_cast<double>(source.text.size())};
  if (total_ > most_sql) {
    notes_.error(named_at, fmt::format("the SQL files hold more than {} in all", format_bytes(most_sql)),
                 "name fewer of them");
    notes_.throw_errors();
  }
  mention_secret_ = mention_secret_ || mentions_secret(source.text);
  if (const auto where = first_control_byte(source)) {
    notes_.skip({*where, skipped_file, fmt::format("these bytes are not text; {}", encoding_advice)});
    return std::nullopt;
  }
  // Usually an accent in a comment, saved in a Windows code page. ASCII survives, and with it the grammar.
  if (const auto where = first_replaced_byte(source)) {
    notes_.assume({to_string(*where), "encoding", "bytes replaced by U+FFFD",
                   fmt::format("they are not valid text; {}", encoding_advice)});
  }
  return source;
}

SourceText SqlFiles::in_tsql(SourceText source, std::optional<Dialect> stated, dialect::Purpose purpose) {
  const Dialect language = stated ? *stated : translator_.likely_dialect(source);
  if (language == Dialect::synapse || source.text.empty()) return source;
  if (!stated) {
    notes_.assume({"workloads", "dialect", std::string(name_of(language)),
                   "not stated, so it is that of the definitions, unless the SQL is evidently T-SQL"});
  }
  dialect::Translation translation = translator_.translate(source, language, purpose);
  for (Assumption& note : translation.notes) notes_.assume(std::move(note));
  return std::move(translation.sql);
}

bool SqlFiles::has_read(const std::filesystem::path& file) const {
  return read_.contains(identity_of(file));
}

}  // namespace poolsim::reader
