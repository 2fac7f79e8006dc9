#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "models/sql/definition_syntax.hpp"

// Variables, control flow, procedures and transactions. A variable's name keeps its @.
// The string literals in these trees are whole, since dynamic SQL is built from them. They may hold a
// credential, so their values must not be shown.
namespace poolsim::sql {

struct Statement;
using Statements = std::vector<Statement>;

struct VariableDefinition {
  Identifier name;
  Located<DataType> type;
  ExpressionPtr value;  // the initial value, or a parameter's default; may be null
  bool output = false;  // of a parameter
};

struct CreateProcedure {
  Name name;
  std::vector<VariableDefinition> parameters;
  Statements body;
  CreateMode mode = CreateMode::create;
};

// A scalar function has a type and a body; an inline table-valued one has only a query.
struct CreateFunction {
  Name name;
  std::vector<VariableDefinition> parameters;
  DataType type;
  Statements body;
  QueryPtr query;
  bool null_on_null_input = false;
  CreateMode mode = CreateMode::create;
};

struct Declare {
  std::vector<VariableDefinition> variables;
};

// `SET @v += 1` arrives as `SET @v = @v + 1`.
struct SetVariable {
  Identifier variable;
  ExpressionPtr value;
};

// `SELECT @a = x, @b += y FROM t` arrives as the variables @a and @b, and `SELECT x, @b + y FROM t`.
struct SelectVariables {
  std::vector<Identifier> variables;
  Select select;  // its body is a SelectBlock with an item for each variable
};

// SET NOCOUNT, XACT_ABORT ON; SET ROWCOUNT 5; SET TRANSACTION ISOLATION LEVEL READ UNCOMMITTED
struct SetOption {
  std::vector<std::string> names;  // in capitals: NOCOUNT, TRANSACTION ISOLATION LEVEL, IDENTITY_INSERT
  std::string value;               // in capitals: ON, 5, READ UNCOMMITTED; empty if it is a variable
  ExpressionPtr argument;          // the value if it is a number or a variable; otherwise null
  std::optional<Name> table;       // of IDENTITY_INSERT
};

// BEGIN ... END
struct Block {
  Statements body;
};

// A branch or a loop's body is one statement, which is often a Block. ELSE IF is an If in `otherwise`.
struct If {
  ExpressionPtr condition;
  Statements then, otherwise;  // `otherwise` is empty without ELSE
};

struct While {
  ExpressionPtr condition;
  Statements body;
};

struct TryCatch {
  Statements body, handler;
};

struct Break {};
struct Continue {};

struct Return {
  ExpressionPtr value;  // may be null
};

struct Throw {
  ExpressionPtr number, message, state;  // all null when it throws the caught error again
};

struct RaiseError {
  ExpressionPtr message, severity, state;
  std::vector<ExpressionPtr> arguments;
};

struct Print {
  ExpressionPtr value;
};

// WAITFOR DELAY 'hh:mm:ss'
struct WaitFor {
  ExpressionPtr delay;
};

struct Argument {
  Position where;
  std::optional<Identifier> parameter;  // none if it is given by position
  ExpressionPtr value;                  // null for DEFAULT; a bare word arrives as a string
  bool output = false;                  // then `value` is a Variable
};

// A call of a procedure, sp_executesql included.
struct Execute {
  std::optional<Identifier> status;          // EXEC @status = ...
  std::variant<Name, Identifier> procedure;  // an Identifier is the variable of EXEC @name
  std::vector<Argument> arguments;
};

// EXEC ('...' + @text)
struct ExecuteText {
  ExpressionPtr text;
};

enum class TransactionAction { begin, commit, rollback };

struct Transaction {
  TransactionAction action{};
};

}  // namespace poolsim::sql
