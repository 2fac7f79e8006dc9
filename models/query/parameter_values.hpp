#pragma once

#include "models/query/binding.hpp"

// How the values of `params` behave in expressions.
namespace poolsim {

ExprPtr parameter_expr(Value value, const DataType& type);

// A parameter's day is a date where it meets a date, and yyyymmdd where it meets an int or a bigint. Any
// other expression is given back as it is.
ExprPtr parameter_for(const ExprPtr& expr, const DataType& other);

// Variable::stratum of a value that was computed from the variables which this binding has read.
std::optional<std::uint64_t> stratum_read(const Binding& binding);

}  // namespace poolsim
