#include "sim/calibration/observed.hpp"

#include <catch2/catch.hpp>

#include "models/core/text.hpp"
#include "tests/support/scenario_folder.hpp"

namespace poolsim::calibration {
namespace {

struct TimingsFolder : test::ScenarioFolder {
  static Observed observed(const std::string& bytes) {
    write("t.csv", bytes);
    Notes faults;
    Observed result = read_observed("t.csv", faults);
    faults.throw_errors();
    return result;
  }
};

std::string as_utf16(const std::string& ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

}  // namespace

TEST_CASE_METHOD(TimingsFolder, "timings are read however they were saved") {
  const std::string text = GENERATE(
      as<std::string>{}, "name,seconds\na,1.5\nb,1200\n", "a,1.5\nb,1200", "1.5,a\n1200,b",
      "\xEF\xBB\xBFSeconds,Name\r\n1.5,a\r\n\r\n,\r\n1200,b\r\n",
      as_utf16("name\tseconds\r\na\t1.5\r\nb\t1200\r\n"), "sep=;\nname;seconds\na;1,5\nb;1.200",
      "a;1,5\nb;1200,0", "Timings, May\n\nNAME,note,Time (s)\na,,\"1,5\"\nb,x,1 200",
      "name,seconds\na,1.5\nb,\"1,200\"", "query|ms\na|1500\nb|1.2e6", "Query,Duration\na,1.5\nb,1200",
      "name,seconds\n----,-------\na,1.5\nb,1200\n\n(2 rows affected)\n", "name,seconds\na,1500 ms\nb,20min",
      "name,seconds\ra,0:00:01.5\rb,00:20:00\r");
  CAPTURE(text);
  const auto timings = observed(text).timings;
  REQUIRE(timings.size() == 2);
  CHECK(timings[0].name == "a");
  CHECK(timings[0].seconds == Approx(1.5));
  CHECK(timings[1].name == "b");
  CHECK(timings[1].seconds == Approx(1200));
}

TEST_CASE_METHOD(TimingsFolder, "a faulty timing is named with its line") {
  using Fault = std::pair<const char*, const char*>;
  const Fault fault =
      GENERATE(Fault{"name,seconds\na,1\nb,0", "t.csv:3:1: the time of 'b', '0', is not positive"},
               Fault{"a,-2", "'-2', is not positive"}, Fault{"a,1\nb,soon", "'soon', is not a time"},
               Fault{"a,1\nb,nan", "is not a time"}, Fault{"a,1\nb,", "is not a time"},
               Fault{"name,seconds\na,1,5", "more fields"}, Fault{"a\t1,200", "decimal comma"},
               Fault{"a,\"0,76\"\nb,9.600\nc,14.9", "t.csv:2:1: the time of 'b', '9.600', is ambiguous"},
               Fault{"name,minutes\na,1", "cannot tell which"}, Fault{"", "holds no timings"},
               Fault{"request_id,total_elapsed_time\nQID1,5", "no column 'label'"});
  CHECK_THROWS_WITH(observed(fault.first), Catch::Contains(fault.second));
}

TEST_CASE_METHOD(TimingsFolder, "an export's fractions of a millisecond are not thousands") {
  const std::string text =
      GENERATE(as<std::string>{}, "label,total_elapsed_time\na,763.782\nb,9631.303",
               "label\ttotal_elapsed_time\na\t763.782\nb\t9631.303", "label,total_elapsed_time\na,763.782",
               "label;total_elapsed_time\na;763,782");
  CAPTURE(text);
  CHECK(observed(text).timings.at(0).seconds == Approx(0.763782));
  CHECK(observed("label;total_elapsed_time\na;1.500").timings.at(0).seconds == 1.5);
}

TEST_CASE_METHOD(TimingsFolder, "an export gives the working time of its labelled requests that completed") {
  const std::string text =
      "status,end_compile_time,start_time,total_elapsed_time,label,command,result_cache_hit\n"
      "Completed,2024-03-01 10:00:00.100,2024-03-01 10:00:04.100,6500,daily,\"SELECT a,\n b; --\",0\n"
      "Failed,,,20,daily,x,0\n"
      "Completed,,,30,daily,x,1\n"
      "Completed,,,40,NULL,x,-1\n";
  const Observed read = observed(text);
  REQUIRE(read.timings.size() == 1);
  CHECK(read.timings[0].seconds == Approx(2.5));
  CHECK(read.is_less_queueing);
  for (const char* remark : {"(status failed): line 4", "result cache): line 5", "(no label): line 6"})
    CHECK_THAT(join(read.remarks, "\n"), Catch::Contains(remark));

  const Observed mangled = observed(text + "Completed,00:00.1,00:04.1,\"1,500\",other,x,0\n");
  CHECK(!mangled.is_less_queueing);
  CHECK(mangled.timings.at(0).seconds == 6.5);
  CHECK(mangled.timings.at(1).seconds == 1.5);
}

}  // namespace poolsim::calibration
