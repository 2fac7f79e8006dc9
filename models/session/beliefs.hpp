#pragma once

#include <map>

#include "models/planner/planner.hpp"
#include "models/session/context.hpp"

namespace poolsim {

using BoundQueries = std::vector<const BoundQuery*>;

// Readies the tables that these queries are about to read: fetches what external ones hold, and creates the
// statistics that they lack. Gives the steps that this takes.
std::vector<Step> prepare_reading(const BoundQueries& queries, const Context& context);

// For planning on what the tables really hold.
Beliefs truth_of(const std::vector<StoredTable>& tables);

// What the optimizer is told of the tables that some queries read.
class Believed {
 public:
  Believed(const BoundQueries& queries, const Warehouse& warehouse);

  Beliefs beliefs() const;

  // If fresh statistics would have given other moves, records in `request` what not having them cost.
  // `informed` evaluates the statement on the beliefs that it is given.
  using Informed = std::function<Request(const Beliefs&)>;
  void compare(Request& request, const Position& statement, const Context& context,
               const Informed& informed) const;

 private:
  std::vector<Observations::Misbelief> misbeliefs(const Request& request, const Hardware& hardware,
                                                  const Informed& informed) const;

  BoundQueries queries_;
  const Warehouse& warehouse_;
  std::map<TableId, TableContents> outdated_;
};

}  // namespace poolsim
