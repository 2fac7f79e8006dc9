#pragma once

#include <map>

#include "models/query/predicates.hpp"

namespace poolsim {

// What follows for rows that satisfy some predicates. It may miss a consequence, but claims no false one.
class Premises {
 public:
  explicit Premises(Predicates predicates);

  // The same for two expressions that differ only in the order of operands, or in columns that are equal.
  std::string normal_form(const Expr& expr) const;

  bool imply(const ExprPtr& conclusion) const;

 private:
  ColumnId leader_of(ColumnId column) const;
  bool restricts(const Expr& predicate, const std::string& subject, std::vector<Value>& constants) const;
  bool imply_by_values(const ExprPtr& conclusion) const;

  Predicates predicates_;
  std::map<ColumnId, ColumnId> equal_to_;
  std::set<std::string> forms_;
};

}  // namespace poolsim
