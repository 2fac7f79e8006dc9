#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "models/catalog/references.hpp"
#include "models/core/diagnostics.hpp"
#include "models/query/expression.hpp"

namespace poolsim {

struct Relation;

using TableId = std::size_t;  // an index into Schema::tables

// Operators pass on all the columns that they receive, unless their comment says otherwise; there is no
// projection. Nodes never change, so a subtree may stand in a plan twice.

struct Scan {
  struct Read {
    ColumnId id;
    std::size_t column;  // in the table
  };
  TableId table = 0;
  std::vector<Read> columns;
  std::vector<ExprPtr> predicates;  // all must hold
  bool written = false;             // it finds the rows that an UPDATE, DELETE or MERGE changes
};

// VALUES, or a SELECT without FROM: one row of no columns.
struct ConstantRows {
  std::vector<ColumnId> columns;
  std::vector<std::vector<ExprPtr>> rows;
};

struct Filter {
  std::vector<ExprPtr> predicates;
};

struct Compute {
  struct Item {
    ColumnId id;
    ExprPtr expr;  // over the input's columns
  };
  std::vector<Item> items;
};

// RIGHT JOIN is a left join turned round; CROSS JOIN is an inner one without predicates. Semi, anti and
// mark joins yield a left row at most once; a mark join yields them all, with a bit that tells of a match.
// The right side's columns stay visible above them, for predicates lifted out of nested subqueries.
enum class JoinKind { inner, left, full, semi, anti, mark };

struct Join {
  JoinKind kind = JoinKind::inner;
  std::vector<ExprPtr> predicates;
  ColumnId mark = 0;
};

struct AggregateCall {
  ColumnId id = 0;
  std::string function;   // lower case: count (also for count_big), sum, avg, min, max, grouping ...
  ExprPtr argument;       // null for COUNT(*)
  bool distinct = false;  // only until the pass lower_distinct has run
};

// Yields only its keys and calls. DISTINCT, in SELECT or inside an aggregate, is a further Aggregate.
struct Aggregate {
  std::vector<ColumnId> keys;
  std::vector<AggregateCall> calls;
  std::vector<std::vector<ColumnId>> sets;  // of ROLLUP, CUBE or GROUPING SETS; otherwise empty
  // If it regroups a materialized view: the estimate of the aggregate that it stands for, whose rows it
  // yields.
  std::shared_ptr<const Relation> outcome;
};

// The window functions that share one PARTITION BY and ORDER BY.
struct Window {
  std::vector<ColumnId> partition_by;
  std::vector<ColumnId> order_by;
  std::vector<AggregateCall> calls;  // also row_number, rank, ntile, lag ...
};

// ORDER BY, TOP, or both.
struct Top {
  std::vector<ColumnId> order_by;
  std::optional<double> count;
  bool percent = false;
  bool descending = false;  // the first column of the order
};

// Yields only `columns`. UNION adds an Aggregate; INTERSECT and EXCEPT are semi and anti joins.
struct UnionAll {
  std::vector<ColumnId> columns;
  std::vector<std::vector<ColumnId>> sources;  // for each input, the columns that feed them
};

using Operator = std::variant<Scan, ConstantRows, Filter, Compute, Join, Aggregate, Window, Top, UnionAll>;

struct LogicalNode;
using LogicalPtr = std::shared_ptr<const LogicalNode>;

struct LogicalNode {
  Operator op;
  std::vector<LogicalPtr> inputs;
  // Set by logical(). A subtree counts as often as it stands in the plan.
  double size = 1;
  std::size_t depth = 1;
};

LogicalPtr logical(Operator op, std::vector<LogicalPtr> inputs = {});
ColumnSet columns_yielded(const LogicalNode& node);
ColumnSet columns_read(const Operator& op);  // by the operator itself, from its inputs

struct ColumnInfo {
  std::string name;  // for messages: a table's column, an alias or an expression's text
  DataType type;
  std::optional<TableColumn> origin;  // if a Scan reads it
};

struct ColumnUses {
  std::set<TableColumn> joined, filtered, grouped;
  QueryClues clues;
};

struct BoundQuery {
  LogicalPtr root;
  std::vector<ColumnInfo> columns;
  std::vector<ColumnId> output;
  ColumnUses uses;
  std::set<TableId> tables;           // that it names
  std::set<std::string> variables;    // that were folded in
  std::set<std::string> views_named;  // materialized ones
  std::string label;                  // OPTION (LABEL = ...)
  bool reads_clock = false;           // GETDATE() or the like was folded in
  // What was accepted but has no effect here, such as hints. The caller fills in `object`.
  std::vector<Assumption> assumptions;
};

}  // namespace poolsim
