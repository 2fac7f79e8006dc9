#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numbers>

#include "models/query/functions.hpp"

namespace poolsim {
namespace {

using enum TypeKind;
using Args = Function::Args;
using Result = Function::Result;

// Documented, like the formulas below: "Precision, scale, and length (Transact-SQL)".
constexpr int most_digits = 38;
constexpr int least_scale = 6;

DataType decimal_result(char op, const DataType& a, const DataType& b) {
  const int whole_a = a.size - a.scale, whole_b = b.size - b.scale;
  if (op == '*' || op == '/') {
    const int whole = op == '*' ? whole_a + whole_b + 1 : whole_a + b.scale;
    const int exact = op == '*' ? a.scale + b.scale : std::max(least_scale, a.scale + b.size + 1);
    const int scale = std::min(exact, std::max(least_scale, most_digits - whole));
    return {decimal, std::min(most_digits, whole + scale), scale};
  }
  const int whole = op == '%' ? std::min(whole_a, whole_b) : std::max(whole_a, whole_b);
  const int scale = std::min(std::max(a.scale, b.scale), most_digits - whole);
  return {decimal, std::clamp(whole + scale + (op == '%' ? 0 : 1), 1, most_digits), scale};
}

template <char Op>
DataType arithmetic_type(const Args& args) {
  const DataType type = common_type(args.front()->type, args.back()->type);
  if (args.size() == 1) return type.kind == tinyint ? DataType{smallint} : type;
  if (is_string(type)) return concatenated_type(args);
  if (type.kind != decimal || !is_number(args[0]->type) || !is_number(args[1]->type)) return type;
  return decimal_result(Op, as_decimal(*args[0]), as_decimal(*args[1]));
}

Result typed(double number, const CallValues& args) {
  return std::isfinite(number) ? convert(number + 0.0, args.call.type) : std::nullopt;  // never -0
}

// A date counts as its days since 1900, which is how datetime + number works. Nothing for other text.
std::optional<double> operand(const CallValues& args, std::size_t i) {
  const bool to_date = is_date(args.call.type) && std::holds_alternative<std::string>(args.values[i]);
  const Result value = to_date ? convert(args.values[i], {datetime}) : args.values[i];
  const Result number = value ? convert(*value, {floating}) : std::nullopt;
  return number ? std::optional(std::get<double>(*number)) : std::nullopt;
}

template <int Sign>
Result add(const CallValues& args) {
  if (args.values.size() == 1) return typed(Sign * operand(args, 0).value_or(NAN), args);
  if (is_string(args.call.type)) {
    return Sign > 0 ? convert(to_string(args.values[0]) + to_string(args.values[1]), args.call.type)
                    : std::nullopt;
  }
  const auto a = operand(args, 0), b = operand(args, 1);
  if (!a || !b) return std::nullopt;
  // Adding to the Instant itself keeps its time of day exact.
  if (const auto* at = std::get_if<Instant>(&args.values[0]))
    return within_calendar(*at + Sign * *b * one_day);
  return typed(*a + Sign * *b, args);
}

template <class Operation>
Result bitwise(const CallValues& args) {
  const auto bits = [](double number) { return static_cast<std::int64_t>(std::clamp(number, -9e18, 9e18)); };
  return static_cast<double>(Operation{}(bits(args.number(0)), bits(args.number(1))));
}

Result round_number(const CallValues& args) {
  const double unit = std::pow(10.0, args.whole(1));
  const bool cut = args.values.size() > 2 && args.number(2) != 0;
  return typed((cut ? std::trunc(args.number(0) * unit) : std::round(args.number(0) * unit)) / unit, args);
}

Result logarithm(const CallValues& args) {
  return typed(std::log(args.number(0)) / (args.values.size() > 1 ? std::log(args.number(1)) : 1), args);
}

DataType same_number(const Args& args) {
  const DataType& type = args[0]->type;
  if (type.kind == decimal) return {decimal, most_digits, type.scale};
  return is_number(type) ? common_type(type, {integer}) : DataType{floating};
}

DataType whole_number(const Args& args) {
  return args[0]->type.kind == decimal ? DataType{decimal, most_digits, 0} : same_number(args);
}

DataType widest(const Args& args) {
  return common_type(args.front()->type, args.back()->type);
}

template <double (*Formula)(double)>
Result unary(const CallValues& args) {
  return typed(Formula(args.number(0)), args);
}

double sign(double x) {
  return x > 0 ? 1 : x < 0 ? -1 : 0;
}

double square(double x) {
  return x * x;
}

}  // namespace

DataType as_decimal(const Expr& expr) {
  if (expr.type.kind == decimal) return expr.type;
  if (expr.type.kind == money) return {decimal, 19, 4};
  if (expr.type.kind == smallmoney) return {decimal, 10, 4};
  if (const auto* number = std::get_if<double>(&expr.value)) {
    return {decimal, static_cast<int>(std::log10(std::max(1.0, std::abs(*number)))) + 1, 0};
  }
  const TypeKind kind = expr.type.kind;
  return {decimal, kind == bigint ? 19 : kind == integer ? 10 : kind == smallint ? 5 : 3, 0};
}

std::vector<Function> number_functions() {
  constexpr auto real_number = returns<floating>;
  return {
      {"+", "aA", arithmetic_type<'+'>, add<1>},
      {"-", "aA", arithmetic_type<'-'>, add<-1>},
      {"*", "nn", arithmetic_type<'*'>,
       [](const CallValues& a) { return typed(a.number(0) * a.number(1), a); }},
      {"/", "nn", arithmetic_type<'/'>,
       [](const CallValues& a) { return typed(a.number(0) / a.number(1), a); }},
      {"%", "nn", arithmetic_type<'%'>,
       [](const CallValues& a) { return typed(std::fmod(a.number(0), a.number(1)), a); }},
      {"&", "nn", widest, bitwise<std::bit_and<>>},
      {"|", "nn", widest, bitwise<std::bit_or<>>},
      {"^", "nn", widest, bitwise<std::bit_xor<>>},
      {"~", "n", widest,
       [](const CallValues& a) {
         const TypeKind kind = a.call.type.kind;
         return typed((kind == bit ? 1 : kind == tinyint ? 255 : -1) - a.number(0), a);
       }},
      {"abs", "n", same_number, unary<std::fabs>},
      {"ceiling", "n", whole_number, unary<std::ceil>},
      {"floor", "n", whole_number, unary<std::floor>},
      {"round", "nnN", same_number, round_number},
      {"sign", "n", same_number, unary<sign>},
      {"power", "nn", same_number,
       [](const CallValues& a) { return typed(std::pow(a.number(0), a.number(1)), a); }},
      {"sqrt", "n", real_number, unary<std::sqrt>},
      {"square", "n", real_number, unary<square>},
      {"exp", "n", real_number, unary<std::exp>},
      {"log", "nN", real_number, logarithm},
      {"log10", "n", real_number, unary<std::log10>},
      {"pi", "", real_number, [](const CallValues&) -> Result { return std::numbers::pi; }},
      {"sin", "n", real_number, unary<std::sin>},
      {"cos", "n", real_number, unary<std::cos>},
      {"tan", "n", real_number, unary<std::tan>},
      {"asin", "n", real_number, unary<std::asin>},
      {"acos", "n", real_number, unary<std::acos>},
      {"atan", "n", real_number, unary<std::atan>},
      {"atn2", "nn", real_number},
      {"cot", "n", real_number},
      {"degrees", "n", same_number},
      {"radians", "n", same_number},
      {"rand", "N", real_number},
  };
}

}  // namespace poolsim
