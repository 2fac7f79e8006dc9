#pragma once

#include <functional>
#include <optional>
#include <string>

#include "sim/result/grid.hpp"
#include "sim/result/result.hpp"
#include "sim/scenario/scenario.hpp"

namespace poolsim {

// What the commands do, short of printing. Each throws InputError for bad input. All but check_scenario
// may start SimGrid, so a process can call one of them, once.

struct RunProgress;
enum class Backend;

struct StudyInput {
  ScenarioInput scenario;
  bool strict = false;  // anything skipped is an error
  std::function<void(const RunProgress&)> on_progress;
  Backend backend{};
};

Result check_scenario(const StudyInput& input);
Result run_scenario(const StudyInput& input);

// NAME, WORKLOAD.NAME or a workload; or, with `is_sql`, the text of a statement.
Explanation explain_statement(const StudyInput& input, const std::string& subject, bool is_sql);

struct ShownView {
  Grid grid;
  std::vector<Skipped> skipped;
};

// At the end of the run; or `at` a time, or as WORKLOAD.STEP first ends.
ShownView show_view(const StudyInput& input, const std::string& view, const std::optional<std::string>& table,
                    const std::optional<std::string>& at);

}  // namespace poolsim
