#pragma once

#include "sim/advisor/space.hpp"

namespace poolsim::advisor {

// Calls that can be timed apart from all others. Most are alone; but a step that reads a staging table means
// nothing without the one that fills it.
struct Scene {
  std::vector<std::size_t> calls;  // in the order in which they run
  std::vector<TableId> tables;     // that they name
  std::vector<std::size_t> knobs;  // that can change their times
};

std::vector<Scene> find_scenes(const Survey& survey, const Space& space);

// The mean time of each of the scene's calls, alone on a pool that starts with `warehouse`; negative if it
// fails. `workloads` give the resource classes.
std::vector<double> time_scene(const Scene& scene, const Survey& survey, const Warehouse& warehouse,
                               const std::vector<Workload>& workloads);

}  // namespace poolsim::advisor
