#include "tests/models/load/dock.hpp"

namespace poolsim::test {
namespace {

Intake lake() {
  return {{},
          {},
          {{{"*/sales/2023/*"}, in_files(7000, FileFormat::parquet, 60, 400)},
           {{"*/sales/2023/11/*"}, in_files(600, FileFormat::parquet, 5, 30)},
           {{"sales/2024/"}, {.rows = 1400}},
           {{"ref/[a]*.csv"}, in_files(9, FileFormat::csv, 1)}},
          {}};
}

std::int64_t rows_at(const std::string& path) {
  return lake().files_at({{"https://lake.example/raw/" + path}}).rows;
}

TEST_CASE("the most specific pattern describes a location, in any case") {
  CHECK(rows_at("Sales/2023/10/*.parquet") == 7000);
  CHECK(rows_at("sales/2023") == 7000);
  CHECK(rows_at("sales/2023/11/") == 600);
  CHECK(rows_at("sales/2024/01/a.parquet") == 1400);
  CHECK(rows_at("ref/[A]1.CSV") == 9);
  CHECK(lake().files_at({{"/sales/2023/"}}).rows == 7000);
  CHECK_THROWS_AS(rows_at("presales/2024/"), InputError);
  CHECK_THROWS_AS(rows_at("sales/20234/"), InputError);
  CHECK_THROWS_AS(rows_at("other/*"), InputError);
}

TEST_CASE("a folder is everything under it, and several locations add up") {
  CHECK(rows_at("sales/") == 8400);
  CHECK(rows_at("sales/*") == 8400);
  const NewRows both = lake().files_at({{"sales/2023/"}, {"sales/2024/"}});
  CHECK(both.rows == 8400);
  CHECK(both.files->value == 72);
  CHECK(both.total_size->value.value == Approx(480));
  CHECK_THROWS_AS(lake().files_at({{"sales/2023/"}, {"ref/[a].csv"}}), InputError);
}

TEST_CASE("AUTO_CREATE_TABLE takes the files' columns") {
  CHECK_THROWS_AS(Intake::design_for("T", {.rows = 1}), InputError);
  const TableDesign design =
      Intake::design_for("T", {.columns = {Col("a", "int").not_null().said, Col("b", "date").said}});
  CHECK(design.column_names() == std::vector<std::string>{"a", "b"});
  CHECK(!design.columns[0].nullable);
  CHECK(design.distribution == DistributionKind::round_robin);
}

TEST_CASE("an external table holds the same rows all day, and new ones the next") {
  Dock dock({}, {{{"trips/*"}, in_files(5000, FileFormat::csv, 3, 1e6)}});
  const TableDesign design{.name = "ext.Trip",
                           .columns = {{"TripID", {TypeKind::bigint}}},
                           .external = {{{"lake/trips/"}, FileFormat::gzip}}};
  const auto first_key = [&] {
    const StoredTable table =
        dock.intake.external_table(design, dock.defined.schema, dock.setting(), dock.notes);
    CHECK(table.contents.rows == 5000);
    CHECK(table.design.external->files == 3);
    CHECK(table.design.external->format == FileFormat::gzip);
    return table.contents.columns[0].values->extent()->low;
  };
  CHECK(first_key() == 1);
  dock.now = dock.now + one_hour;
  CHECK(first_key() == 1);
  dock.now = dock.now + one_day;
  CHECK(first_key() == 5001);
}

TEST_CASE("a folder of a thousand entries counts each once, but none that lies within another") {
  std::vector<FileSet> files;
  files.reserve(1001);
  for (int day = 0; day < 1000; ++day)
    files.push_back({{"*/sales/day" + std::to_string(day) + "/*"}, {.rows = 10}});
  files.push_back({{"*/sales/day7/late/*"}, {.rows = 3}});
  CHECK(Intake({}, {}, files, {}).files_at({{"sales/"}}).rows == 10'000);
}

TEST_CASE("entries that add up to more rows or files than can be counted are refused") {
  const auto together = [](const NewRows& a, const NewRows& b) {
    return Intake({}, {}, {{{"in/a/"}, a}, {{"in/b/"}, b}}, {}).files_at({{"in/"}});
  };
  const NewRows half{.rows = 500'000'000'000'000};
  CHECK(together(half, half).rows == 1'000'000'000'000'000);
  CHECK_THROWS_AS(together(half, {.rows = half.rows + 1}), InputError);
  CHECK_THROWS_AS(together(half, in_files(1, FileFormat::csv, 1'000'000'000)), InputError);
}

}  // namespace
}  // namespace poolsim::test
