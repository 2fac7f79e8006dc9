#include <algorithm>

#include "sim/advisor/advice.hpp"
#include "sim/cli/study_options.hpp"

namespace poolsim {
namespace {

ExitStatus do_advise(const Arguments& arguments, const Console& console) {
  constexpr std::size_t most_effort = 100;
  const advisor::Advice advice =
      advisor::advise({.plan = plan_of(arguments, console),
                       .replications = arguments.count("replications", 1, trials::most_replications),
                       .rules_only = arguments.has("rules"),
                       .multi_column = !arguments.has("no-multi-column"),
                       .pinned = arguments.values("pin"),
                       .effort = arguments.count("effort", 1, most_effort).value_or(1)});
  // As `run --with overlay.yaml` would end.
  const trials::Trial& best = advice.study.runs[*advice.study.best];
  const bool meets = best.is_done() && std::ranges::all_of(best.samples.front().targets, [](const auto& one) {
                       return one.met.value_or(false);
                     });
  return deliver_study(advice.study, advisor::additions_of(advice),
                       meets ? ExitStatus::done : ExitStatus::target_missed, arguments, console);
}

}  // namespace

const Command advise_command{
    .name = "advise",
    .usage = "advise SCENARIO [OPTIONS]",
    .summary = "Search for the distributions, indexes, partitions and load classes that suit the workloads.",
    .details =
        R"(Designs are judged by the total time of all workloads, loads included. One that makes requests fail, or
misses a target that was met, never wins. --out DIR also gets overlay.yaml, apply.sql and undo.sql.

Examples:
  poolsim advise mart.yaml --out advice
  poolsim run mart.yaml --with advice/overlay.yaml
  poolsim advise mart.yaml --pin Sales.Orders --no-multi-column
  poolsim advise mart.yaml --rules
)",
    .options = {{"rules", nullptr, "give the answer of the rules of thumb alone, without a search"},
                {"pin", "NAME", "leave this table, or this workload's resource class, as it is (repeatable)",
                 true},
                {"no-multi-column", nullptr, "never advise hashing on several columns"},
                {"effort", "N", "search up to N times as long (default: 1)"},
                {"replications", "N",
                 "runs of each finalist; all but the first are on fresh seeds (default: 5)"},
                backend_option},
    .runs_many = true,
    .action = do_advise};

}  // namespace poolsim
