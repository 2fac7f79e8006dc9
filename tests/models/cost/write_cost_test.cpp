#include "models/cost/write_cost.hpp"

#include <catch2/catch.hpp>

#include "models/cost/file_reading.hpp"
#include "tests/models/storage/stored.hpp"

namespace poolsim::test {
namespace {

Table two_columns(const std::string& name, double rows = 60 * 1'048'576) {
  return Table(name, rows, {Col("k", "bigint").unique(), Col("n", "int").distinct(100)});
}

struct Bench {
  std::vector<StoredTable> stored_tables;
  Profile profile = default_profile();

  Setting setting(const std::string& level = "DW500c") const {
    return {stored_tables, profile, hardware_of(parse_service_level(level, {}), profile), 250 * megabyte};
  }
  Step write(const Written& written) const {
    Step step;
    Observations observed;
    add_writing(step, written, stored_tables[0], setting(), observed);
    return step;
  }
};

TEST_CASE("compressing costs by the value and by the byte") {
  const Bench bench{{stored(two_columns("T"))}};
  const Profile& p = bench.profile;
  const Step step = bench.write({.compressed_rows = {1e6}, .compressed_bytes = {4e6}});
  CHECK(step.work.cpu_s[0] == Approx(1e-3 * p.write_row_ns + 2e-3 * p.compress_value_ns +
                                     4e-3 * (p.compress_byte_ns + p.move_byte_ns)));
  CHECK(step.work.cpu_s[1] == 0);
}

TEST_CASE("permanent tables go to remote storage, and temporary ones to tempdb") {
  const Written written{.page_rows = filled(1e4), .page_bytes = filled(1e6), .logged_bytes = filled(2e6)};
  const Bench permanent{{stored(two_columns("T"))}}, temporary{{stored(two_columns("#T"))}};
  const Step remote = permanent.write(written), local = temporary.write(written);
  CHECK((Bytes{total(remote.work.disk_bytes)} / permanent.setting().hardware.disk).value ==
        Approx(180e6 / permanent.profile.storage_write_bytes_per_s));
  CHECK(total(local.work.disk_bytes) == Approx(180e6));
  CHECK(total(remote.tempdb_bytes) == 0);
  CHECK(total(local.tempdb_bytes) == Approx(60e6));
  CHECK(remote.logged_bytes == filled(2e6));
}

TEST_CASE("rolling back a delete takes about as long as the delete") {
  Bench bench{{stored(GENERATE(two_columns("T"), two_columns("T").index(IndexKind::heap)))}};
  StoredTable after = bench.stored_tables[0];
  TableContents half = after.contents;
  half.rows /= 2;
  const Step step = bench.write(apply(Remove{half, {}}, after, {}, 1));
  const Setting setting = bench.setting();
  const double ratio = busy_time(rollback_step(step.logged_bytes, setting).work, setting.hardware) /
                       busy_time(step.work, setting.hardware);
  CHECK(ratio > 0.7);
  CHECK(ratio < 1.5);
}

TEST_CASE("index builds are governed, and changes to the catalog are not") {
  const Bench bench{
      {stored(two_columns("T", 1000).index(IndexKind::heap).boundaries(0, {500.0}, RangeSide::left)),
       stored(two_columns("U", 1000).secondary_index({1}))}};
  const auto governed = [&](TableId table, const Change& change) {
    return evaluate_change(table, change, "", bench.setting()).request.governed;
  };
  const auto redesign = [](const Table& table) { return Redesign{table.design, {0, 1}, gigabyte}; };
  CHECK(governed(1, Rebuild{.memory = gigabyte}));
  CHECK(governed(1, Reorganize{.memory = gigabyte}));
  CHECK(governed(1, redesign(two_columns("U").secondary_index({1}).secondary_index({0}))));
  CHECK(!governed(1, redesign(two_columns("U"))));
  CHECK(!governed(1, redesign(two_columns("U").secondary_index({1}).index(IndexKind::heap))));
  CHECK(!governed(0, Truncate{}));
  CHECK(!governed(0, SplitRange{700.0}));
  CHECK(!governed(0, MergeRange{500.0}));
}

TEST_CASE("rebuilding an ordered columnstore sorts every row through tempdb") {
  const Bench bench{{stored(two_columns("T")), stored(two_columns("T").index(IndexKind::ordered, {1}))}};
  const auto spilled_by = [&](TableId table) {
    return evaluate_change(table, Rebuild{.memory = gigabyte}, "", bench.setting())
        .request.steps.back()
        .spilled.value;
  };
  CHECK(spilled_by(0) == 0);
  CHECK(spilled_by(1) == Approx(60 * 1'048'576 * 12.0));
}

TEST_CASE("a replica goes to every other node, and statistics read their sample") {
  const Bench bench{{stored(two_columns("T", 1e6).replicate())}};
  const Step copy = replica_steps(bench.stored_tables[0], bench.setting("DW2000c")).front();
  double received = 0;
  for (const double bytes : copy.work.received_bytes) received += bytes;
  CHECK(received == Approx(3 * 12e6));
  CHECK(statistics_step(bench.stored_tables[0], {1}, 0.2, bench.setting()).rows == Approx(2e5));
}

TEST_CASE("an export writes its files to remote storage") {
  const Bench bench{{stored(Table("T", 6e6, {Col("s", "char(99)")}))}};
  TableDesign design = bench.stored_tables[0].design;
  design.external = {{}, FileFormat::csv};
  Step step;
  add_export(step, filled(1e5), design, bench.stored_tables[0].contents, bench.setting());
  CHECK((Bytes{total(step.work.disk_bytes)} / bench.setting().hardware.disk).value ==
        Approx(6e8 / bench.profile.storage_write_bytes_per_s));
}

}  // namespace
}  // namespace poolsim::test
