#include <ostream>

#include "models/core/credentials.hpp"
#include "sim/report/grids.hpp"
#include "sim/report/json_parts.hpp"
#include "sim/report/json_values.hpp"
#include "sim/trials/estimate_json.hpp"
#include "sim/trials/judging.hpp"
#include "sim/trials/study_parts.hpp"
#include "sim/trials/time_figures.hpp"

namespace poolsim::trials {
namespace {

Json subject_json(const Trial& run, const Trial* baseline, const Subject& subject) {
  const Servings own = servings_of(run, subject);
  const Servings other = baseline != nullptr ? servings_of(*baseline, subject) : Servings{};
  const auto share = [&](double (Served::*pct)() const) {
    return figure_json(series_of(own, pct), paired_change(series_of(own, pct), series_of(other, pct)));
  };
  Json json;
  for (const TimeKey& time : time_keys) {
    if (!subject.statement.empty() && time.figure != &Served::mean_s && time.figure != &Served::p95_s)
      continue;
    json[time.key] = figure_json(series_of(own, time.figure), time_change(own, other, time.figure));
  }
  json["completed"] = figure_json(series_of(own, &Served::completed), {});
  json["lost_pct"] = share(&Served::lost_pct);
  json["unfinished_pct"] = share(&Served::unfinished_pct);
  return json;
}

Json summary_json(const Trial& run, const Trial* baseline) {
  if (run.samples.empty()) return {};
  const bool is_compared = baseline != nullptr;
  Json json{
      {"cost_usd_per_month",
       figure_json(cost_series(run),
                   paired_change(cost_series(run), is_compared ? cost_series(*baseline) : Series{}))},
      {"time_s", figure_json(time_series(run), is_compared ? time_change(run, *baseline) : std::nullopt)},
      {"workloads", Json::object()},
      {"targets", Json::array()}};
  for (const Served& workload : run.samples.front().workloads) {
    Json::object_t statements;  // appended to, which spares a search for each name
    statements.reserve(workload.statements.size());
    for (const Served& statement : workload.statements)
      statements.emplace_back(statement.name, subject_json(run, baseline, {workload.name, statement.name}));
    Json& one = json["workloads"][workload.name] = subject_json(run, baseline, {workload.name});
    one["statements"] = std::move(statements);
  }
  for (const TargetSummary& target : summarise_targets(run)) {
    json["targets"].push_back({{"target", target.target},
                               {"limit", or_null(target.limit)},
                               {"actual", estimate_json(target.actual)},
                               {"met", or_null(target.met)},
                               {"met_in", target.met_in}});
  }
  return json;
}

// A number, true, false or null is JSON's own if that spells it the same way. The rest stays as it was typed.
Json setting_json(const std::string& value) {
  const bool may_be_plain = value.find_first_of("\"[{") == std::string::npos && Json::accept(value);
  return may_be_plain && one_line(Json::parse(value)) == value ? Json::parse(value) : Json(value);
}

Json run_json(const Study& study, std::size_t index) {
  const Trial& run = study.runs[index];
  Json json{{"label", run.variant.label},
            {"name", run.name},
            {"settings", Json::object()},
            {"state", state_name(run.state)},
            {"error", run.is_done() ? Json() : Json(run.error)},
            {"replications", run.samples.size()},
            {"meets_targets", or_null(meets_targets(run))},
            {"summary", summary_json(run, baseline_for(study, index))},
            {"samples", list_json(run.samples, sample_json)},
            {"fresh_samples", list_json(run.fresh, sample_json)}};
  for (const Setting& setting : run.variant.settings)
    json["settings"][mask_credentials(setting.path)] = setting_json(value_of(run, setting.path));
  return json;
}

Json head_json(const Study& study) {
  Json json{{"format", result_format},    {"version", program_version()},
            {"command", study.command},   {"name", study.name},
            {"verdict", study.verdict},   {"baseline", or_null(study.baseline)},
            {"best", or_null(study.best)}};
  if (const auto& shard = study.shard) {
    json["shard"] = {{"number", shard->number},
                     {"count", shard->count},
                     {"variants", shard->variants},
                     {"baseline", shard->baseline},
                     {"sweep", shard->sweep}};
  }
  json["assumptions"] = json_parts::array_of(assumptions_grid(assumptions_of(study)));
  json["skipped"] = json_parts::array_of(skipped_grid(skipped_of(study)));
  return json;
}

}  // namespace

// Run by run, with a line for each of a run's members: a large study is too much to build or to indent.
void write_study_json(std::ostream& out, const Study& study, const Additions& additions) {
  Json head = head_json(study);
  if (additions.fields) additions.fields(head);
  const std::string text = indented(head);
  out << text.substr(0, text.rfind('\n')) << ",\n  \"runs\": [";
  for (std::size_t i = 0; i < study.runs.size(); ++i) {
    Json run = run_json(study, i);
    if (additions.run_fields) additions.run_fields(i, run);
    out << (i == 0 ? "\n" : ",\n") << "    {\n";
    for (const auto& member : run.items())
      out << "      " << one_line(member.key()) << ": " << one_line(member.value()) << ",\n";
    const std::string& result = study.runs[i].result;
    out << "      \"result\": " << (result.empty() ? "null" : result) << "\n    }";
  }
  out << "\n  ]\n}\n";
}

}  // namespace poolsim::trials
