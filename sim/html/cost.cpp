#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/html/sections.hpp"
#include "sim/report/foremost.hpp"
#include "sim/report/terminal.hpp"
#include "sim/result/wording.hpp"

namespace poolsim::html {

Section cost_section(const Datum& result) {
  constexpr std::size_t most_payers = 6;
  const Datum pool = result["pool"], workloads = result["workloads"];
  const double whole = pool["cost_usd"].number();
  // The bill of a shorter run is the hour that it began, whatever it did.
  if (pool["simulated_s"].number() < one_hour.value || whole <= 0) return {};

  Datatable table{"What the run's bill pays for", "lrr", {"Paid for", "Cost", "Share"}};
  double rest = whole;
  const auto add = [&](const std::string& name, double usd) {
    rest -= usd;
    if (usd >= 0.005)
      table.rows.push_back(
          {name, dollars_text(usd), {fmt::format("{:.1f} %", 100 * usd / whole), usd / whole}});
  };
  for (const Datum& workload :
       foremost(workloads.items(), most_payers, [](const Datum& each) { return each["cost_usd"].number(); }))
    add(workload.key(), workload["cost_usd"].number());
  add("(online with no request)", pool["idle_cost_usd"].number());
  add("(the pool's own work)", pool["own_work_cost_usd"].number());
  add("(storage)", pool["storage_cost_usd"].number());
  if (workloads.size() > most_payers)
    add("(" + counted(workloads.size() - most_payers, "more workload") + ")", rest);

  std::vector<std::string> hours;
  for (const Datum& level : pool["billed_hours"].items())
    hours.push_back(level.text() + " h at " + level.key());
  return {.id = "cost",
          .title = "Cost",
          .intro = fmt::format(
              "The {} simulated cost {}, for {} and storage. A month of 730 hours comes to {}.",
              time_text(pool["simulated_s"]), dollars_text(whole),
              hours.empty() ? "no compute" : join(hours, ", "), money_text(pool["cost_usd_per_month"])),
          .panels = {{.tables = {table}}}};
}

}  // namespace poolsim::html
