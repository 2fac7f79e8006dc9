#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/html/study_sections.hpp"

namespace poolsim::html {
namespace {

constexpr std::size_t most_answers = 100;

std::string levels_text(const Datum& range) {
  if (!range["low"].exists()) return dash;
  const std::string low = range["low"].text(), high = range["high"].text();
  return high.empty() ? low + " or above; none is sure" : low == high ? low : low + " to " + high;
}

Card limit_card(const Datum& answer, bool is_one_of_many) {
  const Datum limit = answer["limited_by"];
  const std::string label = answer["label"].text();
  return {.tone = answer["best"].exists() ? Tone::note : Tone::bad,
          .badge = in_words(limit["cause"].text()),
          .title = fmt::format("{}What limits {}: {}", is_one_of_many ? label + ". " : "",
                               limit["level"].text(), limit["target"].text()),
          .text = limit["message"].text(),
          .fix = limit["fix"].text()};
}

}  // namespace

Section sizing_section(const Datum& study) {
  if (study["answers"].size() == 0) return {};
  Datatable table{
      "The cheapest level",
      "llrlp",
      {"Case", "Cheapest level", "Cost a month", "Levels that the model's error allows", "Settings"}};
  Panel limits;
  for (const Datum& answer : study["answers"].items()) {
    if (table.rows.size() == most_answers) break;
    const std::string label = answer["label"].text();
    table.rows.push_back({label.empty() ? "as described" : label,
                          answer["best"].exists() ? Datatable::Field(answer["level"].text())
                                                  : Datatable::Field("none", Tone::bad),
                          money_text(answer["cost_usd_per_month"]), levels_text(answer["best_range"]),
                          join(answer["apply"].texts(), "; ")});
    if (answer["limited_by"].exists())
      limits.cards.push_back(limit_card(answer, study["answers"].size() > 1));
  }
  table.note = shown_of(table.rows.size(), "first", study["answers"].size(), "case");
  return {.id = "sizing", .title = "The level to buy", .panels = {{.tables = {table}}, limits}};
}

}  // namespace poolsim::html
