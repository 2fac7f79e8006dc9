// The built-in functions that give rows.
#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/query/bind_query.hpp"
#include "models/query/functions.hpp"
#include "models/query/unknowns.hpp"

namespace poolsim {
namespace {

constexpr std::size_t parts_of_unknown_text = 10;  // assumed

// `count` rows, each with values that are made from the arguments in a way that is not worked out.
BoundTable unknown_rows(const std::string& function, std::size_t count,
                        const std::vector<sql::TypedColumn>& columns, std::vector<ExprPtr> arguments,
                        Binding& binding) {
  ConstantRows places{.columns = {add_column(binding.query, "ordinal", {TypeKind::bigint})}};
  for (std::size_t place = 1; place <= count; ++place)
    places.rows.push_back({constant_expr(static_cast<double>(place), {TypeKind::bigint})});
  arguments.push_back(column_expr(binding.query, places.columns[0]));
  BoundTable table;
  Computed computed(binding.query);
  for (const sql::TypedColumn& column : columns) {
    const std::string& name = column.name.value;
    table.columns.push_back(
        {name, computed.column_for(
                   unknown_value(fmt::format("{}.{}", function, name), column.type, arguments), name)});
  }
  table.plan = computed.above(binding.add(std::move(places)));
  return table;
}

BoundTable split_constant(std::string_view text, std::string_view separator,
                          const std::vector<sql::TypedColumn>& columns, Binding& binding) {
  BoundTable table;
  for (const sql::TypedColumn& column : columns)
    table.columns.push_back({column.name.value, add_column(binding.query, column.name.value, column.type)});
  ConstantRows parts{.columns = table.ids()};
  for (std::size_t start = 0, end = 0; end < text.size() || parts.rows.empty();
       start = end + separator.size()) {
    end = std::min(text.find(separator, start), text.size());
    auto& row = parts.rows.emplace_back(
        1, constant_expr(std::string(text.substr(start, end - start)), columns[0].type));
    if (columns.size() > 1)
      row.push_back(constant_expr(static_cast<double>(parts.rows.size()), columns[1].type));
  }
  table.plan = binding.add(std::move(parts));
  return table;
}

BoundTable bind_parts(const std::string& function, const std::vector<sql::TypedColumn>& columns,
                      const ExprPtr& text, Binding& binding) {
  binding.assume(upper(function), fmt::format("{} rows for each value", parts_of_unknown_text),
                 "what the text holds is not known");
  return unknown_rows(function, parts_of_unknown_text, columns, {text}, binding);
}

BoundTable bind_split(const Operands& arguments, Binding& binding) {
  const ExprPtr& text = arguments[0].value;
  std::vector<sql::TypedColumn> columns{{{"value"}, text_type(text->type, text_length(text->type))}};
  if (arguments.size() > 2 && arguments[2].value->value == Value(1.0))
    columns.push_back({{"ordinal"}, {TypeKind::bigint}});
  const auto *whole = std::get_if<std::string>(&text->value),
             *separator = std::get_if<std::string>(&arguments[1].value->value);
  if (whole != nullptr && separator != nullptr && !separator->empty())
    return split_constant(*whole, *separator, columns, binding);
  return bind_parts("string_split", columns, text, binding);
}

}  // namespace

BoundTable bind_table_call(const sql::TableCall& call, const Scope& around, Binding& binding) {
  Pending none;
  const Site site{binding, around, none, {"the argument of a table-valued function"}};
  const std::string name = lower(join(call.name.parts, "."));
  if (name == "predict") {
    binding.assume("PREDICT", "one more expression for each row",
                   "the work of scoring a model is not simulated");
    return unknown_rows(name, 1, call.declared, {}, binding);
  }
  if (is_system_object(call.name.parts) || name == "fn_listextendedproperty")
    return bind_system_view(call.name, binding);
  const bool splits = name == "string_split";
  if (!splits && name != "openjson") return bind_user_table_call(call, site);
  if (!has_argument_count({call.name.parts, call.arguments}, splits ? 2 : 1, splits ? 3 : 2, call.name.where,
                          binding))
    return stand_in(binding);
  const Operands arguments = bind_operands(call.arguments, site);
  if (splits) return bind_split(arguments, binding);
  // Documented: the columns of OPENJSON without WITH.
  const std::vector<sql::TypedColumn> members{{{"key"}, {TypeKind::nvarchar, 4000}},
                                              {{"value"}, {TypeKind::nvarchar, DataType::max_size}},
                                              {{"type"}, {TypeKind::integer}}};
  return bind_parts(name, call.declared.empty() ? members : call.declared, arguments[0].value, binding);
}

}  // namespace poolsim
