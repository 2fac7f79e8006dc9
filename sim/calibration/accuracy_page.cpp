#include "sim/calibration/accuracy_page.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim::calibration {
namespace {

constexpr double size_tolerance = 0.15;
constexpr std::size_t worst_shown = 12;

std::string table_head(const std::vector<std::string>& columns) {
  return "| " + join(columns, " | ") + " |\n|" + join(std::vector<std::string>(columns.size(), "---"), "|") +
         "|\n";
}

std::string amount_of(const Case& one, double value) {
  return one.work                       ? format_time({value})
         : one.quantity == "size_bytes" ? format_bytes({value})
                                        : format_count(value);
}

std::string case_table(const Cases& cases) {
  std::string table =
      table_head({"Case", "Measured", "Predicted", "Error", "Predicted with its source left out"});
  for (const Case& one : cases) {
    const char* bound = one.bound == Bound::value ? "" : one.bound == Bound::upper ? "at most " : "at least ";
    table += fmt::format("| `{}` | {}{} | {} | {:.2f} | {} |\n", one.full_name(), bound,
                         amount_of(one, one.measured), amount_of(one, one.predicted),
                         error_of(one.predicted, one.measured, one.bound), amount_of(one, one.left_out));
  }
  return table;
}

// "N of M <claim>.", and a table of the others.
template <class Among, class Holds>
std::string tally(const Cases& cases, const char* claim, Among among, Holds holds) {
  Cases others;
  std::ranges::copy_if(cases, std::back_inserter(others),
                       [&](const Case& one) { return among(one) && !holds(one); });
  const auto count = static_cast<std::size_t>(std::ranges::count_if(cases, among));
  return fmt::format("{} of {} {}.", count - others.size(), count, claim) +
         (others.empty() ? "\n" : " The others:\n\n" + case_table(others));
}

std::string worst_times(Cases cases) {
  std::erase_if(cases, [](const Case& one) { return !one.is_fitted(); });
  std::ranges::stable_sort(cases, std::greater{},
                           [](const Case& one) { return error_of(one.predicted, one.measured, one.bound); });
  cases.resize(std::min(cases.size(), worst_shown));
  return case_table(cases);
}

std::string ranking(const Cases& cases) {
  const std::vector<Rivalry> pairs = rivalries(cases);
  const auto right = [&](double Case::*prediction) {
    return std::ranges::count_if(pairs, [&](const Rivalry& pair) { return pair.is_ranked_by(prediction); });
  };
  std::string text =
      fmt::format("Of {} such pairs, {} are ranked rightly, and {} with their source left out.\n",
                  pairs.size(), right(&Case::predicted), right(&Case::left_out));
  for (const Rivalry& pair : pairs) {
    if (pair.is_ranked_by(&Case::predicted) && pair.is_ranked_by(&Case::left_out)) continue;
    text += fmt::format(
        "- `{}` against `{}`: measured {:.2f} times, predicted {:.2f}, left out {:.2f}.\n",
        pair.larger->full_name(), pair.smaller->name, pair.larger->measured / pair.smaller->measured,
        pair.larger->predicted / pair.smaller->predicted, pair.larger->left_out / pair.smaller->left_out);
  }
  return text;
}

std::string constants_table(const DefaultFit& fit) {
  std::string table = table_head({"Constant", "Default", "Basis", "Prior", "Spread", "Family"});
  for (const ProfileConstant& constant : profile_constants()) {
    const Prior& prior = constant.prior;
    const char* basis = prior.is_documented                   ? "documented"
                        : fit.measured.contains(constant.key) ? "measured"
                                                              : "assumed";
    table += fmt::format("| `{}` | {:g} | {} | {:g} | {} | {} |\n", constant.key,
                         fit.profile.*constant.member, basis, prior.value,
                         prior.spread == 1 ? "held" : fmt::format("{:g}", prior.spread), prior.family);
  }
  return table;
}

std::string storage_table(const Cases& cases) {
  std::string table = table_head({"Quantity", "Cases", "Median error", "90th percentile"});
  for (const Score& score : scores_of_storage(cases))
    table += fmt::format("| {} | {} | {:.2f} | {:.2f} |\n", score.name, score.count, score.fitted.median,
                         score.fitted.p90);
  return table + "\n" +
         tally(
             cases, "sizes are within 15 %", [](const Case& one) { return one.quantity == "size_bytes"; },
             [](const Case& one) { return std::abs(one.predicted / one.measured - 1) <= size_tolerance; });
}

}  // namespace

std::string score_table(const std::string& heading, const std::vector<Score>& scores) {
  std::string table = table_head(
      {heading, "Cases", "Fitted: median", "90th percentile", "Source left out: median", "90th percentile"});
  for (const Score& score : scores) {
    table += fmt::format("| {} | {} | {:.2f} | {:.2f} | {:.2f} | {:.2f} |\n", score.name, score.count,
                         score.fitted.median, score.fitted.p90, score.left_out.median, score.left_out.p90);
  }
  return table;
}

std::string with_figures(const SourceText& page, const Cases& cases, const DefaultFit& fit) {
  const std::map<std::string, std::string> sections{
      {"sources", score_table("Times", scores_by_source(cases))},
      {"work", score_table("Work", scores_by_work(cases))},
      {"worst", worst_times(cases)},
      {"bounds", tally(
                     cases, "bounds hold", [](const Case& one) { return one.bound != Bound::value; },
                     [](const Case& one) { return error_of(one.predicted, one.measured, one.bound) == 1; })},
      {"ranking", ranking(cases)},
      {"storage", storage_table(cases)},
      {"constants", constants_table(fit)}};
  std::string text = page.text;
  for (const auto& [name, figures] : sections) {
    const std::string mark = fmt::format("<!-- fit: {} -->\n", name);
    const std::size_t start = text.find(mark), end = text.find("<!-- end -->", start);
    if (end == std::string::npos)
      throw InputError({page.file}, fmt::format("there is no place for the figures '{}'", name),
                       fmt::format("add the lines {} and <!-- end -->", trim(mark)));
    text.replace(start, end - start, fmt::format("{}\n{}\n", mark, figures));
  }
  return text;
}

}  // namespace poolsim::calibration
