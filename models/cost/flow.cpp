#include "models/cost/flow.hpp"

#include <algorithm>
#include <iterator>

#include "models/storage/placement.hpp"

namespace poolsim {
namespace {

template <class T>
void append(std::vector<T>& to, std::vector<T>& from) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

bool same_keys(const Relation& before, const Relation& after, const Layout& layout) {
  return std::ranges::all_of(layout.columns, [&](ColumnId id) {
    return before.has(id) && before.at(id).values == after.at(id).values &&
           after.at(id).distinct >= 0.99 * before.at(id).distinct;
  });
}

}  // namespace

void Load::add_cpu(const PerDistribution& rows, double nanoseconds_each) {
  for (std::size_t d = 0; d < distribution_count; ++d) cpu_s[d] += rows[d] * nanoseconds_each * 1e-9;
}

void Load::absorb(Load other) {
  core_s.add(other.core_s);
  add_to(cpu_s, other.cpu_s);
  add_to(disk_bytes, other.disk_bytes);
  scanned += other.scanned;
  append(memory, other.memory);
  append(pressures, other.pressures);
  append(reads, other.reads);
  append(segment_reads, other.segment_reads);
}

double Flow::handled() const {
  double share = 1;
  for (const Skip& skip : skips) share *= skip.kept;
  return share;
}

double string_bytes(const Relation& relation, const std::vector<ColumnId>& columns) {
  double bytes = 0;
  for (const ColumnId id : columns) {
    if (relation.has(id) && is_string(relation.at(id).type)) bytes += relation.at(id).bytes;
  }
  return bytes;
}

PerDistribution place(const Relation& relation, const Layout& layout, std::uint64_t placement_seed) {
  if (!layout.is_distributed()) return filled(relation.rows);
  if (layout.kind == Layout::Kind::arbitrary) return filled(relation.rows / distribution_count);
  std::vector<Values> columns;
  std::vector<const Values*> key;
  columns.reserve(layout.columns.size());
  for (const ColumnId id : layout.columns) {
    key.push_back(&columns.emplace_back(present_only(*relation.at(id).values, relation.at(id).distinct)));
  }
  return place_hashed(combined_key(key, relation.rows), relation.rows,
                      hash_function(placement_seed, layout.types));
}

void become(Flow& flow, Relation relation, const Layout& layout, std::uint64_t placement_seed) {
  const double before = total(flow.rows);
  if (layout.is_distributed() && before > 0 && same_keys(flow.relation, relation, layout)) {
    flow.rows = scaled(flow.rows, relation.rows / before);
  } else {
    const PerDistribution placed = place(relation, layout, placement_seed);
    // A join on the hash key places the rows anew; if they are no more uneven for it, the table is still the
    // cause.
    if (max_over_mean(placed) > 1.5 * max_over_mean(flow.rows)) flow.stored_in.clear();
    flow.rows = placed;
  }
  flow.relation = std::move(relation);
}

}  // namespace poolsim
