#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "models/query/logical_plan.hpp"
#include "models/query/surroundings.hpp"

namespace poolsim {

// The state of binding one statement. A fault is recorded and binding goes on with a stand-in, so that the
// user hears all of them at once; only a broken limit ends it.
class Binding {
 public:
  Binding(const Surroundings& around, Position statement)
      : surroundings(around), schema(around.schema), statement_(std::move(statement)) {}

  const Surroundings surroundings;
  const Schema& schema;
  BoundQuery query;
  std::vector<const View*> views;          // being expanded, the outermost first
  std::vector<Located<ExprPtr>> mentions;  // where each column's name was written
  std::string last_view;                   // that was expanded
  std::size_t terms = 0;
  // The user's functions that are being written out, and the variables of the innermost.
  std::vector<const sql::CreateFunction*> calls;
  const std::map<std::string, ExprPtr>* locals = nullptr;
  bool met_system_view = false;
  bool only_checks = false;  // no pass is run
  Answer answer;             // if set, it stands in for every subquery

  // Returns the stand-in for a faulty expression: a NULL, which no later check objects to.
  ExprPtr error(const Position& where, const std::string& cause, std::string suggestion);
  void met_broken_object() { met_broken_object_ = true; }
  bool failed() const { return met_broken_object_ || !notes_.errors().empty(); }
  void throw_errors() const;
  void assume(std::string field, std::string value, std::string reason);

  // logical(), within the limits.
  LogicalPtr add(Operator op, std::vector<LogicalPtr> inputs = {});
  void limit(double amount, std::size_t most, std::string_view what);
  void check_size(const LogicalNode& plan);

  // One more level of recursion, for as long as it lives.
  class Level {
   public:
    explicit Level(Binding& binding);
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;
    ~Level() { --binding_.levels_; }

   private:
    Binding& binding_;
  };

 private:
  Position statement_;
  Notes notes_;
  bool met_broken_object_ = false;
  double operators_ = 0, levels_ = 0;
};

}  // namespace poolsim
