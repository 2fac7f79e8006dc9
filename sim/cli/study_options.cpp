#include "sim/cli/study_options.hpp"

#include <memory>
#include <ostream>

#include <fmt/core.h>

#include "sim/cli/interrupt.hpp"
#include "sim/cli/progress.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim {

trials::Plan plan_of(const Arguments& arguments, const Console& console, std::size_t replications) {
  trials::Plan plan{
      .input = arguments.input,
      .replications =
          arguments.count(replications_option.name, 1, trials::most_replications).value_or(replications),
      .jobs = arguments.jobs,
      .on_progress = [bar = std::make_shared<StudyProgress>(console.err)](const trials::Progress& at) {
        bar->show(at);
      }};
  if (arguments.out) plan.saved = std::make_shared<trials::SavedRuns>(*arguments.out / "runs");
  advise_on_interrupt(arguments.out
                          ? fmt::format("the finished runs are saved in {}, and the same command resumes",
                                        printable(arguments.out->string()))
                          : "with --out DIR, finished runs are saved and the same command resumes");
  return plan;
}

void remove_unused_runs(const trials::Plan& plan) {
  if (plan.saved) plan.saved->remove_unused();
}

std::vector<trials::Axis> axes_of(const Arguments& arguments) {
  std::vector<std::string> fixed = arguments.input.scenario.settings;
  if (const auto seed = arguments.input.scenario.seed) fixed.push_back(fmt::format("seed={}", *seed));
  return trials::parse_axes(arguments.values(vary_option.name), fixed);
}

std::size_t baseline_of(const Arguments& arguments, const std::vector<trials::Variant>& variants) {
  const auto text = arguments.value(baseline_option.name);
  return text ? trials::find_baseline(variants, *text) : 0;
}

ExitStatus deliver_study(const trials::Study& study, const trials::Additions& additions, ExitStatus otherwise,
                         const Arguments& arguments, const Console& console) {
  deliver(trials::report_of(study, additions), trials::skipped_of(study), arguments, console);
  bool has_crashed = false, was_refused = false;
  for (const trials::Trial& run : study.runs) {
    if (run.is_done()) continue;
    const bool is_crash = run.state == Finished::State::crashed;
    (is_crash ? has_crashed : was_refused) = true;
    console.err << fmt::format("poolsim: the run of '{}' {}: {}\n", printable(run.variant.label),
                               is_crash ? "crashed" : "was refused", printable(run.error));
  }
  return has_crashed ? ExitStatus::internal_error : was_refused ? ExitStatus::bad_input : otherwise;
}

}  // namespace poolsim
