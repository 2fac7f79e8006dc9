#include <stdexcept>

#include "models/core/overloaded.hpp"
#include "models/query/check_only.hpp"
#include "models/query/write_parts.hpp"

namespace poolsim {
namespace {

BoundWrite bound_statement(const sql::Statement& statement, const Surroundings& surroundings,
                           bool only_checks) {
  Binding binding(surroundings, statement.where);
  binding.only_checks = only_checks;
  return std::visit(
      Overloaded{[&](const sql::CreateTableAs& body) { return bind_create(body, binding); },
                 [&](const sql::CreateExternalTable& body) { return bind_export(body, binding); },
                 [&](const sql::Insert& body) { return bind_insert(body, binding); },
                 [&](const sql::Update& body) { return bind_update(body, binding); },
                 [&](const sql::Delete& body) { return bind_delete(body, binding); },
                 [&](const sql::Merge& body) { return bind_merge(body, binding); },
                 [](const auto&) -> BoundWrite { throw std::logic_error("this statement writes no rows"); }},
      statement.body);
}

}  // namespace

std::vector<ColumnId> columns_needed(const WriteAction& action, const std::vector<ColumnId>& old_values) {
  ColumnSet needed;
  if (action.kind == WriteAction::Kind::update) needed.insert(old_values.begin(), old_values.end());
  for (const ExprPtr& value : action.values) {
    if (value) add_columns(*value, needed);
  }
  return {needed.begin(), needed.end()};
}

BoundWrite bind_write(const sql::Statement& statement, const Surroundings& surroundings) {
  return bound_statement(statement, surroundings, false);
}

BoundWrite check_write(const sql::Statement& statement, const Surroundings& surroundings) {
  return bound_statement(statement, surroundings, true);
}

}  // namespace poolsim
