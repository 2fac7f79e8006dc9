#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "models/catalog/data_type.hpp"
#include "models/core/source.hpp"

namespace poolsim::sql {

struct Expression;
struct Query;
using ExpressionPtr = std::shared_ptr<const Expression>;  // null only where a comment says so
using QueryPtr = std::shared_ptr<const Query>;

using Identifier = Located<std::string>;  // without brackets or quotes

struct Name {
  std::vector<std::string> parts;  // the middle part of db..t is empty
  Position where;
};

enum class LiteralKind { null, integer, decimal, floating, money, string, unicode_string, binary };

struct Literal {
  LiteralKind kind = LiteralKind::null;
  // Numbers have no sign and no $; strings have no quotes, and '' is one quote; binary keeps its 0x.
  std::string text;
};

struct ColumnName {
  std::vector<std::string> parts;  // the column comes last
};

struct Variable {
  std::string name;  // with its @ or @@
};

inline constexpr const char* default_argument =
    "DEFAULT";  // in a call, it arrives as a Variable of this name

enum class UnaryOperator { negate, bitwise_not, logical_not };

struct Unary {
  UnaryOperator op{};
  ExpressionPtr operand;
};

enum class BinaryOperator { add, subtract, multiply, divide, modulo, bitwise_and, bitwise_or, bitwise_xor };

struct Binary {
  BinaryOperator op{};
  ExpressionPtr left, right;
};

enum class Comparator { equal, not_equal, less, less_or_equal, greater, greater_or_equal };

struct Comparison {
  Comparator op{};
  ExpressionPtr left, right;
};

enum class Connective { all, any };  // AND, OR

struct Logical {
  Connective op{};
  std::vector<ExpressionPtr> operands;  // two or more
};

struct IsNull {
  ExpressionPtr operand;
  bool negated = false;
};

struct Between {
  ExpressionPtr operand, low, high;
  bool negated = false;
};

struct Like {
  ExpressionPtr operand, pattern;
  ExpressionPtr escape;  // may be null
  bool negated = false;
};

struct InList {
  ExpressionPtr operand;
  std::vector<ExpressionPtr> values;
  bool negated = false;
};

struct InSubquery {
  ExpressionPtr operand;
  QueryPtr query;
  bool negated = false;
};

// operand > ALL (query), or ANY, which SOME also spells.
struct Quantified {
  Comparator op{};
  bool all = false;
  ExpressionPtr operand;
  QueryPtr query;
};

struct Exists {
  QueryPtr query;
};

struct ScalarSubquery {
  QueryPtr query;
};

struct When {
  ExpressionPtr condition, result;
};

struct Case {
  ExpressionPtr operand;  // null in CASE WHEN ...; otherwise each condition is a value to compare it with
  std::vector<When> whens;
  ExpressionPtr otherwise;  // may be null
};

// CAST, TRY_CAST, CONVERT and TRY_CONVERT.
struct Cast {
  ExpressionPtr operand;
  DataType type;
  ExpressionPtr style;  // may be null
  bool is_try = false;
};

struct Collate {
  ExpressionPtr operand;
  std::string collation;
};

struct AtTimeZone {
  ExpressionPtr operand, zone;
};

struct OrderItem {
  ExpressionPtr value;
  bool descending = false;
};

enum class FrameEdge { unbounded_preceding, preceding, current_row, following, unbounded_following };

struct FrameBound {
  FrameEdge edge = FrameEdge::current_row;
  double rows = 0;  // of `preceding` and `following`
};

struct Frame {
  bool is_range = false;  // RANGE rather than ROWS
  FrameBound start, end;
};

struct Window {
  std::vector<ExpressionPtr> partition_by;
  std::vector<OrderItem> order_by;
  std::optional<Frame> frame;
};

// Any function, CURRENT_TIMESTAMP and its like included. The date part of DATEADD(month, ...) arrives as a
// ColumnName: only the function's meaning tells the two apart.
struct Call {
  std::vector<std::string> name;  // as written; one part for a built-in function
  std::vector<ExpressionPtr> arguments;
  bool star = false;  // COUNT(*)
  bool distinct = false;
  std::vector<OrderItem> within_group;
  std::optional<Window> over;
};

// Brackets and a unary plus leave no node. `where` is the expression's first character.
struct Expression {
  Position where;
  std::variant<Literal, ColumnName, Variable, Unary, Binary, Comparison, Logical, IsNull, Between, Like,
               InList, InSubquery, Quantified, Exists, ScalarSubquery, Case, Cast, Collate, AtTimeZone, Call>
      node;
};

}  // namespace poolsim::sql
