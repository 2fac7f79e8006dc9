#pragma once

#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "models/sql/cursor.hpp"
#include "models/sql/syntax.hpp"

// The rules of the grammar that call one another across files. Each starts at the cursor and leaves it
// after what it has read.
namespace poolsim::sql {

// Documented in "char and varchar (Transact-SQL)": a length left out is 1 in a table, but 30 in a cast.
inline constexpr int cast_length = 30;

template <class Rule>
auto comma_list(Cursor& in, Rule rule) {
  std::vector<decltype(rule(in))> items;
  do {
    items.push_back(rule(in));
  } while (in.accept(","));
  return items;
}

template <class Rule>
auto bracketed(Cursor& in, Rule rule) {
  in.expect("(");
  auto inside = rule(in);
  in.expect(")");
  return inside;
}

template <class Rule>
auto bracketed_list(Cursor& in, Rule rule) {
  return bracketed(in, [rule](Cursor& inside) { return comma_list(inside, rule); });
}

// (a, b), where `read` keeps each item itself.
template <class Read>
void for_each_in_brackets(Cursor& in, Read read) {
  in.expect("(");
  do {
    read();
  } while (in.accept(","));
  in.expect(")");
}

template <class Node>
ExpressionPtr make_expression(Position where, Node node) {
  return std::make_shared<const Expression>(Expression{std::move(where), std::move(node)});
}

template <class Node>
TableSourcePtr make_source(Position where, Node node) {
  return std::make_shared<const TableSource>(TableSource{std::move(where), std::move(node)});
}

// Where the outermost SELECT of a statement puts its rows, if it does not return them.
struct SelectTarget {
  std::optional<Name> table;
  std::vector<Identifier> variables;
};

// names.cpp
int parse_whole_number(Cursor& in);
bool parse_on_or_off(Cursor& in);  // = ON
Identifier parse_identifier(Cursor& in);
Identifier parse_name_or_string(Cursor& in);
Identifier parse_variable(Cursor& in);
Name parse_name(Cursor& in);  // stops before the .* of t.*
std::optional<Identifier> parse_alias(Cursor& in);
std::vector<Identifier> parse_column_names(Cursor& in);  // (a, b), or nothing
Located<DataType> parse_data_type(Cursor& in, std::optional<int> default_length = std::nullopt);

// operators.cpp
ExpressionPtr parse_value(Cursor& in);
ExpressionPtr parse_condition(Cursor& in);
ExpressionPtr parse_value_or_condition(Cursor& in);
ExpressionPtr parse_assigned_value(Cursor& in, ExpressionPtr assigned);  // = value, += value ...

// operands.cpp
ExpressionPtr parse_operand(Cursor& in);

// calls.cpp
ExpressionPtr parse_function_argument(Cursor& in);  // of a user's function
ExpressionPtr parse_call(Cursor& in, Name name);
std::vector<OrderItem> parse_order_by(Cursor& in);  // or nothing

// queries.cpp
std::vector<CommonTable> parse_with(Cursor& in);  // or nothing
QueryPtr parse_query(Cursor& in);
QueryPtr parse_query_after(Cursor& in, const Position& where, std::vector<CommonTable> with,
                           SelectTarget* target);
Select parse_select(Cursor& in);
Hint parse_hint(Cursor& in);
void parse_query_options(Cursor& in, std::optional<std::string>& label, std::vector<Hint>& hints);

// select_block.cpp
std::optional<Top> parse_top(Cursor& in);
SelectBlock parse_select_block(Cursor& in, SelectTarget* target);  // null where none is allowed

// table_operators.cpp
TableCall parse_table_call(Cursor& in, Name name);
Join parse_prediction(Cursor& in);
Pivot parse_pivot(Cursor& in, TableSourcePtr source);
Unpivot parse_unpivot(Cursor& in, TableSourcePtr source);
std::optional<Top> parse_table_sample(Cursor& in);

// odbc.cpp
ExpressionPtr parse_odbc_escape(Cursor& in);

// table_sources.cpp
Identifier parse_required_alias(Cursor& in);
Name parse_table_name(Cursor& in);
std::vector<Hint> parse_table_hints(Cursor& in);  // or nothing
TableSourcePtr parse_table_source(Cursor& in);

// create_table.cpp, table_options.cpp and indexes.cpp
void parse_table_elements(Cursor& in, CreateTable& table);
KeyedChoice<DistributionKind> parse_distribution(Cursor& in);  // = HASH(a)
void parse_table_options(Cursor& in, TableOptions& table);
std::vector<Identifier> parse_key_columns(Cursor& in);  // (a ASC, b DESC)
void parse_filegroup(Cursor& in, std::vector<Skipped>& ignored);
AlterIndex parse_index_action(Cursor& in, AlterIndex alter);

// variables.cpp and execute.cpp
SetVariable parse_variable_assignment(Cursor& in);
ExpressionPtr parse_constant_or_variable(Cursor& in);

}  // namespace poolsim::sql
