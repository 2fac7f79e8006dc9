#include "sim/trials/sweep.hpp"

#include "sim/cli/study_options.hpp"

namespace poolsim {
namespace {

ExitStatus do_sweep(const Arguments& arguments, const Console& console) {
  const std::vector<trials::Axis> axes = axes_of(arguments);
  if (axes.empty()) refuse_usage(sweep_command, "there is no --vary");
  const std::vector<trials::Variant> variants = trials::combinations(axes);
  std::optional<trials::Shard> shard;
  if (const auto text = arguments.value("shard")) shard = trials::parse_shard(*text);
  const trials::Plan plan = plan_of(arguments, console);
  const trials::Study study = trials::sweep(plan, variants, baseline_of(arguments, variants), shard);
  remove_unused_runs(plan);
  return deliver_study(study, {}, study.best || shard ? ExitStatus::done : ExitStatus::target_missed,
                       arguments, console);
}

}  // namespace

const Command sweep_command{
    .name = "sweep",
    .usage = "sweep SCENARIO --vary PATH=A,B,C ... [OPTIONS]",
    .summary = "Simulate every combination of some values, side by side, and name the best.",
    .details =
        R"(The best is the cheapest that meets every target or, without targets, the fastest. Commas inside (), [], {}
and quotes do not split values. With --out, an interrupted sweep resumes where it stopped.
The exit status is 1 if no variant meets the targets, and 3 if a run crashed; the other runs are reported.

Examples:
  poolsim sweep mart.yaml --vary tables.Sales.Orders.partition.by=none,year,month,day
  poolsim sweep mart.yaml --vary pool.level=DW500c,DW1000c --baseline DW1000c \
      --vary 'tables.Sales.Orders.distribution=round_robin,hash(CustomerID, OrderDate)'
  parallel poolsim sweep mart.yaml --vary project=0y,1y,2y,3y --shard {}/2 --out part{} ::: 1 2
  poolsim compare part1 part2
)",
    .options = {vary_option,
                replications_option,
                backend_option,
                baseline_option,
                {"shard", "K/N", "run only the Kth of N parts; 'poolsim compare' merges them"}},
    .runs_many = true,
    .action = do_sweep};

}  // namespace poolsim
