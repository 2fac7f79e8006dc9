#include <algorithm>
#include <cmath>
#include <limits>

#include "models/core/text.hpp"
#include "models/query/functions.hpp"

namespace poolsim {
namespace {

using enum TypeKind;
using Args = Function::Args;
using Result = Function::Result;

constexpr int longest_text = 8000;  // documented: bytes of a string that is not MAX

std::optional<double> constant_number(const ExprPtr& expr) {
  const auto* number = std::get_if<double>(&expr->value);
  return number != nullptr ? std::optional(*number) : std::nullopt;
}

DataType same_text(const Args& args) {
  return text_type(args[0]->type, text_length(args[0]->type));
}

// The last argument is a length.
DataType cut_text(const Args& args) {
  const double whole = text_length(args[0]->type);
  return text_type(args[0]->type, std::min(whole, constant_number(args.back()).value_or(whole)));
}

// The service cannot tell how much longer the result gets, so it declares the longest string.
DataType grown_text(const Args& args) {
  return text_type(args[0]->type, std::max<double>(text_length(args[0]->type), longest_text));
}

DataType replicated_text(const Args& args) {
  const auto count = constant_number(args[1]);
  return count && *count > 0 ? text_type(args[0]->type, text_length(args[0]->type) * *count)
                             : grown_text(args);
}

std::string without_padding(const std::string& text) {
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::string without_indent(const std::string& text) {
  return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

// Counts from 1; positions before the start use up length.
Result slice(const std::string& text, long start, long length) {
  if (length < 0) return std::nullopt;
  const auto inside = [&](long at) { return std::clamp(at, 0L, static_cast<long>(text.size())); };
  return std::string(text.begin() + inside(start - 1), text.begin() + inside(start - 1 + length));
}

Result right(const CallValues& args) {
  return slice(args.text(0), static_cast<long>(args.text(0).size()) - args.whole(1) + 1, args.whole(1));
}

Result char_index(const CallValues& args) {
  const int start = args.values.size() > 2 ? std::max(args.whole(2), 1) : 1;
  const std::size_t found =
      lower(args.text(1)).find(lower(args.text(0)), static_cast<std::size_t>(start) - 1);
  return found == std::string::npos || args.text(0).empty() ? 0 : static_cast<double>(found + 1);
}

Result replace(const CallValues& args) {
  const std::string text = lower(args.text(0)), old = lower(args.text(1));
  if (old.empty()) return args.values[0];
  std::string result;
  std::size_t at = 0;
  for (std::size_t found = text.find(old); found != std::string::npos; found = text.find(old, at)) {
    result += args.text(0).substr(at, found - at) + args.text(2);
    at = found + old.size();
    if (result.size() > longest_text) return std::nullopt;
  }
  return result + args.text(0).substr(at);
}

Result repeated(const std::string& text, int count) {
  if (count < 0) return Value();
  if (static_cast<double>(text.size()) * count > longest_text) return std::nullopt;
  std::string result;
  for (int i = 0; i < count && !text.empty(); ++i) result += text;
  return result;
}

Result stuff(const CallValues& args) {
  std::string text = args.text(0);
  if (args.whole(1) < 1 || args.whole(1) > static_cast<int>(text.size()) || args.whole(2) < 0) return Value();
  return text.replace(static_cast<std::size_t>(args.whole(1)) - 1, static_cast<std::size_t>(args.whole(2)),
                      args.text(3));
}

template <bool Separated>
Result concat(const CallValues& args) {
  std::vector<std::string> parts;
  for (std::size_t i = Separated ? 1 : 0; i < args.values.size(); ++i) {
    if (!is_null(args.values[i])) parts.push_back(args.text(i));
  }
  return convert(join(parts, Separated && !is_null(args.values[0]) ? args.text(0) : ""), args.call.type);
}

DataType separated_type(const Args& args) {
  Args parts = args;
  parts.insert(parts.end(), args.size() - 3, args[0]);
  return concatenated_type(parts);
}

Result character_of(const CallValues& args) {
  const int code = args.whole(0);
  return code >= 0 && code < 128 ? Result(std::string(1, static_cast<char>(code))) : std::nullopt;
}

Result first_code(const CallValues& args) {
  return args.text(0).empty() ? Value() : Value(static_cast<double>(args.text(0)[0]));
}

Result quoted_name(const CallValues& args) {
  const std::string mark = args.values.size() > 1 ? args.text(1) : "[";
  const bool brackets = mark == "[" || mark == "]";
  if (!brackets && mark != "'" && mark != "\"") return std::nullopt;
  const char closer = brackets ? ']' : mark[0];
  std::string text = brackets ? "[" : mark;
  for (const char c : args.text(0)) text.append(c == closer ? 2 : 1, c);
  return text + closer;
}

// Only patterns made of yyyy, MM, dd, HH, mm, ss and punctuation.
Result formatted_date(const CallValues& args) {
  const auto* date = std::get_if<Instant>(&args.values[0]);
  if (date == nullptr || args.values.size() > 2) return std::nullopt;
  constexpr std::string_view layout = "yyyy-MM-dd HH:mm:ss";
  const std::string stamp = format_timestamp(*date), &pattern = args.text(1);
  std::string text;
  for (std::size_t i = 0; i < pattern.size();) {
    const std::string run = pattern.substr(i, pattern.find_first_not_of(pattern[i], i) - i);
    i += run.size();
    if (std::string_view("-/:._ ").find(run[0]) != std::string_view::npos) {
      text += run;
    } else if (run.size() == (run[0] == 'y' ? 4 : 2) && layout.find(run) != std::string_view::npos) {
      text += stamp.substr(layout.find(run), run.size());
    } else {
      return std::nullopt;
    }
  }
  return text;
}

}  // namespace

double text_length(const DataType& type) {
  if (type.size == DataType::max_size) return std::numeric_limits<double>::infinity();
  if (is_string(type)) return type.size;
  // Assumed: what the longest integer needs with its sign, and a round figure for the other types.
  return type.kind == bigint ? 24 : is_integer(type) ? 12 : 40;
}

DataType text_type(const DataType& like, double length) {
  const TypeKind kind = is_unicode(like) ? nvarchar : like.kind <= varbinary ? varbinary : varchar;
  if (std::isinf(length)) return {kind, DataType::max_size};
  return {kind, static_cast<int>(
                    std::clamp<double>(length, 1, kind == nvarchar ? longest_text / 2 : longest_text))};
}

DataType concatenated_type(const Args& args) {
  DataType like{varchar};
  double length = 0;
  for (const ExprPtr& arg : args) {
    if (is_unicode(arg->type)) like = arg->type;
    length += text_length(arg->type);
  }
  return text_type(like, length);
}

std::vector<Function> text_functions() {
  using A = const CallValues&;
  return {
      {"len", "s", returns<integer>,
       [](A a) -> Result { return static_cast<double>(without_padding(a.text(0)).size()); }},
      {"lower", "s", same_text, [](A a) -> Result { return lower(a.text(0)); }},
      {"upper", "s", same_text, [](A a) -> Result { return upper(a.text(0)); }},
      {"ltrim", "sS", same_text,
       [](A a) { return a.values.size() > 1 ? Result() : Result(without_indent(a.text(0))); }},
      {"rtrim", "sS", same_text,
       [](A a) { return a.values.size() > 1 ? Result() : Result(without_padding(a.text(0))); }},
      {"trim", "sS", same_text,
       [](A a) {
         return a.values.size() > 1 ? Result() : Result(without_indent(without_padding(a.text(0))));
       }},
      {"reverse", "s", same_text,
       [](A a) -> Result { return std::string(a.text(0).rbegin(), a.text(0).rend()); }},
      {"left", "sn", cut_text, [](A a) { return slice(a.text(0), 1, a.whole(1)); }},
      {"right", "sn", cut_text, right},
      {"substring", "snn", cut_text, [](A a) { return slice(a.text(0), a.whole(1), a.whole(2)); }},
      {"charindex", "ssN", returns<integer>, char_index},
      {"replace", "sss", grown_text, replace},
      {"replicate", "sn", replicated_text, [](A a) { return repeated(a.text(0), a.whole(1)); }},
      {"space", "n",
       [](const Args& args) { return text_type({varchar}, constant_number(args[0]).value_or(longest_text)); },
       [](A a) { return repeated(" ", a.whole(0)); }},
      {"stuff", "snns",
       [](const Args& args) {
         return concatenated_type({args[0], args[3]});
       },
       stuff},
      {"concat", "ss*", concatenated_type, concat<false>, true},
      {"concat_ws", "sss*", separated_type, concat<true>, true},
      {"ascii", "s", returns<integer>, first_code},
      {"unicode", "s", returns<integer>, first_code},
      {"char", "n", returns<character, 1>, character_of},
      {"nchar", "n", returns<nchar, 1>, character_of},
      {"difference", "ss", returns<integer>},
      {"format", "asS", returns<nvarchar, 4000>, formatted_date},
      {"patindex", "ss", returns<integer>},
      {"quotename", "sS", returns<nvarchar, 258>, quoted_name},
      {"soundex", "s", returns<varchar, 5>},
      {"str", "nNN",
       [](const Args& args) {
         return text_type({varchar}, args.size() > 1 ? constant_number(args[1]).value_or(longest_text) : 10);
       }},
      {"string_escape", "ss", returns<nvarchar, DataType::max_size>},
      {"translate", "sss", grown_text},
  };
}

}  // namespace poolsim
