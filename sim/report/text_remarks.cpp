#include <algorithm>
#include <map>
#include <ostream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/report/terminal.hpp"
#include "sim/report/text_sections.hpp"
#include "sim/report/verdict.hpp"

namespace poolsim {
namespace {

constexpr std::size_t most_findings = 8;

void write_finding(std::ostream& out, const Finding& finding, bool repeats_fix) {
  write_wrapped(out, "  ",
                fmt::format("{}: {} in {} ({})", to_string(finding.severity), finding.code, finding.object,
                            finding.documented ? "documented" : "estimated"),
                4);
  write_wrapped(out, "    ", finding.message, 4);
  write_wrapped(out, "    Fix: ", repeats_fix ? "As above." : finding.fix, 9);
}

// "a = 1, b = 2 (one reason); c = 3 (another)"
std::string list_assumptions(const std::vector<const Assumption*>& assumptions) {
  std::string text;
  for (std::size_t i = 0; i < assumptions.size(); ++i) {
    const Assumption& assumption = *assumptions[i];
    const bool is_last = i + 1 == assumptions.size();
    text += fmt::format("{} = {}", assumption.field, assumption.value);
    if (!is_last && assumptions[i + 1]->reason == assumption.reason) {
      text += ", ";
    } else {
      text += fmt::format(" ({}){}", assumption.reason, is_last ? "" : "; ");
    }
  }
  return text;
}

}  // namespace

void write_findings(std::ostream& out, const std::vector<Finding>& findings) {
  if (findings.empty()) return;
  out << "\nFindings\n";
  std::map<std::string, int> left_out;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (i < most_findings) {
      write_finding(out, findings[i], i > 0 && findings[i].fix == findings[i - 1].fix);
    } else {
      ++left_out[findings[i].code];
    }
  }
  if (left_out.empty()) return;
  std::vector<std::string> counts;
  counts.reserve(left_out.size());
  for (const auto& [code, count] : left_out) counts.push_back(fmt::format("{} {}", count, code));
  write_wrapped(out, "  ",
                fmt::format("and {} more ({}); --format json or --out DIR has them all",
                            findings.size() - most_findings, join(counts, ", ")),
                4);
}

void write_assumptions(std::ostream& out, const std::vector<Assumption>& assumptions) {
  if (assumptions.empty()) return;
  std::map<std::string, std::vector<const Assumption*>> by_object;
  for (const Assumption& assumption : assumptions) by_object[assumption.object].push_back(&assumption);
  out << "\nAssumptions (" << assumptions.size() << "); a value stated in the scenario replaces each\n";
  for (const auto& [object, group] : by_object)
    write_wrapped(out, "  ", object + ": " + list_assumptions(group), 6);
}

void write_skipped(std::ostream& out, const std::vector<Skipped>& skipped) {
  if (skipped.empty()) return;
  out << "\nSkipped (" << skipped.size() << ")\n";
  for (const Skipped& each : skipped) {
    write_wrapped(out, "  ", fmt::format("{}: {}: {}", to_string(each.where), each.kind, each.reason), 6);
  }
}

void write_caveats(std::ostream& out, std::size_t assumptions, std::size_t skipped) {
  out << '\n'
      << counted(assumptions, "assumption") << ", " << skipped << " skipped"
      << (assumptions + skipped > 0 ? "; 'poolsim check' or --format json lists them" : "") << ".\n"
      << caveat_on_times << '\n';
}

}  // namespace poolsim
