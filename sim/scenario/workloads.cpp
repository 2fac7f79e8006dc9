#include "sim/scenario/workloads.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/workload/arrivals.hpp"
#include "sim/scenario/days.hpp"
#include "sim/scenario/entries.hpp"
#include "sim/scenario/log.hpp"
#include "sim/scenario/parents.hpp"
#include "sim/scenario/quantities.hpp"

namespace poolsim::reader {
namespace {

void check_entries(const Workload& workload, const WorkloadList& earlier, Notes& notes) {
  if (workload.entries.empty()) {
    std::vector<std::string> names;
    names.reserve(earlier.workloads.size());
    for (const Workload& other : earlier.workloads) names.push_back(other.name);
    notes.error(workload.where, fmt::format("the workload '{}' has nothing to run", excerpt(workload.name)),
                near_miss(workload.name, names, "give it SQL under 'steps' or 'mix'"));
  } else if (std::ranges::all_of(workload.entries, [](const Entry& entry) { return entry.weight == 0; })) {
    notes.error(workload.where, fmt::format("every weight of '{}' is 0", excerpt(workload.name)),
                "raise one");
  }
}

// Documented: the default of retryIntervalInSeconds for an activity of Azure Data Factory.
constexpr Seconds default_retry_pause{30};

std::string parse_filled(const Word& word) {
  if (!trim(word.value).empty()) return word.value;
  throw InputError(word.where, "the name is empty", "give one, or remove the key");
}

// [etl] and etl are one user.
std::string parse_principal(const Word& word) {
  const std::string name(trim(parse_filled(word)));
  return name.starts_with('[') && name.ends_with(']') ? name.substr(1, name.size() - 2) : name;
}

Identity read_sender(const Members& members, Notes& notes) {
  Identity identity;
  if (const auto user = members.parsed("user", parse_principal)) identity.user = user->value;
  if (const auto label = members.parsed("label", parse_filled)) identity.label = label->value;
  if (const auto context = members.parsed("context", parse_filled)) identity.context = context->value;
  if (const auto roles = members.words("roles")) {
    for (const Word& role : roles->value)
      notes.attempt([&] { identity.roles.push_back(parse_principal(role)); });
  }
  return identity;
}

void read_policies(const Members& members, Workload& workload) {
  if (const auto most = members.whole<int>("max_connections")) workload.max_connections = most->value;
  if (const auto policy = members.choice("on_failure")) workload.continues_on_failure = policy->value == 1;
  if (const auto retries = members.whole<int>("retries")) workload.retries = retries->value;
  const auto pause = members.number("retry_after");
  workload.retry_after = pause ? Seconds{pause->value} : default_retry_pause;
  if (pause && members.lacks("retries"))
    members.refuse("retry_after", "'retry_after' means nothing without 'retries'",
                   "add it, such as retries: 2");
  // In the order of the field's choices.
  constexpr std::array overlaps{Overlap::allow, Overlap::skip, Overlap::queue};
  if (const auto overlap = members.choice("overlap")) workload.overlap = overlaps.at(overlap->value);
  const bool may_overlap =
      workload.timing.every || !members.lacks("every") || !members.lacks("rate") || !members.lacks("after");
  if (workload.overlap != Overlap::allow && !may_overlap) {
    members.refuse("overlap", "'overlap' needs arrivals that can come while one still runs",
                   "add 'every', 'rate' or 'after', or remove it");
  }
}

std::vector<Word> read_after(const Members& members, Notes& notes) {
  const auto names = members.words("after");
  if (names && names->value.empty())
    notes.error(names->where, "'after' is an empty list", "name a workload, or remove it");
  return names ? names->value : std::vector<Word>{};
}

void add_workload(const Node& node, const RunSpan& run, SqlFiles& files, WorkloadList& list,
                  std::vector<std::vector<Word>>& after, Notes& notes) {
  const std::size_t errors = notes.errors().size();
  const Members members(node, workload_section(), notes);
  Workload workload{.name = node.key.value,
                    .where = node.key.where,
                    .identity = read_sender(members, notes),
                    .timing = read_timing(members, run, notes),
                    .is_mix = members.has("mix")};
  if (const auto stated = members.parsed("resource_class", parse_class))
    workload.resource_class = stated->value;
  read_policies(members, workload);
  std::vector<Word> parents = read_after(members, notes);
  if (!has_day_in_run(workload.timing.calendar, run))
    notes.assume({workload.name, "arrivals", "none", "none of its days falls in this run"});
  if (notes.errors().size() == errors && (run.duration || (run.is_endless && members.has("repeat")))) {
    notes.attempt(
        [&] { [[maybe_unused]] const Arrivals within_limit(workload, 0, run.start, run.duration); });
  }
  const std::size_t errors_before_entries = notes.errors().size();
  EntryList entries = members.has("log") ? read_log(members, run, files, workload, notes)
                                         : read_entries(members, files, notes);
  workload.entries = std::move(entries.entries);
  // Entries may be lost without an error here: to a skip, or to an error that the file drew as it was loaded.
  const bool is_explained = notes.errors().size() > errors_before_entries || !members.is_understood() ||
                            (!entries.is_whole && !notes.errors().empty());
  if (!is_explained) check_entries(workload, list, notes);
  if (!entries.is_whole || workload.entries.empty()) list.damaged.insert(lower(workload.name));
  if (workload.entries.empty()) return;
  list.workloads.push_back(std::move(workload));
  after.push_back(std::move(parents));
}

}  // namespace

WorkloadList read_workloads(const Node* map, const RunSpan& run, SqlFiles& files, Notes& notes) {
  WorkloadList list;
  std::vector<std::vector<Word>> after;
  for (const Node* node : named_members(map, notes)) add_workload(*node, run, files, list, after, notes);
  link_parents(list, after, notes);
  return list;
}

}  // namespace poolsim::reader
