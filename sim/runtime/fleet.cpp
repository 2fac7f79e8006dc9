#include "sim/runtime/fleet.hpp"

#include <algorithm>

namespace poolsim {
namespace {

std::size_t index_of_level(const ServiceLevel& level) {
  const auto levels = service_levels();
  return static_cast<std::size_t>(std::ranges::find(levels, level.dwu, &ServiceLevel::dwu) - levels.begin());
}

}  // namespace

Fleet::Fleet(const Simulation& simulation) : backend_(simulation.backend) {
  for (const ServiceLevel& level : service_levels())
    hardware_.push_back(level.dwu == simulation.level.dwu ? simulation.hardware
                                                          : hardware_of(level, simulation.profile));
  platforms_ = build_platforms(hardware_);
  machines_.resize(platforms_.size());
}

const Hardware& Fleet::hardware(const ServiceLevel& level) const {
  return hardware_.at(index_of_level(level));
}

Machines& Fleet::machines(const ServiceLevel& level, EventLoop& loop) {
  const std::size_t index = index_of_level(level);
  std::shared_ptr<Machines>& machines = machines_.at(index);
  if (!machines) {
    machines = backend_ == Backend::native
                   ? native_machines(platforms_[index], loop)
                   : sharing_machines(platforms_[index], loop, backend_ == Backend::folded);
  }
  return *machines;
}

void Fleet::abandon() {
  for (const auto& machines : machines_)
    if (machines) machines->abandon();
}

}  // namespace poolsim
