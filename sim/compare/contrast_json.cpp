#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "sim/compare/verdict.hpp"
#include "sim/report/csv.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/json_parts.hpp"
#include "sim/report/json_values.hpp"

namespace poolsim::comparing {
namespace {

using trials::Json;

Grid::Field scaled_figure(const std::optional<double>& value, double scale) {
  return value ? figure(*value * scale) : Grid::Field{};
}

Json shift_json(const Shift& shift, double scale = 1) {
  return {{"before", json_parts::json_of(scaled_figure(shift.before, scale))},
          {"after", json_parts::json_of(scaled_figure(shift.after, scale))},
          {"change_pct", json_parts::json_of(scaled_figure(shift.change(), 100))},
          {"verdict", to_string(shift.standing)}};
}

Json causes_json(const std::vector<Cause>& causes) {
  return list_json(causes, [](const Cause& cause) {
    return Json{{"code", cause.code}, {"text", cause.text}, {"helps", cause.helps}};
  });
}

Json input_json(const InputChange& change) {
  return {{"path", change.path},
          {"from", or_null(change.from)},
          {"to", or_null(change.to)},
          {"source", change.is_from_files ? "files" : "scenario"}};
}

Json effect_json(const Effect& effect) {
  return {{"workload", effect.workload},
          {"statement", text_or_null(effect.statement)},
          {"mean_s", shift_json(effect.mean_s)},
          {"p95_s", shift_json(effect.p95_s)},
          {"failed_pct", shift_json(effect.failed, 100)},
          {"causes", causes_json(effect.causes)}};
}

Json contrast_json(const Contrast& contrast) {
  const Difference& difference = contrast.difference;
  const auto table = [](const TableEffect& each) {
    return Json{{"table", each.table}, {"causes", causes_json(each.causes)}};
  };
  const auto target = [](const TargetChange& each) {
    return Json{{"target", each.target},
                {"met_before", or_null(each.met_before)},
                {"met_after", or_null(each.met_after)}};
  };
  const auto finding = [](const FindingChange& each) {
    return Json{{"code", each.code}, {"object", each.object}, {"message", each.message}};
  };
  const auto unmatched = [](const Unmatched& each) { return Json{{"kind", each.kind}, {"name", each.name}}; };
  return {{"run", contrast.run},
          {"baseline", contrast.baseline},
          {"input", list_json(difference.input, input_json)},
          {"workloads", list_json(difference.effects, effect_json)},
          {"tables", list_json(difference.tables, table)},
          {"bill",
           {{"cost_usd_per_month", shift_json(difference.cost_usd_per_month)},
            {"causes", causes_json(difference.cost_causes)}}},
          {"targets", list_json(difference.targets, target)},
          {"findings_gone", list_json(difference.findings_gone, finding)},
          {"findings_new", list_json(difference.findings_new, finding)},
          {"only_before", list_json(difference.only_before, unmatched)},
          {"only_after", list_json(difference.only_after, unmatched)},
          {"regressions", contrast.regressions}};
}

void add_contrast_rows(const Contrast& contrast, const trials::Study& study, const Grid::RowSink& sink) {
  const auto add = [&](const Effect& subject, const char* name, const Shift& shift, double scale) {
    if (!shift.before && !shift.after) return;
    std::vector<std::string> texts;
    texts.reserve(subject.causes.size());
    for (const Cause& cause : subject.causes) texts.push_back(cause.text);
    sink({study.runs[contrast.run].variant.label, study.runs[contrast.baseline].variant.label,
          text_or_nothing(subject.workload), text_or_nothing(subject.statement), name,
          scaled_figure(shift.before, scale), scaled_figure(shift.after, scale),
          scaled_figure(shift.change(), 100), to_string(shift.standing), text_or_nothing(join(texts, "; "))});
  };
  const Difference& difference = contrast.difference;
  for (const Effect& effect : difference.effects) {
    add(effect, "mean_s", effect.mean_s, 1);
    add({effect.workload, effect.statement}, "p95_s", effect.p95_s, 1);
    add({effect.workload, effect.statement}, "failed_pct", effect.failed, 100);
  }
  add({.causes = difference.cost_causes}, "cost_usd_per_month", difference.cost_usd_per_month, 1);
}

}  // namespace

trials::Additions additions_of(const Comparison& comparison) {
  const Grid differences{{"run", "baseline", "workload", "statement", "figure", "before", "after",
                          "change_pct", "verdict", "causes"},
                         [&comparison](const Grid::RowSink& sink) {
                           for (const Contrast& each : comparison.contrasts)
                             add_contrast_rows(each, comparison.study, sink);
                         }};
  return {.fields =
              [&comparison](Json& json) {
                json["threshold_pct"] = json_parts::json_of(scaled_figure(comparison.threshold, 100));
                json["differences"] = list_json(comparison.contrasts, contrast_json);
              },
          .sections = [&comparison](std::ostream& out) { write_contrasts(out, comparison); },
          .shows_runs = comparison.study.runs.size() > 2,
          .files = {{"differences.csv", [differences](std::ostream& out) { write_csv(out, differences); }}}};
}

}  // namespace poolsim::comparing
