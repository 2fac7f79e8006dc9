#include <algorithm>
#include <functional>
#include <ostream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/terminal.hpp"
#include "sim/report/text_sections.hpp"
#include "sim/result/wording.hpp"

namespace poolsim {
namespace {

constexpr std::size_t most_payers = 6;

std::string describe_hours(const Bill& bill) {
  std::vector<std::string> hours;
  for (const auto& [dwu, count] : bill.hours_by_level)
    hours.push_back(fmt::format("{:.0f} h at {}", count, ServiceLevel{.dwu = dwu}.name()));
  std::string text =
      fmt::format("This run: {}, for {} and storage.", dollars_text(bill.compute + bill.storage),
                  hours.empty() ? "no compute" : join(hours, ", "));
  if (bill.idle > Seconds{}) text += fmt::format(" Idle for {}.", format_time(bill.idle));
  if (bill.paused > Seconds{}) text += fmt::format(" Paused for {}.", format_time(bill.paused));
  if (bill.per_thousand_queries)
    text += fmt::format(" {} per 1,000 queries.", dollars_text(*bill.per_thousand_queries));
  return text;
}

std::string share_cell(double share) {
  return share < 0.01 ? "<1 %" : fmt::format("{:.0f} %", 100 * share);
}

void write_payers(std::ostream& out, const Result& result) {
  const Bill& bill = result.pool.bill;
  std::vector<Cells> rows{{"  compute for", "cost", "share", "per 1,000"}};
  const auto add = [&](const std::string& name, const WorkloadCost& cost) {
    if (cost.usd <= 0) return;
    rows.push_back({"  " + clipped(name, longest_shown_name), dollars_text(cost.usd),
                    share_cell(cost.usd / bill.compute),
                    cost.per_thousand ? dollars_text(*cost.per_thousand) : ""});
  };
  std::vector<const WorkloadResult*> payers;
  for (const WorkloadResult& workload : result.workloads) payers.push_back(&workload);
  std::ranges::stable_sort(payers, std::greater{},
                           [&](const WorkloadResult* each) { return cost_of(*each, result).usd; });
  WorkloadCost others;
  for (std::size_t i = 0; i < payers.size(); ++i) {
    if (i < most_payers) {
      add(payers[i]->name, cost_of(*payers[i], result));
    } else {
      others.usd += cost_of(*payers[i], result).usd;
    }
  }
  if (payers.size() > most_payers)
    add("(" + counted(payers.size() - most_payers, "more workload") + ")", others);
  add("(the pool's own work)", {.usd = bill.own_work});
  add("(no request)", {.usd = bill.idle_cost});
  for (const std::string& line : aligned(rows, "lrrr")) out << line << '\n';
}

}  // namespace

void write_cost(std::ostream& out, const Result& result) {
  const Bill& bill = result.pool.bill;
  if (bill.per_month <= 0) return;
  out << fmt::format("\nCost: {} a month, of which {} is for {:.0f} TB of storage.\n",
                     dollars_text(bill.per_month), dollars_text(bill.storage_per_month), bill.stored_tb);
  // The bill of a shorter run is the hour that it began, whatever it did.
  if (!result.simulated || result.pool.simulated < one_hour) return;
  write_wrapped(out, "  ", describe_hours(bill), 2);
  if (bill.compute > 0 && result.workloads.size() > 1) write_payers(out, result);
}

}  // namespace poolsim
