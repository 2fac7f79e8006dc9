#include "tests/models/load/dock.hpp"

namespace poolsim::test {
namespace {

enum : TableId { heap, temporary, clustered, columnstore, hashed };
using enum FileFormat;

Dock targets() {
  const auto table = [](const std::string& name) {
    return Table(name, 0,
                 {Col("k", "bigint").range("1", "1000000000"), Col("n", "int").distinct(1000),
                  Col("s", "char(60)").distinct(1e6)});
  };
  return Dock({table("H").index(IndexKind::heap), table("#T").index(IndexKind::heap),
               table("B").index(IndexKind::clustered, {0}), table("C"), table("X").hash({0})});
}

// Only parsing takes time: 1 microsecond a row.
Dock parsing_only() {
  Dock dock = targets();
  const Profile usual = dock.profile;
  dock.profile = {.node_cores = 40,
                  .control_cores = 1,
                  .disk_bytes_per_s = 1e18,
                  .storage_bytes_per_s = 1e18,
                  .link_bytes_per_s = 1e18};
  dock.profile.storage_write_bytes_per_s = 1e18;
  dock.profile.node_readers = usual.node_readers;
  dock.profile.csv_split_bytes = 1e9;
  dock.profile.text_row_ns = dock.profile.parquet_row_ns = 1000;
  return dock;
}

TEST_CASE("readers take whole gzip files in waves, and splits of the other formats") {
  Dock dock = parsing_only();
  const auto seconds = [&](FileFormat format, std::int64_t files, double bytes) {
    return dock.seconds(heap, {.rows = in_files(120e6, format, files, bytes)});
  };
  CHECK(seconds(gzip, 1, 1e10) == Approx(120));
  CHECK(seconds(gzip, 20, 1e10) == Approx(6));
  CHECK(seconds(gzip, 30, 1e10) == Approx(2 * 4));
  CHECK(seconds(csv, 1, 1e9) == Approx(120));
  CHECK(seconds(csv, 1, 1e10) == Approx(12));
  CHECK(seconds(parquet, 1, 20 * 128 * mebibyte.value) == Approx(6));
  dock.level = "DW1500c";
  CHECK(seconds(gzip, 1, 1e10) == Approx(120));
  CHECK(seconds(gzip, 60, 1e10) == Approx(2));
  dock.level = "DW100c";
  CHECK(seconds(gzip, 60, 1e10) == Approx(30));
}

TEST_CASE("each file costs its reader a time of its own") {
  Dock dock = parsing_only();
  dock.profile.file_open_s = 0.5;
  CHECK(dock.seconds(heap, {.rows = in_files(20e6, csv, 2000)}) == Approx(1 + 100 * 0.5));
}

TEST_CASE("a load tells what it read, and what splittable files would have taken") {
  Dock dock = parsing_only();
  const Request request = dock.load(heap, {.rows = in_files(120e6, gzip, 1, 2e9)}).request;
  const Observations::Input& input = request.observed.inputs.at(0);
  CHECK(input.is_gzip);
  CHECK(input.bytes.value == Approx(2e9));
  CHECK(input.readers == 1);
  CHECK(input.possible_readers == 20);
  CHECK(input.ideal_time.value == Approx(6));
  CHECK(request.observed.writes.at(0).added == 120'000'000);
  CHECK(operation_name(request.steps.at(0).kind) == "HadoopRoundRobinOperation");
}

TEST_CASE("targets rank as the loading guidance has them") {
  Dock dock = targets();
  const Delivery files{.rows = in_files(120e6, parquet, 60)};
  CHECK(dock.seconds(temporary, files) < dock.seconds(heap, files));
  CHECK(dock.seconds(heap, files) < dock.seconds(clustered, files));
  CHECK(dock.seconds(heap, files) < dock.seconds(columnstore, files));
  CHECK(total(dock.load(temporary, files).request.steps[0].tempdb_bytes) > 0);
  CHECK(total(dock.load(heap, files).request.steps[0].tempdb_bytes) == 0);
}

TEST_CASE("input sorted on the hash key feeds one distribution for each reader") {
  Dock dock = parsing_only();
  dock.profile.compress_value_ns = 1000;
  NewRows rows = in_files(90e6, gzip, 1);
  const double reading = 90;
  rows.sorted_by = Word{"n"};
  CHECK(dock.seconds(hashed, {.rows = rows}) == Approx(reading + 3 * reading / 40).epsilon(0.01));
  rows.sorted_by = Word{"K"};
  const Request sorted = dock.load(hashed, {.rows = rows}).request;
  CHECK(sorted.observed.inputs[0].time.value == Approx(reading + 3 * reading).epsilon(0.01));
  CHECK(sorted.observed.inputs[0].sorted_on_hash_key == "k");
  CHECK(sorted.steps[0].kind == StepKind::hadoop_shuffle);
}

TEST_CASE("a distribution has one writer up to DW2000c") {
  Dock dock = parsing_only();
  dock.profile.parquet_row_ns = 0;
  dock.profile.write_row_ns = 1000;
  const auto [level, writing] =
      GENERATE(table<const char*, int>({{"DW500c", 40}, {"DW1000c", 60}, {"DW2000c", 60}, {"DW6000c", 180}}));
  dock.level = level;
  const auto method = GENERATE(LoadMethod::copy, LoadMethod::polybase);
  CHECK(dock.seconds(heap, {method, {}, in_files(360e6, parquet, 240)}) ==
        Approx(360.0 / writing).epsilon(0.01));
}

TEST_CASE("hashing copies each row once more") {
  Dock dock = parsing_only();
  dock.profile.move_row_ns = 500;
  const Delivery file{.rows = in_files(120e6, gzip, 1)};
  CHECK(dock.seconds(hashed, file) - dock.seconds(columnstore, file) == Approx(60).epsilon(0.01));
}

TEST_CASE("bcp is bound by the control node, at any level") {
  Dock dock = parsing_only();
  dock.profile.dispatch_s = 0.1;
  dock.level = GENERATE("DW100c", "DW6000c");
  const Delivery bcp{LoadMethod::bcp, {{100'000}}, {.rows = 10'000'000}};
  CHECK(dock.seconds(heap, bcp) == Approx(10 + 100 * 0.1));
  CHECK(std::get<Append>(dock.load(heap, bcp).effect->changes[0]).batches == 100);
}

TEST_CASE("single inserts are one ungoverned request of 77 ms a row, into the delta store") {
  Dock dock = targets();
  const Request request = dock.load(columnstore, {LoadMethod::insert, {}, {.rows = 200'000}}).request;
  CHECK(!request.governed);
  CHECK(request.steps.size() == 1);
  CHECK(request.observed.inputs[0].statements == 200'000);
  CHECK(request.observed.inputs[0].time.value == Approx(200'000 * 0.077).epsilon(0.01));
  CHECK(request.observed.writes[0].delta_rows == 200'000);
  const double batched = dock.seconds(columnstore, {LoadMethod::insert, {{1000}}, {.rows = 200'000}});
  CHECK(batched < request.observed.inputs[0].time.value / 100);
  CHECK(dock.seconds(columnstore, {.rows = {.rows = 200'000}}) < batched);
}

TEST_CASE("a load of no rows takes only its fixed time") {
  Dock dock = targets();
  const auto method = GENERATE(LoadMethod::copy, LoadMethod::polybase, LoadMethod::bcp, LoadMethod::insert);
  const double seconds = dock.seconds(hashed, {method, {}, {.rows = 0}});
  CHECK((seconds > 0 && seconds < 2));
}

}  // namespace
}  // namespace poolsim::test
