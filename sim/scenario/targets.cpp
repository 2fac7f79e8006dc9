#include "sim/scenario/targets.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/scenario/quantities.hpp"

namespace poolsim::reader {
namespace {

constexpr auto latencies = std::to_array<std::pair<std::string_view, Measure>>({
    {"mean", Measure::mean},
    {"p50", Measure::p50},
    {"p95", Measure::p95},
    {"p99", Measure::p99},
    {"max", Measure::max},
});

Target parse_failed(const Word& word) {
  const double number = parse_number(word.value).value_or(0);
  const bool is_share = word.value.find('%') != std::string::npos || (number > 0 && number < 1);
  const double limit = is_share ? parse_share(word) : parse_count(word);
  if (limit < 0 || (is_share && limit > 1)) {
    throw InputError(word.where, fmt::format("'failed' is out of range: {}", excerpt(word.value)),
                     "use a count from 0, or a share up to 100 %");
  }
  return {.measure = Measure::failed, .limit = limit, .is_share = is_share};
}

std::vector<Target> read_measures(const Node& item, const Members& members, Notes& notes) {
  std::vector<Target> limits;
  bool has_measure = members.has("failed") || members.has("done_by");
  for (const auto& [key, measure] : latencies) {
    has_measure = has_measure || members.has(key);
    if (const auto limit = members.number(key)) limits.push_back({.measure = measure, .limit = limit->value});
  }
  if (const auto failed = members.parsed("failed", parse_failed)) limits.push_back(failed->value);
  if (const auto clock = members.parsed("done_by", parse_clock))
    limits.push_back({.measure = Measure::done_by, .limit = clock->value.value});
  members.refuse_both("done_by", "statement", "it judges a whole workload, so remove 'statement'");
  if (!has_measure && members.is_understood()) {
    notes.error(item.where, "this target sets no limit",
                "give mean, p50, p95, p99, max, failed, done_by or cost_per_month");
  }
  return limits;
}

// Each of these gives nothing, in silence, if what it seeks may have been lost to an earlier error.
std::optional<Target> find_workload(const Word& name, const WorkloadList& list, const Notes& notes) {
  std::vector<std::string> names;
  for (const Workload& workload : list.workloads) {
    if (same_name(workload.name, name.value)) return Target{.workload = names.size()};
    names.push_back(workload.name);
  }
  if (list.damaged.contains(lower(name.value)) && !notes.errors().empty()) return std::nullopt;
  throw InputError(name.where, fmt::format("there is no workload '{}'", excerpt(name.value)),
                   suggest(name.value, names, "name one of those under 'workloads'"));
}

std::optional<Target> find_entry(const Word& name, const std::optional<Target>& within,
                                 const WorkloadList& list, const Notes& notes) {
  std::vector<Target> found;
  std::vector<std::string> names;
  for (std::size_t w = 0; w < list.workloads.size(); ++w) {
    if (within && within->workload != w) continue;
    const std::vector<Entry>& entries = list.workloads[w].entries;
    for (std::size_t e = 0; e < entries.size(); ++e) {
      if (same_name(entries[e].name, name.value)) found.push_back({.workload = w, .entry = e});
      names.push_back(entries[e].name);
    }
  }
  if (found.size() == 1) return found.front();
  if (found.size() > 1) {
    throw InputError(name.where, fmt::format("several workloads have an entry '{}'", name.value),
                     "add 'workload'");
  }
  const bool is_damaged =
      within ? list.damaged.contains(lower(list.workloads[within->workload].name)) : !list.damaged.empty();
  if (is_damaged && !notes.errors().empty()) return std::nullopt;
  throw InputError(name.where, fmt::format("there is no entry '{}'", excerpt(name.value)),
                   suggest(name.value, names, "use an entry's name, or its file's without the extension"));
}

std::optional<Target> find_subject(const Node& item, const Members& members, const WorkloadList& list,
                                   const Notes& notes) {
  if (!members.has("workload") && !members.has("statement") && members.is_understood()) {
    throw InputError(item.where, "this target names nothing to judge", "add 'workload'");
  }
  const auto workload = members.text("workload");
  const auto statement = members.text("statement");
  const auto subject = workload ? find_workload(*workload, list, notes) : std::nullopt;
  if (!statement || (!subject && !members.lacks("workload"))) return subject;
  return find_entry(*statement, subject, list, notes);
}

void add_cost_target(const Members& members, std::vector<Target>& targets) {
  for (const Field& other : target_section().fields) {
    if (other.key != "cost_per_month" &&
        members.refuse_both("cost_per_month", other.key,
                            "it judges the whole pool, so make it a target of its own"))
      return;
  }
  if (const auto limit = members.number("cost_per_month"))
    targets.push_back({.measure = Measure::cost_per_month, .limit = limit->value});
}

}  // namespace

std::vector<Target> read_targets(const Node& list, const WorkloadList& workloads, Notes& notes) {
  std::vector<Target> targets;
  for (const Node* item : items_of(list)) {
    const Members members(*item, target_section(), notes);
    if (members.has("cost_per_month")) {
      add_cost_target(members, targets);
      continue;
    }
    std::optional<Target> subject;
    notes.attempt([&] { subject = find_subject(*item, members, workloads, notes); });
    for (Target target : read_measures(*item, members, notes)) {
      if (!subject) break;
      target.workload = subject->workload;
      target.entry = subject->entry;
      targets.push_back(target);
    }
  }
  return targets;
}

}  // namespace poolsim::reader
