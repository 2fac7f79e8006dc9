#include "sim/compare/input_changes.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "models/core/text.hpp"

namespace poolsim::comparing {
namespace {

using Json = nlohmann::ordered_json;
using Changes = std::vector<InputChange>;

// A value as flow YAML. Texts go unquoted: it is for reading.
std::string flow_text(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (!value.is_structured()) return value.dump();
  std::vector<std::string> parts;
  for (const auto& item : value.items())
    parts.push_back((value.is_object() ? item.key() + ": " : "") + flow_text(item.value()));
  return value.is_object() ? "{" + join(parts, ", ") + "}" : "[" + join(parts, ", ") + "]";
}

// Names ignore case and brackets.
std::string folded(std::string name) {
  std::erase_if(name, [](char c) { return c == '[' || c == ']'; });
  return lower(name);
}

struct Child {
  std::string key;
  const Json* value;
};

// A map's members, or a list's items by name if they all have one, and else by number.
std::vector<Child> children_of(const Json* parent) {
  std::vector<Child> children;
  if (parent == nullptr) return children;
  const bool is_named = parent->is_array() &&
                        std::ranges::all_of(*parent, [](const Json& item) { return item.contains("name"); });
  for (const auto& item : parent->items())
    children.push_back({is_named ? flow_text(item.value().at("name")) : item.key(), &item.value()});
  return children;
}

bool is_walked(const Json* before, const Json* after) {
  if (before == nullptr || after == nullptr) return (before != nullptr ? before : after)->is_object();
  if (before->is_object()) return after->is_object();
  const auto holds_maps = [](const Json& list) {
    return list.is_array() && !list.empty() && std::ranges::all_of(list, &Json::is_object);
  };
  return holds_maps(*before) && holds_maps(*after) &&
         before->front().contains("name") == after->front().contains("name");
}

std::optional<std::string> text_of(const Json* value) {
  return value == nullptr ? std::nullopt : std::optional(flow_text(*value));
}

void walk(const std::string& path, const Json* before, const Json* after, Changes& changes) {
  // Of what one side lacks, a workload or a column is one change, and a few keys are one each.
  const Json* only = before == nullptr ? after : after == nullptr ? before : nullptr;
  const bool is_whole = only != nullptr && path.find('.') != std::string::npos && only->size() > 1;
  if (is_whole || !is_walked(before, after)) {
    if (text_of(before) != text_of(after)) changes.push_back({path, text_of(before), text_of(after)});
    return;
  }
  const auto path_to = [&](const Child& child) { return path.empty() ? child.key : path + "." + child.key; };
  const std::vector<Child> later = children_of(after);
  std::map<std::string, const Json*> unpaired;
  for (const Child& child : later) unpaired[folded(child.key)] = child.value;
  for (const Child& child : children_of(before)) {
    const auto partner = unpaired.extract(folded(child.key));
    walk(path_to(child), child.value, partner ? partner.mapped() : nullptr, changes);
  }
  for (const Child& child : later) {
    if (unpaired.contains(folded(child.key))) walk(path_to(child), nullptr, child.value, changes);
  }
}

Json stated_input(const Json& result) {
  Json scenario = result.at("scenario");
  scenario.erase("name");
  scenario["seed"] = result.at("seed");
  return scenario;
}

// What DDL decides, under the paths that would set it.
Json designs_of(const Json& result, const Json& other) {
  Json designs = Json::object();
  for (const auto& table : result.at("tables").items()) {
    if (!other.at("tables").contains(table.key())) continue;
    Json& design = designs["tables"][table.key()];
    for (const char* key : {"distribution", "index", "partitions"}) design[key] = table.value().at(key);
  }
  return designs;
}

// What else the files of SQL decide.
Json traces_of(const Json& result) {
  Json traces{{"read", result.at("read")}, {"workload_groups", Json::object()}};
  traces["read"].erase("coverage_pct");
  traces["read"]["skipped"] = result.at("skipped").size();
  for (const Json& group : result.at("workload_groups")) {
    Json& shares = traces["workload_groups"][flow_text(group.at("group"))];
    for (const char* key :
         {"min_pct", "cap_pct", "min_grant_pct", "max_grant_pct", "importance", "timeout_s"})
      shares[key] = group.at(key);
  }
  return traces;
}

// How each column is used, but not how often: that follows the run.
Json uses_of(const Json& result) {
  Json uses = Json::object();
  for (const Json& usage : result.at("column_usage")) {
    for (const char* kind : {"joins", "filters", "group_bys"}) {
      if (usage.at(kind) != 0) uses[flow_text(usage.at("table"))][kind].push_back(usage.at("column"));
    }
  }
  return {{"column_usage", uses}};
}

bool touches(const Changes& changes, const std::string& prefix) {
  return std::ranges::any_of(changes, [&](const InputChange& change) {
    const std::string path = folded(change.path), wanted = folded(prefix);
    return path.starts_with(wanted) || wanted.starts_with(path + ".");
  });
}

}  // namespace

Changes input_changes(const Json& before, const Json& after) {
  Changes changes, seen;
  const auto add = [](const Json& from, const Json& to, Changes& list) { walk("", &from, &to, list); };
  add(stated_input(before), stated_input(after), changes);
  add(designs_of(before, after), designs_of(after, before), seen);
  std::erase_if(seen, [&](const InputChange& design) {
    if (!design.path.ends_with(".partitions")) return touches(changes, design.path);
    const std::string table = design.path.substr(0, design.path.rfind('.') + 1);
    return touches(changes, table + "partition") || touches(changes, table + "columns") ||
           touches(changes, "project") || touches(changes, "duration") || touches(changes, "start");
  });
  // The rest could as well follow from these keys.
  if (std::ranges::none_of(
          std::array{"workloads.", "pool.level", "procedures", "duration", "project", "seed"},
          [&](const char* key) { return touches(changes, key); })) {
    add(traces_of(before), traces_of(after), seen);
    if (!touches(changes, "tables.") && !touches(changes, "pool."))
      add(uses_of(before), uses_of(after), seen);
  }
  for (InputChange& change : seen) change.is_from_files = true;
  changes.insert(changes.end(), seen.begin(), seen.end());
  return changes;
}

}  // namespace poolsim::comparing
