#include "models/catalog/landing.hpp"
#include "models/storage/coalesce.hpp"
#include "models/storage/placement.hpp"
#include "tests/models/storage/live.hpp"
#include "tests/support/oracle.hpp"

using namespace poolsim;
using namespace poolsim::test;

namespace {

// Four columns of 8 bytes each.
Bytes memory_for_facts(double rows) {
  return 72 * mebibyte + Bytes{32 * rows};
}

}  // namespace

TEST_CASE("bulk loads leave the documented rowgroups") {
  for (const OracleRow& row : read_oracle("oracle_columnstore_load.csv")) {
    const double rows = row.number("rows_loaded");
    StoredTable table = stored(facts(0));
    const Written written = change(table, into_one_cell(contents_of(facts(rows))));
    const StoredTable bare = stored(facts(rows).replicate());
    for (const Cell& cell : {cell_of(table), Cell(CellReader(bare).in_replica(bare.partitions[0]))}) {
      std::vector<std::string> sizes;
      for (const std::int64_t size : group_sizes(cell)) sizes.push_back(std::to_string(size));
      CHECK(sizes == row.list("compressed_rowgroup_sizes"));
      CHECK(cell.page_rows == row.number("delta_rows"));
    }
    CHECK(total(written.compressed_rows) == row.number("compressed_rows"));
    CHECK(written.delta_rows == row.number("delta_rows"));
    CHECK((total(written.logged_bytes) > 0) == (written.delta_rows > 0));
  }
}

TEST_CASE("the 102,400 rule applies to each batch") {
  const auto loaded = [](double rows, std::int64_t batches, bool bulk = true) {
    StoredTable table = stored(facts(0));
    Append append = into_one_cell(contents_of(facts(rows)));
    append.batches = batches;
    append.bulk = bulk;
    change(table, append);
    return summarise(table).rowgroups;
  };
  CHECK(loaded(102'399, 1).compressed == 0);
  CHECK(loaded(102'400, 1).compressed == 1);
  CHECK(loaded(102'400, 1, false).compressed == 0);
  CHECK(loaded(2 * 102'400 - 1, 2).compressed == 1);
  CHECK(loaded(102'400e9, 1'000'000'000).compressed == 1'000'000'000);
  const RowgroupTotals trickle = loaded(3e6, 3'000'000);
  CHECK(std::tuple(trickle.compressed, trickle.closed, trickle.open, trickle.delta_rows) ==
        std::tuple(0, 2, 1, 3'000'000));
}

TEST_CASE("the memory for a rowgroup is the documented") {
  for (const OracleRow& row : read_oracle("oracle_columnstore_memory.csv")) {
    TableDesign design;
    for (const std::string& type : row.list("column_types"))
      design.columns.push_back({"c", parse_type(type, {})});
    const Bytes required = row.number("required_mib") * mebibyte;
    CHECK(CompressionMemory(design).for_rows(full_rowgroup) == required);
    CHECK(CompressionMemory(design).rows_in(required) == row.number("rows"));
  }
}

TEST_CASE("too little memory trims rowgroups, and then fails") {
  StoredTable table = stored(facts(0));
  const TableContents rows = contents_of(facts(1e6));
  CHECK_THROWS_AS(change(table, into_one_cell(rows, memory_for_facts(9'999))), ServiceError);
  CHECK(table.contents.rows == 0);
  const Written written = change(table, into_one_cell(rows, memory_for_facts(400'000)));
  CHECK(group_sizes(cell_of(table)) == Sizes{400'000, 400'000, 200'000});
  CHECK(summarise(table).rowgroups.trim_reasons ==
        std::map<std::string, std::int64_t>{{"BULKLOAD", 1}, {"MEMORY_LIMITATION", 2}});
  CHECK(written.rowgroup_limit == 400'000);
  CHECK(written.memory_wanted == 104 * mebibyte);
  CHECK(change(table, into_one_cell(rows, memory_for_facts(10'000))).rowgroups[0] == 100);
  CHECK(change(table, into_one_cell(contents_of(facts(100'000)), {})).delta_rows == 100'000);
}

TEST_CASE("partitions written at once share the memory") {
  const auto limit = [](const Table& rows) {
    StoredTable table = stored(facts(0).by(fact::day, Period::quarter));
    return change(table, into_one_cell(contents_of(rows), memory_for_facts(1'200'000))).rowgroup_limit;
  };
  CHECK(limit(facts(8e6)) == 300'000);
  CHECK(limit(facts(8e6).sorted_by(fact::day)) == 0);
  CHECK(limit(facts(1e6)) == 0);
}

TEST_CASE("a full dictionary ends a rowgroup") {
  const auto texts = [](double rows, const Col& text) {
    return Table("T", rows, {Col(text).avg_length(100)});
  };
  const Col text("text", "varchar(200)");
  StoredTable table = stored(texts(0, text));
  change(table, into_one_cell(contents_of(texts(1e6, Col(text).unique()))));
  CHECK(group_sizes(cell_of(table)).front() ==
        Approx(16.0 * 1024 * 1024 / 70).margin(1));  // 70 % of the text is left
  CHECK(summarise(table).rowgroups.trim_reasons.at("DICTIONARY_SIZE") == 4);
  CHECK(change(table, Reorganize{.memory = ample}).partitions == 0);
  CHECK(!summarise(stored(texts(1e9, Col(text).distinct(1000))))
             .rowgroups.trim_reasons.contains("DICTIONARY_SIZE"));
}

TEST_CASE("loads land where stored rows do, so skew stays") {
  StoredTable table = stored(facts(1e6).hash({fact::store_id}));
  const RowsPerDistribution before = table.rows;
  for (int i = 0; i < 20; ++i) change(table, Append{contents_of(facts(1e5)), ample});
  for (std::size_t d = 0; d < distribution_count; ++d)
    CHECK(table.rows[d] == Approx(3 * before[d]).margin(20));
}

TEST_CASE("single rows spread over the distributions") {
  for (const Table& design : {facts(0), facts(0).hash({fact::id}), facts(0).hash({fact::amount})}) {
    StoredTable table = stored(design);
    TableContents row = contents_of(facts(1000));
    row.rows = 1;
    row.columns[fact::id] = contents_of(facts(1)).columns[fact::id];
    for (int i = 0; i < 300; ++i) change(table, Append{row, ample, false});
    CHECK(std::ranges::max(table.rows) < 20);  // the mean is 5
  }
}

TEST_CASE("contents follow the rows that come") {
  StoredTable table = stored(facts(0));
  change(table, Append{contents_of(facts(3e6).sorted_by(fact::day)), ample});
  CHECK(table.contents.sorted_by == fact::day);
  change(table, Append{contents_of(facts(1e6, "2022-01-01", "2022-01-01")), ample});
  const auto values = [&](std::size_t c) { return *table.contents.columns[c].values; };
  CHECK(values(fact::id).distinct() == Approx(4e6));
  CHECK(values(fact::amount).distinct() == Approx(1000));
  CHECK(values(fact::day).distinct() == Approx(366));
  CHECK(share_of(values(fact::day), date("2022-01-01")) == Approx(0.25));
}

TEST_CASE("a long history keeps few bands and runs, and its heavy values") {
  StoredTable table = stored(facts(0));
  TableContents rows = contents_of(facts(1e6));
  const double first = day_tick("2021-01-01");
  for (int night = 0; night < 500; ++night) {
    rows.rows = night == 7 ? 20'000'000 : 150'000 + night * 7919 % 50'000;
    change(table, into_one_cell(dated(rows, first + night, first + night)));
  }
  const Values& days = *table.contents.columns[fact::day].values;
  CHECK(days.bands.size() <= most_bands);
  CHECK(days.distinct() == Approx(500));
  CHECK(share_of(days, date("2021-01-08")) * static_cast<double>(table.contents.rows) == Approx(2e7));
  CHECK(cell_of(table).runs.size() <= most_runs);
  CHECK(summarise(table).rowgroups.trim_reasons ==
        std::map<std::string, std::int64_t>{{"BULKLOAD", 499}, {"NO_TRIM", 19}});
  // Nobody said that the table is sorted, but each night's group holds one day.
  CHECK(scanned(table, fact::day, ticks_between(table, fact::day, first + 300, first + 329)).segments ==
        Approx(30).margin(3));
  CHECK(scanned(table, fact::amount, {0, 0.01}).segments == 518);
}

TEST_CASE("an ordered columnstore sorts each batch in memory, and only REBUILD sorts it all") {
  const auto groups_for_a_value = [](const StoredTable& table) {
    return scanned(table, fact::amount, {0.3, 0.301}).segments;
  };
  const Table design = facts(0).index(IndexKind::ordered, {fact::amount});
  const TableContents rows = contents_of(facts(8.0 * full_rowgroup));
  StoredTable table = stored(design);
  for (int i = 0; i < 3; ++i) change(table, into_one_cell(rows));
  CHECK(groups_for_a_value(table) == 3);
  change(table, Reorganize{.compress_all = true, .memory = ample});
  CHECK(groups_for_a_value(table) == 3);
  const Bytes four_groups = 4.0 * full_rowgroup * table.pages.leaf_row;
  CHECK(change(table, Rebuild{.memory = four_groups}).sorted_rows[0] == 24 * full_rowgroup);
  CHECK(groups_for_a_value(table) == 1);
  table = stored(design);
  change(table, into_one_cell(rows, four_groups));
  CHECK(groups_for_a_value(table) == 2);
}

TEST_CASE("loads into a rowstore are minimally logged where the documentation says") {
  const auto logged = [](const Table& design, const Table& rows, bool bulk = true) {
    StoredTable table = stored(design);
    return total(change(table, Append{contents_of(rows), ample, bulk}).logged_bytes) > 0;
  };
  const Table heap = facts(1e6).index(IndexKind::heap);
  const Table tree = facts(1e6).index(IndexKind::clustered, {fact::day});
  CHECK(!logged(heap, facts(1e6)));
  CHECK(logged(heap, facts(10), false));
  CHECK(logged(Table(heap).secondary_index({fact::day}), facts(1e6)));
  CHECK(!logged(facts(0).index(IndexKind::clustered, {fact::day}), facts(1e6)));
  CHECK(!logged(tree, facts(1e6, "2022-01-01", "2022-01-31")));
  CHECK(logged(tree, facts(1e6, "2021-12-31", "2022-01-31")));
}

TEST_CASE("a write voids the replica, and scans then read the master copy") {
  StoredTable table = stored(facts(1e6).replicate());
  const StoredTable snapshot = table;
  change(table, Append{contents_of(facts(1000)), ample});
  CHECK(ways_to_read(table, {}).front().distributions.size() == 60);
  CHECK(scanned(table).page_rows == 1'001'000);
  CHECK(scanned(snapshot).compressed_rows == 1e6);
}

TEST_CASE("the skew that a real pool showed holds for every later load, and outlasts deletes") {
  const StoredTable even = stored(facts(69e6).hash({fact::id}));
  PerDistribution seen = filled(1e6);
  seen[7] = 10e6;
  TableContents contents = even.contents;
  ValuesPtr& key = contents.columns[fact::id].values;
  const Key function = hash_function(1, hash_types_of(even.design));
  key =
      with_landing(key, std::make_shared<const Landing>(fit_landing(as_amounts(even.rows), seen, function)));
  StoredTable table = store(even.design, contents, 1, seen);
  for (int night = 0; night < 3; ++night) {
    const std::int64_t before = table.rows[7];
    change(table, Append{contents_of(facts(6.9e6)), ample});
    CHECK(static_cast<double>(table.rows[7] - before) == Approx(1e6).epsilon(0.02));
    change(table, where_between(table, fact::id, 1, 1e6, 0.5));
  }
}
