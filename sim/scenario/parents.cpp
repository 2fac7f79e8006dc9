#include "sim/scenario/parents.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim::reader {
namespace {

using Parents = std::vector<Located<std::size_t>>;

std::vector<Parents> find_parents(const WorkloadList& list, const std::vector<std::vector<Word>>& after,
                                  Notes& notes) {
  std::map<std::string, std::size_t> index;
  std::vector<std::string> names;
  for (const Workload& workload : list.workloads) {
    index.emplace(lower(workload.name), names.size());
    names.push_back(workload.name);
  }
  std::vector<Parents> parents(after.size());
  for (std::size_t child = 0; child < after.size(); ++child) {
    for (const Word& name : after[child]) {
      const auto found = index.find(lower(name.value));
      if (found != index.end()) {
        parents[child].push_back({found->second, name.where});
      } else if (!list.damaged.contains(lower(name.value)) || notes.errors().empty()) {
        notes.error(name.where, fmt::format("there is no workload '{}' to run after", excerpt(name.value)),
                    name.value.find(',') != std::string::npos
                        ? "put several names in brackets, as in [a, b]"
                        : suggest(name.value, names, "name one of those under 'workloads'"));
      }
    }
  }
  return parents;
}

struct Climb {
  std::size_t workload, next_parent = 0;
};

void refuse_circle(const std::vector<Climb>& path, const Located<std::size_t>& parent,
                   const WorkloadList& list, Notes& notes) {
  std::vector<std::string> names{list.workloads[path.back().workload].name};
  for (auto step = std::ranges::find(path, parent.value, &Climb::workload); step != path.end(); ++step) {
    names.push_back(list.workloads[step->workload].name);
  }
  notes.error(parent.where, fmt::format("'after' forms a cycle: {}", join(names, " after ")),
              "remove one of these links; a chain starts at a workload with its own timing");
}

}  // namespace

// Depth first, in a loop rather than by recursion, since a chain can be as long as the input.
void link_parents(WorkloadList& list, const std::vector<std::vector<Word>>& after, Notes& notes) {
  enum class Visit { not_yet, on_path, done };
  const std::vector<Parents> parents = find_parents(list, after, notes);
  std::vector<Visit> visits(parents.size(), Visit::not_yet);
  for (std::size_t first = 0; first < parents.size(); ++first) {
    if (visits[first] == Visit::done) continue;
    for (std::vector<Climb> path{{first}}; !path.empty();) {
      const std::size_t child = path.back().workload;
      visits[child] = Visit::on_path;
      if (path.back().next_parent == parents[child].size()) {
        visits[child] = Visit::done;
        path.pop_back();
        continue;
      }
      const Located<std::size_t>& parent = parents[child][path.back().next_parent++];
      if (visits[parent.value] == Visit::on_path) {
        refuse_circle(path, parent, list, notes);
        continue;
      }
      std::vector<std::size_t>& linked = list.workloads[child].timing.after;
      if (std::ranges::find(linked, parent.value) == linked.end()) linked.push_back(parent.value);
      if (visits[parent.value] == Visit::not_yet) path.push_back({parent.value});
    }
  }
}

}  // namespace poolsim::reader
