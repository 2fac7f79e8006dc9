#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace poolsim::history {

// What is left of SQL without its literals, the lengths of its lists, letter case, blanks and comments.
struct Shape {
  std::uint64_t hash = 0;
  std::string label;           // of OPTION (LABEL = '...')
  bool is_empty = false;       // only comments
  bool is_unfinished = false;  // it stops inside quotes or brackets, or where more must follow
  bool defines = false;        // it creates, drops or renames something
};

Shape shape_of(std::string_view sql);

// A label without the number of a run: load_20310203 and load_20310204 give load.
std::string_view label_stem(std::string_view label);

std::string title_of(std::string_view sql);    // its verb and its first table: select_sales
std::string outline_of(std::string_view sql);  // its start, on one line, without strings and credentials

// By the first word, in any of the dialects.
bool starts_statement(std::string_view text);
bool continues_statement(std::string_view text);  // FROM, WHERE, AND ...

}  // namespace poolsim::history
