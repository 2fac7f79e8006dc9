// What docs/capacity.md says of the retailer.
#include "tests/sim/cli/fixture.hpp"

namespace poolsim::test {
namespace {

struct Retailer : Program {
  // Several of them miss a target on purpose.
  Json guide(const std::string& name, int status) const {
    const Outcome outcome = run({"run", example("retail/guides/" + name), "--strict", "--format", "json"});
    CHECK(outcome.err.empty());
    CHECK(outcome.status == status);
    return Json::parse(outcome.out);
  }
};

TEST_CASE_METHOD(Retailer, "loads starve the dashboards; isolation cures it, and importance helps one user") {
  const Json starved = guide("backfill", 1);
  CHECK(number(starved, "/workloads/dashboards/waited_for_s/memory") > 0);

  // 60 % reserved leaves room for one grant of 22 %.
  const Json isolated = guide("isolated", 0);
  CHECK(number(isolated, "/workloads/backfill/peak_running") == 1);
  CHECK(number(isolated, "/workloads/dashboards/latency_s/p95") <
        number(starved, "/workloads/dashboards/latency_s/p95") / 3);

  CHECK(number(guide("important", 1), "/workloads/finance/queue_wait_s/max") <
        number(starved, "/workloads/finance/queue_wait_s/max") / 2);
}

TEST_CASE_METHOD(Retailer, "a weekend's pause saves its hours, and costs Monday a cold start") {
  const Json cold = guide("monday", 0);
  const Json warm = guide("never-paused", 0);
  // DW500c is $6 an hour. The pool resumes within the second of ten hours, and runs 116 hours of a week's
  // 168.
  CHECK(number(cold, "/pool/compute_cost_usd") == Approx(9 * 6));
  CHECK(number(warm, "/pool/compute_cost_usd") == Approx(10 * 6));
  CHECK(number(warm, "/pool/cost_usd_per_month") == Approx(730 * 6 + 23));
  CHECK(number(cold, "/pool/cost_usd_per_month") == Approx(730 * 6 * 116 / 168.0 + 23).epsilon(0.001));
  CHECK(number(cold, "/workloads/marts/latency_s/max") >
        1.1 * number(warm, "/workloads/marts/latency_s/max"));
}

TEST_CASE_METHOD(Retailer, "a scale-down by the clock kills a late job, and one by the last job does not") {
  const Json killed = guide("late-files", 1);
  CHECK(number(killed, "/workloads/marts/failed") == 1);
  const Json spared = guide("scale-by-step", 0);
  CHECK(number(spared, "/workloads/marts/completed") == 1);
  // Two hours at $24, and seven at $6.
  CHECK(number(spared, "/pool/compute_cost_usd") == Approx(2 * 24 + 7 * 6));
}

}  // namespace
}  // namespace poolsim::test
