#include "sim/runtime/folding.hpp"

#include <catch2/catch.hpp>

#include "models/core/random.hpp"
#include "tests/sim/runtime/test_pool.hpp"

using namespace poolsim;
using namespace poolsim::test;

namespace {

struct Unevenness {
  double scatter, hot;  // between all distributions; and the factor of one of them
};

// The key decides where the work lies.
Work keyed_step(Key key, double size, Unevenness unevenness, std::size_t nodes) {
  Work work{.fixed = {0.01}, .sent_bytes = std::vector<double>(nodes + 1), .received_bytes = work.sent_bytes};
  for (std::size_t d = 0; d < distribution_count; ++d) {
    const double own = size * (1 + unevenness.scatter * (2 * key.with(d).uniform() - 1)) *
                       (d == key.bits() % distribution_count ? unevenness.hot : 1);
    work.cpu_s[d] = own;
    work.disk_bytes[d] = 3e7 * own;
    work.received_bytes[d * nodes / distribution_count] += 5e7 * own;
  }
  std::fill_n(work.sent_bytes.begin(), nodes, 5e7 * total(work.cpu_s) / static_cast<double>(nodes));
  return work;
}

TestPool pool_of_nodes(std::size_t nodes) {
  TestPool pool("DW30000c");
  pool.simulation.hardware = {.nodes = nodes, .cores = 16, .parallelism = 4, .disk = {1e9}, .link = {1e9}};
  return pool;
}

void check_against_exact(TestPool& pool, const std::vector<std::string>& figures) {
  const Figures folded = pool.run();
  pool.simulation.backend = Backend::sharing;
  const Figures exact = pool.run();
  for (const std::string& figure : figures) {
    INFO(figure);
    CHECK(folded.at(figure) == Approx(exact.at(figure)).epsilon(0.01));
  }
}

}  // namespace

TEST_CASE("folding keeps all the work, and the largest job") {
  const std::size_t nodes = GENERATE(1, 6, 60);
  Folding folding(nodes);
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const PerDistribution amounts = keyed_step(Key(seed / 8), 1, {0.3, 5}, nodes).cpu_s;
    folding.learn(amounts);
    if (seed == 2) folding.choose_leaders();
    double credited = 0, most = 0;
    for (const FoldedJob& job : folding.fold(amounts)) {
      credited += job.amount * job.credit;
      most = std::max(most, job.amount);
    }
    CHECK(credited == Approx(total(amounts)));
    CHECK(most == Approx(largest(amounts)).epsilon(0.002));
  }
}

TEST_CASE("even work folds into one job") {
  Folding folding(6);
  folding.learn(filled(2));
  folding.choose_leaders();
  const std::vector<FoldedJob> jobs = folding.fold(filled(2));
  REQUIRE(jobs.size() == 1);
  CHECK(jobs[0].amount == 2);
  CHECK(jobs[0].count == 10);
  CHECK(jobs[0].credit == 60);
}

TEST_CASE("folded latencies are within 1 % of the exact ones") {
  const std::size_t nodes = GENERATE(1, 6, 60);
  const Unevenness unevenness = GENERATE(Unevenness{0.001, 1}, Unevenness{0.1, 1}, Unevenness{0.5, 10});
  CAPTURE(nodes, unevenness.scatter);
  TestPool pool = pool_of_nodes(nodes);
  const auto request = [&](std::uint64_t key, double size) {
    return TestPool::Statements{request_of({keyed_step(Key(key), size, unevenness, nodes),
                                            keyed_step(Key(key + 1), size / 2, unevenness, nodes)})};
  };
  // On one node, about 80 % of what the CPU can serve.
  const double rate = 0.55 / (0.2 * (60.0 / static_cast<double>(nodes) + unevenness.hot / 2) / 16 + 0.02);
  pool.simulation.duration = Seconds{3000 / rate};
  pool.add("short", {.rate_per_s = 0.8 * rate}, {request(1, 0.05), request(2, 0.1)});
  pool.add("long", {.rate_per_s = 0.2 * rate}, {request(4, 0.3)}, ResourceClass::staticrc60);
  check_against_exact(pool, {"short.latency.mean", "short.latency.p95", "long.latency.mean",
                             "long.latency.p95", "pool.cpu_pct"});
}

TEST_CASE("a node that turns hot late in a run meets the work that was already there") {
  TestPool pool = pool_of_nodes(6);
  pool.add("first", {.clients = 1, .repeat = 2100}, cpu(0.001));
  pool.add("load", {.first = {100}}, cpu(100));
  Work lookup;
  lookup.cpu_s[45] = 8;
  pool.add("lookup", {.first = {110}}, lookup);
  // Eleven equal jobs share 16 cores, so the lookup takes 5.5 s, and the node has 1,008 core-seconds in all.
  const Figures figures = pool.run();
  CHECK(figures.at("lookup.latency.max") == Approx(8 / (16.0 / 11)));
  CHECK(figures.at("load.latency.max") == Approx(1008.0 / 16));
}
