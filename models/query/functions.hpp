#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/query/expression.hpp"

namespace poolsim {

// A call's values, each already of the kind that its parameter asks for, and none NULL unless the function
// takes NULLs.
struct CallValues {
  const Expr& call;
  std::vector<Value> values;

  double number(std::size_t i) const { return std::get<double>(values[i]); }
  int whole(std::size_t i) const;  // held within a billion of zero
  const std::string& text(std::size_t i) const { return std::get<std::string>(values[i]); }
  Instant date(std::size_t i) const { return std::get<Instant>(values[i]); }
};

// A built-in scalar function or an operator.
struct Function {
  using Args = std::vector<ExprPtr>;
  using Result = std::optional<Value>;
  static constexpr std::size_t most_arguments = 254;  // documented for CONCAT

  std::string_view name;
  // A letter for each: n number, s string, d date, p date part, a anything. Capitals may be left out, and a
  // final * repeats the last.
  std::string_view parameters;
  DataType (*result_type)(const Args&) = nullptr;
  Result (*compute)(const CallValues&) = nullptr;  // null if we do not work out the result
  bool takes_nulls = false;                        // otherwise a NULL argument gives NULL

  std::size_t least() const;
  std::size_t most() const;
  char parameter(std::size_t i) const;  // in lower case
};

const Function* find_function(std::string_view lower_case_name);
std::vector<std::string> function_names();  // in capitals, without the operators

// The type that a value is converted to for a parameter; nothing if it serves as it is.
std::optional<DataType> conversion_for(char parameter, const DataType& given);

// Nothing outside the years 1 to 9999.
Function::Result within_calendar(Instant at);

// "month" for mm, m or MONTH.
std::optional<std::string> canonical_date_part(std::string_view word);
std::vector<std::string> date_part_names();

// The rows of the table, by subject.
std::vector<Function> date_functions();
std::vector<Function> number_functions();
std::vector<Function> text_functions();

template <TypeKind Kind, int Size = 0, int Scale = 0>
DataType returns(const Function::Args& /*args*/) {
  return {Kind, Size, Scale};
}

// A varchar, or an nvarchar if `like` is Unicode, of this length or the longest below MAX.
DataType text_type(const DataType& like, double length);

// The characters that a value of this type may need as text; infinite for MAX.
double text_length(const DataType& type);

// CONCAT's type, which is also that of + on strings.
DataType concatenated_type(const Function::Args& args);

// An integer or money as the decimal that holds it; a constant integer needs only its own digits.
DataType as_decimal(const Expr& expr);

}  // namespace poolsim
