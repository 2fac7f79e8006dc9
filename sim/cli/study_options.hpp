#pragma once

#include <cstddef>
#include <vector>

#include "sim/cli/command.hpp"
#include "sim/trials/study.hpp"

namespace poolsim {

// What the commands that run many simulations share. They also set `runs_many`.

inline constexpr Option vary_option{"vary", "PATH=A,B,C", "try each of these values of one key (repeatable)",
                                    true};
inline constexpr Option replications_option{"replications", "N",
                                            "runs of each variant, on seeds that all share (default: 5)"};
inline constexpr Option baseline_option{
    "baseline", "WHICH",
    "the variant to compare with: its values, or its number from 1 (default: the first)"};

// From the scenario's options, --jobs and --replications. It shows progress, and saves its runs under --out,
// from which an interrupted command resumes.
trials::Plan plan_of(const Arguments& arguments, const Console& console,
                     std::size_t replications = trials::default_replications);

// Once a study has ended, so that --out does not grow with every edit of the scenario.
void remove_unused_runs(const trials::Plan& plan);

std::vector<trials::Axis> axes_of(const Arguments& arguments);  // --vary
std::size_t baseline_of(const Arguments& arguments, const std::vector<trials::Variant>& variants);

// Delivers the report, and names on standard error each run that crashed or was refused. The status is 3 if
// one crashed, else 2 if one was refused, else `otherwise`.
ExitStatus deliver_study(const trials::Study& study, const trials::Additions& additions, ExitStatus otherwise,
                         const Arguments& arguments, const Console& console);

}  // namespace poolsim
