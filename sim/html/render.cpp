#include "sim/html/render.hpp"

#include <algorithm>
#include <array>
#include <ostream>
#include <stdexcept>

#include <fmt/core.h>
#include <kainjow/mustache.hpp>

#include "generated/chart_spec.hpp"
#include "generated/page_css.hpp"
#include "generated/page_js.hpp"
#include "generated/page_template.hpp"
#include "generated/table_template.hpp"
#include "generated/vega_js.hpp"
#include "generated/vega_licence.hpp"
#include "sim/html/chart_json.hpp"
#include "sim/report/report.hpp"
#include "sim/report/terminal.hpp"
#include "sim/report/verdict.hpp"

namespace poolsim::html {
namespace {

namespace mustache = kainjow::mustache;
using Data = mustache::data;
using Members = mustache::object;

Data prose(const std::string& text) {
  constexpr std::size_t longest = 1000;
  return text.size() > longest ? clipped(text, longest) : printable(text);
}

Data tone_name(Tone tone) {
  return std::array{"", "note", "good", "doubt", "bad"}.at(static_cast<std::size_t>(tone));
}

// Items for which `make` gives false are left out.
template <class Item, class Make>
Data list_of(const std::vector<Item>& items, Make make) {
  mustache::list all;
  for (const Item& item : items) {
    if (Data data = make(item); !data.is_false()) all.push_back(std::move(data));
  }
  return all;
}

Data paragraphs(const std::vector<std::string>& texts) {
  return list_of(texts, [](const std::string& text) { return text.empty() ? Data(false) : prose(text); });
}

Data table_data(const Datatable& table) {
  if (table.rows.empty()) return false;
  const auto kind = [&](std::size_t column) { return std::string(1, table.kinds.at(column)); };
  const auto row_data = [&](const Datatable::Row& row) -> Data {
    std::size_t next = 0;
    return {"cells", list_of(row, [&](const Datatable::Field& field) -> Data {
              const std::size_t column = next++;
              return Members{
                  {"text", prose(field.text)},
                  {"kind", kind(column)},
                  {"column", prose(table.columns.at(column))},
                  {"has_tone", field.tone != Tone::none},
                  {"tone", tone_name(field.tone)},
                  {"bar", field.bar ? Data(fmt::format("{:.1f}", 100 * *field.bar)) : Data(false)}};
            })};
  };
  std::size_t heading = 0;
  return Members{{"caption", prose(table.caption)},
                 {"has_prose", table.kinds.find('p') != std::string::npos},
                 {"columns", list_of(table.columns,
                                     [&](const std::string& text) -> Data {
                                       return Members{{"text", prose(text)}, {"kind", kind(heading++)}};
                                     })},
                 {"rows", list_of(table.rows, row_data)},
                 {"has_note", !table.note.empty()},
                 {"note", prose(table.note)}};
}

bool has_marks(const Chart& chart) {
  return !chart.boxes.empty() || !chart.steps.empty() || !chart.points.empty();
}

Data chart_data(const Chart& chart) {
  if (!has_marks(chart)) return false;
  const auto key_data = [&](const Chart::Key& key) -> Data {
    const auto uses = [&](const auto& mark) { return mark.paint == key.paint; };
    if (std::ranges::none_of(chart.boxes, uses) && std::ranges::none_of(chart.steps, uses) &&
        std::ranges::none_of(chart.points, uses))
      return false;
    return Members{{"text", key.text}, {"paint", key.paint}, {"shape", key.shape}};
  };
  return Members{{"title", prose(chart.title)},
                 {"description", prose(chart.description)},
                 {"marks", chart_json(chart)},
                 {"legend", list_of(chart.legend, key_data)},
                 {"data", table_data(chart.data)}};
}

Data card_data(const Card& card) {
  return Members{{"tone", tone_name(card.tone)}, {"badge", prose(card.badge)},   {"title", prose(card.title)},
                 {"text", prose(card.text)},     {"has_fix", !card.fix.empty()}, {"fix", prose(card.fix)}};
}

Data panel_data(const Panel& panel) {
  return Members{{"title", prose(panel.title)},
                 {"has_title", !panel.title.empty()},
                 {"aside", prose(panel.aside)},
                 {"folds", panel.fold != Panel::Fold::never},
                 {"is_open", panel.fold == Panel::Fold::open},
                 {"notes", paragraphs(panel.notes)},
                 {"code", panel.code.empty() ? Data(false) : Data(without_controls(panel.code))},
                 {"cards", list_of(panel.cards, card_data)},
                 {"charts", list_of(panel.charts, chart_data)},
                 {"is_tiled", panel.is_tiled},
                 {"tables", list_of(panel.tables, table_data)}};
}

Data section_data(const Section& section) {
  if (section.panels.empty()) return false;
  return Members{{"id", section.id},
                 {"title", prose(section.title)},
                 {"has_intro", !section.intro.empty()},
                 {"intro", prose(section.intro)},
                 {"panels", list_of(section.panels, panel_data)}};
}

Data tile_data(const Tile& tile) {
  return Members{{"label", prose(tile.label)},
                 {"value", prose(tile.value)},
                 {"is_long", tile.value.size() > 9},
                 {"note", prose(tile.note)}};
}

bool has_charts(const Section& section) {
  return std::ranges::any_of(section.panels,
                             [](const Panel& panel) { return std::ranges::any_of(panel.charts, has_marks); });
}

}  // namespace

void render(std::ostream& out, const Page& page) {
  const Data data =
      Members{{"command", prose(page.command)},
              {"title", prose(page.title)},
              {"subtitle", prose(page.subtitle)},
              {"tone", tone_name(page.tone)},
              {"verdict", paragraphs(page.verdict)},
              {"tiles", list_of(page.tiles, tile_data)},
              {"sections", list_of(page.sections, section_data)},
              {"caveat", std::string(page.has_estimates ? caveat_on_times : "")},
              {"version", std::string(program_version())},
              {"has_charts", std::ranges::any_of(page.sections, has_charts)},
              {"table", mustache::partial([] { return std::string(embedded::table_template); })},
              {"css", std::string(embedded::page_css)},
              {"script", std::string(embedded::page_js)},
              {"chart_spec", std::string(embedded::chart_spec)},
              {"vega", std::string(embedded::vega_js)},
              {"vega_licence", std::string(embedded::vega_licence)}};
  mustache::mustache layout{std::string(embedded::page_template)};
  layout.render(data, out);
  if (!layout.is_valid()) throw std::logic_error("the template of report.html: " + layout.error_message());
}

}  // namespace poolsim::html
