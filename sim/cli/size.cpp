#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/cli/study_options.hpp"
#include "sim/sizing/sizing.hpp"

namespace poolsim {
namespace {

void read_tries(const std::string& list, sizing::Options& options) {
  std::istringstream words(list + ",");
  for (std::string word; std::getline(words, word, ',');) {
    const std::string name = lower(trim(word));
    if (name == "classes") {
      options.tries_classes = true;
    } else if (name == "pause") {
      options.tries_pause = true;
    } else if (name == "scale") {
      options.tries_scale = true;
    } else {
      throw InputError({}, fmt::format("--try cannot be '{}'", word),
                       suggest(name, {"classes", "pause", "scale"}));
    }
  }
}

// The level is what is searched, so to vary it is to name the levels to search.
void take_levels(std::vector<trials::Axis>& axes, sizing::Options& options) {
  const auto axis =
      std::ranges::find_if(axes, [](const trials::Axis& each) { return same_name(each.path, "pool.level"); });
  if (axis == axes.end()) return;
  for (const std::string& value : axis->values)
    options.levels.push_back(parse_service_level(value, in_file("--vary pool.level")));
  axes.erase(axis);
}

ExitStatus do_size(const Arguments& arguments, const Console& console) {
  sizing::Options options{.keeps_levels = arguments.has("keep-levels")};
  for (const std::string& list : arguments.values("try")) read_tries(list, options);
  std::vector<trials::Axis> axes = axes_of(arguments);
  take_levels(axes, options);
  const trials::Plan plan = plan_of(arguments, console);
  const sizing::Sizing sizing = sizing::size_pool(plan, trials::combinations(axes), options);
  remove_unused_runs(plan);
  return deliver_study(sizing.study, additions_of(sizing),
                       sizing.study.best ? ExitStatus::done : ExitStatus::target_missed, arguments, console);
}

}  // namespace

const Command size_command{
    .name = "size",
    .usage = "size SCENARIO [OPTIONS]",
    .summary = "Find the cheapest level that meets the targets, and what limits the level below.",
    .details =
        R"(It goes up from the cheapest level, and confirms its answer on fresh seeds. Each combination of --vary gets an
answer of its own; --vary pool.level=A,B,C names the levels to try. The exit status is 1 if no level will do.

Examples:
  poolsim size mart.yaml
  poolsim size mart.yaml --vary project=0y,1y,3y
  poolsim size week.yaml --try classes,pause,scale --out sizing/
)",
    .options = {vary_option,
                {"try", "WHAT",
                 "also try other resource classes, or to pause or scale around the busy hours: "
                 "any of classes,pause,scale",
                 true},
                {"keep-levels", nullptr, "leave the levels of the schedule and of steps as they are stated"},
                replications_option,
                backend_option},
    .runs_many = true,
    .action = do_size};

}  // namespace poolsim
