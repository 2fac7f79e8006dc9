#include "sim/advisor/roles.hpp"

#include <algorithm>

namespace poolsim::advisor {
namespace {

// The key of the table in Schema.Table.Column; empty if it names none.
std::string table_of_column(const std::string& column) {
  std::vector<std::string> parts = split_name(column);
  parts.pop_back();
  return parts.empty() ? "" : object_key(parts);
}

// By a stated `references`, or by one that was guessed from the columns' names.
bool is_referred_to(const Survey& survey, const std::string& key) {
  for (const TableDescription& other : survey.prepared.scenario().tables) {
    for (const ColumnDescription& column : other.columns) {
      if (column.references && table_of_column(column.references->value) == key &&
          object_key(other.name.value) != key)
        return true;
    }
  }
  return std::ranges::any_of(survey.prepared.shared().notes.assumptions(), [&](const Assumption& one) {
    return one.field == "references" && table_of_column(one.value) == key &&
           table_of_column(one.object) != key;
  });
}

}  // namespace

bool is_dimension(const Survey& survey, TableId table) {
  const auto is_larger = [&](TableId other) {
    return survey.table(other).contents.rows > survey.table(table).contents.rows;
  };
  for (const auto& [a, b] : survey.prepared.start().audit.clues.joins) {
    if ((a.table == table && is_larger(b.table)) || (b.table == table && is_larger(a.table))) return true;
  }
  const std::string& key = survey.key(table);
  return key.starts_with("dim") || key.find(".dim") != std::string::npos || is_referred_to(survey, key);
}

double writes_a_day(const Survey& survey, TableId table) {
  std::map<std::size_t, double> by_workload;
  for (const Call& call : survey.calls) {
    if (!call.written.contains(survey.key(table))) continue;
    double& writes = by_workload[call.workload];
    writes = survey.prepared.scenario().workloads[call.workload].is_mix ? writes + call.executions
                                                                        : std::max(writes, call.executions);
  }
  double all = 0;
  for (const auto& [workload, writes] : by_workload) {
    // A shorter run stands for the whole day, by the gaps between its writes. A single one may be the day's
    // only.
    all += survey.days >= 1 ? writes / survey.days
           : writes > 1     ? std::max(writes, (writes - 1) / survey.days)
                            : writes;
  }
  return all;
}

}  // namespace poolsim::advisor
