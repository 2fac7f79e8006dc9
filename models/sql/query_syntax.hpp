#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "models/sql/expression_syntax.hpp"

namespace poolsim::sql {

struct TableSource;
using TableSourcePtr = std::shared_ptr<const TableSource>;

using Hint = Located<std::string>;  // as written, with the contents of strings left out

struct Top {
  ExpressionPtr count;
  bool percent = false;
  bool with_ties = false;
};

// A table, a view or a CTE.
struct NamedTable {
  Name name;
  std::optional<Identifier> alias;
  std::vector<Hint> hints;
  std::optional<Top> sample;  // TABLESAMPLE
};

struct DerivedTable {
  QueryPtr query;
  Identifier alias;
  std::vector<Identifier> columns;  // AS t (a, b); otherwise empty
};

struct ValuesTable {
  std::vector<std::vector<ExpressionPtr>> rows;  // one or more, each as long as `columns`
  Identifier alias;
  std::vector<Identifier> columns;
};

struct TypedColumn {
  Identifier name;
  DataType type;
};

// A table-valued function, built in or the user's. PREDICT arrives as one that is applied to its DATA.
struct TableCall {
  Name name;
  std::vector<ExpressionPtr> arguments;
  std::vector<TypedColumn> declared;  // the WITH (...) of OPENJSON and PREDICT
  Identifier alias;                   // the function's own name if none is written
  std::vector<Identifier> columns;    // AS t (a, b); otherwise empty
};

// source PIVOT (aggregate FOR column IN (values)) AS alias
struct Pivot {
  TableSourcePtr source;
  ExpressionPtr aggregate;  // a Call with an argument
  Name column;
  std::vector<Identifier> values;
  Identifier alias;
};

// source UNPIVOT (value FOR name IN (columns)) AS alias
struct Unpivot {
  TableSourcePtr source;
  Identifier value, name;
  std::vector<Name> columns;
  Identifier alias;
};

enum class JoinKind { inner, left, right, full, cross };

struct Join {
  JoinKind kind{};
  TableSourcePtr left, right;
  ExpressionPtr on;  // null in a cross join and in APPLY
  std::optional<Hint> hint;
  bool applies = false;  // CROSS APPLY is a cross join and OUTER APPLY a left one, whose right sees its left
};

struct TableSource {
  Position where;  // of a join: its first keyword
  std::variant<NamedTable, DerivedTable, ValuesTable, TableCall, Pivot, Unpivot, Join> node;
};

struct SelectItem {
  Position where;
  ExpressionPtr value;                 // null for * and t.*
  std::vector<std::string> qualifier;  // the t of t.*
  std::optional<Identifier> alias;
};

enum class GroupingKind { plain, rollup, cube, sets };

// One item of GROUP BY. A plain one is `a`, `(a, b)` or `()`, and has only `values`. The others have only
// `items`: plain ones in ROLLUP and CUBE, and any but GROUPING SETS in GROUPING SETS.
// GROUP BY a, b WITH ROLLUP arrives as GROUP BY ROLLUP (a, b).
struct Grouping {
  Position where;
  GroupingKind kind = GroupingKind::plain;
  std::vector<ExpressionPtr> values;
  std::vector<Grouping> items;
};

// From SELECT to HAVING.
struct SelectBlock {
  bool distinct = false;
  std::optional<Top> top;
  std::vector<SelectItem> items;
  std::vector<TableSourcePtr> from;  // what commas separate
  ExpressionPtr filter;              // WHERE; may be null
  std::vector<Grouping> group_by;
  ExpressionPtr having;     // may be null
  std::vector<Hint> hints;  // of GROUP BY
};

enum class SetOperator { union_all, union_distinct, intersect, except };

// operands[0] operators[0] operands[1] operators[1] ..., from left to right. A run of INTERSECT binds
// more tightly, so it is an operand of its own and never shares a chain with the other three.
struct SetChain {
  std::vector<QueryPtr> operands;      // two or more
  std::vector<SetOperator> operators;  // one fewer
};

struct CommonTable {
  Identifier name;
  std::vector<Identifier> columns;  // WITH c (a, b); otherwise empty
  QueryPtr query;
};

struct Query {
  Position where;
  std::vector<CommonTable> with;
  // A QueryPtr is a query in brackets with a WITH or an ORDER BY outside them; other brackets leave no node.
  std::variant<SelectBlock, SetChain, QueryPtr> body;
  std::vector<OrderItem> order_by;
  ExpressionPtr offset, fetch;  // may be null
};

// A query that is run, with its OPTION clause.
struct Select {
  QueryPtr query;
  std::optional<std::string> label;  // OPTION (LABEL = '...')
  std::vector<Hint> hints;           // the rest of OPTION; join and table hints stay in the query
};

}  // namespace poolsim::sql
