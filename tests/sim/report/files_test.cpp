#include <algorithm>
#include <fstream>
#include <map>

#include <catch2/catch.hpp>
#include <unistd.h>

#include "sim/report/output_folder.hpp"
#include "tests/sim/report/fixtures.hpp"

namespace poolsim::test {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;
using Contents = std::map<std::string, std::string>;

std::string csv_of(const Grid::Row& row) {
  return written(report_of(grid_of({"a", "b"}, {row}), "view").csv);
}

int bare_commas(const std::string& line) {
  int commas = 0;
  bool is_quoted = false;
  for (const char c : line) {
    is_quoted = is_quoted != (c == '"');
    if (c == ',' && !is_quoted) ++commas;
  }
  return commas;
}

TEST_CASE("CSV quotes text as RFC 4180 does, and leaves numbers bare") {
  CHECK(csv_of({"say \"hi\", then\ngo", -1.5}) == "a,b\n\"say \"\"hi\"\", then\ngo\",-1.5\n");
  CHECK(csv_of({Grid::Field(), std::int64_t{-17'400'000'000}}) == "a,b\n,-17400000000\n");
}

TEST_CASE("text that starts like a formula stays text") {
  const std::string start = GENERATE("=", "+", "-", "@", "\t", "\r");
  CHECK(csv_of({start + "1", "1" + start}) == "a,b\n\"'" + start + "1\",\"1" + start + "\"\n");
}

TEST_CASE("the CSV of a run has a row for each workload and statement, and that of a check for each table") {
  Result result = sample_result();
  const std::vector<std::string> lines = lines_of(written(report_of(result).csv));
  REQUIRE(lines.size() == 3);
  CHECK(lines[0].starts_with(
      "workload,statement,completed,failed,latency_mean_s,latency_p50_s,latency_p95_s,"));
  CHECK(lines[1].starts_with("\"dashboard\",,598,2,0.333333333,0.25,6.5,"));
  CHECK(lines[2].find("\"ShuffleMoveOperation\",360000,12000000000,0,0,") != std::string::npos);
  result.simulated = false;
  CHECK(
      lines_of(written(report_of(result).csv)).at(1).starts_with("\"Sales.Orders\",600000000,17400000000,"));
}

TEST_CASE("every row of every CSV file is as wide as its header") {
  Result result = sample_day();
  result.simulated = GENERATE(true, false);
  result.logs = {{.covered = 1, .statements = {{.requests = 1}}}};
  std::vector<OutputFile> files = report_of(result).files;
  CHECK(files.size() == 18);
  files.push_back({"summary.csv", report_of(result).csv});
  for (const OutputFile& file : files) {
    if (file.name == "result.json") continue;
    CAPTURE(file.name);
    const std::vector<std::string> lines = lines_of(written(file.write));
    REQUIRE((lines.size() > 1 || (file.name == "bill.csv" && !result.simulated)));
    for (const std::string& line : lines) CHECK(bare_commas(line) == bare_commas(lines[0]));
  }
}

TEST_CASE("snapshots of different shapes share one CSV file") {
  const Result result = sample_result();
  const std::vector<OutputFile> files = report_of(result).files;
  const auto lines = lines_of(written(std::ranges::find(files, "snapshots.csv", &OutputFile::name)->write));
  REQUIRE(lines.size() == 4);
  CHECK(lines[0] == "snapshot,workload,statement,command,table,at,ROWS,DISTRIBUTION_ID,partition_number");
  CHECK(lines[2].ends_with(",7,2,"));
  CHECK(lines[3].ends_with("00:01:00.000\",,,3"));
}

struct Scratch {
  fs::path folder = fs::temp_directory_path() / ("poolsim-report-" + std::to_string(getpid()));
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder, ignored);
  }

  Contents contents() const {
    Contents all;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      std::string& text = all[entry.path().filename()];
      if (entry.is_regular_file()) std::getline(std::ifstream(entry.path()), text);
    }
    return all;
  }
};

Writer saying(const char* text) {
  return [text](std::ostream& out) { out << text; };
}

TEST_CASE_METHOD(Scratch, "output files are replaced together or not at all") {
  write_folder(folder, {{"a", saying("old")}, {"b", saying("old")}});
  SECTION("success") {
    write_folder(folder, {{"a", saying("new")}, {"c", saying("new")}});
    CHECK(contents() == Contents{{"a", "new"}, {"b", "old"}, {"c", "new"}});
  }
  SECTION("a write fails") {
    const Writer failing = [](std::ostream& out) { out.setstate(std::ios::badbit); };
    CHECK_THROWS_AS(write_folder(folder, {{"a", saying("new")}, {"b", failing}}), InputError);
    CHECK(contents() == Contents{{"a", "old"}, {"b", "old"}});
  }
  SECTION("a folder is in the way") {
    fs::create_directory(folder / "c");
    CHECK_THROWS_WITH(write_folder(folder, {{"a", saying("new")}, {"c", saying("new")}}),
                      Contains("Is a directory"));
    CHECK(contents() == Contents{{"a", "old"}, {"b", "old"}, {"c", ""}});
  }
  SECTION("the folder is a file") {
    CHECK_THROWS_WITH(write_folder(folder / "a", {}), Contains("cannot create the folder"));
  }
}

}  // namespace
}  // namespace poolsim::test
