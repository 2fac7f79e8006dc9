#include <catch2/catch.hpp>

#include "tests/sim/runtime/test_pool.hpp"

namespace poolsim::test {
namespace {

TEST_CASE("a shuffle's streams give way to scans, and share an otherwise idle CPU") {
  TestPool pool;
  pool.simulation.backend = GENERATE(Backend::sharing, Backend::native);
  Work shuffle = cpu(2);
  shuffle.streams = {.cpu_s = 1, .weight = 0.1};
  SECTION("beside a scan, they get 0.1 / 1.1 of it, and the rest of the step half") {
    pool.add("shuffle", {}, shuffle);
    pool.add("scan", {}, cpu(100));
    CHECK(pool.run().at("shuffle.latency.max") == Approx(11 + 4));
  }
  SECTION("among themselves, they lose nothing") {
    pool.add("shuffle", {.clients = 5}, shuffle);
    CHECK(pool.run().at("shuffle.latency.max") == Approx(5 * 3));
  }
  SECTION("a cancelled step counts them as part of its work") {
    const double after = GENERATE(0.5, 2.5);
    pool.add("shuffle", {}, shuffle).entries[0].cancel_after = Seconds{after};
    CHECK(pool.run().at("steps_done") == Approx(after / 3));
  }
}

}  // namespace
}  // namespace poolsim::test
