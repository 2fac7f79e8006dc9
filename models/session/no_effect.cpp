// Statements that change nothing which is simulated, and those that cannot be simulated.
#include <algorithm>
#include <array>

#include "models/core/text.hpp"
#include "models/session/support.hpp"

namespace poolsim {
namespace {

// Documented in "T-SQL statements supported in dedicated SQL pool" and on each statement's page.
constexpr auto commands_without_data = std::to_array<std::string_view>(
    {"USE", "GRANT", "DENY", "REVOKE", "REVERT", "DBCC", "CHECKPOINT", "OPEN KEY", "CLOSE KEY",
     "ADD SENSITIVITY", "ALTER TABLE", "RENAME DATABASE", "SQLCMD"});
constexpr auto objects_without_data = std::to_array<std::string_view>(
    {"SCHEMA", "LOGIN", "USER", "ROLE", "APPLICATION", "SERVER", "AUTHORIZATION", "CREDENTIAL", "CERTIFICATE",
     "MASTER KEY", "SYMMETRIC KEY", "ASYMMETRIC KEY", "COLUMN", "SENSITIVITY", "EXTERNAL FILE FORMAT",
     "EXTERNAL DATA SOURCE"});

// What these do bears on time, but is not simulated.
constexpr auto effects_left_out = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"EXECUTE AS", "requests are still classified by the workload's `user`"},
     {"CREATE SECURITY POLICY", "queries see all rows, and pay for no filter"},
     {"ALTER SECURITY POLICY", "queries see all rows, and pay for no filter"},
     {"DROP SECURITY POLICY", "queries see all rows, and pay for no filter"},
     {"CREATE DATABASE", "the scenario's `pool` describes the one database"},
     {"ALTER DATABASE", "the scenario's `pool` describes the one database, with `auto_create_statistics`"},
     {"DROP DATABASE", "the scenario's `pool` describes the one database"},
     {"DBCC SHRINKDATABASE", "the time that it takes to move pages is not simulated"},
     {"EXPLAIN", "the statement is only compiled"},
     {"KILL", "no simulated session is ended"}});

// They report on the catalog or annotate it.
constexpr auto catalog_procedures = std::to_array<std::string_view>({"sp_addextendedproperty",
                                                                     "sp_updateextendedproperty",
                                                                     "sp_dropextendedproperty",
                                                                     "sp_spaceused",
                                                                     "sp_help",
                                                                     "sp_helptext",
                                                                     "sp_helpindex",
                                                                     "sp_helpstats",
                                                                     "sp_helpdb",
                                                                     "sp_helpuser",
                                                                     "sp_helprole",
                                                                     "sp_helprolemember",
                                                                     "sp_who",
                                                                     "sp_who2",
                                                                     "sp_columns",
                                                                     "sp_tables",
                                                                     "sp_databases",
                                                                     "sp_datatype_info",
                                                                     "sp_pkeys",
                                                                     "sp_fkeys",
                                                                     "sp_server_info",
                                                                     "sp_special_columns",
                                                                     "sp_sproc_columns",
                                                                     "sp_statistics",
                                                                     "sp_stored_procedures",
                                                                     "sp_describe_first_result_set",
                                                                     "sp_describe_undeclared_parameters",
                                                                     "sp_refreshview",
                                                                     "sp_refreshsqlmodule",
                                                                     "sp_recompile",
                                                                     "sp_addrole",
                                                                     "sp_droprole",
                                                                     "sp_set_firewall_rule",
                                                                     "sp_delete_firewall_rule",
                                                                     "sp_unprepare"});

bool is_catalog_procedure(const sql::Execute& call) {
  const auto* name = std::get_if<sql::Name>(&call.procedure);
  const std::string key = name != nullptr ? object_key(name->parts) : "";
  if (!key.starts_with("dbo.") && !key.starts_with("sys.")) return false;
  const std::string_view bare = std::string_view(key).substr(4);
  return bare.starts_with("sp_pdw_") || bare.starts_with("sp_query_store_") ||
         std::ranges::count(catalog_procedures, bare) > 0;
}

constexpr std::string_view moves_no_data = "they move no data";

std::string_view why_without_effect(const sql::Other& other) {
  for (const auto& [kind, reason] : effects_left_out) {
    if (other.kind == kind) return reason;
  }
  const std::string_view object = std::string_view(other.kind).substr(other.kind.find(' ') + 1);
  const bool is_known = std::ranges::count(commands_without_data, other.kind) > 0 ||
                        std::ranges::count(objects_without_data, object) > 0;
  return is_known ? moves_no_data : "";
}

Diagnostic refusal_of(const sql::Statement& statement) {
  const std::string kind = sql::kind_of(statement);
  if (kind == "SQLCMD :r")
    return {statement.where, "the file that :r names is missing, is no .sql file, or includes itself",
            "write its path from this file's folder"};
  if (kind == "SQLCMD !!")
    return {statement.where, "commands of the operating system are not run", "leave this line out"};
  return {statement.where, "a dedicated SQL pool has no " + kind, "leave this statement out"};
}

}  // namespace

bool sets(const sql::SetOption& option, std::string_view name) {
  return std::ranges::count(option.names, name) > 0;
}

std::string_view why_no_effect(const sql::Statement& statement) {
  if (const auto* option = std::get_if<sql::SetOption>(&statement.body)) {
    const auto is_set = [&](std::string_view name) { return sets(*option, name); };
    const std::array simulated{"ROWCOUNT", "AUTOCOMMIT", "IMPLICIT_TRANSACTIONS", "IDENTITY_INSERT",
                               "RESULT_SET_CACHING"};
    return std::ranges::any_of(simulated, is_set) ? "" : moves_no_data;
  }
  // It empties memory, which is not simulated, and leaves the cache on the local disks.
  if (const auto* dbcc = std::get_if<sql::Dbcc>(&statement.body))
    return dbcc->command == sql::DbccCommand::drop_clean_buffers ? moves_no_data : "";
  if (const auto* other = std::get_if<sql::Other>(&statement.body)) return why_without_effect(*other);
  if (const auto* call = std::get_if<sql::Execute>(&statement.body))
    return is_catalog_procedure(*call) ? "these system procedures only read or annotate the catalog" : "";
  return std::holds_alternative<sql::Print>(statement.body) ? moves_no_data : "";
}

bool has_no_effect(const sql::Statement& statement) {
  return !why_no_effect(statement).empty();
}

Assumption no_effect_of(const sql::Statement& statement, const std::string& owner) {
  const auto* call = std::get_if<sql::Execute>(&statement.body);
  const std::string kind =
      call != nullptr ? lower(std::get<sql::Name>(call->procedure).parts.back()) : sql::kind_of(statement);
  return {owner, kind + " statements", "no effect", std::string(why_no_effect(statement))};
}

std::optional<Diagnostic> why_unsupported(const sql::Statement& statement) {
  if (const auto* invalid = std::get_if<sql::Invalid>(&statement.body)) return invalid->fault;
  if (!std::holds_alternative<sql::Other>(statement.body) || has_no_effect(statement)) return std::nullopt;
  return refusal_of(statement);
}

}  // namespace poolsim
