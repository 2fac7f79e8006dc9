#include <algorithm>
#include <functional>
#include <ostream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/fields.hpp"
#include "sim/report/terminal.hpp"
#include "sim/report/text_sections.hpp"

namespace poolsim {
namespace {

constexpr std::size_t most_remarks = 8;
constexpr double least_shown_share = 0.01;

// A line for each workload of which `describe` has something to say.
template <class Describe>
void write_by_workload(std::ostream& out, const char* title, const Result& result, Describe describe) {
  std::size_t count = 0;
  for (const WorkloadResult& workload : result.workloads) {
    const std::string text = describe(workload);
    if (text.empty() || ++count > most_remarks) continue;
    if (count == 1) out << '\n' << title << '\n';
    write_wrapped(out, "  ", clipped(workload.name, longest_shown_name) + ": " + text, 4);
  }
  if (count > most_remarks) out << "  and " << counted(count - most_remarks, "more workload") << '\n';
}

std::string describe_causes(const WorkloadResult& workload) {
  const auto time = [&](const WaitCause& cause) { return workload.waited_for.*cause.time; };
  Seconds all;
  for (const WaitCause& cause : wait_causes) all += time(cause);
  const auto& latency = workload.times.latency;
  const Seconds spent = latency ? latency->mean * static_cast<double>(workload.completed) : Seconds{};
  if (all <= least_shown_share * spent) return "";
  auto causes = wait_causes;
  std::ranges::stable_sort(causes, std::greater{}, time);
  std::vector<std::string> parts;
  for (const WaitCause& cause : causes) {
    if (time(cause) / all >= least_shown_share)
      parts.push_back(fmt::format("{} for {}", format_share(time(cause) / all), cause.words));
  }
  return fmt::format("{} in all; {}", format_time(all), join(parts, ", "));
}

std::string describe_caches(const WorkloadResult& workload) {
  const Sent& sent = workload.sent;
  std::vector<std::string> parts;
  if (sent.result_cache_hits > 0)
    parts.push_back(
        fmt::format("the result cache answered {} of {} requests", sent.result_cache_hits, sent.requests));
  for (const auto& [view, requests] : sent.views_used)
    parts.push_back(fmt::format("{} read the materialized view {}",
                                counted(static_cast<std::size_t>(requests), "request"), view));
  if (sent.cold > Bytes{}) {
    parts.push_back(format_bytes(sent.cold * static_cast<double>(workload.completed + workload.failed)) +
                    " missed the local cache");
  }
  return join(parts, "; ");
}

std::string grant_cell(const EffectiveGroup& group) {
  const double least = group.min_grant.memory_pct, most = group.max_grant.memory_pct;
  return most > least ? fmt::format("{:.4g} to {:.4g} %", least, most) : fmt::format("{:.4g} %", least);
}

}  // namespace

void write_groups(std::ostream& out, const Result& result) {
  const std::vector<EffectiveGroup>& groups = result.pool.groups;
  if (groups.empty()) return;
  std::vector<Cells> rows{
      {"Workload groups", "reserved", "cap", "grant", "guaranteed", "at most", "importance", "timeout"}};
  for (const EffectiveGroup& group : groups) {
    rows.push_back({"  " + clipped(group.stated.name, longest_shown_name),
                    fmt::format("{:.4g} %", group.min_pct), fmt::format("{:.4g} %", group.cap_pct),
                    grant_cell(group), std::to_string(group.guaranteed_concurrency),
                    std::to_string(group.max_concurrency), to_string(group.stated.importance),
                    group.stated.timeout > Seconds{} ? format_time(group.stated.timeout) : "-"});
  }
  write_table(out, rows, "lrrrrrlr");
  for (const EffectiveGroup& group : groups) {
    if (const std::string remark = remark_on(group); !remark.empty())
      write_wrapped(out, "  ", group.stated.name + ": " + remark + ".", 4);
  }
}

void write_waits(std::ostream& out, const Result& result) {
  write_by_workload(out, "Waits", result, describe_causes);
}

void write_caches(std::ostream& out, const Result& result) {
  write_by_workload(out, "Caches", result, describe_caches);
}

}  // namespace poolsim
