#include <algorithm>
#include <deque>
#include <limits>
#include <utility>

#include <simgrid/s4u/Disk.hpp>
#include <simgrid/s4u/Engine.hpp>
#include <simgrid/s4u/Host.hpp>

#include "sim/runtime/machines.hpp"
#include "sim/runtime/shared_resource.hpp"
#include "sim/runtime/tournament.hpp"

namespace poolsim {
namespace {

namespace sg = simgrid::s4u;

enum Kind : std::size_t { cpu, disk, send, receive, kind_count };

constexpr std::uint32_t no_distribution = distribution_count;
constexpr CpuClaim ungoverned;

Remainder::Resource resource_of(std::size_t kind) {
  return kind == cpu ? Remainder::processors : kind == disk ? Remainder::disks : Remainder::network;
}

// A SimGrid model that shares the platform's resources itself, and wakes the loop only when a step ends.
class SharingMachines : public Machines, public simgrid::kernel::resource::Model {
 public:
  SharingMachines(const Platform& platform, EventLoop& loop)
      : Model("sharing " + platform.control().host->get_name()),
        platform_(platform),
        loop_(loop),
        ends_(platform.nodes.size() * kind_count) {
    for (const Platform::Node& node : platform.nodes) {
      resources_.emplace_back(node.host->get_core_count(),
                              &node == &platform.control() ? 1 : platform.parallelism);
      resources_.emplace_back(node.disk != nullptr ? node.disk->get_read_bandwidth() : 0, unbounded);
      resources_.emplace_back(node.link->get_link_up()->get_bandwidth(), unbounded);
      resources_.emplace_back(node.link->get_link_down()->get_bandwidth(), unbounded);
    }
  }

  Ticket start(const Work& work, CpuClaim claim, OnDone on_done) override {
    const Ticket id = free_step();
    RunningStep& step = steps_[id];
    step = {.on_done = std::move(on_done), .done_at = filled(sg::Engine::get_clock())};
    add_jobs(work, claim, id);
    step.timer = loop_.at(step.jobs_left > 0 ? EventLoop::never : loop_.now(), [this, id] {
      std::exchange(steps_[id].on_done, {})(steps_[id].done_at);
      free_steps_.push_back(id);
    });
    return id;
  }

  Reached cancel(Ticket ticket) override {
    RunningStep& step = steps_[ticket];
    for (std::size_t index = 0; index < resources_.size(); ++index) {
      SharedResource& resource = resources_[index];
      resource.advance(sg::Engine::get_clock());
      for (const auto& [owner, left] : resource.remove(ticket)) {
        step.remainder.left(resource_of(index % kind_count), left);
        if (owner.part != no_distribution) step.done_at[owner.part] = unbounded;
      }
      resource.reshare();
      ends_.set(index, resource.next_end());
    }
    loop_.drop(step.timer);
    free_steps_.push_back(ticket);
    return {step.remainder.share_done(), step.done_at};
  }

  void set_cpu_bounds(const std::vector<CpuBounds>& bounds) override {
    for (std::size_t node = 0; node < platform_.compute_nodes(); ++node) {
      const std::size_t index = node * kind_count + cpu;
      SharedResource& resource = resources_[index];
      resource.advance(sg::Engine::get_clock());
      resource.set_bounds(bounds);
      resource.reshare();
      ends_.set(index, resource.next_end());
    }
  }

  Seconds cpu_served() override {
    Seconds served;
    for (std::size_t node = 0; node < platform_.compute_nodes(); ++node) {
      SharedResource& resource = resources_[node * kind_count + cpu];
      resource.advance(sg::Engine::get_clock());
      served += {resource.served()};
    }
    return served;
  }

  void abandon() override { ends_ = Tournament(resources_.size()); }

  // SimGrid asks such a model last, and passes it the delay to the next event of its own (negative if none).
  // Jobs that end before then can be finished here, without a round of the engine for each.
  bool next_occurring_event_is_idempotent() override { return false; }

  double next_occurring_event(double horizon) override {
    const double now = sg::Engine::get_clock();
    const double limit = horizon < 0 ? std::numeric_limits<double>::max() : now + horizon;
    while (ends_.earliest().date <= limit) {
      const auto [date, index] = ends_.earliest();
      const SharedResource::Owner owner = resources_[index].finish_next();
      ends_.set(index, resources_[index].next_end());
      RunningStep& step = steps_[owner.step];
      if (owner.part != no_distribution) step.done_at[owner.part] = date;
      if (--step.jobs_left > 0) continue;
      ended_ = &step;
      return std::clamp(date - now, 0.0, horizon < 0 ? unbounded : horizon);
    }
    return -1;
  }

  void update_actions_state(double /*now*/, double /*delta*/) override {
    if (ended_ != nullptr) loop_.hasten(std::exchange(ended_, nullptr)->timer);
  }

 private:
  struct RunningStep {
    int jobs_left = 0;
    OnDone on_done;
    EventLoop::Timer timer;
    Remainder remainder;
    PerDistribution done_at{};
  };

  std::uint32_t free_step() {
    if (free_steps_.empty()) {
      steps_.emplace_back();
      return static_cast<std::uint32_t>(steps_.size() - 1);
    }
    const std::uint32_t id = free_steps_.back();
    free_steps_.pop_back();
    return id;
  }

  void add_jobs(const Work& work, CpuClaim claim, std::uint32_t step) {
    const std::size_t each = distribution_count / platform_.compute_nodes();
    for (std::size_t node = 0; node < platform_.compute_nodes(); ++node) {
      const SharedResource::Owner first{step, static_cast<std::uint32_t>(node * each)};
      add(node, cpu, std::span(work.cpu_s).subspan(first.part, each), claim, first);
      add(node, disk, std::span(work.disk_bytes).subspan(first.part, each), ungoverned, first);
    }
    const SharedResource::Owner whole{step, no_distribution};
    add(platform_.compute_nodes(), cpu, {&work.control_cpu.value, 1}, {.weight = claim.weight}, whole);
    if (work.sent_bytes.empty()) return;
    for (std::size_t node = 0; node < platform_.nodes.size(); ++node) {
      add(node, send, {&work.sent_bytes.at(node), 1}, ungoverned, whole);
      add(node, receive, {&work.received_bytes.at(node), 1}, ungoverned, whole);
    }
  }

  // One job for each amount above zero; their parts count up from the owner's.
  void add(std::size_t node, Kind kind, std::span<const double> amounts, CpuClaim claim,
           SharedResource::Owner owner) {
    if (std::ranges::none_of(amounts, [](double amount) { return amount > 0; })) return;
    const std::size_t index = node * kind_count + kind;
    SharedResource& resource = resources_[index];
    resource.advance(sg::Engine::get_clock());
    RunningStep& step = steps_[owner.step];
    for (const double amount : amounts) {
      if (amount > 0) {
        resource.add(amount, claim.weight, owner, claim.group);
        step.remainder.began(resource_of(kind), amount);
        ++step.jobs_left;
      }
      ++owner.part;
    }
    resource.reshare();
    ends_.set(index, resource.next_end());
  }

  Platform platform_;
  EventLoop& loop_;
  std::vector<SharedResource> resources_;  // by node, then by kind
  Tournament ends_;
  std::deque<RunningStep> steps_;
  std::vector<std::uint32_t> free_steps_;
  RunningStep* ended_ = nullptr;
};

}  // namespace

std::shared_ptr<Machines> sharing_machines(const Platform& platform, EventLoop& loop) {
  auto machines = std::make_shared<SharingMachines>(platform, loop);
  sg::Engine::get_instance()->add_model(machines);
  return machines;
}

}  // namespace poolsim
