// How the interpreter tells that a loop will not end, long before its limit of statements would.
#include <algorithm>

#include <fmt/core.h>

#include "models/core/overloaded.hpp"
#include "models/core/text.hpp"
#include "models/query/binder.hpp"
#include "models/session/interpreter.hpp"
#include "models/session/support.hpp"

namespace poolsim {
namespace {

std::optional<double> position_of(const Variable& variable) {
  if (!variable.value) return std::nullopt;
  if (const auto* date = std::get_if<Instant>(&*variable.value)) return date->seconds;
  const auto* number = std::get_if<double>(&*variable.value);
  return number != nullptr ? std::optional(*number) : std::nullopt;
}

// What each number or date has gained in a turn, where it gained the same between all three looks.
std::map<std::string, double> steady_paces(const Variables& first, const Variables& second,
                                           const Variables& third) {
  std::map<std::string, double> paces;
  for (const auto& [name, variable] : first) {
    const auto a = position_of(variable), b = position_of(second.at(name)), c = position_of(third.at(name));
    if (a && b && c && *b != *a && *c - *b == *b - *a) paces[name] = (*b - *a) / turns_between_looks;
  }
  return paces;
}

// Only variables decide it: not the clock, the catalog or a table.
bool is_of_variables(const sql::Expression& syntax) {
  const auto all = [](const auto&... operands) { return (is_of_variables(*operands) && ...); };
  return std::visit(
      Overloaded{[](const sql::Literal&) { return true; },
                 [](const sql::Variable& one) { return !one.name.starts_with("@@"); },
                 [&](const sql::Unary& one) { return all(one.operand); },
                 [&](const sql::IsNull& one) { return all(one.operand); },
                 [&](const sql::Binary& two) { return all(two.left, two.right); },
                 [&](const sql::Comparison& two) { return all(two.left, two.right); },
                 [&](const sql::Logical& many) { return std::ranges::all_of(many.operands, all); },
                 [](const auto&) { return false; }},
      syntax.node);
}

bool holds_exit(const sql::Statements& body) {
  return holds_any<sql::Break, sql::Return, sql::Throw, sql::RaiseError>(body);
}

std::optional<bool> truth_in(const Surroundings& surroundings, const sql::Expression& condition) {
  if (!is_of_variables(condition)) return std::nullopt;
  try {
    return compute_condition(condition, surroundings, {});
  } catch (const ServiceError&) {
    return std::nullopt;  // as for a division by zero that an outer IF would have prevented
  }
}

bool may_reach_exit(const sql::Statements& body, const Surroundings& surroundings) {
  const auto reaches = [&](const sql::Statements& inner) { return may_reach_exit(inner, surroundings); };
  const auto branches_to_it = [&](const sql::If& choice) {
    const bool if_so = reaches(choice.then), if_not = reaches(choice.otherwise);
    if (if_so == if_not) return if_so;
    return truth_in(surroundings, *choice.condition).value_or(if_so) == if_so;
  };
  return std::ranges::any_of(body, [&](const sql::Statement& statement) {
    return std::visit(
        Overloaded{
            branches_to_it, [&](const sql::Block& block) { return reaches(block.body); },
            [](const sql::While& inner) { return holds_exit(inner.body); },
            [](const sql::TryCatch& both) { return holds_exit(both.body) || holds_exit(both.handler); },
            [](const sql::Break&) { return true; }, [](const sql::Return&) { return true; },
            [](const sql::Throw&) { return true; }, [](const sql::RaiseError&) { return true; },
            [](const auto&) { return false; }},
        statement.body);
  });
}

// The most turns that the limits leave to a loop without CONTINUE.
std::int64_t most_turns(const sql::Statements& body) {
  const auto* block = body.size() == 1 ? std::get_if<sql::Block>(&body.front().body) : nullptr;
  if (block != nullptr) return most_turns(block->body);
  const bool writes = std::ranges::any_of(body, is_any_of<sql::Insert, sql::Update, sql::Delete>);
  return writes ? most_requests : most_interpreted / (std::ssize(body) + 1);
}

// Every turn assigns alike, and each IF sees the variables as they stand between two turns.
bool keeps_its_pace(const sql::Statements& body) {
  const auto* block = body.size() == 1 ? std::get_if<sql::Block>(&body.front().body) : nullptr;
  if (block != nullptr) return keeps_its_pace(block->body);
  if (holds_any<sql::TryCatch, sql::Execute, sql::Continue>(body)) return false;
  bool has_assigned = false, has_branched_since = false;
  for (const sql::Statement& statement : body) {
    Variables assigned;
    forget_assigned(statement, assigned);
    bool branches = false;
    sql::for_each_nested(statement, [&](const sql::Statement&) { branches = true; });
    if (!assigned.empty() && (branches || has_branched_since)) return false;
    has_assigned = has_assigned || !assigned.empty();
    has_branched_since = has_branched_since || (has_assigned && branches);
  }
  return true;
}

}  // namespace

// A hundred turns have changed nothing that its exits rest on. Or it can reach no way out, and its condition
// holds whatever its body assigns, or its counters do not reach the end within the limits, or a hundred turns
// changed nothing.
std::optional<std::string> Interpreter::why_it_cannot_end(const sql::While& loop,
                                                          const sql::Statement& statement, Frame& frame) {
  constexpr const char* endless = "this loop is endless: its condition never becomes false";
  const auto earlier = std::exchange(frame.seen_footing, footing_of(loop, statement, context_));
  if (earlier && frame.seen_footing && earlier->is_same_as(*frame.seen_footing)) return endless;

  const Variables& now = routine().variables;
  const Variables before = std::exchange(frame.seen, now);
  const Variables long_before = std::exchange(frame.seen_before, before);
  const std::uint64_t version = context_.warehouse().last_version();
  const bool is_idle = std::exchange(frame.seen_version, version) == version && before == now &&
                       !holds_any<sql::WaitFor>(loop.body);

  Variables variables = now;
  forget_assigned(statement, variables);
  Surroundings later = context_.surroundings();
  later.now = later.now + 1000 * 365 * one_day;
  later.variables = &variables;
  const Surroundings within = later;
  if (is_idle) later.variables = &now;
  if (!is_idle) later.state = nullptr;
  const Answer answered = [&](const sql::Expression& subquery) {
    return is_idle ? answer(subquery) : Variable{answer(subquery).type};
  };
  const auto holds = [&] {
    return !may_reach_exit(loop.body, within) &&
           compute_condition(*loop.condition, later, answered).value_or(false);
  };
  if (holds()) return endless;

  if (frame.turns != 3 * turns_between_looks || !keeps_its_pace(loop.body)) return std::nullopt;
  const auto paces = steady_paces(long_before, before, now);
  if (paces.empty()) return std::nullopt;
  const std::int64_t horizon = most_turns(loop.body);
  for (std::int64_t turns = 0; turns <= horizon; ++turns) {
    for (const auto& [name, pace] : paces) {
      const double position = *position_of(now.at(name)) + pace * static_cast<double>(turns);
      variables[name].value = is_date(now.at(name).type) ? Value(Instant{position}) : Value(position);
    }
    if (!holds()) return std::nullopt;
  }
  return fmt::format("this loop is endless or too long: it would pass poolsim's limit of {} turns",
                     format_count(static_cast<double>(horizon)));
}

}  // namespace poolsim
