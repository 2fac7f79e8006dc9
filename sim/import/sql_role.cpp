#include "sim/import/sql_role.hpp"

#include "models/dialect/translator.hpp"
#include "models/session/support.hpp"
#include "models/sql/lexer.hpp"
#include "models/sql/parser.hpp"

namespace poolsim::importing {
namespace {

// Nearly every file of a project says so in its first lines, which spares parsing it twice.
bool opens_with_definition(std::string_view text) {
  constexpr std::size_t opening = 1000;  // bytes
  const std::vector<sql::Token> tokens = sql::tokenize(text.substr(0, opening));
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (tokens[i].is("CREATE") && tokens[i].starts_line &&
        tokens[i + 1].is_any({"PROC", "PROCEDURE", "VIEW"}))
      return true;
  }
  return false;
}

struct Contents {
  bool is_sql = false, defines = false, reads = false, writes = false;

  void add(const sql::Statement& statement) {
    using namespace sql;
    const StatementBody& body = statement.body;
    const auto* invalid = std::get_if<Invalid>(&body);
    const std::string kind = kind_of(statement);
    const Name* made = invalid != nullptr && invalid->defines ? &*invalid->defines : table_made_by(statement);
    is_sql = is_sql || invalid == nullptr || !invalid->kind.empty();
    if (made != nullptr && is_temporary(made->parts.back())) {
      reads = reads || std::holds_alternative<CreateTableAs>(body);
    } else if (made != nullptr ||
               is_any<CreateView, CreateMaterializedView, CreateProcedure, CreateExternalTable, Manage>(
                   body)) {
      defines = true;
    } else if (const auto* select = std::get_if<Select>(&body)) {
      reads = reads || !reads_system_views(*select->query);
    } else if (const auto* call = std::get_if<Execute>(&body)) {
      const auto* name = std::get_if<Name>(&call->procedure);
      writes =
          writes || (name != nullptr && !name->parts.back().starts_with("sp_") && !has_no_effect(statement));
    } else {
      reads = reads || kind == "SELECT";
      writes = writes || kind == "INSERT" || kind == "UPDATE" || kind == "DELETE" || kind == "MERGE" ||
               is_any<Insert, sql::Update, Delete, Merge, CopyInto, sql::Truncate>(body);
    }
  }

  template <class... Kinds>
  static bool is_any(const sql::StatementBody& body) {
    return (std::holds_alternative<Kinds>(body) || ...);
  }
};

}  // namespace

std::optional<SqlRole> role_of(const SourceText& source, Dialect dialect) {
  if (opens_with_definition(source.text)) return SqlRole::definitions;
  Contents contents;
  const sql::Statements statements = sql::parse_script(
      dialect == Dialect::synapse ? source : dialect::Translator().translate(source, dialect).sql);
  for (const sql::Statement& statement : statements) {
    contents.add(statement);
    if (contents.defines) return SqlRole::definitions;
    sql::for_each_nested(statement, [&](const sql::Statement& inner) { contents.add(inner); });
  }
  if (!contents.is_sql) return std::nullopt;
  if (contents.defines || !(contents.reads || contents.writes)) return SqlRole::definitions;
  return contents.writes ? SqlRole::writes : SqlRole::queries;
}

}  // namespace poolsim::importing
