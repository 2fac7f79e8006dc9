#pragma once

#include "models/cost/flow.hpp"
#include "models/cost/wording.hpp"

namespace poolsim {

// Whether a row of the probe side that has no partner plays no part in the join's result.
bool drops_unmatched_probes(const LocalJoin& join);

// What each operator does to the rows that reach it, and what that costs in each distribution.
class OperatorCost {
 public:
  OperatorCost(const Setting& setting, const BoundQuery& query, const Wording& wording,
               Observations& observed, Guesses& guesses)
      : setting_(setting),
        profile_(setting.profile),
        query_(query),
        wording_(wording),
        observed_(observed),
        guesses_(guesses) {}

  Flow filter(const Filter& op, const PhysicalNode& node, Flow flow);
  Flow compute(const Compute& op, Flow flow);
  Flow join(const LocalJoin& op, const PhysicalNode& node, Flow left, Flow right);
  Flow aggregate(const LocalAggregate& op, const PhysicalNode& node, Flow flow);
  Flow window(const Window& op, const PhysicalNode& node, Flow flow);
  Flow top(const LocalTop& op, const PhysicalNode& node, Flow flow);
  Flow union_all(const UnionAll& op, std::vector<Flow> inputs);

  // Notes the rows that an operator works on, for the step's imbalance.
  void press(Flow& flow, const Layout& layout, const std::string& operation) const;
  // Notes the strings among these columns for which more is reserved than they hold.
  void note_wide_columns(const Relation& relation, const ColumnSet& columns, double rows);

 private:
  double mode(const Flow& flow) const { return flow.batch_mode ? 1 : profile_.row_mode_factor; }
  MemoryUse hold(const std::string& operation, const Relation& relation, const ColumnSet& columns,
                 const PerDistribution& rows);
  // Each lookup in a hash table of `entries` rows costs `nanoseconds`, or less if the table is small.
  void add_lookups(Load& load, const PerDistribution& lookups, double nanoseconds,
                   const PerDistribution& entries, Bytes width) const;
  void sort(Flow& flow, const std::vector<ColumnId>& keys, const ColumnSet& columns, double kept,
            const std::string& operation);

  const Setting& setting_;
  const Profile& profile_;
  const BoundQuery& query_;
  const Wording& wording_;
  Observations& observed_;
  Guesses& guesses_;
};

}  // namespace poolsim
