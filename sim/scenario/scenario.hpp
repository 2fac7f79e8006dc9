#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "models/catalog/description.hpp"
#include "models/core/diagnostics.hpp"
#include "models/cost/profile.hpp"
#include "models/workload/workload.hpp"

namespace poolsim {

struct Scenario {
  std::string name;
  std::uint64_t seed = 1, placement_seed = 1;
  Instant start;
  std::optional<Seconds> duration;
  ServiceLevel level;
  Profile profile;
  bool auto_create_statistics = true, starts_cold = false;
  std::optional<bool> result_cache;  // if stated, it overrides the definitions
  Prices prices;
  std::vector<ScheduledAction> schedule;
  Stated<Interval> project;
  std::vector<SourceText> definitions;  // `sql`
  std::vector<TableDescription> tables;
  std::vector<FileSet> files;
  std::vector<StandIn> procedures;
  std::vector<Workload> workloads;
  std::vector<Target> targets;
  std::size_t sql_files = 0;  // read for definitions and entries
  // The input after includes, overlays and --set.
  std::shared_ptr<const nlohmann::ordered_json> resolved;
};

struct ScenarioInput {
  std::filesystem::path file;
  std::vector<std::filesystem::path> overlays;  // --with
  std::vector<std::string> settings;            // --set PATH=VALUE
  std::optional<std::uint64_t> seed;
};

// Records faults in `notes` and reads on, leaving out what was wrong, so that later stages can add theirs.
// Throws InputError only when nothing can be read.
Scenario read_scenario(const ScenarioInput& input, Notes& notes);

}  // namespace poolsim
