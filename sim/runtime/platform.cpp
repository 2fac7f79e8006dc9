#include "sim/runtime/platform.hpp"

#include <string>

#include <simgrid/s4u/Disk.hpp>
#include <simgrid/s4u/Host.hpp>
#include <simgrid/s4u/NetZone.hpp>

namespace poolsim {
namespace {

namespace sg = simgrid::s4u;

Platform::Node add_node(sg::NetZone& zone, const std::string& name, int cores, Bandwidth bandwidth) {
  sg::Host* host = zone.create_host(name, flops_per_core_second)->set_core_count(cores);
  sg::SplitDuplexLink* link = zone.create_split_duplex_link(name + "-link", bandwidth.value);
  zone.add_route(host->get_netpoint(), nullptr, nullptr, nullptr, {{link, sg::LinkInRoute::Direction::UP}});
  return {.host = host, .link = link};
}

}  // namespace

std::vector<Platform> build_platforms(const std::vector<Hardware>& kinds) {
  sg::NetZone& zone = *sg::create_star_zone("pool");
  std::vector<Platform> platforms;
  for (const Hardware& hardware : kinds) {
    const std::string set = std::to_string(platforms.size());
    Platform& platform = platforms.emplace_back(Platform{.parallelism = hardware.parallelism});
    for (std::size_t n = 0; n < hardware.nodes; ++n) {
      const std::string name = "compute-" + set + "-" + std::to_string(n);
      Platform::Node& node = platform.nodes.emplace_back(add_node(zone, name, hardware.cores, hardware.link));
      node.disk = node.host->create_disk(name + "-disk", hardware.disk.value, hardware.disk.value);
    }
    platform.nodes.push_back(add_node(zone, "control-" + set, hardware.control_cores, hardware.link));
  }
  zone.seal();
  return platforms;
}

}  // namespace poolsim
