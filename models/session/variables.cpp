// The interpreter's values: expressions outside queries, the subqueries in them, and assignment.
#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/query/binder.hpp"
#include "models/query/cast.hpp"
#include "models/session/interpreter.hpp"
#include "models/session/jobs.hpp"
#include "models/session/support.hpp"

namespace poolsim {
namespace {

bool has_rows(const Underway& underway) {
  return underway.rows >= 0.5;
}

std::string statement_at(const sql::Statement& statement) {
  return fmt::format("{} at {}", sql::kind_of(statement), to_string(statement.where));
}

}  // namespace

Variable Interpreter::value_of(const sql::Expression& syntax, const std::optional<DataType>& type) {
  note_transaction();
  return compute_value(syntax, type, context_.surroundings(),
                       [this](const auto& subquery) { return answer(subquery); });
}

std::optional<bool> Interpreter::truth_of(const sql::Expression& condition) {
  note_transaction();
  return compute_condition(condition, context_.surroundings(),
                           [this](const auto& subquery) { return answer(subquery); });
}

void Interpreter::note_transaction() {
  set_state("@@trancount", context_.transaction.is_open() ? 1.0 : 0.0);
  set_state("xact_state", static_cast<double>(context_.transaction.xact_state()));
  // An error ends the batch or goes to a CATCH block, so elsewhere the last statement had none.
  const bool is_handling = std::ranges::count(routine().frames, Frame::Kind::handler, &Frame::kind) > 0;
  set_state("@@error", is_handling ? *state_["error_number"].value : 0.0);
}

Variable Interpreter::answer(const sql::Expression& subquery) const {
  if (const auto known = answers_.find(&subquery); known != answers_.end()) return known->second;
  if (auto found = answer_from_catalog(subquery, context_.surroundings())) return *found;
  throw Unanswered{&subquery};
}

Job Interpreter::ask(const sql::Expression& subquery, const sql::Statement& statement) {
  question_ = question_for(subquery);
  Job job = submit([&] { return query_job(question_, statement, context_); });
  context_.assume(statement_at(statement), "answered from row estimates", "poolsim holds no rows to look at");
  on_finish_ = [this, &subquery](const Underway& underway) {
    Variable& result = answers_[&subquery] = {{TypeKind::bit}, has_rows(underway) ? 1.0 : 0.0};
    if (!std::holds_alternative<sql::ScalarSubquery>(subquery.node)) return;
    result = underway.row.at(0);
    if (!has_rows(underway)) result.value = Value();
  };
  return job;
}

void Interpreter::assign(const std::string& variable, const Variable& value) {
  Variable& target = routine().variables[lower(variable)];
  target.value =
      value.value && !is_null(*value.value) ? cast_value(*value.value, value.type, target.type) : value.value;
  target.stratum = value.stratum;
}

void Interpreter::declare(const sql::Declare& declare) {
  for (const sql::VariableDefinition& one : declare.variables) {
    // A DECLARE inside a loop does not clear its variable.
    routine().variables.try_emplace(lower(one.name.value), Variable{one.type.value, Value()});
    if (one.value) assign(one.name.value, value_of(*one.value, one.type.value));
  }
}

void Interpreter::set(const sql::SetVariable& set) {
  const auto declared = routine().variables.find(lower(set.variable.value));
  if (declared == routine().variables.end())
    throw ServiceError(137, fmt::format("Must declare the scalar variable \"{}\".", set.variable.value));
  declared->second = value_of(*set.value, declared->second.type);
}

std::optional<Job> Interpreter::select_into(const sql::SelectVariables& select,
                                            const sql::Statement& statement) {
  const sql::Query& query = *select.select.query;
  const auto& block = std::get<sql::SelectBlock>(query.body);
  if (reads_system_views(query) || (block.from.empty() && !block.filter && query.with.empty())) {
    std::vector<Variable> values(block.items.size());
    for (std::size_t i = 0; i < values.size() && block.from.empty(); ++i)
      values[i] = value_of(*block.items[i].value, {});
    for (std::size_t i = 0; i < values.size(); ++i) assign(select.variables[i].value, values[i]);
    if (!block.from.empty())
      context_.assume(statement_at(statement), "unknown values", "system views are not simulated");
    return std::nullopt;
  }
  Job job = submit([&] { return query_job(select.select, statement, context_); });
  context_.assume(statement_at(statement), "answered from row estimates", "poolsim holds no rows to look at");
  on_finish_ = [this, &select](const Underway& underway) {
    for (std::size_t i = 0; i < select.variables.size() && has_rows(underway); ++i)
      assign(select.variables[i].value, underway.row.at(i));
    set_state("@@rowcount", std::round(underway.rows));
  };
  return job;
}

}  // namespace poolsim
