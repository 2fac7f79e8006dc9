#include "sim/import/table_facts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "models/catalog/guesses.hpp"
#include "models/core/distributions.hpp"
#include "models/core/text.hpp"
#include "sim/import/column_facts.hpp"
#include "sim/scenario/limits.hpp"

namespace poolsim::importing {
namespace {

template <class Sums>
double sum_of_values(const Sums& sums) {
  return std::accumulate(sums.begin(), sums.end(), 0.0,
                         [](double sum, const auto& entry) { return sum + entry.second; });
}

// Each node has a whole copy, beside the master copy on the distributions.
double rows_of_one_copy(const RowCounts& counts) {
  std::map<int, double> copies, master;
  for (const auto& [place, rows] : counts.by_place) (place.first < 1 ? copies : master)[place.second] += rows;
  const auto fullest = [](const std::map<int, double>& nodes) {
    return nodes.empty()
               ? 0
               : std::ranges::max_element(nodes, {}, [](const auto& node) { return node.second; })->second;
  };
  if (counts.has_distributions && fullest(copies) > 0) return fullest(copies);
  const bool repeats = counts.least == counts.most && counts.lines < distribution_count;
  return repeats ? counts.most : sum_of_values(copies) + sum_of_values(master);
}

// Row counts from the catalogue come first, and of those the most detailed.
int authority(const ExportedTable* table) {
  const RowCounts& counts = table->counts;
  if (counts.lines == 0) return 0;
  const int of_kind = table->kind == ExportKind::counts ? 3 : table->kind == ExportKind::profile ? 1 : 2;
  return 2 * of_kind + (counts.has_distributions ? 1 : 0);
}

class FactFinder {
 public:
  FactFinder(const ProjectTable& table, Notes& notes) : table_(table), design_(table.design), notes_(notes) {}

  TableFacts find(std::vector<const ExportedTable*> exported) {
    std::ranges::stable_sort(exported, std::greater{}, authority);
    for (const ExportedTable* one : exported) add_design(*one);
    for (const ExportedTable* one : exported) {
      if (facts_.size.value == 0) facts_.size = one->size;
      if (one->counts.lines > 0) add_rows(*one);
      if (is_replicated()) continue;
      if (one->counts.has_distributions && facts_.rows_per_distribution.empty()) add_distributions(*one);
      if (!one->counts.by_partition.empty() && facts_.rows_per_partition.empty()) add_partitions(*one);
    }
    if (!facts_.rows && facts_.size.value > 0) estimate_rows(exported);
    for (const ExportedTable* one : exported) {
      if (!one->rowgroups.empty()) add_rowgroups(*one);
      const ProfileValues values(one->columns);
      for (const ColumnProfile& profile : one->columns) add_column(profile, values);
    }
    drop_impossible_keys();
    return std::move(facts_);
  }

 private:
  void remark(const Position& where, const std::string& text) const { notes_.skip({where, "figure", text}); }

  bool is_replicated() const {
    return facts_.distribution.empty() ? design_.distribution == DistributionKind::replicate
                                       : facts_.distribution == "replicate";
  }

  void add_design(const ExportedTable& one) {
    if (one.policy.starts_with("replicate")) facts_.distribution = "replicate";
    if (one.policy == "round_robin") facts_.distribution = "round_robin";
    if (one.index == "heap") facts_.index = "heap";
    if (one.index == "clustered columnstore" && !design_.is_columnstore()) facts_.index = "columnstore";
    const auto key = one.policy == "hash" ? design_.find_column(one.hash_column) : std::nullopt;
    if (!key) return;
    // The views name only the first column of a key.
    const bool agrees = std::ranges::count(design_.hash_columns, *key) > 0;
    facts_.distribution =
        agrees ? describe_distribution(design_) : fmt::format("hash({})", design_.columns[*key].name);
  }

  double rows_in(const ExportedTable& one) const {
    const RowCounts& counts = one.counts;
    const double sum = sum_of_values(counts.by_place);
    if (counts.lines == 1) return sum;
    if (is_replicated() && counts.lines == distribution_count && counts.least == counts.most && sum > 0) {
      remark(one.where,
             fmt::format("the 60 equal lines of the replicated {} are added up, as parts of its master copy",
                         design_.name));
    }
    if (is_replicated() && (one.kind == ExportKind::counts || counts.has_distributions))
      return rows_of_one_copy(counts);
    const std::size_t places = counts.by_place.size();
    if (one.kind == ExportKind::counts && counts.has_distributions && counts.by_partition.empty() &&
        counts.lines != places && counts.lines != places * design_.partition_count()) {
      remark(one.where, fmt::format("{} is on {} lines for {} distributions, and they are added up; a file "
                                    "must hold one export of one table",
                                    design_.name, counts.lines, places));
    }
    if (counts.has_parts) return sum;
    const bool repeats = counts.least == counts.most && counts.lines % distribution_count != 0;
    remark(one.where, fmt::format("{} is on {} lines, which are {}", design_.name, counts.lines,
                                  repeats ? "alike and count once" : "added up"));
    return repeats ? counts.most : sum;
  }

  void add_rows(const ExportedTable& one) {
    constexpr double same_moment = 0.01;  // exports taken hours apart differ a little
    const double rows = rows_in(one);
    if (rows > reader::most_rows)
      throw InputError(one.where, fmt::format("{} has more than 1e15 rows", design_.name),
                       "check the export");
    if (!facts_.rows) {
      facts_.rows = rows;
      facts_.source = file_of(one.where);
    } else if (std::abs(rows - *facts_.rows) > same_moment * *facts_.rows) {
      remark(one.where, fmt::format("{} has {:.0f} rows here, but the {:.0f} of {} count", design_.name, rows,
                                    *facts_.rows, facts_.source));
    }
  }

  void add_distributions(const ExportedTable& one) {
    const auto& places = one.counts.by_place;
    if (places.begin()->first.first < 0)
      return remark(
          one.where,
          fmt::format("some rows of {} have no distribution, so its placement is not used", design_.name));
    const int first = places.begin()->first.first == 0 ? 0 : 1;
    if (places.rbegin()->first.first - first >= static_cast<int>(distribution_count))
      throw InputError(one.where, fmt::format("{} has 61 distributions", design_.name),
                       "number them from 1 to 60");
    if (sum_of_values(places) == 0) return;
    facts_.rows_per_distribution.resize(distribution_count);
    for (const auto& [place, rows] : places)
      facts_.rows_per_distribution[static_cast<std::size_t>(place.first - first)] += rows;
    if (places.size() < distribution_count && one.kind == ExportKind::counts) {
      remark(one.where,
             fmt::format("only {} of the 60 distributions of {} are listed; the others are taken to be empty",
                         places.size(), design_.name));
    }
  }

  void add_partitions(const ExportedTable& one) {
    const auto& partitions = one.counts.by_partition;
    const std::size_t last = partitions.rbegin()->first;
    if (last > design_.partition_count()) {
      return remark(
          one.where,
          fmt::format(
              "{} has {} partitions here and {} in its definition, so its rows per partition are not used",
              design_.name, last, design_.partition_count()));
    }
    if (!design_.partitioning || sum_of_values(partitions) == 0) return;
    facts_.rows_per_partition.resize(design_.partition_count());
    for (const auto& [number, rows] : partitions) facts_.rows_per_partition[number - 1] = rows;
  }

  // As if the source did not compress.
  void estimate_rows(const std::vector<const ExportedTable*>& exported) {
    double width = 0;
    for (const Column& column : design_.columns) {
      const DataType& type = column.type;
      width += is_variable_length(type) ? guess_length(type).value * (is_unicode(type) ? 2 : 1)
                                        : declared_bytes(type);
    }
    facts_.rows = std::min(reader::most_rows, std::ceil(facts_.size.value / std::max(1.0, width)));
    facts_.rows_are_estimated = true;
    facts_.source = file_of((*std::ranges::find(exported, facts_.size, &ExportedTable::size))->where);
  }

  void add_rowgroups(const ExportedTable& one) {
    const bool is_columnstore =
        facts_.index.empty() ? design_.is_columnstore() : facts_.index == "columnstore";
    const char* why_not = !facts_.rowgroups.empty() ? "another export has given them"
                          : is_replicated()
                              ? "queries read the copies of a replicated table, which are built anew"
                          : !is_columnstore ? "its definition is not a columnstore"
                                            : nullptr;
    if (why_not != nullptr)
      return remark(one.where, fmt::format("the rowgroups of {} are not used: {}", design_.name, why_not));
    facts_.rowgroups = one.rowgroups;
    std::ranges::sort(facts_.rowgroups, {}, [](const MeasuredGroups& groups) {
      return std::pair(groups.state, groups.trim_reason);
    });
    if (one.lacks_trim_reasons)
      remark(one.where,
             fmt::format("short rowgroups of {} with no trim reason that is simulated are taken as BULKLOAD",
                         design_.name));
  }

  // The pool does not enforce keys, so an export may count more rows than a key's type has values.
  void drop_impossible_keys() {
    for (const ColumnDescription& said : table_.description.columns) {
      const auto column = design_.find_column(said.name.value);
      if (!column || !said.unique || !said.unique->value || !facts_.rows || facts_.columns.contains(*column))
        continue;
      const std::string why = refusal_of({.name = said.name}, table_, *column, *facts_.rows);
      const ColumnDescription repeating{.name = said.name, .unique = {{false}}};
      if (why.empty() || !refusal_of(repeating, table_, *column, *facts_.rows).empty()) continue;
      remark(said.unique->where, fmt::format("{}, so it is taken to repeat; check {}", why, facts_.source));
      facts_.columns.emplace(*column, repeating);
    }
  }

  void add_column(const ColumnProfile& profile, const ProfileValues& values) {
    const auto column = design_.find_column(join(split_name(profile.name.value), "."));
    if (!column) {
      return remark(profile.name.where, fmt::format("{} has no column '{}', so this profile is not used",
                                                    design_.name, profile.name.value));
    }
    if (facts_.columns.contains(*column))
      return remark(profile.name.where, fmt::format("{}.{} has a profile already, so this one is not used",
                                                    design_.name, profile.name.value));
    notes_.attempt([&] {
      if (auto described = describe_profiled(profile, values, table_, *column, facts_.rows, notes_))
        facts_.columns.emplace(*column, std::move(*described));
    });
  }

  const ProjectTable& table_;
  const TableDesign& design_;
  Notes& notes_;
  TableFacts facts_;
};

}  // namespace

TableFacts facts_of(const ProjectTable& table, const std::vector<const ExportedTable*>& exported,
                    Notes& notes) {
  return FactFinder(table, notes).find(exported);
}

}  // namespace poolsim::importing
