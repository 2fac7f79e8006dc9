#include <algorithm>
#include <vector>

#include "tests/sim/cli/fixture.hpp"

// Expected values were measured on real pools; docs/accuracy.md gives the sources.
namespace poolsim::test {
namespace {

double error_of(double predicted, double measured) {
  return std::max(predicted / measured, measured / predicted);
}

std::vector<std::string> operations(const Json& explanation) {
  std::vector<std::string> names;
  for (const Json& step : explanation.at("steps")) names.push_back(step.at("operation"));
  return names;
}

TEST_CASE_METHOD(Program, "the WWI tables have the published sizes, and the queries the published times") {
  const Json result = json({"run", example("wwi/wwi")});
  CHECK(error_of(number(result, "/tables/Sale_Heap/size_bytes"), 16'945'032 * 1024.0) <= 1.25);
  CHECK(error_of(number(result, "/tables/Sale_Hash/size_bytes"), 6'194'824 * 1024.0) <= 1.25);
  const auto seconds = [&](const std::string& name) {
    return number(result, "/workloads/lab/statements/" + name + "/latency_s/mean");
  };
  CHECK(error_of(seconds("q1_heap"), 28.906) <= 2);
  // Timed at the client; 2.9 times the rows took only 8 s, so much of it is not the query's own work.
  CHECK(seconds("q1_hash") < 7);
  CHECK(error_of(seconds("q1_hash"), 7) <= 3);
  CHECK(error_of(seconds("q2_heap"), 36.427) <= 2);
}

TEST_CASE_METHOD(Program, "the WWI plans have the published steps") {
  using Steps = std::vector<std::string>;
  const Json q1 = json({"explain", example("wwi/wwi"), "q1_heap"});
  CHECK(operations(q1) ==
        Steps{"RandomIDOperation", "OnOperation", "ShuffleMoveOperation", "ReturnOperation", "OnOperation"});
  CHECK(number(q1, "/steps/2/rows") == Approx(47'868'719).epsilon(0.01));
  CHECK(operations(json({"explain", example("wwi/wwi"), "q1_hash"})) == Steps{"ReturnOperation"});
  const Json q2 = json({"explain", example("wwi/wwi"), "q2_heap"});
  CHECK(operations(q2) == Steps{"RandomIDOperation", "OnOperation", "ShuffleMoveOperation", "OnOperation",
                                "PartitionMoveOperation", "ReturnOperation", "OnOperation", "OnOperation"});
  CHECK(number(q2, "/steps/4/rows") == 60);
}

}  // namespace
}  // namespace poolsim::test
