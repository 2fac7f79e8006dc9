#include "tests/models/storage/live.hpp"

using namespace poolsim;
using namespace poolsim::test;

TEST_CASE("a delete marks compressed rows, and scans still pay for them") {
  StoredTable table = stored(facts(6e7));
  const Touched before = scanned(table);
  const Written written = change(table, where_between(table, fact::amount, 1, 250));
  CHECK(written.removed == 15'000'000);
  CHECK(total(written.logged_bytes) > 0);
  CHECK(summarise(table).rowgroups.deleted_rows == 15'000'000);
  CHECK(scanned(table).compressed.value == Approx(before.compressed.value));
  CHECK(table.contents.columns[fact::amount].values->extent()->low == 251);
  CHECK(table.contents.columns[fact::id].values->distinct() == Approx(45e6));
  CHECK(change(table, where_between(table, fact::amount, 1, 250)).removed == 0);
  change(table, Rebuild{.memory = ample});
  CHECK(scanned(table).compressed_rows == 45e6);
  CHECK(change(table, any_rows(table, 1'000'000'000)).removed == 45'000'000);
}

TEST_CASE("a heap keeps its pages; a B-tree and a delta store do not") {
  const auto pages_left = [](const Table& design, bool rebuild = false) {
    StoredTable table = stored(design);
    const Bytes before = scanned(table).pages;
    change(table, any_rows(table, 3'000'000));
    if (rebuild) change(table, Rebuild{});
    return scanned(table).pages / before;
  };
  CHECK(pages_left(facts(6e6).index(IndexKind::heap)) == 1);
  CHECK(pages_left(facts(6e6).index(IndexKind::heap), true) == Approx(0.5).margin(0.01));
  CHECK(pages_left(facts(6e6).index(IndexKind::clustered, {fact::id})) == Approx(0.5).margin(0.01));
  CHECK(pages_left(facts(6e6)) == Approx(0.5).margin(0.01));
}

TEST_CASE("a delete by the hash key touches one distribution") {
  StoredTable table = stored(facts(1e6).hash({fact::store_id}).by(fact::day, Period::month));
  const Written written = change(table, where_between(table, fact::store_id, 3, 3));
  CHECK(written.removed == 100'000);
  CHECK(largest(written.removed_rows) == 100'000);
}

TEST_CASE("a delete by the stored order falls on the groups that hold those rows") {
  StoredTable table = stored(facts(0));
  change(table, into_one_cell(contents_of(facts(10.0 * full_rowgroup).sorted_by(fact::amount))));
  change(table, where_between(table, fact::amount, 1, 350));
  Sizes deleted;
  for (const GroupRun& run : cell_of(table).runs)
    deleted.insert(deleted.end(), run.count, run.deleted / run.count);
  REQUIRE(deleted.size() == 10);
  for (int i = 0; i < 10; ++i)
    CHECK(deleted[i] == Approx(std::clamp(3.5 - i, 0.0, 1.0) * full_rowgroup).margin(1));
  CHECK(catch_up(table, noon + 48 * one_hour));
  CHECK(summarise(table).rowgroups.compressed == 7);
}

TEST_CASE("columns that rise together lose the same rows") {
  StoredTable table = stored(Table("T", 365'000,
                                   {Col("id", "bigint").unique().range("1", "365000").follows("day"),
                                    Col("day", "date").range("2021-01-01", "2021-12-31")})
                                 .by(1, Period::month));
  change(table, where_between(table, 0, 1, 31'000));
  CHECK(table.rows_in_partition(0) == 0);
  CHECK(table.contents.rows == 334'000);
  CHECK(table.contents.columns[1].values->extent()->low == day_tick("2021-02-01"));
}

TEST_CASE("after years of uneven loads, a delete of a partition's dates empties it exactly") {
  StoredTable table =
      stored(facts(0, "2021-01-01", "2022-12-31").hash({fact::id}).by(fact::day, Period::month));
  TableContents rows = contents_of(facts(1e4));
  const double first = day_tick("2021-01-01");
  for (int night = 0; night < 730; ++night) {
    rows.rows = 1000 + night * 7919 % 9000;
    change(table, Append{dated(rows, first + night, first + night), ample});
  }
  for (const int month : {5, 0, 23, 6, 14}) {
    const StoredTable before = table;
    const auto tick = [](int m) { return add_months(date("2021-01-01"), m).seconds / one_day.value; };
    CHECK(change(table, where_between(table, fact::day, tick(month), tick(month + 1) - 1)).removed ==
          before.rows_in_partition(month));
    for (int p = 0; p < 24; ++p)
      CHECK(table.rows_in_partition(p) == (p == month ? 0 : before.rows_in_partition(p)));
  }
  CHECK_NOTHROW(change(table, SplitRange{date("2021-06-15")}));
  CHECK_NOTHROW(change(table, MergeRange{date("2021-02-01")}));
}

TEST_CASE("an update is a delete and an insert, except in place in a rowstore") {
  const auto update = [](StoredTable& table, std::size_t column, const Value& value) {
    const Remove january = where_between(table, fact::day, day_tick("2021-01-01"), day_tick("2021-01-31"));
    TableContents after = january.rows;
    after.columns[column].values =
        std::make_shared<Values>(constant_values(value, after.columns[column].values->axis));
    return change(table, Update{january, after, {column}, ample});
  };
  const Table design = facts(365e6).hash({fact::id}).by(fact::day, Period::month);
  StoredTable table = stored(design);
  const RowsPerDistribution before = table.rows;
  Written written = update(table, fact::amount, 5000.0);
  CHECK(std::tuple(written.added, written.removed, total(written.compressed_rows)) ==
        std::tuple(31'000'000, 31'000'000, 31e6));
  CHECK(summarise(table).rowgroups.deleted_rows == 31'000'000);
  CHECK(table.rows == before);
  CHECK(share_of(*table.contents.columns[fact::amount].values, 5000.0) == Approx(31.0 / 365));

  update(table, fact::day, date("2021-02-10"));
  CHECK(std::pair(table.rows_in_partition(0), table.rows_in_partition(1)) ==
        std::pair<std::int64_t, std::int64_t>(0, 59'000'000));
  CHECK(table.rows == before);

  table = stored(Table(design).index(IndexKind::heap));
  written = update(table, fact::amount, 5000.0);
  CHECK(total(written.removed_rows) == 0);
  CHECK(total(written.logged_bytes) > 31e6 * 8);
  update(table, fact::id, 1.0);
  CHECK(std::ranges::max(table.partitions[0].rows) == 31'000'000);
}

TEST_CASE("a hundred billion sorted rowgroups are scanned and deleted from by halves") {
  StoredTable table = stored(facts(0));
  change(table,
         into_one_cell(contents_of(facts(1e15).sorted_by(fact::id)), 72 * mebibyte + Bytes{32 * 10'000}));
  REQUIRE(summarise(table).rowgroups.compressed == 100'000'000'000);
  CHECK(scanned(table, fact::id, {0, 0.5}).segments == Approx(5e10));
  change(table, where_between(table, fact::id, 1, 5e14));
  double untouched = 0;
  const Cell cell = cell_of(table);
  for (const GroupRun& run : cell.runs)
    untouched += run.deleted < run.rows / 2 ? static_cast<double>(run.count) : 0;
  CHECK(untouched == Approx(5e10));
}
