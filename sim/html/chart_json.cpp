#include "sim/html/chart_json.hpp"

#include <nlohmann/json.hpp>

#include "sim/report/json_parts.hpp"
#include "sim/report/json_values.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::html {

std::string chart_json(const Chart& chart) {
  using json_parts::Json;
  using json_parts::number;
  constexpr std::size_t longest_label = 120, longest_tip = 300;
  const auto axis = [&](const Axis& of) {
    return Json{{"title", of.title},
                {"type", of.is_log ? "log" : "linear"},
                {"domain", {number(of.from), number(of.to)}},
                {"ticks", list_json(of.ticks, number)},
                {"texts", of.texts}};
  };
  const auto at = [](const auto& mark, Json rest) {
    rest["x"] = number(mark.x);
    rest["y"] = number(mark.y);
    return rest;
  };
  const auto box = [&](const Chart::Box& mark) {
    return at(mark, {{"x2", number(mark.x2)},
                     {"y2", number(mark.y2)},
                     {"paint", mark.paint},
                     {"tip", clipped(mark.tip, longest_tip)}});
  };
  const auto stair = [&](const Chart::Stair& mark) { return at(mark, {{"paint", mark.paint}}); };
  const auto line = [&](const Chart::Line& mark) {
    return at(mark, {{"x2", number(mark.x2)}, {"y2", number(mark.y2)}, {"is_dashed", mark.is_dashed}});
  };
  const auto point = [&](const Chart::Point& mark) {
    return at(mark, {{"paint", mark.paint},
                     {"shape", mark.shape},
                     {"label", clipped(mark.label, longest_label)},
                     {"tip", clipped(mark.tip, longest_tip)}});
  };
  const auto label = [&](const Chart::Label& mark) {
    return at(mark, {{"text", clipped(mark.text, longest_label)}, {"ends_there", mark.ends_there}});
  };
  return one_line({{"height", chart.height},
                   {"x", axis(chart.x)},
                   {"y", axis(chart.y)},
                   {"boxes", list_json(chart.boxes, box)},
                   {"steps", list_json(chart.steps, stair)},
                   {"lines", list_json(chart.lines, line)},
                   {"points", list_json(chart.points, point)},
                   {"labels", list_json(chart.labels, label)}});
}

}  // namespace poolsim::html
