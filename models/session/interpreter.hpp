#pragma once

#include <deque>
#include <map>
#include <optional>
#include <span>

#include "models/session/context.hpp"
#include "models/session/loop_footing.hpp"

namespace poolsim {

// Documented: "Using stored procedures for dedicated SQL pools".
inline constexpr std::size_t deepest_calls = 8;
// Assumed: far more than a real batch runs.
inline constexpr std::int64_t most_interpreted = 1'000'000, most_requests = 100'000;
// At a loop, to see whether it is endless.
inline constexpr std::int64_t turns_between_looks = 100;

// No CATCH block stops it.
struct EndlessLoop : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Runs an entry's variables, control flow and calls, and stops at each statement that needs the pool.
class Interpreter {
 public:
  // It keeps the context's variables and `rows_affected` those of the running routine.
  explicit Interpreter(Context& context);

  void begin(const Action& action);
  // Nothing at the entry's end. Throws ServiceError, InputError or EndlessLoop if the next statement fails.
  std::optional<Job> advance();
  void finish(const Underway& underway);  // of the last job
  // True if the error comes of what poolsim skipped or guessed, not of the script: then it goes on.
  bool excuses(const ServiceError& error);
  // Goes on in the nearest CATCH block. False if there is none: then nothing is left to run.
  bool catch_error(int number, const std::string& message);
  void abandon() { routines_.clear(); }

  const std::string& command() const { return command_; }  // that `advance` failed in

 private:
  struct Frame {
    enum class Kind { block, loop, attempt, handler };

    Kind kind = Kind::block;
    const sql::Statements* body = nullptr;
    const sql::Statement* owner = nullptr;
    std::size_t next = 0;
    std::int64_t turns = 0;
    // Of a loop: how things stood when it was last looked at for being endless.
    Variables seen, seen_before;
    std::uint64_t seen_version = 0;
    std::optional<LoopFooting> seen_footing;
    bool is_guess = false;  // the branch of an IF that could not be decided
  };

  // An entry, a procedure, a stand-in or a piece of dynamic SQL.
  struct Routine {
    ScriptPtr script;
    std::vector<Frame> frames;
    std::span<const Action> actions;  // still to come
    const LoadAction* load = nullptr;
    Variables variables;
    Variables parameters;  // the entry's `params`, which each batch starts with
    std::optional<double> rows_affected;
    std::size_t depth = 0;
    bool is_unchecked = false;  // its text was computed during the run
    std::string procedure;
    std::vector<std::pair<std::string, std::string>> outputs;  // a parameter, and the caller's variable
    std::string status;                                        // the caller's variable for RETURN's value
  };

  // A statement cannot go on until the pool has answered this.
  struct Unanswered {
    const sql::Expression* subquery;
  };

  Routine& routine() { return routines_.back(); }
  void enter(Routine routine);
  void leave(const std::optional<Value>& status = 0.0);
  void focus();
  void start_action(const Action& action);
  std::optional<Job> step();
  std::optional<Job> attempt(const sql::Statement& statement);
  std::optional<Job> run(const sql::Statement& statement);
  Job submit(const std::function<Job()>& make);
  void pass_over(const sql::Statement& statement, const Diagnostic& why);
  void go_without(const sql::Statement& statement);
  void set_state(const std::string& name, Value value) { state_[name].value = std::move(value); }

  // variables.cpp
  Variable value_of(const sql::Expression& syntax, const std::optional<DataType>& type);
  std::optional<bool> truth_of(const sql::Expression& condition);
  void note_transaction();
  Variable answer(const sql::Expression& subquery) const;
  Job ask(const sql::Expression& subquery, const sql::Statement& statement);
  void assign(const std::string& variable, const Variable& value);
  void declare(const sql::Declare& declare);
  void set(const sql::SetVariable& set);
  std::optional<Job> select_into(const sql::SelectVariables& select, const sql::Statement& statement);

  // control_flow.cpp
  void branch(const sql::If& choice, const sql::Statement& statement);
  void loop(const sql::While& loop, const sql::Statement& statement);
  // In endless.cpp.
  std::optional<std::string> why_it_cannot_end(const sql::While& loop, const sql::Statement& statement,
                                               Frame& frame);
  void leave_loop(bool for_good);
  void raise(const sql::Throw& error);
  void raise(const sql::RaiseError& error);

  // calls.cpp
  void call(const sql::Execute& call, const sql::Statement& statement);
  void call_text(const sql::Expression& text, std::span<const sql::Argument> arguments,
                 const sql::Statement& statement);
  void set_session_context(const sql::Execute& call, const sql::Statement& statement);
  Routine callee();
  void pass_arguments(std::span<const sql::Argument> arguments,
                      const std::vector<sql::VariableDefinition>& parameters, Routine& callee);

  Context& context_;
  std::deque<Routine> routines_;
  Variables state_;
  std::map<const sql::Expression*, Variable> answers_;  // for the present statement
  std::function<void(const Underway&)> on_finish_;
  sql::Select question_;
  std::string command_;
  const sql::Statement* current_ = nullptr;
  std::set<std::string> unmade_;  // tables whose statements were skipped, by their last names in lower case
  std::int64_t interpreted_ = 0, requests_ = 0;
};

}  // namespace poolsim
