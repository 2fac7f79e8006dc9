#pragma once

#include <string>
#include <string_view>

#include "models/catalog/design.hpp"

// The pieces of T-SQL that generated scripts are made of. Whatever a name or a text holds, it stays one
// token.
namespace poolsim {

std::string enclosed(std::string_view text, char opener, char closer);  // doubles each closer within
std::string in_brackets(std::string_view name);
std::string in_quotes(std::string_view text);

// [s].[own_name], in the schema of this table if it has one.
std::string name_beside(const TableDesign& design, std::string_view own_name);
std::string own_name_of(const TableDesign& design);  // without its schema

std::string column_list(const TableDesign& design, const ColumnList& columns);  // ([a], [b])

// DISTRIBUTION = HASH([a]), HEAP
std::string storage_options(const TableDesign& design);

// Unlike to_string(), it rounds neither a bigint nor a boundary such as 23:59:59.999999.
std::string exact_text(const Value& value);

}  // namespace poolsim
