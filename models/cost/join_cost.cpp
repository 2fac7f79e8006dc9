#include <algorithm>

#include "models/cost/expression_cost.hpp"
#include "models/cost/operator_cost.hpp"

namespace poolsim {

bool drops_unmatched_probes(const LocalJoin& join) {
  return join.kind == JoinKind::inner || join.kind == JoinKind::semi ||
         (join.build_left && join.kind != JoinKind::full);
}

Flow OperatorCost::join(const LocalJoin& op, const PhysicalNode& node, Flow left, Flow right) {
  const std::vector<KeyPair>& keys = op.condition.keys;
  Joined joined = poolsim::join(left.relation, right.relation, op.kind, op.condition, op.mark, guesses_);
  const double rows_out = joined.relation.rows;
  if (rows_out > std::max(left.relation.rows, right.relation.rows) * (1 + 1e-6)) {
    observed_.fan_outs.push_back(
        {wording_.condition(op.condition), left.relation.rows, right.relation.rows, rows_out});
  }
  const std::string operation =
      keys.empty() ? "the nested-loop join" : "the join on " + wording_.column(keys.front().left);
  const Flow& build = op.build_left ? left : right;
  Flow& probe = op.build_left ? right : left;
  const bool batch_mode = left.batch_mode || right.batch_mode;
  const double factor = batch_mode ? 1 : profile_.row_mode_factor;
  // A join above may have let the scan skip rows; those that this join's own keys skipped would not have
  // matched.
  const double reaching = probe.handled();
  std::erase_if(probe.skips, [&](const Skip& skip) { return skip.join == &op; });
  const double handled = probe.handled() * build.handled();
  const PerDistribution built = build.handled_rows();

  // In batch mode a bitmap of the keys drops the rows that cannot match before they reach the hash table.
  const double matched = op.build_left ? joined.right_matched : joined.left_matched;
  const PerDistribution probed =
      scaled(probe.rows,
             batch_mode && drops_unmatched_probes(op) ? std::min(reaching, matched * handled) : reaching);
  Load load;
  if (!keys.empty()) {
    const ColumnSet& held = node.inputs[op.build_left ? 0 : 1]->carried;
    const Bytes width = real_width(build.relation, held);
    std::vector<ColumnId> left_keys;
    left_keys.reserve(keys.size());
    for (const KeyPair& key : keys) left_keys.push_back(key.left);
    const double string_ns = string_bytes(left.relation, left_keys) * profile_.string_byte_ns;
    load.add_cpu(built, profile_.hash_build_ns * factor + string_ns + width.value * profile_.page_byte_ns);
    load.add_cpu(scaled(probe.rows, reaching), profile_.expression_ns + string_ns);
    add_lookups(load, probed, profile_.hash_probe_ns * factor, built, width);
    MemoryUse use = hold(operation, build.relation, held, built);
    const double probe_width = real_width(probe.relation, node.inputs[op.build_left ? 1 : 0]->carried).value;
    add_to(use.rows, probed);
    add_to(use.rows_bytes, probed, probe_width);
    load.memory.push_back(std::move(use));
  }
  std::vector<Skip> skips = std::move(probe.skips);
  skips.insert(skips.end(), build.skips.begin(), build.skips.end());

  // The output lies where the rows of the side that is not replicated did.
  const bool follows_right = !node.inputs[0]->layout.is_distributed();
  const bool keeps_both_sides = op.kind == JoinKind::full && node.layout.is_distributed();
  Flow flow = std::move(follows_right ? right : left);
  Flow other = std::move(follows_right ? left : right);
  const double rows_in = std::max(flow.relation.rows, other.relation.rows);
  if (keeps_both_sides) add_to(flow.rows, other.rows);
  const bool other_is_larger =
      node.inputs[follows_right ? 0 : 1]->layout.is_distributed() && other.relation.rows > flow.relation.rows;
  if (other_is_larger && !keeps_both_sides && op.kind == JoinKind::inner) {
    std::swap(flow.rows, other.rows);
    std::swap(flow.stored_in, other.stored_in);
  }
  become(flow, std::move(joined.relation), node.layout, setting_.placement_seed);
  flow.batch_mode = batch_mode;
  flow.skips = std::move(skips);
  flow.is_one_table = false;
  flow.tables.insert(flow.tables.end(), other.tables.begin(), other.tables.end());

  // Every pair with equal keys is visited, but a semi join stops at a row's first partner.
  const bool stops_early =
      op.kind == JoinKind::semi || op.kind == JoinKind::anti || op.kind == JoinKind::mark;
  const double pairs = stops_early && (!keys.empty() || op.condition.residual.empty())
                           ? std::min(joined.pairs, rows_in)
                           : joined.pairs;
  const PerDistribution shares = rows_out > 0
                                     ? scaled(flow.rows, 1 / rows_out)
                                     : filled(node.layout.is_distributed() ? 1.0 / distribution_count : 1);
  load.add_cpu(scaled(shares, pairs * handled), expression_ns(op.condition.residual, profile_) * factor);
  // Partners lie side by side, so yielding them misses no cache.
  load.add_cpu(flow.handled_rows(), profile_.hash_probe_ns * profile_.cached_lookup_share * factor);
  flow.load.absorb(std::move(other.load));
  flow.load.absorb(std::move(load));
  press(flow, node.layout, operation);
  return flow;
}

}  // namespace poolsim
