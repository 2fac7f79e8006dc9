#include "sim/html/html.hpp"

#include <sstream>

#include <nlohmann/json.hpp>

#include "sim/html/render.hpp"
#include "sim/html/sections.hpp"
#include "sim/report/grids.hpp"
#include "sim/report/json_parts.hpp"

namespace poolsim::html {
namespace {

Page page_by_command(const Datum& answer) {
  if (answer["runs"].exists()) return study_page(answer);
  if (answer["steps"].exists()) return explanation_page(answer);
  if (answer["view"].exists()) return view_page(answer);
  return answer["timings"].exists() ? calibration_page(answer) : result_page(answer);
}

void write_page(std::ostream& out, const Report& report, const std::vector<Skipped>& skipped) {
  std::stringstream text;
  (report.abridged_json ? report.abridged_json : report.json)(text);
  auto json = json_parts::Json::parse(text);
  if (!json.contains("skipped")) json["skipped"] = json_parts::array_of(skipped_grid(skipped));
  const Datum answer(json);
  Page page = page_by_command(answer);
  const Datum result = answer["runs"].exists() ? detailed_run(answer)["result"] : answer;
  page.sections.push_back(doubts_section(answer["assumptions"], answer["skipped"], result["workloads"]));
  render(out, page);
}

}  // namespace

OutputFile page_of(const Report& report, const std::vector<Skipped>& skipped) {
  return {"report.html", [&](std::ostream& out) { write_page(out, report, skipped); }};
}

}  // namespace poolsim::html
