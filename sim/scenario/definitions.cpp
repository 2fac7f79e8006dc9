#include "sim/scenario/definitions.hpp"

#include "models/core/text.hpp"
#include "sim/scenario/members.hpp"
#include "sim/scenario/typed_text.hpp"

namespace poolsim::reader {
namespace {

bool is_sql_itself(std::string_view written) {
  const std::string text = lower(trim(written));
  if (text.find('\n') != std::string::npos) return true;
  const bool creates = text.starts_with("create ") || text.starts_with("create\t");
  return creates && !text.ends_with(".sql") && !text.ends_with('/');
}

struct Source {
  const Node* scalar = nullptr;
  bool is_text = false;
  Dialect dialect = Dialect::synapse;
};

Source source_of(const Node& item, Notes& notes) {
  if (!item.is(Node::Kind::map)) return {&item, is_sql_itself(item.text)};
  const Members members(item, definition_section(), notes);
  const auto dialect = members.parsed("dialect", parse_dialect);
  if (!dialect && members.has("dialect")) return {};
  const Dialect language = dialect ? dialect->value : Dialect::synapse;
  if (members.refuse_both("text", "path", "make them two items of 'sql'")) return {};
  if (members.has("text")) return {members.node("text"), true, language};
  if (!members.has("path") && members.is_understood()) {
    notes.error(item.where, "this item of 'sql' names no SQL", "give 'path' or 'text'");
  }
  return {members.node("path"), false, language};
}

}  // namespace

std::vector<SourceText> read_definitions(const Node& list, SqlFiles& files, Notes& notes) {
  std::vector<SourceText> definitions;
  std::vector<Dialect> dialects;
  for (const Node* item : items_of(list)) {
    const Source source = source_of(*item, notes);
    if (source.scalar == nullptr || !expect_scalar(*source.scalar, "sql", notes)) continue;
    if (source.is_text) definitions.push_back(typed_text(*source.scalar));
    for (const auto& file :
         source.is_text ? std::vector<std::filesystem::path>() : files.find(*source.scalar)) {
      if (files.has_read(file)) continue;
      if (auto text = files.read(file, source.scalar->where)) definitions.push_back(std::move(*text));
    }
    dialects.resize(definitions.size(), source.dialect);
  }
  for (std::size_t i = 0; i < definitions.size(); ++i) files.translator().learn(definitions[i], dialects[i]);
  for (std::size_t i = 0; i < definitions.size(); ++i)
    definitions[i] = files.in_tsql(std::move(definitions[i]), dialects[i], dialect::Purpose::define);
  return definitions;
}

}  // namespace poolsim::reader
