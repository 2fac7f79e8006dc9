#include "models/query/function_body.hpp"

#include <algorithm>

#include "models/core/overloaded.hpp"
#include "models/core/text.hpp"
#include "models/query/bind_expression.hpp"
#include "models/query/fold.hpp"
#include "models/query/limits.hpp"
#include "models/sql/syntax.hpp"

namespace poolsim {
namespace {

// Runs the body on expressions in place of values. An IF makes a CASE of each variable that it sets, and the
// RETURNs make one CASE, in their order.
class BodyWriter {
 public:
  BodyWriter(const sql::CreateFunction& function, Locals arguments, Binding& binding)
      : function_(function), locals_(std::move(arguments)), binding_(binding) {}

  ExprPtr run() {
    binding_.calls.push_back(&function_);
    binding_.locals = &locals_;
    const ExprPtr none = constant_expr({}, function_.type);
    for (const auto& argument : function_.null_on_null_input ? locals_ : Locals())
      returns_.insert(returns_.end(), {condition(Expr::Op::is_null, {argument.second}), none});
    follow(function_.body, constant_expr(1.0, {TypeKind::bit}));
    if (gave_up_ || binding_.failed() || !pending_.subqueries.empty() || returns_.empty()) return nullptr;
    returns_.push_back(none);
    return cast_expr(case_expr(std::move(returns_)), function_.type);
  }

 private:
  Site site() { return {binding_, nothing_, pending_, {"a function", true}}; }

  ExprPtr value_of(const sql::Expression& syntax, const DataType& type) {
    return checked_cast({bind_value(syntax, site()), syntax.where}, type, nullptr, false, binding_);
  }

  void keep(const std::string& name, ExprPtr value) {
    gave_up_ = gave_up_ || value->size > largest_written_out;
    locals_[lower(name)] = std::move(value);
  }

  void assign(const sql::Identifier& name, const sql::Expression& value) {
    keep(name.value, value_of(value, bind_variable({name.value}, name.where, binding_)->type));
  }

  void select_into(const sql::SelectVariables& select) {
    const auto& block = std::get<sql::SelectBlock>(select.select.query->body);
    gave_up_ = !block.from.empty() || block.filter;
    for (std::size_t i = 0; i < block.items.size() && !gave_up_; ++i)
      assign(select.variables[i], *block.items[i].value);
  }

  void branch(const sql::If& choice, const ExprPtr& path) {
    const ExprPtr holds = bind_condition(*choice.condition, site());
    if (is_constant(holds)) return follow(is_always_true(*holds) ? choice.then : choice.otherwise, path);
    // Unlike NOT, this is true where the condition is unknown.
    const ExprPtr fails =
        condition(Expr::Op::is_null, {case_expr({holds, constant_expr(1.0, {}), constant_expr({}, {})})});
    Locals if_true = locals_;
    follow(choice.then, condition(Expr::Op::all_of, {path, holds}));
    std::swap(if_true, locals_);
    follow(choice.otherwise, condition(Expr::Op::all_of, {path, fails}));
    for (const auto& [name, value] : if_true) {
      const ExprPtr other = locals_.try_emplace(name, constant_expr({}, value->type)).first->second;
      if (other != value) keep(name, case_expr({holds, value, other}));
    }
  }

  // `path` holds where these statements are reached, unless the function has returned.
  void follow(const sql::Statements& statements, const ExprPtr& path) {
    for (const sql::Statement& statement : statements) {
      if (gave_up_ || has_returned_) return;
      std::visit(Overloaded{[&](const sql::Block& block) { follow(block.body, path); },
                            [&](const sql::If& choice) { branch(choice, path); },
                            [&](const sql::SetVariable& set) { assign(set.variable, *set.value); },
                            [&](const sql::SelectVariables& select) { select_into(select); },
                            [&](const sql::Declare& declare) {
                              for (const sql::VariableDefinition& one : declare.variables) {
                                const DataType& type = one.type.value;
                                keep(one.name.value,
                                     one.value ? value_of(*one.value, type) : constant_expr({}, type));
                              }
                            },
                            [&](const sql::Return& back) {
                              returns_.push_back(path);
                              returns_.push_back(back.value ? value_of(*back.value, function_.type)
                                                            : constant_expr({}, function_.type));
                              has_returned_ = is_always_true(*path);
                            },
                            [&](const auto&) { gave_up_ = true; }},
                 statement.body);
    }
  }

  const sql::CreateFunction& function_;
  Locals locals_;
  Binding& binding_;
  const Scope nothing_;
  Pending pending_;
  std::vector<ExprPtr> returns_;  // condition, value ...
  bool gave_up_ = false, has_returned_ = false;
};

}  // namespace

// In a binding of its own, since a fault on a branch that these arguments never take is none of the caller's.
ExprPtr written_out(const sql::CreateFunction& function, Locals arguments, Binding& binding) {
  if (std::ranges::count(binding.calls, &function) > 0 || binding.calls.size() >= deepest_calls_written_out)
    return nullptr;
  Binding own(binding.surroundings, function.name.where);
  own.query.columns = binding.query.columns;
  own.calls = binding.calls;
  own.terms = binding.terms;
  ExprPtr value;
  Notes().attempt([&] { value = BodyWriter(function, std::move(arguments), own).run(); });
  binding.terms = own.terms;
  if (!value || value->size > largest_written_out) return nullptr;
  binding.query.reads_clock = binding.query.reads_clock || own.query.reads_clock;
  binding.query.variables.merge(own.query.variables);
  for (const Assumption& one : own.query.assumptions) binding.assume(one.field, one.value, one.reason);
  return value;
}

}  // namespace poolsim
