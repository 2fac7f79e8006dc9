#pragma once

#include <optional>

#include "models/catalog/column_range.hpp"
#include "sim/advisor/space.hpp"

// Which columns suit which part of a design.
namespace poolsim::advisor {

// Documented, in "Partitioning tables": a million rows for each of the 60 distributions.
inline constexpr double full_partition_rows = 60e6;
// Documented, in "Design guidance for using replicated tables".
inline constexpr Bytes most_replicated = 2 * gigabyte;

// The fullest distribution over the mean, as hashing on these columns can be expected to leave it.
double expected_skew(const StoredTable& table, const ColumnList& key);

// The service allows it, nothing updates it, it is no date, and it spreads the rows within `most_skew`.
bool suits_hashing(const Survey& survey, TableId table, const ColumnList& key, double most_skew);

bool can_be_key(const Column& column);  // of a hash or an index, in a scenario
bool can_be_columnstore(const TableDesign& design);

// Absent unless the column holds dates. Placeholders such as 1900-01-01 are left out.
std::optional<DateRange> dates_of(const StoredTable& table, std::size_t column);

// The rows of a mean partition. 0 if the table cannot be partitioned so.
double rows_per_partition(const StoredTable& table, std::size_t column, Period by);

// The columns that statements filter on, the commonest first.
ColumnList filtered_columns(const Survey& survey, TableId table);

// The date columns that partitions could serve, the likeliest first.
ColumnList partitioning_columns(const Survey& survey, TableId table);

// The keys that joins and groupings ask for, those that would spare the most rows a move first. A join counts
// with the rows of its smaller side, which is the most that a move would carry.
std::vector<ColumnList> wanted_keys(const Survey& survey, TableId table);

// Other tables with the same columns, which one entry names together with this one and writes either of.
std::set<TableId> copies_of(const Survey& survey, TableId table);

// The column that spreads the rows best, if any suits hashing.
std::optional<std::size_t> evenest_column(const Survey& survey, TableId table, double most_skew);

}  // namespace poolsim::advisor
