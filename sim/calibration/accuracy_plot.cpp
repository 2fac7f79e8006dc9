#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "sim/calibration/accuracy_page.hpp"

namespace poolsim::calibration {
namespace {

constexpr double plot_side = 360, plot_left = 64, plot_top = 32, plot_gap = 72;
constexpr double first_decade = -2, last_decade = 3.5;
// By WorkKind, from Okabe and Ito's palette for colour-blind readers.
constexpr std::array<const char*, work_kind_names.size()> work_colours{"#0072b2", "#cc79a7", "#009e73",
                                                                       "#d55e00", "#e69f00"};

double along_axis(double seconds) {
  return plot_side *
         std::clamp((std::log10(seconds) - first_decade) / (last_decade - first_decade), 0.0, 1.0);
}

std::string svg_text(double x, double y, const char* anchor, std::string_view text) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{}</text>\n", x, y, anchor, text);
}

std::string svg_point(double x, double y, const char* colour, bool is_filled) {
  return fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='3' stroke='{}' fill='{}' fill-opacity='.6'/>\n", x,
                     y, colour, is_filled ? colour : "none");
}

std::string svg_panel(const Cases& cases, double Case::*prediction, const char* title, double left) {
  std::string svg = fmt::format("<g transform='translate({} {})'>\n", left, plot_top);
  const double twice = along_axis(2) - along_axis(1);
  svg += fmt::format("<path d='M0 {0}V{1:.1f}L{1:.1f} 0H{0}V{2:.1f}L{2:.1f} {0}Z' fill='#eee'/>\n", plot_side,
                     plot_side - twice, twice);
  svg += fmt::format("<path d='M0 {0}L{0} 0H0V{0}H{0}V0' fill='none' stroke='#888'/>\n", plot_side);
  for (const double seconds : {0.01, 0.1, 1.0, 10.0, 100.0, 1000.0}) {
    const double at = along_axis(seconds);
    const std::string label = fmt::format("{:g}", seconds);
    svg += fmt::format("<path d='M{:.1f} {}v4M0 {:.1f}h-4' stroke='#888'/>\n", at, plot_side, plot_side - at);
    svg += svg_text(at, plot_side + 18, "middle", label) + svg_text(-7, plot_side - at + 4, "end", label);
  }
  svg += svg_text(plot_side / 2, -10, "middle", title) +
         svg_text(plot_side / 2, plot_side + 36, "middle", "Measured seconds");
  svg +=
      "<g transform='rotate(-90)'>" + svg_text(-plot_side / 2, -42, "middle", "Predicted seconds") + "</g>\n";
  for (const Case& one : cases) {
    if (!one.work || one.bound != Bound::value) continue;
    svg += svg_point(along_axis(one.measured), plot_side - along_axis(one.*prediction),
                     work_colours.at(static_cast<std::size_t>(*one.work)), one.is_fitted());
  }
  return svg + "</g>\n";
}

}  // namespace

std::string accuracy_plot(const Cases& cases) {
  const double legend = plot_top + plot_side + 62;
  std::string svg = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{}' font-family='sans-serif' "
      "font-size='12'>\n"
      "<rect width='100%' height='100%' fill='white'/>\n",
      plot_left + 2 * plot_side + plot_gap + 16, legend + 16);
  svg += svg_panel(cases, &Case::predicted, "Fitted to every source", plot_left);
  svg += svg_panel(cases, &Case::left_out, "With its own source left out", plot_left + plot_side + plot_gap);
  double x = plot_left;
  for (std::size_t kind = 0; kind < work_colours.size(); ++kind, x += 92)
    svg += svg_point(x, legend - 4, work_colours[kind], true) +
           svg_text(x + 8, legend, "start", work_kind_names.at(kind));
  return svg + svg_text(x + 8, legend, "start", "Hollow: grade C. Band: within 2 times.") + "</svg>\n";
}

}  // namespace poolsim::calibration
