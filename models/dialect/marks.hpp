#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "models/core/source.hpp"

namespace poolsim::dialect {

// T-SQL under construction. Marks, made of bytes that UTF-8 never uses, say where each piece came from, so
// pieces can be moved and repeated as plain strings.
using Sql = std::string;

inline constexpr std::string_view mark_bytes = "\xFA\xFB\xFC\xFD\xFE\xFF";

Sql mark(std::size_t source_offset);
Sql for_parser_only(const Sql& sql);
Sql standing_in(const Sql& written, const Sql& simulated);  // one for people, the other for the parser

std::string readable(const Sql& sql);
std::string parsable(const Sql& sql);
SourceText anchored(const Sql& script, const SourceText& original);

Sql quoted_name(std::string_view name);  // in brackets if T-SQL needs them
Sql quoted_string(std::string_view text);
Sql comment(std::string_view text);  // whole lines
Sql indented(const Sql& sql);

}  // namespace poolsim::dialect
