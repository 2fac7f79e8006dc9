#include "models/session/interpreter.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "models/core/overloaded.hpp"
#include "models/core/text.hpp"
#include "models/session/jobs.hpp"
#include "models/session/parameters.hpp"
#include "models/session/slide.hpp"
#include "models/session/support.hpp"

namespace poolsim {
namespace {

constexpr const char* implicit_transactions = "set implicit_transactions";  // its name in the state

// Documented: with IMPLICIT_TRANSACTIONS on, a write or a SELECT from a table begins one.
bool opens_transaction(const sql::Statement& statement) {
  if (const auto* select = std::get_if<sql::Select>(&statement.body)) {
    const auto* block = std::get_if<sql::SelectBlock>(&select->query->body);
    return block == nullptr || !block->from.empty();
  }
  return is_any_of<sql::Insert, sql::Update, sql::Delete, sql::Merge>(statement);
}

}  // namespace

Interpreter::Interpreter(Context& context) : context_(context) {
  context.state = &state_;
}

void Interpreter::begin(const Action& action) {
  routines_.clear();
  answers_.clear();
  interpreted_ = requests_ = 0;
  context_.action = &action;
  enter({.actions = {&action, 1}});
}

void Interpreter::enter(Routine routine) {
  routines_.push_back(std::move(routine));
  focus();
}

void Interpreter::leave(const std::optional<Value>& status) {
  const Routine ended = std::move(routine());
  routines_.pop_back();
  if (routines_.empty()) return;
  focus();
  for (const auto& [parameter, variable] : ended.outputs) {
    const auto value = ended.variables.find(parameter);
    assign(variable, value == ended.variables.end() ? Variable() : value->second);
  }
  if (!ended.status.empty()) assign(ended.status, {{}, status});
}

void Interpreter::focus() {
  context_.variables = &routine().variables;
  context_.rows_affected = routine().rows_affected;
}

void Interpreter::start_action(const Action& action) {
  const Entry& entry = action.entry;
  Routine next{.script = action.samples.empty() || !context_.sample ? action.script : context_.sample,
               .load = entry.load ? &*entry.load : nullptr,
               .rows_affected = entry.rows_affected ? entry.rows_affected : routine().rows_affected,
               .depth = routine().depth};
  if (entry.slide) {
    const TableId table = context_.table({split_name(entry.slide->value), entry.slide->where});
    check_slide(context_.warehouse().tables[table].design, entry.slide->where);
    next.script = Program::parse_dynamic(slide_script(context_.warehouse().tables[table], context_.now),
                                         entry.slide->where, true);
  }
  next.variables = next.parameters = draw_parameters(entry.params, context_);
  next.frames = {{.body = &next.script->statements}};
  enter(std::move(next));
}

std::optional<Job> Interpreter::advance() {
  on_finish_ = {};
  command_.clear();
  while (!routines_.empty()) {
    if (auto job = step()) return job;
  }
  return std::nullopt;
}

std::optional<Job> Interpreter::step() {
  Routine& current = routine();
  current_ = nullptr;
  if (const LoadAction* load = std::exchange(current.load, nullptr))
    return submit([&] { return load_job(*load, context_); });
  if (!current.actions.empty()) {
    start_action(std::exchange(current.actions, current.actions.subspan(1)).front());
    return std::nullopt;
  }
  if (current.frames.empty()) {
    leave();
    return std::nullopt;
  }
  Frame& frame = current.frames.back();
  if (frame.next < frame.body->size()) return attempt((*frame.body)[frame.next++]);
  if (frame.kind == Frame::Kind::loop) return attempt(*frame.owner);
  current.frames.pop_back();
  return std::nullopt;
}

std::optional<Job> Interpreter::attempt(const sql::Statement& statement) {
  current_ = &statement;
  if (++interpreted_ > most_interpreted || requests_ > most_requests) {
    throw EndlessLoop(fmt::format("{}: poolsim gave up after {}; is this loop endless?",
                                  to_string(statement.where),
                                  requests_ > most_requests ? "100,000 requests" : "1,000,000 statements"));
  }
  if (statement.starts_batch && routine().depth == 0) routine().variables = routine().parameters;
  if (context_.shared.program.passes_over(statement)) {
    go_without(statement);
    return std::nullopt;
  }
  try {
    std::optional<Job> job = run(statement);
    answers_.clear();
    return job;
  } catch (const Unanswered& question) {
    // The statement is run again from its beginning, unless it is a loop at the end of a turn.
    Frame& frame = routine().frames.back();
    if (frame.owner != &statement) --frame.next;
    command_ = statement.text;
    return ask(*question.subquery, statement);
  } catch (const InputError& error) {
    command_ = statement.text;
    if (!routine().is_unchecked || routine().script->typed || error.diagnostics().empty()) throw;
    pass_over(statement, error.diagnostics().front());
    return std::nullopt;
  } catch (const ServiceError&) {
    command_ = statement.text;
    throw;
  }
}

std::optional<Job> Interpreter::run(const sql::Statement& statement) {
  if (const auto why = why_unsupported(statement)) throw InputError({*why});
  if (has_no_effect(statement)) return std::nullopt;
  const auto is_implicit = state_.find(implicit_transactions);
  if (is_implicit != state_.end() && is_implicit->second.value == Value(1.0) &&
      context_.transaction.xact_state() == 0 && opens_transaction(statement))
    context_.transaction.begin();
  std::optional<Job> job;
  const auto open = [&](Frame::Kind kind, const sql::Statements& body) {
    routine().frames.push_back({kind, &body, &statement});
  };
  std::visit(
      Overloaded{
          [&](const sql::Block& block) { open(Frame::Kind::block, block.body); },
          [&](const sql::TryCatch& guarded) { open(Frame::Kind::attempt, guarded.body); },
          [&](const sql::If& choice) { branch(choice, statement); },
          [&](const sql::While& repeated) { loop(repeated, statement); },
          [&](const sql::Break&) { leave_loop(true); },
          [&](const sql::Continue&) { leave_loop(false); },
          [&](const sql::Return& back) {
            leave(back.value ? value_of(*back.value, DataType()).value : Value(0.0));
          },
          [&](const sql::Throw& error) { raise(error); },
          [&](const sql::RaiseError& error) { raise(error); },
          [&](const sql::Declare& variables) { declare(variables); },
          [&](const sql::SetVariable& variable) { set(variable); },
          [&](const sql::SelectVariables& select) { job = select_into(select, statement); },
          [&](const sql::SetOption& option) {
            if (sets(option, "ROWCOUNT")) {
              set_state(row_limit_state,
                        option.argument
                            ? value_of(*option.argument, DataType{TypeKind::bigint}).value.value_or(Value())
                            : Value());
            } else if (sets(option, "IMPLICIT_TRANSACTIONS") || sets(option, "AUTOCOMMIT")) {
              set_state(implicit_transactions,
                        (option.value == "ON") != sets(option, "AUTOCOMMIT") ? 1.0 : 0.0);
            } else {
              (option.table ? context_.identity_insert : context_.result_cache) = option.value == "ON";
            }
          },
          [&](const sql::Execute& procedure) { call(procedure, statement); },
          [&](const sql::ExecuteText& dynamic) { call_text(*dynamic.text, {}, statement); },
          [&](const sql::Transaction& control) {
            if (control.action != sql::TransactionAction::rollback) context_.transaction.require_usable();
            job = job_for(statement, routine().script, context_);
          },
          [&](const auto&) { job = submit([&] { return job_for(statement, routine().script, context_); }); },
      },
      statement.body);
  return job;
}

Job Interpreter::submit(const std::function<Job()>& make) {
  context_.transaction.require_usable();
  ++requests_;
  return make();
}

void Interpreter::finish(const Underway& underway) {
  if (on_finish_) return on_finish_(underway);
  set_state("@@rowcount", std::round(underway.rows));
}

void Interpreter::pass_over(const sql::Statement& statement, const Diagnostic& why) {
  report_faults(sql::kind_of(statement), {why}, false, context_.shared.notes);
  context_.shared.with_skips.insert(context_.action);
  go_without(statement);
}

void Interpreter::go_without(const sql::Statement& statement) {
  forget_assigned(statement, routine().variables);
  if (const sql::Name* table = table_made_by(statement)) unmade_.insert(lower(table->parts.back()));
}

bool Interpreter::excuses(const ServiceError& error) {
  if (routines_.empty() || current_ == nullptr) return false;
  const std::string message = lower(error.message());
  const auto is_named = [&](const std::string& table) {
    return message.find("'" + table + "'") != std::string::npos ||
           message.find("." + table + "'") != std::string::npos;
  };
  if ((error.number() == 208 || error.number() == 3701) && std::ranges::any_of(unmade_, is_named)) {
    pass_over(*current_,
              {current_->where, "it needs a table whose own statement was skipped", "mend that one"});
    return true;
  }
  // The object exists already, or does not: that is what the IF asked, and the guess was wrong.
  constexpr std::array of_existence{1913, 1927, 2705, 2714, 2727, 2767, 3701, 4924};
  if (std::ranges::count(of_existence, error.number()) == 0) return false;
  std::vector<Frame>& frames = routine().frames;
  const auto guess = std::find_if(frames.rbegin(), frames.rend(), [](const Frame& frame) {
    return frame.is_guess || frame.kind != Frame::Kind::block;
  });
  if (guess == frames.rend() || !guess->is_guess) return false;
  frames.erase(std::prev(guess.base()), frames.end());
  return true;
}

bool Interpreter::catch_error(int number, const std::string& message) {
  answers_.clear();
  const std::string procedure = routines_.empty() ? "" : routine().procedure;
  for (; !routines_.empty(); routines_.pop_back()) {
    for (std::vector<Frame>& frames = routine().frames; !frames.empty(); frames.pop_back()) {
      Frame& frame = frames.back();
      if (frame.kind != Frame::Kind::attempt) continue;
      frame = {Frame::Kind::handler, &std::get<sql::TryCatch>(frame.owner->body).handler, frame.owner};
      focus();
      constexpr double usual_severity = 16;
      set_state("error_number", static_cast<double>(number));
      set_state("error_message", message);
      set_state("error_severity", usual_severity);
      set_state("error_state", 1.0);
      set_state("error_procedure", procedure.empty() ? Value() : procedure);
      return true;
    }
  }
  return false;
}

}  // namespace poolsim
