#include "models/core/text.hpp"
#include "models/sql/extent.hpp"
#include "models/sql/grammar.hpp"

namespace poolsim::sql {
namespace {

constexpr std::size_t most_name_parts = 4;  // documented: server.database.schema.object

bool has_curly_quote(std::string_view word) {
  const Keys quotes{"\u2018", "\u2019", "\u201C", "\u201D"};
  return word.find('\xE2') != std::string_view::npos &&
         std::ranges::any_of(
             quotes, [&](std::string_view quote) { return word.find(quote) != std::string_view::npos; });
}

int parse_type_argument(Cursor& in) {
  if (in.accept("MAX")) return DataType::max_size;
  if (in.peek().kind != TokenKind::integer) in.fail_expecting("a whole number or MAX");
  return parse_whole_number(in);
}

std::string parse_type_name(Cursor& in) {
  if (!in.peek().is_name()) in.fail_expecting("a type", "give one such as int, date or varchar(50)");
  if (in.accept({"DOUBLE", "PRECISION"})) return "double precision";
  if (same_name(unquoted(in.peek()), "sys") && in.peek(1).is(".")) in.seek(in.index() + 2);
  std::string name;
  if (in.accept("NATIONAL")) {
    in.expect_one_of({"CHAR", "CHARACTER"});
    name = "national character";
  } else {
    name = parse_identifier(in).value;
  }
  return in.accept("VARYING") ? name + " varying" : name;
}

}  // namespace

int parse_whole_number(Cursor& in) {
  if (in.peek().kind != TokenKind::integer) in.fail_expecting("a whole number");
  constexpr double beyond_any_use = 1e9;
  return static_cast<int>(std::min(parse_number(in.take().text).value_or(beyond_any_use), beyond_any_use));
}

bool parse_on_or_off(Cursor& in) {
  in.expect("=");
  return in.expect_one_of({"ON", "OFF"}) == "ON";
}

Identifier parse_identifier(Cursor& in) {
  if (!in.peek().is_name()) {
    in.fail_expecting("a name",
                      in.peek().reserved ? "add the name; one that is a keyword goes in [brackets]" : "");
  }
  if (in.peek().kind == TokenKind::word && has_curly_quote(in.peek().text))
    in.fail("this has a curly quote, as word processors write them",
            "write ' around a string, and [ ] around a name");
  if (in.peek().kind == TokenKind::quoted_name && in.peek().text.size() == 2) {
    in.fail("this name is empty", "write the name between its quotes; an empty string is ''");
  }
  Position where = in.where();
  return {unquoted(in.take()), std::move(where)};
}

Identifier parse_name_or_string(Cursor& in) {
  if (!in.peek().is_string()) return parse_identifier(in);
  Position where = in.where();
  return {unquoted(in.take()), std::move(where)};
}

Identifier parse_variable(Cursor& in) {
  if (in.peek().kind != TokenKind::variable || in.peek().text.starts_with("@@") || in.peek().text == "@")
    in.fail_instead_of("a variable", "write a name with one @ before it");
  Position where = in.where();
  return {unquoted(in.take()), std::move(where)};
}

Name parse_name(Cursor& in) {
  Identifier first = parse_identifier(in);
  Name name{{std::move(first.value)}, std::move(first.where)};
  while (!in.peek(1).is("*") && in.accept(".")) {
    if (name.parts.size() == most_name_parts) {
      throw InputError(name.where, "this name has more than four parts",
                       "write schema.table or table.column");
    }
    if (in.at(".") && !in.peek(1).is("*")) {
      name.parts.emplace_back();
    } else if (in.peek().reserved && !in.peek().starts_line) {
      name.parts.emplace_back(in.take().text);
    } else {
      name.parts.push_back(parse_identifier(in).value);
    }
  }
  return name;
}

std::optional<Identifier> parse_alias(Cursor& in) {
  if (in.accept("AS")) return parse_identifier(in);
  if (!in.peek().is_name() || starts_statement(in, in.index())) return std::nullopt;
  Identifier alias = parse_identifier(in);
  in.note_bare_alias();
  return alias;
}

std::vector<Identifier> parse_column_names(Cursor& in) {
  if (!in.at("(") || opens_query(in, in.index())) return {};
  return bracketed_list(in, parse_identifier);
}

Located<DataType> parse_data_type(Cursor& in, std::optional<int> default_length) {
  const Position where = in.where();
  const std::string name = parse_type_name(in);
  if (in.at("(")) return {make_type(name, bracketed_list(in, parse_type_argument), where), where};
  DataType type = make_type(name, {}, where);
  if (default_length && is_string(type) && !same_name(name, "sysname")) type.size = *default_length;
  return {type, where};
}

}  // namespace poolsim::sql
