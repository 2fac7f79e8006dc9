#include <algorithm>
#include <deque>
#include <limits>
#include <optional>
#include <stdexcept>
#include <utility>

#include <simgrid/s4u/Disk.hpp>
#include <simgrid/s4u/Engine.hpp>
#include <simgrid/s4u/Host.hpp>

#include "sim/runtime/folded_work.hpp"
#include "sim/runtime/machines.hpp"
#include "sim/runtime/resource_set.hpp"

namespace poolsim {
namespace {

namespace sg = simgrid::s4u;

constexpr std::uint32_t no_distribution = ResourceSet::no_distribution;
constexpr CpuClaim ungoverned;

Remainder::Resource resource_of(std::size_t kind) {
  return kind == cpu_kind ? Remainder::processors : kind == disk_kind ? Remainder::disks : Remainder::network;
}

// By node, then by kind.
std::vector<SharedResource> resources_of(const Platform& platform) {
  std::vector<SharedResource> resources;
  for (const Platform::Node& node : platform.nodes) {
    resources.emplace_back(node.host->get_core_count(),
                           &node == &platform.control() ? 1 : platform.parallelism);
    resources.emplace_back(node.disk != nullptr ? node.disk->get_read_bandwidth() : 0, unbounded);
    resources.emplace_back(node.link->get_link_up()->get_bandwidth(), unbounded);
    resources.emplace_back(node.link->get_link_down()->get_bandwidth(), unbounded);
  }
  return resources;
}

// A SimGrid model that shares the platform's resources itself, and wakes the loop only when a step ends.
class SharingMachines : public Machines, public simgrid::kernel::resource::Model {
 public:
  SharingMachines(const Platform& platform, EventLoop& loop, bool folds)
      : Model("sharing " + platform.control().host->get_name()),
        platform_(platform),
        loop_(loop),
        resources_(resources_of(platform)) {
    if (!folds) return;
    folder_.emplace(platform.compute_nodes(),
                    [this](std::size_t kind, Folding::Parting parting) { catch_up(kind, parting); });
  }

  Ticket start(const Work& work, CpuClaim claim, OnDone on_done) override {
    if (!work.sent_bytes.empty() && work.sent_bytes.size() != platform_.nodes.size())
      throw std::logic_error("a step's links are not those of the platform");
    auto folded = folder_ ? folder_->fold(work) : nullptr;
    const Ticket id = resources_.open(sg::Engine::get_clock());
    if (id == steps_.size()) steps_.emplace_back();
    RunningStep& step = steps_[id];
    step.on_done = std::move(on_done);
    step.remainder = {};
    step.claim = claim;
    step.folded = std::move(folded);
    step.folded ? add_folded_jobs(id) : add_jobs(work, id);
    add(platform_.compute_nodes(), cpu_kind, {&work.control_cpu.value, 1}, {.weight = claim.weight},
        {id, no_distribution});
    resources_.start(id);
    step.timer = loop_.at(resources_.has_jobs(id) ? EventLoop::never : loop_.now(), [this, id] {
      std::exchange(steps_[id].on_done, {})(resources_.done_at(id));
      resources_.close(id);
    });
    return id;
  }

  Reached cancel(Ticket ticket) override {
    RunningStep& step = steps_[ticket];
    if (step.folded) count_folded_remainder(ticket);
    for (const auto& [index, left] : resources_.remove(ticket, sg::Engine::get_clock())) {
      if (!step.folded || index == platform_.compute_nodes() * kind_count + cpu_kind)
        step.remainder.left(resource_of(index % kind_count), left);
    }
    loop_.drop(step.timer);
    resources_.close(ticket);
    return {step.remainder.share_done(), resources_.done_at(ticket)};
  }

  void set_cpu_bounds(const std::vector<CpuBounds>& bounds) override {
    for (std::size_t node = 0; node < platform_.compute_nodes(); ++node) {
      const std::size_t index = node * kind_count + cpu_kind;
      present(index).set_bounds(bounds);
      resources_.reshare(index);
    }
  }

  Seconds cpu_served() override {
    Seconds served;
    for (std::size_t node = 0; node < platform_.compute_nodes(); ++node)
      served += {present(node * kind_count + cpu_kind).served()};
    return served;
  }

  void abandon() override { resources_.abandon(); }

  // SimGrid asks such a model last, and passes it the delay to the next event of its own (negative if none).
  // Jobs that end before then can be finished here, without a round of the engine for each.
  bool next_occurring_event_is_idempotent() override { return false; }

  double next_occurring_event(double horizon) override {
    const double now = sg::Engine::get_clock();
    const double limit = horizon < 0 ? std::numeric_limits<double>::max() : now + horizon;
    const auto end = resources_.run_to_next_end(limit);
    if (!end) return -1;
    ended_ = &steps_[end->step];
    return std::clamp(end->date - now, 0.0, horizon < 0 ? unbounded : horizon);
  }

  void update_actions_state(double /*now*/, double /*delta*/) override {
    if (ended_ != nullptr) loop_.hasten(std::exchange(ended_, nullptr)->timer);
  }

 private:
  struct RunningStep {
    OnDone on_done;
    EventLoop::Timer timer;
    Remainder remainder;
    CpuClaim claim;
    std::shared_ptr<const FoldedWork> folded;  // null if it has all its jobs

    CpuClaim claim_on(std::size_t kind) const { return kind == cpu_kind ? claim : ungoverned; }
  };

  SharedResource& present(std::size_t index) { return resources_.at(index, sg::Engine::get_clock()); }

  std::span<const double> amounts_on(const Work& work, std::size_t kind, std::size_t node) const {
    const std::span<const double> all = amounts_of(work, kind);
    const std::size_t each = all.size() / nodes_with(kind, platform_.compute_nodes());
    return all.subspan(node * each, each);
  }

  void add_jobs(const Work& work, std::uint32_t id) {
    RunningStep& step = steps_[id];
    for (std::size_t kind = 0; kind < kind_count; ++kind) {
      for (std::size_t node = 0; node < nodes_with(kind, platform_.compute_nodes()); ++node) {
        const std::span<const double> amounts = amounts_on(work, kind, node);
        const auto first =
            kind < send_kind ? static_cast<std::uint32_t>(node * amounts.size()) : no_distribution;
        add(node, kind, amounts, step.claim_on(kind), {id, first});
      }
    }
  }

  void add_folded_jobs(std::uint32_t id) {
    RunningStep& step = steps_[id];
    const double now = sg::Engine::get_clock();
    for (std::size_t kind = 0; kind < kind_count; ++kind) {
      const std::vector<FoldedJob>& jobs = step.folded->jobs[kind];
      const CpuClaim claim = step.claim_on(kind);
      for (auto job = jobs.begin(); job != jobs.end();) {
        const std::size_t node = job->node, index = node * kind_count + kind;
        resources_.at(index, now);
        for (; job != jobs.end() && job->node == node; ++job)
          resources_.add(index, job->amount, claim.weight, {id, no_distribution}, claim.group,
                         {job->count, job->credit});
        resources_.reshare(index);
      }
    }
  }

  // What is left of a folded step's jobs on a node, if they have been served as those on `leader` have.
  std::vector<double> left_on(std::uint32_t id, std::size_t kind, std::size_t node, std::size_t leader) {
    const Work& work = steps_[id].folded->whole;
    const double most_left = present(leader * kind_count + kind).most_left(id);
    if (most_left <= 0) return {};
    const double served = std::ranges::max(amounts_on(work, kind, leader)) - most_left;
    std::vector<double> left;
    for (const double amount : amounts_on(work, kind, node))
      if (amount > std::max(0.0, served)) left.push_back(amount - served);
    return left;
  }

  void count_folded_remainder(std::uint32_t id) {
    RunningStep& step = steps_[id];
    for (std::size_t kind = 0; kind < kind_count; ++kind) {
      for (const double amount : amounts_of(step.folded->whole, kind))
        step.remainder.began(resource_of(kind), amount);
      for (std::size_t node = 0; node < nodes_with(kind, platform_.compute_nodes()); ++node) {
        for (const double left : left_on(id, kind, node, folder_->leader_of(kind, node)))
          step.remainder.left(resource_of(kind), left);
      }
    }
  }

  // A node that stops following gets the jobs that it would have had. Their leader's are credited with them.
  void catch_up(std::size_t kind, Folding::Parting parting) {
    const std::size_t index = parting.node * kind_count + kind;
    present(index);
    for (std::uint32_t id = 0; id < steps_.size(); ++id) {
      RunningStep& step = steps_[id];
      if (!resources_.has_jobs(id) || !step.folded) continue;
      const CpuClaim claim = step.claim_on(kind);
      for (const double left : left_on(id, kind, parting.node, parting.former_leader))
        resources_.add(index, left, claim.weight, {id, no_distribution}, claim.group, {1, 0});
    }
    resources_.reshare(index);
  }

  // One job for each amount above zero; their parts count up from the owner's.
  void add(std::size_t node, std::size_t kind, std::span<const double> amounts, CpuClaim claim,
           SharedResource::Owner owner) {
    if (std::ranges::none_of(amounts, [](double amount) { return amount > 0; })) return;
    const std::size_t index = node * kind_count + kind;
    present(index);
    RunningStep& step = steps_[owner.step];
    for (const double amount : amounts) {
      if (amount > 0) {
        resources_.add(index, amount, claim.weight, owner, claim.group);
        step.remainder.began(resource_of(kind), amount);
      }
      ++owner.part;
    }
    resources_.reshare(index);
  }

  Platform platform_;
  EventLoop& loop_;
  ResourceSet resources_;
  std::optional<WorkFolder> folder_;
  std::deque<RunningStep> steps_;
  RunningStep* ended_ = nullptr;
};

}  // namespace

std::shared_ptr<Machines> sharing_machines(const Platform& platform, EventLoop& loop, bool folds) {
  auto machines = std::make_shared<SharingMachines>(platform, loop, folds);
  sg::Engine::get_instance()->add_model(machines);
  return machines;
}

}  // namespace poolsim
