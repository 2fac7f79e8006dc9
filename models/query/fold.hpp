#pragma once

#include <functional>
#include <vector>

#include "models/query/expression.hpp"

namespace poolsim {

// The expression in the normal form that Expr describes, given that its arguments are. NOT is moved inwards,
// so it stands only before IS NULL, IN, LIKE or a mark.
ExprPtr folded(const ExprPtr& expr);

// Folded on the way.
ExprPtr condition(Expr::Op op, std::vector<ExprPtr> args);
ExprPtr cast_expr(ExprPtr value, const DataType& type);

// Replaces, from the top down, each part for which `replacement` is not null, and folds what is above it.
ExprPtr rewritten(const ExprPtr& expr, const std::function<ExprPtr(const ExprPtr&)>& replacement);

bool is_comparison(Expr::Op op);
bool is_connective(const Expr& expr);  // AND, OR or NOT
bool is_constant(const ExprPtr& expr);
bool is_null_constant(const ExprPtr& expr);
bool rest_are_constants(const Expr& expr);  // its arguments after the first, which it must have
bool draws_at_random(const Expr& expr);     // it holds NEWID() or RAND()
bool is_always_true(const Expr& expr);

// A constant as the kind of value that `other` holds; nothing if it is no such value, as '2023-02-30' is no
// date.
std::optional<Value> comparable_value(const Expr& constant, const DataType& other);

}  // namespace poolsim
