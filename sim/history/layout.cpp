#include "sim/history/layout.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "models/core/diagnostics.hpp"

namespace poolsim::history {
namespace {

void find_source(const sheet::Row& header, Layout& layout) {
  const bool has_query_text = header.column({"querytext", "query"}).has_value();
  if (header.column({"command2", "total_elapsed_time", "end_compile_time"}) ||
      (header.column({"command"}) && header.column({"request_id", "submit_time"}))) {
    layout.source = "exec_requests";
    layout.dialect = Dialect::synapse;
  } else if (header.column({"qh_sql"}) ||
             (has_query_text && header.column({"finishtime", "npsid", "opid", "verbose_status"}))) {
    layout.source = "Netezza history";
    layout.dialect = Dialect::netezza;
  } else if (header.column({"sqltextinfo", "firstresptime", "firststeptime", "ampcputime", "collecttimestamp",
                            "procid", "defaultdatabase", "abortflag"}) ||
             std::ranges::count(header.fields, "QueryText") > 0) {
    layout.source = "DBQL";
    layout.dialect = Dialect::teradata;
  }
}

Seconds unit_of(const std::string& heading) {
  const std::string key = sheet::heading_key(heading);
  const bool is_ms = key == "totalelapsedtime" || key.ends_with("ms") || key.ends_with("milliseconds");
  return {is_ms ? 1e-3 : 1};
}

}  // namespace

int Layout::known_columns() const {
  int known = 0;
  for (const sheet::Column& column : {sql, start, end, elapsed, count, user, session, label, status})
    known += column ? 1 : 0;
  return known;
}

std::vector<std::string> Layout::unread_headings(const sheet::Row& header) const {
  const std::array read{sql,  full_sql, part,  start,          start_date, later_start, end,   elapsed, count,
                        user, session,  label, resource_class, database,   status,      error, aborted};
  std::vector<std::string> headings;
  for (std::size_t c = 0; c < header.fields.size(); ++c) {
    if (std::ranges::count(read, sheet::Column(c)) == 0 && !header.fields[c].empty())
      headings.push_back(header.fields[c]);
  }
  return headings;
}

Layout layout_of(const sheet::Row& header, const Options& options) {
  const auto find = [&](const char* role, std::initializer_list<std::string_view> usual) {
    const auto renamed = options.columns.find(role);
    return renamed == options.columns.end() ? header.column(usual) : header.column({renamed->second.value});
  };
  Layout layout;
  layout.sql = find("sql", {"command", "querytext", "qh_sql", "sql", "sql_text", "statement_text", "command2",
                            "sqltextinfo", "query_sql_text", "command_text", "sql_statement", "query",
                            "statement", "text"});
  if (!layout.sql) return layout;
  find_source(header, layout);
  if (!options.columns.contains("sql") || layout.sql == header.column({"command"}))
    layout.full_sql = header.column({"command2", "sqltextinfo"});
  layout.part = header.column({"sqlrowno"});
  // A request arrives when it is submitted, and may start much later.
  layout.start =
      find("start", {"submit_time", "qh_tsubmit", "start_time", "qh_tstart", "start", "started", "started_at",
                     "submitted", "submitted_at", "executed_at", "timestamp", "datetime", "time", "at"});
  if (!options.columns.contains("start")) layout.later_start = header.column({"start_time", "qh_tstart"});
  layout.start_date = header.column({"submit_date", "start_date", "logdate", "date"});
  layout.end = find("end", {"end_time", "firstresptime", "finishtime", "qh_tend", "end"});
  layout.elapsed = find("elapsed", {"total_elapsed_time",
                                    "total_elapsed_time_ms",
                                    "elapsed_ms",
                                    "elapsed_time_ms",
                                    "duration_ms",
                                    "avg_duration_ms",
                                    "runtime_ms",
                                    "time_ms",
                                    "milliseconds",
                                    "ms",
                                    "seconds",
                                    "elapsed_s",
                                    "elapsed_seconds",
                                    "duration_s",
                                    "duration_seconds",
                                    "runtime_seconds",
                                    "elapsedtime",
                                    "elapsed",
                                    "duration",
                                    "runtime"});
  layout.elapsed_unit = unit_of(header.field(layout.elapsed));
  layout.count =
      find("count", {"count", "executions", "execution_count", "exec_count", "query_count", "num_executions",
                     "count_executions", "run_count", "request_count", "times_run", "occurrences", "calls",
                     "runs", "weight", "frequency", "cnt", "n"});
  layout.user = find("user", {"login_name", "username", "qh_user", "user", "login"});
  layout.session = find("session", {"session_id", "qh_sessionid", "session"});
  layout.label = find("label", {"label", "name"});
  layout.resource_class = header.column({"resource_class"});
  layout.database = header.column({"defaultdatabase"});
  layout.status = find("status", {"status", "verbose_status"});
  layout.error = header.column({"errorcode"});
  if (!layout.status && !layout.error) layout.error = header.column({"error_id"});
  layout.aborted = header.column({"abortflag"});
  return layout;
}

void check_renames(const sheet::Row& header, const Options& options) {
  for (const auto& [role, heading] : options.columns) {
    if (header.column({heading.value})) continue;
    throw InputError(heading.where,
                     fmt::format("{} has no column '{}'", file_of(header.where), heading.value),
                     suggest(heading.value, header.fields));
  }
}

}  // namespace poolsim::history
