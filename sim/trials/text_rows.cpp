#include "sim/trials/text_rows.hpp"

#include <algorithm>
#include <set>

#include "models/core/credentials.hpp"
#include "sim/trials/study_parts.hpp"

namespace poolsim::trials {
namespace {

std::size_t settings_apart(const Variant& one, const Variant& other) {
  return static_cast<std::size_t>(std::ranges::count_if(one.settings, [&](const Setting& setting) {
    return std::ranges::find(other.settings, setting) == other.settings.end();
  }));
}

}  // namespace

Naming naming_of(const Study& study) {
  constexpr std::size_t most_columns = 6;
  const std::vector<std::string> paths = varied_paths(study);
  const bool is_grid =
      !paths.empty() && paths.size() <= most_columns &&
      std::ranges::all_of(study.runs, [&](const Trial& run) {
        const Variant& variant = run.variant;
        return variant.settings.size() == paths.size() && variant.overlays.empty() && !variant.file;
      });
  Naming naming{.headings = is_grid ? short_paths(paths) : Cells{"variant"}};
  for (std::string& heading : naming.headings) heading = clipped(mask_credentials(heading), longest_cell);
  for (const Trial& run : study.runs) {
    Cells& cells = naming.runs.emplace_back(naming.headings.size());
    for (std::size_t p = 0; p < cells.size(); ++p)
      cells[p] = is_grid ? clipped(value_of(run, paths[p]), longest_cell)
                         : clipped(run.variant.label, page_width / 2);
  }
  return naming;
}

std::vector<std::size_t> runs_to_show(const Study& study, std::size_t most) {
  if (study.runs.empty()) return {};
  const std::size_t centre = study.best.value_or(study.baseline.value_or(0));
  std::set<std::size_t> shown{centre, study.baseline.value_or(centre)};
  for (std::size_t i = 0; i < study.runs.size() && shown.size() < most; ++i) {
    if (study.runs.size() <= most || settings_apart(study.runs[i].variant, study.runs[centre].variant) <= 1)
      shown.insert(i);
  }
  return {shown.begin(), shown.end()};
}

}  // namespace poolsim::trials
