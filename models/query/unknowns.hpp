#pragma once

#include <string>

#include "models/query/scope.hpp"

// What a statement may name although poolsim cannot know it: system views, and placeholders without a value.
namespace poolsim {

// Which columns a system view has is not known. It has this one, which stands for all; and so has whatever
// selects * from it. Any name may be read from a table that has this column.
inline constexpr std::string_view unlisted_columns_name = "(columns of a system view)";

bool is_system_object(const std::vector<std::string>& name);
BoundTable bind_system_view(const sql::Name& name, Binding& binding);
bool has_unlisted_columns(const std::vector<NamedColumn>& columns);
ExprPtr unlisted_column(const std::string& name, Binding& binding);

// The value of a name or a string with a placeholder in it; null if `text` has none.
ExprPtr placeholder_value(const std::string& text, const DataType& type, Binding& binding);

// A call that is never computed.
ExprPtr unknown_value(const std::string& name, const DataType& type, std::vector<ExprPtr> args = {});

}  // namespace poolsim
