#include <catch2/catch.hpp>
#include <rapidcheck/catch.h>

#include "tests/models/catalog/random_columns.hpp"
#include "tests/models/storage/stored.hpp"
#include "tests/support/oracle.hpp"

using namespace poolsim;
using namespace poolsim::test;

namespace {

// Of the first column.
double segment_bytes(const Table& table, std::int64_t rows = full_rowgroup) {
  return stored(table).segments[0].of_rowgroup(rows).value;
}

std::int64_t random_rowgroup() {
  return *rc::gen::resize(100, rc::gen::inRange(least_compressed, full_rowgroup + 1));
}

// 4 + 8 + 3 bytes and a byte of bits are fixed; the name averages 2 x 10.
Table orders() {
  return Table(
      "T", 1e6,
      {Col("id", "int").unique().not_null(), Col("customer", "bigint").distinct(100), Col("day", "date"),
       Col("paid", "bit"), Col("sent", "bit"), Col("name", "nvarchar(50)").avg_length(10)});
}

PageLayout uncompressed(const Table& table) {
  const StoredTable result = stored(table);
  return uncompressed_layout(result.design, result.contents);
}

PageLayout uncompressed_index(const Table& table, const ColumnList& key) {
  const StoredTable result = stored(table);
  return uncompressed_index_layout(result.design, result.contents, key);
}

}  // namespace

TEST_CASE("the rule applies to each partition of each distribution") {
  Table table("T", 600e6, {Col("k", "bigint").unique(), Col("d", "date").range("2015-01-01", "2024-12-31")});
  const TableSummary yearly = summarise(stored(table.hash({0}).by(1, Period::year)));
  CHECK(yearly.rowgroups.trim_reasons == std::map<std::string, std::int64_t>{{"BULKLOAD", 600}});
  CHECK(yearly.rowgroups.delta_rows == 0);
  const TableSummary monthly = summarise(stored(table.by(1, Period::month)));  // 83,333 rows a cell
  CHECK(monthly.rowgroups.open == 7200);
  CHECK(monthly.rowgroups.delta_rows == 600'000'000);
  CHECK(monthly.size > yearly.size);
  CHECK(monthly.partition_span / one_day == Approx(3653).margin(2));
}

TEST_CASE("a heap follows the documented formula") {
  const PageLayout heap = uncompressed(orders().index(IndexKind::heap));
  CHECK(heap.leaf_row.value == 4 + 16 + (2 + 2 + 20) + 3);
  CHECK(heap.leaf_pages(165) == 1);  // floor(8096 / 49)
  CHECK(heap.leaf_pages(166) == 2);
  CHECK(heap.size(1e6).value == 6061 * 8192);
  CHECK(heap.size(0).value == 0);
  CHECK(PageLayout{Bytes{16'190}}.leaf_pages(10) == 20);
}

TEST_CASE("a clustered index follows the documented formula") {
  const PageLayout unique = uncompressed(orders().index(IndexKind::clustered, {0}));
  CHECK(unique.leaf_row.value == 47);
  CHECK(unique.inner_row.value == 7 + 4);
  CHECK(unique.inner_pages(1e6) == 10 + 1);  // 6,061 leaves at 622 a page

  const PageLayout repeating = uncompressed(orders().index(IndexKind::clustered, {1}));
  CHECK(repeating.leaf_row.value == 47 + 2 + 4);
  CHECK(repeating.inner_row.value == 7 + 8 + (2 + 2 + 4) + 3);
  CHECK(uncompressed(orders().index(IndexKind::clustered, {1, 2}).primary_key({1, 2})).leaf_row.value == 47);

  const PageLayout example{.leaf_row = {8000}, .inner_row = {320}};  // 25 inner rows a page
  CHECK(example.inner_pages(1000) == 43);
  CHECK(example.levels(1000) == 4);
  CHECK(example.levels(625) == 3);
  CHECK(example.levels(626) == 4);
  CHECK(example.levels(1) == 1);
}

TEST_CASE("a nonclustered index holds its key and a locator") {
  CHECK(uncompressed_index(orders().index(IndexKind::heap), {2}).leaf_row.value == 1 + 3 + (2 + 2 + 8) + 3);
  CHECK(uncompressed_index(orders().index(IndexKind::clustered, {0}), {2}).leaf_row.value == 1 + 3 + 4 + 3);
  CHECK(uncompressed_index(orders().index(IndexKind::clustered, {1}), {1, 2}).leaf_row.value ==
        1 + 11 + (2 + 2 + 4) + 3);
  CHECK(summarise(stored(orders().secondary_index({2}))).size > summarise(stored(orders())).size);
}

TEST_CASE("a rowstore keeps only the bytes that its values need") {
  // A header, half a byte a column, then 3 for a million, 1 for a hundred, the date, and a byte a character.
  CHECK(stored(orders().index(IndexKind::heap)).pages.leaf_row.value == 2 + 3 + (3 + 1 + 3 + 10));
}

TEST_CASE("a segment costs the bits of its codes") {
  const auto bits = [](const Col& column) {
    return segment_bytes(Table("T", 1e10, {column, Col("other", "int").distinct(200)})) * 8 / full_rowgroup;
  };
  CHECK(bits(Col("a", "bigint").range("1", "1048576")) == Approx(64 / 3.0).margin(0.01));  // three to a word
  CHECK(bits(Col("a", "uniqueidentifier").unique()) == Approx(128 + 64 / 3.0).margin(0.01));
  CHECK(bits(Col("a", "varchar(20)").distinct(2)) < 0.01);
}

TEST_CASE("only runs of 64 rows are encoded as runs") {
  // 16,384 runs with a mean of 64 rows: 1/e of them are long enough, and hold 2/e of the rows.
  const double e = std::exp(1);
  CHECK(segment_bytes(Table("T", 1e10, {Col("a", "int").range("1", "16384")})) ==
        Approx(600 + 16384 / e * 8 + (1 - 2 / e) * full_rowgroup * 2).epsilon(1e-3));
}

TEST_CASE("an orphan takes no room in the table that lacks it") {
  const Table parent = Table("P", 1e9, {Col("k", "bigint").unique()});
  const Resolved both(
      {parent, Table("C", 9, {Col("f", "bigint").references("P.k").top("1e15", 0.5).orphans({"1e15"})})});
  CHECK(summarise(store(both.designs[0], both.contents[0], 1)).size == summarise(stored(parent)).size);
}

TEST_CASE("compression behaves as it should") {
  const Col other = Col("other", "int").distinct(300);
  constexpr double slack = 1 + 1e-9;
  rc::prop("fewer values never enlarge a column", [&] {
    const std::string type =
        *rc::gen::element<std::string>("int", "decimal(18,2)", "varchar(30)", "uniqueidentifier");
    const double more = std::round(std::pow(1.1, *rc::gen::resize(100, rc::gen::inRange(8, 200))));
    const double fewer = std::round(more * *rc::gen::element(0.5, 0.9));
    const std::int64_t rows = random_rowgroup();
    RC_ASSERT(segment_bytes(Table("T", 1e9, {Col("a", type).distinct(fewer), other}), rows) <=
              slack * segment_bytes(Table("T", 1e9, {Col("a", type).distinct(more), other}), rows));
  });
  rc::prop("nor does sorting by it, and nor do larger rowgroups", [&] {
    Table table("T", *rc::gen::element(1e7, 1e9, 1e15), {random_column("a"), other});
    RC_PRE(Resolved({table}).notes.errors().empty());
    const std::int64_t rows = random_rowgroup(), larger = std::max(rows, random_rowgroup());
    const double unsorted = segment_bytes(table, rows);
    if (one_in(2)) RC_ASSERT(segment_bytes(table.sorted_by(0), rows) <= slack * unsorted);
    RC_ASSERT(segment_bytes(table, larger) / static_cast<double>(larger) <=
              slack * segment_bytes(table, rows) / static_cast<double>(rows));
  });
  for (const double distinct : {3, 1000, 30'000}) {
    const auto bytes = [&](const char* type) {
      return segment_bytes(Table("T", 1e9, {Col("a", type).distinct(distinct), other}));
    };
    CHECK(bytes("smallint") == bytes("bigint"));
  }
  Table dated("T", 1e10, {Col("d", "date"), Col("other", "int").distinct(1000)});
  const double unsorted = segment_bytes(dated);
  CHECK(segment_bytes(dated.sorted_by(0)) < unsorted / 100);
}
