#include "sim/trials/shards.hpp"

#include <map>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/trials/confirming.hpp"
#include "sim/trials/sweep.hpp"

namespace poolsim::trials {
namespace {

namespace fs = std::filesystem;

void check_belongs(const Study& part, const Shard& first, const fs::path& path, const fs::path& first_path) {
  if (part.shard->sweep == first.sweep && part.shard->count == first.count &&
      part.shard->variants == first.variants)
    return;
  throw InputError(in_file(path.string()),
                   fmt::format("this shard ({}/{}) is of another sweep than {} ({}/{})", part.shard->number,
                               part.shard->count, first_path.string(), first.number, first.count),
                   "give all shards the same scenario, files, options, N and version of poolsim");
}

void check_none_missing(const std::map<std::size_t, Study>& parts, std::size_t count) {
  constexpr std::size_t most_named = 20;
  std::vector<std::string> missing;
  for (std::size_t number = 1; number <= count && missing.size() < most_named; ++number) {
    if (!parts.contains(number)) missing.push_back(fmt::format("{}/{}", number, count));
  }
  if (missing.empty()) return;
  const std::size_t unnamed = count - parts.size() - missing.size();
  throw InputError({},
                   fmt::format("missing shard{} {}{}", missing.size() == 1 ? "" : "s", join(missing, ", "),
                               unnamed > 0 ? fmt::format(" and {} more", unnamed) : ""),
                   "run each with an --out folder of its own, and give them all");
}

// Shards try more variants on fresh seeds than the whole sweep would.
void keep_needed_fresh(std::vector<Trial>& runs, std::size_t baseline) {
  std::map<const Trial*, std::vector<Figures>> spare;
  for (Trial& run : runs) spare[&run] = std::exchange(run.fresh, {});
  confirm_best(runs, baseline, [&](const std::vector<Trial*>& due) {
    for (Trial* run : due) run->fresh = std::move(spare.at(run));
  });
}

}  // namespace

Study merge_shards(std::vector<SavedShard> shards) {
  const Shard whole = *shards.front().study.shard;
  std::map<std::size_t, Study> parts;
  for (auto& [path, part] : shards) {
    check_belongs(part, whole, path, shards.front().path);
    const std::size_t number = part.shard->number;
    if (!parts.emplace(number, std::move(part)).second)
      throw InputError(in_file(path.string()), fmt::format("shard {}/{} is given twice", number, whole.count),
                       "give it once");
  }
  check_none_missing(parts, whole.count);
  Study study{.command = "sweep", .name = parts.at(1).name, .baseline = whole.baseline};
  study.runs.reserve(whole.variants);
  for (std::size_t v = 0; v < whole.variants; ++v)
    study.runs.push_back(std::move(parts.at(v % whole.count + 1).runs[v / whole.count]));
  keep_needed_fresh(study.runs, whole.baseline);
  conclude_sweep(study);
  return study;
}

}  // namespace poolsim::trials
