#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "models/dialect/reader.hpp"

// The rules of both dialects. Each reads its part and returns it in T-SQL.
namespace poolsim::dialect {

struct Term {
  enum class Shape { atom, operation, row, difference };

  Sql sql;
  Kind kind = Kind::unknown;
  Shape shape = Shape::atom;
  std::string name;         // of a bare column, or from NAMED; of a part of an interval, its unit
  std::string format;       // from FORMAT, for a later cast to text
  std::vector<Term> parts;  // of a row, an interval or a difference

  bool is_moment() const { return kind == Kind::date || kind == Kind::timestamp; }
  Sql operand() const { return shape == Shape::atom ? sql : "(" + sql + ")"; }
};

struct Source {
  std::string name;                  // that qualifies its columns
  std::vector<KnownColumn> columns;  // empty if unknown
  std::string schema;                // of a table without an alias

  bool answers_to(std::string_view its_schema, std::string_view its_name) const;
};

struct Item {
  Term value;
  std::string name;
  bool is_star = false, is_constant = false, has_alias = false;
};

// One SELECT, or the tables of one write.
struct Block {
  Block* outer = nullptr;
  std::vector<Source> sources;
  // The columns of USING, each with the source that stands for both.
  std::map<std::string, std::string> shared;
  std::set<std::string> names_read;  // as columns
  std::vector<Item> items;
  std::vector<Item> hidden;  // what QUALIFY needs from the inner query
  std::vector<Sql> implied;  // tables that only the names of columns bring in
  bool hoists = false;
};

// Makes a block the innermost one while it lives.
class OpenBlock : public Block {
 public:
  explicit OpenBlock(Reader& in) : Block{in.statement.block}, in_(in) { in.statement.block = this; }
  ~OpenBlock() { in_.statement.block = outer; }
  OpenBlock(const OpenBlock&) = delete;
  OpenBlock& operator=(const OpenBlock&) = delete;

 private:
  Reader& in_;
};

struct Rows {
  Sql sql;
  std::vector<KnownColumn> columns;  // empty if a star hides them
};

struct ObjectName {
  Sql sql;
  std::string schema, name;
  bool temporary = false;
  std::optional<KnownObject> known;

  std::string title() const { return schema.empty() ? name : schema + "." + name; }
};

struct Type {
  std::string name;  // in T-SQL, without its size
  std::vector<int> size;
  Kind kind = Kind::unknown;
  std::string unit;  // of an interval
  std::string sql() const;
  bool is_unbounded() const;
};

// names.cpp
bool at_name(const Reader& in);
std::string read_name(Reader& in);
std::vector<std::string> read_names(Reader& in);  // in brackets
std::string read_alias(Reader& in);               // empty if there is none
Sql name_list(const std::vector<std::string>& names);
ObjectName read_object(Reader& in);
ObjectName object_named(Reader& in, ObjectName object, const Sql& place);
ObjectName read_new_object(Reader& in, bool temporary = false);
void remember(Reader& in, const ObjectName& name, KnownObject object);
const KnownColumn* find_column(const std::vector<KnownColumn>& columns, std::string_view name);

// types.cpp
bool at_type(const Reader& in, std::size_t ahead = 0);
Type read_type(Reader& in);
int read_whole_number(Reader& in);
std::string read_interval_fields(Reader& in, std::vector<std::string>* all = nullptr);  // gives the last

// conversions.cpp
bool at_conversion(const Reader& in, std::size_t ahead = 0);
Term read_conversion(Reader& in, const Term& value);  // a type and attributes, after AS or '('
Term converted(Reader& in, const Term& value, const Type& type);
Term parsed_moment(const Term& text, const Type& type, std::string_view format);
Term formatted_moment(const Term& moment, std::string_view format);

// intervals.cpp
Term read_interval(Reader& in);  // after INTERVAL
std::optional<Term> interval_of(std::string_view text);
Term sum_of(Term left, bool subtracts, Term right);
std::optional<std::string> date_part(std::string_view unit);

// conditions.cpp, operators.cpp, operands.cpp and columns.cpp
Term read_expression(Reader& in);
Sql read_condition(Reader& in);
Term read_value(Reader& in);
Term as_value(Term term);
Term read_arithmetic(Reader& in);
Term read_operand(Reader& in);
Term read_column(Reader& in);
Term read_variable(Reader& in);
Sql read_target(Reader& in);  // a variable that is assigned
Term hoisted(Block& block, Term value);
Sql sql_list(const std::vector<Term>& terms);

// calls.cpp and functions.cpp
bool at_call(const Reader& in);
Term read_call(Reader& in);
std::optional<Term> clock_named(const Term& text);  // Netezza's 'now' and 'today'
bool is_known_function(const std::string& name);
Term call_of(Reader& in, const std::string& name, std::vector<Term> arguments);
Sql read_direction(Reader& in);

// stand_ins.cpp
bool is_lacking_aggregate(const std::string& name);
Sql as_aggregate(Reader& in, const std::string& name, const Sql& written, const Sql& value);
Term untranslated_call(Reader& in, const std::string& name, const std::vector<Term>& arguments);
Term untranslated_number(Reader& in, const std::string& written, const Sql& column = "");

// queries.cpp, select.cpp, items.cpp and sources.cpp
enum class Order { kept, dropped };  // T-SQL sorts only the outermost query, or for TOP
bool opens_query(const Reader& in, std::size_t index);
bool at_query(const Reader& in);
void read_common_tables(Reader& in);
Rows read_query(Reader& in, Order order = Order::dropped);
Rows read_subquery(Reader& in);                            // with its brackets
Rows read_select(Reader& in, std::optional<Order> order);  // without an order, it leaves ORDER BY and LIMIT
Sql read_limit(Reader& in);                                // as a TOP; empty if there is none
Sql with_common_tables(Reader& in, const Sql& sql);
void rename_columns(std::vector<KnownColumn>& columns, const std::vector<std::string>& names);
Sql read_items(Reader& in, Block& block);  // and adds them to the block, with stars written out if it can
Sql item_list(const std::vector<Item>& items);
Sql read_sources(Reader& in, Block& block);
Sql read_source(Reader& in, Block& block);
Sql add_table(Block& block, const ObjectName& table, const std::string& alias);
Sql qualifier_of(const Source& source, bool with_schema);
Sql with_implied(const Block& block, const Sql& from);  // a FROM clause, or nothing

// writes.cpp. Each starts after its verb.
Sql read_insert(Reader& in);
Sql read_update(Reader& in);
Sql read_delete(Reader& in);
Sql read_merge(Reader& in);

// create_table.cpp, alter_table.cpp and definitions.cpp
bool at_table(const Reader& in);  // after CREATE
Sql read_create_table(Reader& in);
Sql read_alter_table(Reader& in);
Sql create_verb(const Reader& in, bool replaces);
Sql read_view(Reader& in, bool replaces);
Sql read_index(Reader& in);
Sql read_join_index(Reader& in);
Sql read_statistics(Reader& in);
Sql read_drop(Reader& in);
Sql read_rename(Reader& in);
Sql renamed(Reader& in, const ObjectName& object);

// routines.cpp and control.cpp
Sql read_macro(Reader& in, bool replaces);
Sql read_procedure(Reader& in, bool replaces);
Sql read_function(Reader& in);
Sql read_routine_call(Reader& in);
Sql read_parameter(Reader& in, std::size_t position);
Sql declare(Reader& in, const std::string& name, const Type& type);
std::optional<Sql> read_control(Reader& in);
Sql read_body(Reader& in);  // statements, up to a word that ends them

// statements.cpp and extent.cpp
Sql read_statement(Reader& in);  // never throws
void skip_locks(Reader& in);
Sql left_out(Reader& in, const std::string& what, const std::string& reason);  // and passes the statement
bool starts_routine(const Reader& in, std::size_t index);                      // which no other can hold
bool starts_statement(const Reader& in, std::size_t index);
std::size_t end_of_statement(const Reader& in, std::size_t first);
std::string kind_of_statement(const Reader& in, std::size_t first);

}  // namespace poolsim::dialect
