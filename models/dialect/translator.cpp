#include "models/dialect/translator.hpp"

#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"
#include "models/sql/parser.hpp"

namespace poolsim::dialect {
namespace {

// In T-SQL these stand alone in their batch.
bool needs_own_batch(const std::string& kind) {
  return kind.starts_with("CREATE ") && !is_among(kind.substr(kind.find(' ') + 1), "TABLE INDEX");
}

Sql read_script(Reader& in) {
  Sql script;
  bool batch_is_open = false;
  while (!in.finished()) {
    if (in.accept(";")) continue;
    const bool is_alone = needs_own_batch(kind_of_statement(in, in.index()));
    const std::size_t refused = in.result.refused;
    const Sql sql = read_statement(in);
    const bool is_code = sql.find(";\n") != Sql::npos || in.result.refused > refused;
    if (is_code && is_alone && batch_is_open) script += "GO\n\n";
    script += sql;
    if (!is_code) continue;
    batch_is_open = !is_alone && in.purpose == Purpose::run;
    script += batch_is_open ? "\n" : "GO\n\n";
  }
  return script;
}

SourceText without_mark_bytes(SourceText source) {
  std::ranges::replace_if(
      source.text, [](char c) { return mark_bytes.find(c) != std::string_view::npos; }, '?');
  return source;
}

bool has_tsql_words(const SourceText& source, Dialect dialect) {
  return std::ranges::any_of(tokenize(source.text, dialect), [](const Token& token) {
    return token.is_among(
        "[ CONVERT TRY_CONVERT GETDATE DATEADD DATEDIFF DATEPART DATENAME EOMONTH IIF CHARINDEX");
  });
}

bool is_sound_tsql(const SourceText& source) {
  return std::ranges::none_of(sql::parse_script(source), [](const sql::Statement& statement) {
    return std::holds_alternative<sql::Invalid>(statement.body);
  });
}

}  // namespace

void Translator::learn(const SourceText& source, Dialect dialect) {
  if (dialect == Dialect::synapse) return;
  if (std::ranges::count(learnt_, dialect) == 0) learnt_.push_back(dialect);
  translate(source, dialect, Purpose::define);
}

Translation Translator::translate(const SourceText& source, Dialect dialect, Purpose purpose) {
  if (dialect == Dialect::synapse) return {.sql = source, .script = source.text};
  const SourceText text = without_mark_bytes(source);
  Reader in(text, dialect, purpose, objects_);
  const Sql script = read_script(in);
  in.result.sql = anchored(script, source);
  in.result.script = readable(script);
  return std::move(in.result);
}

Dialect Translator::likely_dialect(const SourceText& source) {
  if (learnt_.size() != 1) return Dialect::synapse;
  const bool is_unlike =
      has_tsql_words(source, learnt_.front()) || translate(source, learnt_.front()).refused > 0;
  return is_unlike && is_sound_tsql(source) ? Dialect::synapse : learnt_.front();
}

std::string Translator::schema_script() const {
  std::map<std::string, std::string> schemas;
  for (const auto& namesakes : objects_) {
    for (const KnownObject& object : namesakes.second) schemas.emplace(lower(object.schema), object.schema);
  }
  std::string script;
  for (const auto& schema : schemas) {
    if (!schema.first.empty() && schema.first != "dbo")
      script += fmt::format("CREATE SCHEMA {};\nGO\n\n", quoted_name(schema.second));
  }
  return script;
}

}  // namespace poolsim::dialect
