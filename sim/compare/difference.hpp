#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "sim/trials/statistics.hpp"

namespace poolsim::comparing {

using trials::Standing;

// One figure on both sides. A side has none if nothing completed there, or nothing was simulated.
struct Shift {
  std::optional<double> before, after;
  Standing standing = Standing::tie;

  std::optional<double> change() const;  // as a share of `before`; infinite from 0
};

// A fact of the results that explains a change, with its numbers: "scans 1.2 GB, down from 13 GB".
struct Cause {
  std::string code, text;
  bool helps = false;
};

struct InputChange {
  std::string path;                     // as --set spells it
  std::optional<std::string> from, to;  // absent where the key is not given
  bool is_from_files = false;           // seen in the results, since the scenarios do not show it
};

// What happened to a workload, or to one of its statements.
struct Effect {
  std::string workload, statement;  // no statement: the whole workload
  Shift mean_s, p95_s;
  Shift failed;               // the share of arrivals that failed or were rejected
  double executions = 0;      // completed, on the side that has more
  std::vector<Cause> causes;  // the weightiest first

  std::string name() const;  // WORKLOAD or WORKLOAD.STATEMENT
};

struct TableEffect {
  std::string table;
  std::vector<Cause> causes;
};

struct FindingChange {
  std::string code, object, message;
};

struct TargetChange {
  std::string target;
  std::optional<bool> met_before, met_after;
};

// What one side has and the other lacks.
struct Unmatched {
  std::string kind, name;  // workload, statement, table or target
};

struct Difference {
  std::vector<InputChange> input;
  std::vector<Effect> effects;      // each workload of both sides, and after it its statements
  std::vector<TableEffect> tables;  // those that changed
  Shift cost_usd_per_month;
  std::vector<Cause> cost_causes;
  std::vector<TargetChange> targets;  // those whose verdict changed
  std::vector<FindingChange> findings_gone, findings_new;
  std::vector<Unmatched> only_before, only_after;
};

// Of two results as `run` or `check` prints them in JSON. A figure that moves by 2 % or less is a tie.
Difference difference_between(const nlohmann::ordered_json& before, const nlohmann::ordered_json& after);

std::string change_text(const Shift& shift);  // -96 %, or ×12; empty if it has no finite change

// ", because A, and B", of the first causes that push the way of the standing; or nothing.
std::string because(const std::vector<Cause>& causes, Standing standing, std::size_t most);

// "reports.all_time goes from 1.9 min to 4.1 s (-96 %), because ...", with at most `most_causes`.
std::string describe(const Effect& effect, std::size_t most_causes = 2);

}  // namespace poolsim::comparing
