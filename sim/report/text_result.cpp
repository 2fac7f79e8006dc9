#include <ostream>

#include <fmt/core.h>

#include "sim/report/logs.hpp"
#include "sim/report/snapshots.hpp"
#include "sim/report/terminal.hpp"
#include "sim/report/text.hpp"
#include "sim/report/text_sections.hpp"
#include "sim/report/verdict.hpp"

namespace poolsim {
namespace {

std::string heading(const Result& result) {
  const ServiceLevel& level = result.pool.level;
  return fmt::format("{}{} ({}), seed {}", result.name.empty() ? "" : result.name + " on ", level.name(),
                     counted(level.nodes(), "compute node"), result.seed);
}

void write_verdict(std::ostream& out, const Result& result) {
  write_wrapped(out, "", outcome_in_words(result), 0);
  for (const TargetResult& target : result.targets) {
    const char* judged = target.met == true ? "met" : "MISSED";
    const std::string lead = fmt::format("  {:<9}", target.met ? judged : "UNKNOWN");
    write_wrapped(out, lead, target.target + ": " + describe_actual(target), lead.size());
  }
  if (result.pool.saturated) write_wrapped(out, "", saturation_in_words(result), 2);
  write_wrapped(out, "", findings_in_words(result.findings), 0);
}

}  // namespace

void write_text(std::ostream& out, const Result& result) {
  write_wrapped(out, "", heading(result), 0);
  write_verdict(out, result);
  write_tables(out, result);
  write_groups(out, result);
  write_workloads(out, result);
  write_logs(out, result);
  if (result.simulated) {
    write_splits(out, result);
    write_waits(out, result);
    write_jobs(out, result);
    write_caches(out, result);
    write_timeline(out, result);
  }
  write_cost(out, result);
  write_snapshots(out, result.snapshots);
  write_findings(out, result.findings);
  if (result.simulated) {
    write_unmeasured(out, result);
    write_caveats(out, result.assumptions.size(), result.skipped.size());
  } else {
    write_assumptions(out, result.assumptions);
    write_skipped(out, result.skipped);
  }
}

}  // namespace poolsim
