#include "models/storage/summarise.hpp"

#include <algorithm>

#include "models/catalog/guesses.hpp"
#include "models/catalog/landing.hpp"
#include "models/core/text.hpp"
#include "models/storage/placement.hpp"

namespace poolsim {
namespace {

void count_rowgroups(const Cell& cell, RowgroupTotals& totals, std::map<Trim, std::int64_t>& trimmed) {
  totals.open += cell.page_rows > 0 ? 1 : 0;
  totals.delta_rows += cell.page_rows;
  for (const GroupRun& run : cell.runs) {
    (run.is_closed() ? totals.closed : totals.compressed) += run.count;
    (run.is_closed() ? totals.delta_rows : totals.compressed_rows) += run.rows;
    totals.deleted_rows += run.deleted;
    if (!run.is_closed()) trimmed[run.trim] += run.count;
  }
}

// The live rows of one distribution in a band of partitions.
struct Packing {
  std::int64_t groups = 0, compressed_rows = 0, delta_rows = 0;

  void add(const Cell& cell) {
    delta_rows += cell.page_rows;
    for (const GroupRun& run : cell.runs) {
      (run.is_closed() ? delta_rows : compressed_rows) += run.live();
      if (!run.is_closed()) groups += run.count;
    }
  }

  std::int8_t grade() const {
    if (delta_rows > compressed_rows) return RowgroupMap::mostly_delta;
    if (groups == 0) return RowgroupMap::empty;
    return static_cast<std::int8_t>(
        std::min<std::int64_t>(9, 10 * (compressed_rows / groups) / full_rowgroup));
  }
};

void count_cells(const StoredTable& table, TableSummary& summary, RowgroupMap& map) {
  summary.size = table.size();
  const std::size_t partitions = table.partitions.size();
  for (std::size_t p = 0; p < partitions; ++p)
    summary.filled_partitions += table.partitions[p].all_rows > 0 ? 1 : 0;
  if (!table.design.is_columnstore()) return;

  CellReader reader(table);
  std::map<Trim, std::int64_t> trimmed;
  map = {.partitions_per_band = (partitions + RowgroupMap::most_bands - 1) / RowgroupMap::most_bands};
  for (std::size_t first = 0; first < partitions; first += map.partitions_per_band) {
    std::array<Packing, distribution_count> packings{};
    for (std::size_t p = first; p < std::min(partitions, first + map.partitions_per_band); ++p) {
      const Partition& partition = table.partitions[p];
      if (partition.holds_nothing()) continue;
      for (std::size_t d = 0; d < distribution_count; ++d) {
        const Cell& cell = reader.cell(partition, d);
        count_rowgroups(cell, summary.rowgroups, trimmed);
        packings[d].add(cell);
      }
    }
    std::ranges::transform(packings, map.bands.emplace_back().begin(), &Packing::grade);
    if (first > 0) map.boundaries.push_back(to_string(table.design.partitioning->boundaries[first - 1]));
  }
  if (partitions > 1) map.column = table.design.columns[table.design.partitioning->column].name;
  for (const auto& [trim, count] : trimmed) summary.rowgroups.trim_reasons.emplace(to_string(trim), count);
}

bool holds_whole_days(const Values& values) {
  return values.axis.holds_dates() && !values.bands.empty() &&
         std::ranges::all_of(values.bands, [&](const Band& band) {
           return band.distinct <= 1 ||
                  band.width() * values.axis.step / band.distinct > 0.99 * one_day.value;
         });
}

// A surrogate key of a calendar holds no dates, yet it gathers each day's rows just as a date does.
bool stands_for_days(const Column& column, const Values& values) {
  if (values.axis.holds_dates()) return holds_whole_days(values);
  return names_a_day(column.name) && values.distinct() <= most_calendar_rows;
}

// The column with the most values among those that hash evenly; one named like a key if there is one.
std::string better_key(const StoredTable& table) {
  constexpr double even_share = 1e-3;  // assumed: such a value adds at most 6 % to its distribution
  constexpr double enough_keys = 60'000;
  std::string best;
  std::pair<bool, double> best_merit;
  for (std::size_t c = 0; c < table.design.columns.size(); ++c) {
    const Column& column = table.design.columns[c];
    const Values& values = *table.contents.columns[c].values;
    const Band* top = values.heaviest();
    const std::pair merit(names_a_key(column.name), values.distinct());
    if (table.design.hash_columns == ColumnList{c} || values.axis.holds_dates() ||
        merit.second < enough_keys || values.nulls > even_share ||
        top->share / std::max(1.0, top->distinct) > even_share || merit <= best_merit) {
      continue;
    }
    best = column.name;
    best_merit = merit;
  }
  return best;
}

// Where a real pool has shown how the key lands, the table's own rows are the only outcome.
Luck luck_of(const StoredTable& table, const Values& key) {
  const std::vector<DataType> types = hash_types_of(table.design);
  Luck luck = placement_luck(key, static_cast<double>(table.contents.rows), types);
  if (!key.landing || key.landing->types != types) return luck;
  const PerDistribution rows = as_amounts(table.rows);
  const double ratio = max_over_mean(rows);
  return {{ratio, ratio, ratio, std::min(ratio, luck.range.floor), true},
          skew_pct(rows),
          static_cast<double>(std::ranges::count(table.rows, 0))};
}

void describe_hash_key(const StoredTable& table, TableSummary& summary) {
  const TableDesign& design = table.design;
  const Values key = hash_key_of(design, table.contents);
  const auto rows = static_cast<double>(table.contents.rows);
  const Luck luck = luck_of(table, key);
  const bool one_column = design.hash_columns.size() == 1;
  summary.placement = luck.range;
  HashKeyFacts& facts = summary.hash_key.emplace();
  facts = {.columns = join(design.names_of(design.hash_columns), ", "),
           .distinct = std::min(rows, key.distinct()),
           .null_share = key.nulls,
           .is_date = one_column && stands_for_days(design.columns[design.hash_columns.front()], key),
           .median_skew_pct = luck.median_skew_pct,
           .median_empty_distributions = luck.median_empty_distributions,
           .better_key = better_key(table)};
  if (const Band* top = key.heaviest()) {
    facts.top_share = top->share / std::max(1.0, top->distinct);
    const auto value = one_column && top->is_point() ? key.value_at(top->low) : std::nullopt;
    if (value) facts.top_value = to_string(*value);
  }
}

Seconds span_of_dates(const Values& values) {
  const auto date_of = [&](double fraction) {
    const auto value = values.quantile(values.nulls + (1 - values.nulls) * fraction);
    return values.axis.date_at(value ? values.axis.tick_of(*value).value_or(0) : 0);
  };
  // Twice the middle half, which placeholders such as 9999-12-31 do not stretch.
  return values.axis.holds_dates() ? 2 * (date_of(0.75) - date_of(0.25)) : Seconds{};
}

}  // namespace

TableSummary summarise(const StoredTable& table) {
  RowgroupMap unwanted;
  return summarise(table, unwanted);
}

TableSummary summarise(const StoredTable& table, RowgroupMap& map) {
  const TableDesign& design = table.design;
  TableSummary summary{.name = design.name,
                       .rows = table.contents.rows,
                       .distribution = describe_distribution(design),
                       .index = describe_index(design),
                       .is_replicated = table.is_replicated(),
                       .is_columnstore = design.is_columnstore(),
                       .partitions = design.partition_count(),
                       .rows_per_distribution = table.rows};
  summary.is_external = design.external.has_value();
  summary.view = table.view;
  if (design.is_columnstore()) summary.rowgroup_memory = CompressionMemory(design).for_rows(full_rowgroup);
  count_cells(table, summary, map);
  if (design.partitioning) {
    summary.partition_column = design.columns[design.partitioning->column].name;
    summary.partition_span = span_of_dates(*table.contents.columns[design.partitioning->column].values);
  }
  if (design.distribution == DistributionKind::hash) {
    describe_hash_key(table, summary);
  } else if (!table.is_replicated()) {
    const double ratio = max_over_mean(as_amounts(table.rows));
    summary.placement = {ratio, ratio, ratio, 1};
  }
  return summary;
}

}  // namespace poolsim
