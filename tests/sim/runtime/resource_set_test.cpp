#include "sim/runtime/resource_set.hpp"

#include <algorithm>
#include <map>

#include <catch2/catch.hpp>

#include "models/core/random.hpp"

using namespace poolsim;

namespace {

constexpr std::size_t resource_count = 5, part_count = 3;
constexpr double rate_cap = 2;

double capacity_of(std::size_t resource) {
  return 1 + 2 * static_cast<double>(resource);
}

// Processor sharing by the book: every job is kept up to date at every event.
struct EagerJobs {
  struct Job {
    ResourceSet::StepId step;
    std::uint32_t part;
    std::size_t resource;
    double left;
  };
  std::vector<Job> jobs;
  std::map<ResourceSet::StepId, PerDistribution> done_at;
  double now = 0;

  // Gives the dates of the steps that end by `limit`.
  std::map<ResourceSet::StepId, double> run(double limit) {
    std::map<ResourceSet::StepId, double> ends;
    while (now < limit && !jobs.empty()) {
      std::vector<double> rates;
      double pass = limit - now;
      for (const Job& job : jobs) {
        const auto rivals = static_cast<double>(std::ranges::count(jobs, job.resource, &Job::resource));
        rates.push_back(std::min(rate_cap, capacity_of(job.resource) / rivals));
        pass = std::min(pass, job.left / rates.back());
      }
      now += pass;
      for (std::size_t i = 0; i < jobs.size(); ++i) {
        jobs[i].left -= pass * rates[i];
        ends[jobs[i].step] = done_at[jobs[i].step][jobs[i].part] = now;
      }
      std::erase_if(jobs, [](const Job& job) { return job.left < 1e-12; });
    }
    now = limit;
    for (const Job& job : jobs) ends.erase(job.step);
    return ends;
  }
};

struct BothWays {
  ResourceSet lazy;
  EagerJobs eager;

  void add_job(ResourceSet::StepId id, Key key) {
    const std::size_t resource = key.bits() % resource_count;
    const double amount = 0.01 + 4 * key.with(1).uniform();
    const auto part = static_cast<std::uint32_t>(key.with(2).bits() % part_count);
    lazy.at(resource, eager.now);
    lazy.add(resource, amount, 1, {id, part}, 0);
    lazy.reshare(resource);
    eager.jobs.push_back({id, part, resource, amount});
  }

  void start_step(Key key) {
    const ResourceSet::StepId id = lazy.open(eager.now);
    eager.done_at[id].fill(eager.now);
    for (std::size_t job = 0; job <= key.bits() % 8; ++job) add_job(id, key.with(job));
    lazy.start(id);
  }

  void close(ResourceSet::StepId id) {
    for (std::size_t part = 0; part < part_count; ++part)
      CHECK(lazy.done_at(id)[part] == Approx(eager.done_at[id][part]).epsilon(1e-9));
    lazy.close(id);
  }

  void cancel(ResourceSet::StepId id) {
    double difference = 0;
    for (const ResourceSet::Removed& job : lazy.remove(id, eager.now)) difference += job.left;
    for (const EagerJobs::Job& job : eager.jobs) {
      if (job.step != id) continue;
      difference -= job.left;
      eager.done_at[id][job.part] = unbounded;
    }
    CHECK(difference == Approx(0).margin(1e-8));
    std::erase_if(eager.jobs, [&](const EagerJobs::Job& job) { return job.step == id; });
    close(id);
  }

  void run(double limit) {
    auto expected = eager.run(limit);
    while (const auto end = lazy.run_to_next_end(limit)) {
      REQUIRE(expected.contains(end->step));
      CHECK(end->date == Approx(expected.extract(end->step).mapped()).epsilon(1e-9));
      close(end->step);
    }
    REQUIRE(expected.empty());
  }
};

}  // namespace

TEST_CASE("steps that watch one resource end when they would if every job were followed") {
  const Key seed = Key(1).with(GENERATE(range<std::size_t>(0, 20)));
  std::vector<SharedResource> resources;
  for (std::size_t i = 0; i < resource_count; ++i) resources.emplace_back(capacity_of(i), rate_cap);
  BothWays both{ResourceSet(resources), {}};
  for (std::size_t event = 0; event < 100; ++event) {
    const Key key = seed.with(event);
    const std::vector<EagerJobs::Job>& jobs = both.eager.jobs;
    const double choice = key.uniform();
    if (jobs.empty() || choice < 0.6)
      both.start_step(key.with(0));
    else if (choice < 0.85)
      both.add_job(jobs[key.with(1).bits() % jobs.size()].step, key.with(2));
    else
      both.cancel(jobs[key.with(1).bits() % jobs.size()].step);
    both.run(both.eager.now + 3 * key.with(3).uniform());
  }
  both.run(1e6);
}
