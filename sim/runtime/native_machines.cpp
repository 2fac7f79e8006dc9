#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>
#include <tuple>

#include <simgrid/s4u/Actor.hpp>
#include <simgrid/s4u/Comm.hpp>
#include <simgrid/s4u/Disk.hpp>
#include <simgrid/s4u/Engine.hpp>
#include <simgrid/s4u/Exec.hpp>
#include <simgrid/s4u/Host.hpp>
#include <simgrid/s4u/Io.hpp>

#include "sim/runtime/machines.hpp"
#include "sim/runtime/shared_resource.hpp"

namespace poolsim {
namespace {

namespace sg = simgrid::s4u;

constexpr double least_priority = 1e-4;  // SimGrid divides by it

std::uint64_t whole_bytes(double bytes) {
  return static_cast<std::uint64_t>(std::ceil(bytes));
}

// One SimGrid activity for each job, shared by SimGrid's own max-min solver.
class NativeMachines : public Machines {
 public:
  NativeMachines(Platform platform, EventLoop& loop) : platform_(std::move(platform)), loop_(loop) {}

  Ticket start(const Work& work, CpuClaim claim, OnDone on_done) override {
    const Ticket ticket = ++last_ticket_;
    const auto step = steps_[ticket] = std::make_shared<RunningStep>();
    step->began = sg::Engine::get_clock();
    step->claim = claim;
    start_distributions(work, claim.weight, step->jobs);
    if (const double seconds = work.control_cpu.value; seconds > 0)
      step->jobs.push_back(
          {start_exec(platform_.control().host, seconds, 1, claim.weight), Remainder::processors, seconds});
    start_flows(work, step->jobs);
    reweigh();
    step->timer = loop_.at(EventLoop::never, [this, ticket, on_done = std::move(on_done)] {
      on_done(reached_by(*steps_.extract(ticket).mapped()).done_at);
    });
    step->waiter = sg::Actor::create("step", platform_.control().host, [this, weak = std::weak_ptr(step)] {
      const auto own = weak.lock();
      if (bounds_.size() > 1) reweigh_as_jobs_end(*own);
      for (const Job& job : own->jobs) job.activity->wait();
      loop_.hasten(own->timer);
    });
    return ticket;
  }

  Reached cancel(Ticket ticket) override {
    const auto step = steps_.extract(ticket).mapped();
    const Reached reached = reached_by(*step);
    cpu_started_ -= cpu_left(*step);
    step->waiter->kill();
    cancel_jobs(*step);
    loop_.drop(step->timer);
    reweigh();
    return reached;
  }

  void set_cpu_bounds(const std::vector<CpuBounds>& bounds) override {
    bounds_ = bounds;
    reweigh();
  }

  Seconds cpu_served() override {
    Seconds served = cpu_started_;
    for (const auto& [ticket, step] : steps_) served -= cpu_left(*step);
    return served;
  }

  void abandon() override {
    for (const auto& [ticket, step] : steps_) cancel_jobs(*step);
    steps_.clear();
  }

 private:
  struct Job {
    sg::ActivityPtr activity;
    Remainder::Resource resource = Remainder::network;
    double amount = 0;
    std::optional<std::size_t> distribution;
  };
  struct RunningStep {
    double began = 0;
    CpuClaim claim;
    std::vector<Job> jobs;
    sg::ActorPtr waiter;
    EventLoop::Timer timer;
  };

  static double left_of(const Job& job) {
    if (job.activity->get_state() != sg::Activity::State::STARTED) return 0;
    return job.activity->get_remaining() /
           (job.resource == Remainder::processors ? flops_per_core_second : 1);
  }

  static bool uses_compute_cpu(const Job& job) {
    return job.resource == Remainder::processors && job.distribution && left_of(job) > 0;
  }

  static sg::ExecPtr exec_of(const Job& job) { return boost::static_pointer_cast<sg::Exec>(job.activity); }

  // SimGrid knows no groups, so each job's priority is set to the cores that it is due.
  void reweigh() {
    if (bounds_.size() <= 1) return;
    std::vector<SharedResource> cpus;
    for (std::size_t node = 0; node < platform_.compute_nodes(); ++node)
      cpus.emplace_back(platform_.nodes[node].host->get_core_count(), platform_.parallelism)
          .set_bounds(bounds_);
    std::vector<std::tuple<sg::ExecPtr, std::size_t, CpuClaim>> running;
    for (const auto& [ticket, step] : steps_) {
      for (const Job& job : step->jobs) {
        if (!uses_compute_cpu(job)) continue;
        const std::size_t node = platform_.node_of(*job.distribution);
        cpus[node].add(job.amount, step->claim.weight, {}, step->claim.group);
        running.emplace_back(exec_of(job), node, step->claim);
      }
    }
    for (SharedResource& cpu : cpus) cpu.reshare();
    for (const auto& [exec, node, claim] : running)
      exec->update_priority(std::max(least_priority, cpus[node].rate_of(claim.weight, claim.group)));
  }

  void reweigh_as_jobs_end(const RunningStep& step) {
    while (true) {
      std::vector<sg::ExecPtr> running;
      for (const Job& job : step.jobs)
        if (uses_compute_cpu(job)) running.push_back(exec_of(job));
      if (running.empty()) return;
      sg::Exec::wait_any(running);
      reweigh();
    }
  }

  static Seconds cpu_left(const RunningStep& step) {
    Seconds left;
    for (const Job& job : step.jobs)
      if (job.resource == Remainder::processors && job.distribution) left += {left_of(job)};
    return left;
  }

  static Reached reached_by(const RunningStep& step) {
    Remainder remainder;
    PerDistribution done_at = filled(step.began);
    for (const Job& job : step.jobs) {
      const double left = left_of(job);
      remainder.began(job.resource, job.amount);
      remainder.left(job.resource, left);
      if (!job.distribution) continue;
      double& date = done_at[*job.distribution];
      const Seconds ended = left > 0 ? EventLoop::never : Seconds{job.activity->get_finish_time()};
      date = std::max(date, ended.value);
    }
    return {remainder.share_done(), done_at};
  }

  static void cancel_jobs(const RunningStep& step) {
    for (const Job& job : step.jobs)
      if (job.activity->get_state() == sg::Activity::State::STARTED) job.activity->cancel();
  }

  // SimGrid multiplies the flops by the threads, and heeds a priority only once a threaded execution runs.
  static sg::ExecPtr start_exec(sg::Host* host, double core_seconds, int threads, double weight) {
    const sg::ExecPtr exec =
        sg::Exec::init()->set_flops_amount(core_seconds * flops_per_core_second / threads);
    exec->set_thread_count(threads)->set_host(host)->start();
    return exec->update_priority(weight);
  }

  void start_distributions(const Work& work, double weight, std::vector<Job>& jobs) {
    for (std::size_t d = 0; d < distribution_count; ++d) {
      const Platform::Node& node = platform_.nodes[platform_.node_of(d)];
      if (work.cpu_s[d] > 0) {
        jobs.push_back({start_exec(node.host, work.cpu_s[d], platform_.parallelism, weight),
                        Remainder::processors, work.cpu_s[d], d});
        cpu_started_ += {work.cpu_s[d]};
      }
      if (const double bytes = work.disk_bytes[d]; bytes > 0)
        jobs.push_back({node.disk->read_async(whole_bytes(bytes)), Remainder::disks, bytes, d});
    }
  }

  // Each sender's bytes are split in proportion to what the nodes receive, which keeps both sets of totals.
  // The share that falls to the sender itself goes to the switch and back.
  void start_flows(const Work& work, std::vector<Job>& jobs) const {
    const double all = std::accumulate(work.received_bytes.begin(), work.received_bytes.end(), 0.0);
    for (std::size_t from = 0; from < work.sent_bytes.size(); ++from)
      for (std::size_t to = 0; to < work.received_bytes.size(); ++to)
        if (const double bytes = work.sent_bytes[from] * work.received_bytes[to] / all; bytes > 0)
          jobs.push_back({sg::Comm::sendto_async(platform_.nodes.at(from).host, platform_.nodes.at(to).host,
                                                 whole_bytes(bytes)),
                          Remainder::network, bytes});
  }

  Platform platform_;
  EventLoop& loop_;
  std::map<Ticket, std::shared_ptr<RunningStep>> steps_;
  Ticket last_ticket_ = 0;
  Seconds cpu_started_;
  std::vector<CpuBounds> bounds_;
};

}  // namespace

std::shared_ptr<Machines> native_machines(const Platform& platform, EventLoop& loop) {
  return std::make_shared<NativeMachines>(platform, loop);
}

}  // namespace poolsim
