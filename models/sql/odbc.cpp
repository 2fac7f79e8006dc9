// The escapes that BI tools send: {d '2024-01-31'} and {fn UCASE(name)}. They arrive as T-SQL's own forms.
#include <map>

#include "models/core/text.hpp"
#include "models/sql/grammar.hpp"

namespace poolsim::sql {
namespace {

// Documented in "ODBC scalar functions (Transact-SQL)" and in the ODBC reference's appendix on them.
ExpressionPtr as_built_in(const Position& where, Call call) {
  static const std::map<std::string, std::string> renamed{{"curdate", "current_date"},
                                                          {"curtime", "getdate"},
                                                          {"current_time", "getdate"},
                                                          {"now", "getdate"},
                                                          {"ucase", "upper"},
                                                          {"lcase", "lower"},
                                                          {"length", "len"},
                                                          {"ifnull", "isnull"},
                                                          {"locate", "charindex"},
                                                          {"dayofmonth", "day"},
                                                          {"octet_length", "datalength"}};
  static const std::map<std::string, std::pair<std::string, std::string>> of_date_part{
      {"dayofweek", {"datepart", "weekday"}}, {"dayofyear", {"datepart", "dayofyear"}},
      {"week", {"datepart", "week"}},         {"quarter", {"datepart", "quarter"}},
      {"hour", {"datepart", "hour"}},         {"minute", {"datepart", "minute"}},
      {"second", {"datepart", "second"}},     {"dayname", {"datename", "weekday"}},
      {"monthname", {"datename", "month"}}};
  const std::string name = lower(call.name.back());
  if (renamed.contains(name)) call.name = {renamed.at(name)};
  if (of_date_part.contains(name)) {
    call.name = {of_date_part.at(name).first};
    call.arguments.insert(call.arguments.begin(),
                          make_expression(where, ColumnName{{of_date_part.at(name).second}}));
  }
  // TIMESTAMPADD(SQL_TSI_DAY, ...) and TIMESTAMPDIFF
  if (name.starts_with("timestamp") && !call.arguments.empty()) {
    const auto* part = std::get_if<ColumnName>(&call.arguments[0]->node);
    const std::string unit = part != nullptr ? part->parts.back() : "";
    call.name = {"date" + name.substr(std::string_view("timestamp").size())};
    call.arguments[0] = make_expression(where, ColumnName{{unit.substr(unit.rfind('_') + 1)}});
  }
  if (name == "mod" && call.arguments.size() == 2)
    return make_expression(where, Binary{BinaryOperator::modulo, call.arguments[0], call.arguments[1]});
  if (name == "truncate") {
    call.name = {"round"};
    call.arguments.push_back(make_expression(where, Literal{LiteralKind::integer, "1"}));
  }
  return make_expression(where, std::move(call));
}

// After CONVERT (: a value, and a type such as SQL_BIGINT.
Cast parse_odbc_conversion(Cursor& in) {
  static const std::map<std::string, std::string> types{
      {"double", "float"},          {"timestamp", "datetime"},     {"wchar", "nchar"},
      {"wvarchar", "nvarchar"},     {"longvarchar", "varchar"},    {"wlongvarchar", "nvarchar"},
      {"guid", "uniqueidentifier"}, {"longvarbinary", "varbinary"}};
  Cast cast{parse_value(in)};
  in.expect(",");
  const Identifier word = parse_identifier(in);
  const std::string name = lower(word.value.substr(word.value.rfind('_') + 1));
  cast.type = make_type(types.contains(name) ? types.at(name) : name, {}, word.where);
  if (is_string(cast.type)) cast.type.size = cast_length;
  in.expect(")");
  return cast;
}

}  // namespace

ExpressionPtr parse_odbc_escape(Cursor& in) {
  const Position where = in.where();
  in.expect("{");
  const std::string_view kind = in.expect_one_of({"FN", "D", "TS", "T"});
  ExpressionPtr value = in.accept({"CONVERT", "("}) ? make_expression(where, parse_odbc_conversion(in))
                        : in.at("TRUNCATE")         ? parse_call(in, {{unquoted(in.take())}, where})
                                                    : parse_value(in);
  if (kind == "FN") in.accept({"(", ")"});  // after CURRENT_DATE
  in.expect("}");
  if (kind != "FN")
    return make_expression(where, Cast{value, {kind == "T" ? TypeKind::time : TypeKind::datetime}});
  const auto* call = std::get_if<Call>(&value->node);
  return call != nullptr ? as_built_in(where, *call) : value;
}

}  // namespace poolsim::sql
