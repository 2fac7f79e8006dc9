#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/findings/grant_advice.hpp"
#include "sim/findings/rules.hpp"

namespace poolsim {
namespace {

// All assumed.
constexpr Bytes warning_spill = gigabyte;
constexpr double flagged_width_ratio = 10;  // declared over average length
constexpr Bytes flagged_excess = gigabyte;
constexpr double suggested_width_ratio = 3;  // room for values longer than the average

// A need that rounds to the grant is given as the shortfall.
std::string describe_need(const Observations::Spill& spill) {
  std::string needed = format_bytes(spill.needed);
  if (needed != format_bytes(spill.granted)) return needed;
  return format_bytes(spill.needed - spill.granted) + " more than its grant";
}

void add_spill(const ServiceLevel& level, const ObservedStatement& statement, Findings& findings) {
  const std::vector<Observations::Spill>& spills = statement.observed.spills;
  Bytes spilled;
  for (const Observations::Spill& spill : spills) spilled += spill.spilled;
  if (spilled <= Bytes{}) return;
  const auto worst = std::ranges::max_element(spills, {}, &Observations::Spill::needed);
  findings.push_back({.code = "spill",
                      .severity = spilled >= warning_spill ? Severity::warning : Severity::info,
                      .object = statement.name,
                      .message = fmt::format(
                          "It spills {} to tempdb, because {} needs {} in its fullest distribution and {} "
                          "grants {} at {}.",
                          format_bytes(spilled), worst->operation, describe_need(*worst), statement.group,
                          format_bytes(worst->granted), level.name()),
                      .fix = advise_grant(statement, worst->needed, level,
                                          "fewer rows, fewer or narrower columns, or a less skewed key")});
}

bool is_too_wide(const Observations::WideColumn& column) {
  return column.declared_length >= flagged_width_ratio * std::max(1.0, column.average_length) &&
         column.excess >= flagged_excess;
}

Finding wide_column(const Observations::WideColumn& column, const std::vector<std::string>& statements) {
  return {
      .code = "wide-column",
      .severity = Severity::warning,
      .object = column.table,
      .message = fmt::format("{} is declared {} but averages {} characters. Memory and move buffers follow "
                             "the declared width, which wastes up to {} in {}.",
                             column.column, column.type, format_count(column.average_length),
                             format_bytes(column.excess), name_statements(statements)),
      .fix = fmt::format("Declare {} no wider than its longest value, such as {}({:.0f}).", column.column,
                         column.type.substr(0, column.type.find('(')),
                         std::ceil(suggested_width_ratio * std::max(1.0, column.average_length)))};
}

void add_wide_columns(const ObservedStatements& statements, Findings& findings) {
  struct Uses {
    Observations::WideColumn worst;
    std::vector<std::string> statements;
  };
  std::map<std::pair<std::string, std::string>, Uses> by_column;
  for (const ObservedStatement& statement : statements) {
    for (const Observations::WideColumn& column : statement.observed.wide_columns) {
      if (!is_too_wide(column)) continue;
      Uses& uses = by_column[{column.table, column.column}];
      uses.statements.push_back(statement.name);
      if (column.excess > uses.worst.excess) uses.worst = column;
    }
  }
  for (const auto& [name, uses] : by_column) findings.push_back(wide_column(uses.worst, uses.statements));
}

}  // namespace

void add_memory_findings(const Result& result, const ObservedStatements& statements, Findings& findings) {
  add_wide_columns(statements, findings);
  for (const ObservedStatement& statement : statements) add_spill(result.pool.level, statement, findings);
}

}  // namespace poolsim
