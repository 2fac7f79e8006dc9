#include "models/session/context.hpp"

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/cost/write_cost.hpp"
#include "models/query/binder.hpp"

namespace poolsim {

bool refuse_missing(const sql::Name& name) {
  throw ServiceError(208, fmt::format("Invalid object name '{}'.", join(name.parts, ".")));
}

Surroundings Context::surroundings() const {
  return {.schema = warehouse().catalog.schema,
          .now = now,
          .variables = variables,
          .connection = connection,
          .state = state,
          .identity_insert = identity_insert,
          .excuses_missing = refuse_missing};
}

Setting Context::setting() const {
  return {warehouse().tables,
          shared.settings.profile,
          shared.hardware,
          grant,
          warehouse().placement_seed,
          now,
          luck};
}

std::optional<TableId> Context::find(const sql::Name& name) const {
  const auto& index = warehouse().catalog.schema.table_index;
  const auto found = index.find(key_of(name));
  return found == index.end() ? std::nullopt : std::optional(found->second);
}

TableId Context::table(const sql::Name& name) const {
  const auto id = find(name);
  if (!id) refuse_missing(name);
  warehouse().bring_up_to(*id, now);
  return *id;
}

void Context::require_free(const sql::Name& name) const {
  if (!warehouse().catalog.has(key_of(name))) return;
  throw ServiceError(
      2714, fmt::format("There is already an object named '{}' in the database.", name.parts.back()));
}

Value Context::value(const sql::Expression& syntax, const DataType& type) const {
  const Variable result = compute_value(syntax, type, surroundings(), {});
  if (result.value) return *result.value;
  throw InputError(syntax.where, "poolsim cannot compute this value",
                   "write it as a constant, or give the procedure a stand-in under `procedures`");
}

void Context::assume(std::string field, std::string value, std::string reason) const {
  shared.notes.assume({action->owner, std::move(field), std::move(value), std::move(reason)});
}

void Context::assume_once(const Position& statement, const std::vector<Assumption>& assumptions) const {
  if (assumptions.empty() || !shared.heard.insert(place_of(statement)).second) return;
  for (const Assumption& one : assumptions)
    shared.notes.assume({one.object.empty() ? action->owner : one.object, one.field, one.value, one.reason});
}

std::shared_ptr<const Request> compiled(Heading heading, const Context& context, std::size_t tables_read) {
  const Profile& profile = context.shared.settings.profile;
  Request request{
      .command = std::move(heading.command),
      .label = std::move(heading.label),
      .governed = heading.governed,
      .compile = {profile.compile_s + static_cast<double>(tables_read) * profile.compile_table_s}};
  std::map<std::string, LockMode> strongest;
  for (const auto& [key, mode] : heading.locks) {
    if (key.find(".#") == std::string::npos) strongest[key] = std::max(strongest[key], mode);
  }
  for (const auto& [key, mode] : strongest) request.locks.push_back({key, mode});
  return std::make_shared<const Request>(std::move(request));
}

std::shared_ptr<const Request> headed(Request request, const Request& compiled) {
  request.command = compiled.command;
  request.label = compiled.label;
  request.governed = compiled.governed;
  request.compile = compiled.compile;
  request.locks = compiled.locks;
  return std::make_shared<const Request>(std::move(request));
}

Underway underway_with(Evaluation evaluation, const Request& compiled, const Context& context) {
  Underway underway{.request = headed(std::move(evaluation.request), compiled), .rows = evaluation.rows};
  if (!evaluation.effect) return underway;
  const std::uint64_t version = context.warehouse().states[evaluation.effect->table].version;
  underway.commit = [effect = std::make_shared<Effect>(std::move(*evaluation.effect)),
                     version](const Context& at_end) {
    at_end.transaction.write(std::move(*effect), version, at_end.now);
  };
  return underway;
}

Job catalog_job(Heading heading, const Context& context, std::function<CatalogChange(const Context&)> check) {
  const auto request = compiled(std::move(heading), context);
  return {
      request, [request, check = std::move(check)](const Context& at_start) {
        CatalogChange change = check(at_start);
        Request with_steps{.steps = catalog_steps("change the catalog", at_start.shared.settings.profile)};
        return Underway{headed(std::move(with_steps), *request), std::move(change)};
      }};
}

}  // namespace poolsim
