// The interpreter's IF, WHILE and errors.
#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/session/interpreter.hpp"
#include "models/session/support.hpp"
#include "models/sql/redaction.hpp"

namespace poolsim {
namespace {

constexpr int user_error = 50'000;  // documented: the number of a RAISERROR with a text

std::string condition_at(const sql::Statement& statement) {
  return fmt::format("{} at {}", statement.text, to_string(statement.where));
}

std::string message_of(const Variable& text) {
  return text.value ? sql::without_credentials(to_string(*text.value))
                    : "(a message that poolsim cannot compute)";
}

std::optional<double> number_in(const Variable& variable) {
  const auto* number = variable.value ? std::get_if<double>(&*variable.value) : nullptr;
  return number != nullptr ? std::optional(*number) : std::nullopt;
}

}  // namespace

void Interpreter::branch(const sql::If& choice, const sql::Statement& statement) {
  std::optional<bool> holds = truth_of(*choice.condition);
  const bool is_guess = !holds;
  if (is_guess) {
    holds = !holds_any<sql::Throw, sql::RaiseError, sql::Return>(choice.then);
    context_.assume(condition_at(statement), *holds ? "true" : "false",
                    *holds ? "it cannot be decided" : "it cannot be decided, and its branch gives up");
  }
  routine().frames.push_back({Frame::Kind::block, *holds ? &choice.then : &choice.otherwise, &statement});
  routine().frames.back().is_guess = is_guess;
}

// It is reached from above, and again at the end of each turn.
void Interpreter::loop(const sql::While& loop, const sql::Statement& statement) {
  std::vector<Frame>& frames = routine().frames;
  const bool is_first = frames.back().owner != &statement;
  std::optional<bool> holds = truth_of(*loop.condition);
  if (!holds) {
    holds = is_first;
    context_.assume(condition_at(statement), "true once", "it cannot be decided");
  }
  if (is_first) frames.push_back({Frame::Kind::loop, &loop.body, &statement});
  if (!*holds) return frames.pop_back();
  frames.back().next = 0;
  if (++frames.back().turns % turns_between_looks != 0) return;
  if (const auto why = why_it_cannot_end(loop, statement, frames.back())) {
    command_ = statement.text;
    throw EndlessLoop(fmt::format("{}: {}", to_string(statement.where), *why));
  }
}

void Interpreter::leave_loop(bool for_good) {
  std::vector<Frame>& frames = routine().frames;
  if (std::ranges::count(frames, Frame::Kind::loop, &Frame::kind) == 0) {
    throw ServiceError(for_good ? 135 : 136,
                       fmt::format("Cannot use a {} statement outside the scope of a WHILE statement.",
                                   for_good ? "BREAK" : "CONTINUE"));
  }
  while (frames.back().kind != Frame::Kind::loop) frames.pop_back();
  frames.back().next = frames.back().body->size();
  if (for_good) frames.pop_back();
}

void Interpreter::raise(const sql::Throw& error) {
  const Variable number = error.number ? value_of(*error.number, DataType()) : state_["error_number"];
  const Variable message = error.message ? value_of(*error.message, any_text) : state_["error_message"];
  throw ServiceError(static_cast<int>(number_in(number).value_or(user_error)), message_of(message));
}

// Documented: up to severity 10 it only prints.
void Interpreter::raise(const sql::RaiseError& error) {
  constexpr double only_prints = 10;
  if (number_in(value_of(*error.severity, DataType())).value_or(only_prints + 1) <= only_prints) return;
  std::string message = message_of(value_of(*error.message, any_text));
  std::size_t from = 0;
  for (const sql::ExpressionPtr& argument : error.arguments) {
    const std::size_t mark = message.find('%', from);
    if (mark == std::string::npos) break;
    const std::string text = message_of(value_of(*argument, any_text));
    message.replace(mark, 2, text);
    from = mark + text.size();
  }
  throw ServiceError(user_error, message);
}

}  // namespace poolsim
