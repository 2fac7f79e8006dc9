#include "models/cost/scan_cost.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "models/cost/expression_cost.hpp"
#include "models/cost/sieves.hpp"
#include "models/cost/work.hpp"
#include "models/estimate/column_filter.hpp"
#include "models/estimate/key_match.hpp"
#include "models/estimate/operators.hpp"
#include "models/query/fold.hpp"
#include "models/storage/access.hpp"
#include "models/storage/placement.hpp"

namespace poolsim {
namespace {

bool lists_values(const Expr& predicate) {
  return predicate.op == Expr::Op::equal || predicate.op == Expr::Op::in_list;
}

class Scanner {
 public:
  Scanner(const Scan& scan, const StoredTable& table, const Setting& setting)
      : scan_(scan), setting_(setting), table_(table) {
    for (const Scan::Read& read : scan.columns) request_.columns.push_back(read.column);
  }

  PerDistribution stored_rows() const {
    return table_.reads_replica() ? filled(static_cast<double>(table_.contents.rows))
                                  : as_amounts(table_.rows);
  }

  void add_predicate_bounds(const PerDistribution& output) {
    std::size_t pinned_hash_columns = 0;
    for (const Scan::Read& read : scan_.columns) {
      std::vector<ExprPtr> ranges;
      std::ranges::copy_if(scan_.predicates, std::back_inserter(ranges), [&](const ExprPtr& predicate) {
        return columns_of(*predicate) == ColumnSet{read.id} && gives_ranges(*predicate);
      });
      if (ranges.empty()) continue;
      const Kept kept =
          keep_rows(*table_.contents.columns[read.column].values, *predicate_expr(Expr::Op::all_of, ranges));
      request_.bounds.push_back({.column = read.column,
                                 .wanted = kept.stretches,
                                 .rows = matching_rows(read.column, kept.values),
                                 .probes = std::max(1.0, static_cast<double>(kept.stretches.size()))});
      const bool pinned =
          std::ranges::any_of(ranges, [](const ExprPtr& predicate) { return lists_values(*predicate); });
      if (pinned && std::ranges::count(table_.design.hash_columns, read.column) > 0) ++pinned_hash_columns;
    }
    if (pinned_hash_columns > 0 && pinned_hash_columns == table_.design.hash_columns.size()) {
      for (std::size_t d = 0; d < distribution_count; ++d) request_.takes_part[d] = output[d] > 0 ? 1 : 0;
    }
  }

  // Segments outside the keys' range are skipped, and an index can look the keys up one by one.
  void add_join_bounds(const JoinKeys& join, const Relation& relation) {
    const std::size_t column = std::ranges::find(scan_.columns, join.column, &Scan::Read::id)->column;
    ColumnEstimate stored = relation.at(join.column);
    stored.values = table_.contents.columns[column].values;
    stored.distinct = stored.stored_distinct;
    const KeyMatch match = match_keys(stored, join.keys);
    const bool by_hash = table_.design.hash_columns == ColumnList{column};
    request_.bounds.push_back(
        {.column = column,
         .wanted = match.left.range,
         .rows = matching_rows(column, match.left.matched),
         .probes = std::max(1.0, join.keys.distinct / (by_hash ? distribution_count : 1.0)),
         .from_join = true});
  }

  struct Reading {
    Access access;
    Load load;
    double rows = 0;
  };

  Load sieved(Access access, const std::vector<Sieve>& sieves) const {
    return reading(std::move(access), sieves).load;
  }

  Sieve predicates(double kept) const {
    Sieve sieve{.test_ns = expression_ns(scan_.predicates, setting_.profile), .kept = kept};
    for (const ExprPtr& predicate : scan_.predicates) sieve.columns.merge(columns_of(*predicate));
    return sieve;
  }

  Reading cheapest() const {
    std::vector<Reading> readings;
    for (Access& access : ways_to_read(table_, request_))
      readings.push_back(reading(std::move(access), {predicates(1)}));
    // A node's cores and disks, as the service's optimizer would weigh them: whatever the level.
    const Profile& profile = setting_.profile;
    return std::ranges::min(readings, {}, [&](const Reading& r) {
      return total(r.load.cpu_s) / profile.node_cores + total(r.load.disk_bytes) / profile.disk_bytes_per_s;
    });
  }

 private:
  PerDistribution matching_rows(std::size_t column, const Values& kept) const {
    if (table_.design.hash_columns != ColumnList{column}) return scaled(stored_rows(), kept.total_share());
    const Key function = hash_function(setting_.placement_seed, hash_types_of(table_.design));
    return place_hashed(kept, kept.total_share() * static_cast<double>(table_.contents.rows), function);
  }

  // Assumed: memory holds as much of a scan's segments as fits, whatever else runs.
  double share_from_disk(const Access& access) const {
    const Profile& p = setting_.profile;
    double bytes = 0;
    for (const Touched& t : access.distributions) bytes += t.compressed.value;
    const double nodes = table_.reads_replica() ? 1 : static_cast<double>(setting_.hardware.nodes);
    const double memory = p.segment_memory_bytes * nodes * setting_.hardware.cores / p.node_cores;
    return bytes > memory ? 1 - memory / bytes : 0;
  }

  Reading reading(Access access, const std::vector<Sieve>& sieves) const {
    const Profile& p = setting_.profile;
    const double filter_ns = expression_ns(scan_.predicates, p);
    const double row_ns = decoding_ns(sieves, scan_.columns.size(), p);
    const double from_disk = share_from_disk(access);
    // Only compressed segments are cached on the node's own disks; temporary tables and the copy of a
    // replicated table lie there whole. The node reads its copy once, however many of its distributions use
    // it.
    const bool is_local = table_.reads_replica() || is_temporary(table_.design.name);
    const double page_weight = is_local ? 1 : remote_read_weight(p);
    const double copy_share =
        table_.reads_replica() ? static_cast<double>(setting_.hardware.nodes) / distribution_count : 1;
    Reading result;
    for (std::size_t d = 0; d < distribution_count; ++d) {
      const Touched& t = access.distributions[d % access.distributions.size()];
      const double us =
          t.partitions * p.partition_open_us + t.segments * p.segment_open_us + t.seeks * p.seek_us;
      const double ns = t.compressed_rows * row_ns + t.compressed.value * p.column_byte_ns +
                        t.page_rows * (p.page_row_ns + filter_ns * p.row_mode_factor) +
                        t.pages.value * p.page_byte_ns;
      result.load.cpu_s[d] = us * 1e-6 + ns * 1e-9;
      mark(t, filter_ns, page_weight * copy_share, result.load.core_s);
      result.load.disk_bytes[d] = (t.compressed.value * from_disk + t.pages.value * page_weight) * copy_share;
    }
    for (const Touched& t : access.distributions) {
      result.load.scanned += t.compressed + t.pages;
      result.rows += t.compressed_rows + t.page_rows;
    }
    result.load.reads.push_back(describe(access));
    if (!is_local) note_segments(access, result.load);
    result.access = std::move(access);
    return result;
  }

  // What the reading costs beyond that of one partition of full rowgroups, or of a heap.
  void mark(const Touched& t, double filter_ns, double page_weight, UnmeasuredAmounts& core_s) const {
    const Profile& p = setting_.profile;
    core_s[Unmeasured::partitions] += std::max(0.0, t.partitions - 1) * p.partition_open_us * 1e-6;
    core_s[Unmeasured::seeks] += t.seeks * p.seek_us * 1e-6;
    if (!table_.design.is_columnstore() || t.seeks > 0) return;
    const double fewest =
        std::ceil(t.compressed_rows / full_rowgroup) * static_cast<double>(scan_.columns.size());
    core_s[Unmeasured::trimmed_rowgroups] += std::max(0.0, t.segments - fewest) * p.segment_open_us * 1e-6;
    core_s[Unmeasured::delta_stores] +=
        (t.page_rows * (p.page_row_ns + filter_ns * p.row_mode_factor) + t.pages.value * p.page_byte_ns) *
            1e-9 +
        t.pages.value * page_weight * p.node_cores / p.disk_bytes_per_s;
  }

  void note_segments(const Access& access, Load& load) const {
    SegmentRead read{.table = scan_.table, .columns = request_.columns};
    for (std::size_t d = 0; d < distribution_count; ++d) {
      read.bytes[d] = access.distributions[d].compressed.value;
      read.segments += access.distributions[d].segments;
    }
    read.low = access.span.low;
    read.high = access.span.high;
    if (total(read.bytes) > 0) load.segment_reads.push_back(std::move(read));
  }

  std::string describe(const Access& access) const {
    std::string text = fmt::format("{} of {}", access.method, table_.design.name);
    if (table_.partitions.size() > 1)
      text += fmt::format(" ({} of {} partitions)", access.partitions, table_.partitions.size());
    const double distributions = total(request_.takes_part);
    return distributions < distribution_count
               ? fmt::format("{} in {} of 60 distributions", text, distributions)
               : text;
  }

  const Scan& scan_;
  const Setting& setting_;
  const StoredTable& table_;
  ScanRequest request_;
};

}  // namespace

Flow run_scan(const Scan& scan, const Layout& layout, const std::vector<JoinKeys>& joins,
              const Setting& setting, Guesses& guesses) {
  // The plan decides which copy of a replicated table is read: a write always takes the master copy.
  const StoredTable& stored = setting.tables[scan.table];
  std::optional<StoredTable> other_copy;
  if (stored.reads_replica() != (layout.kind == Layout::Kind::replicated))
    other_copy.emplace(stored).replica_ready = !stored.replica_ready;
  const StoredTable& table = other_copy ? *other_copy : stored;
  Scanner scanner(scan, table, setting);
  Flow flow{.relation = estimate_scan({scan.table, scan.columns}, table.design, table.contents, guesses),
            .rows = scanner.stored_rows(),
            .tables = {scan.table},
            .is_one_table = true,
            .stored_in = table.design.name};
  become(flow, estimate_scan(scan, table.design, table.contents, guesses), layout, setting.placement_seed);
  // The optimizer sees that WHERE 1 = 0 holds for no row, and opens nothing.
  if (std::ranges::any_of(scan.predicates,
                          [](const ExprPtr& one) { return is_constant(one) && !is_always_true(*one); }))
    return flow;
  scanner.add_predicate_bounds(flow.rows);
  Scanner::Reading best = scanner.cheapest();
  std::vector<Sieve> sieves{
      scanner.predicates(best.rows > flow.relation.rows ? flow.relation.rows / best.rows : 1)};
  std::map<ColumnId, double> kept_by;  // two joins on one column may well keep the same rows
  for (const JoinKeys& join : joins) {
    if (!flow.relation.has(join.column)) continue;
    scanner.add_join_bounds(join, flow.relation);
    double read = 1;
    if (Scanner::Reading narrower = scanner.cheapest(); narrower.rows < best.rows) {
      read = narrower.rows / best.rows;
      best = std::move(narrower);
    }
    double kept = read;
    double& so_far = kept_by.try_emplace(join.column, 1).first->second;
    // Only a bitmap of numbers or dates goes down into the scan.
    const ColumnEstimate& column = flow.relation.at(join.column);
    if (best.access.batch_mode && !is_string(column.type) && read * so_far > 0) {
      kept = std::min(read, match_keys(column, join.keys).left.matched.total_share() / so_far);
      sieves.push_back({{join.column}, setting.profile.expression_ns, kept / read});
    }
    so_far *= kept;
    flow.skips.push_back({join.join, kept});
  }
  flow.batch_mode = best.access.batch_mode;
  flow.load = scanner.sieved(std::move(best.access), sieves);
  return flow;
}

}  // namespace poolsim
