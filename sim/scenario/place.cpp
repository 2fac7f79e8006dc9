#include "sim/scenario/place.hpp"

#include <array>

#include "models/catalog/design.hpp"
#include "models/core/credentials.hpp"
#include "models/core/text.hpp"

namespace poolsim::reader {
namespace {

using enum Place;

struct Edge {
  Place parent;
  std::string_view key;  // empty: any
  Place child;
};

constexpr auto edges = std::to_array<Edge>({
    {scenario, "pool", pool},
    {pool, "profile", profile},
    {scenario, "tables", tables},
    {tables, "", table},
    {table, "partition", partition},
    {table, "columns", columns},
    {columns, "", column},
    {column, "top", top},
    {scenario, "workloads", workloads},
    {workloads, "", workload},
    {workload, "log", Place::log},
    {workload, "mix", entries},
    {workload, "steps", entries},
    {workload, "sql", entries},
    {entries, "params", params},  // of a single entry that stands for a list
    {entries, "parallel", parts},
    {entries, "", entry},
    {entry, "parallel", parts},
    {parts, "", entry},
    {entry, "params", params},
    {entry, "load", new_rows},
    {scenario, "procedures", procedures},
    {procedures, "", procedure},
    {procedure, "steps", entries},
    {scenario, "files", files},
    {files, "", new_rows},
    {new_rows, "columns", columns},
    {new_rows, "values", values},
    {values, "", value},
    {value, "top", top},
});

}  // namespace

Place place_of_child(Place parent, std::string_view key) {
  for (const Edge& edge : edges) {
    if (edge.parent == parent && (edge.key.empty() || same_name(edge.key, key))) return edge.child;
  }
  return other;
}

std::string key_identity(Place place, std::string_view key) {
  if (place == columns || place == values) return lower(join(split_name(key), "."));
  if (place == params && key.starts_with('@')) key.remove_prefix(1);
  if (place == files) return lower(bare_location(key));
  return place == tables || place == procedures ? object_key(key) : lower(key);
}

Node spelt_out(Node node, Place place) {
  const std::string key = place == column                           ? "type"
                          : place == profile || place == Place::log ? "file"
                          : place == entry                          ? "sql"
                                                                    : "";
  if (!node.is(Node::Kind::scalar) || key.empty()) return node;
  Node map = empty_map(node.where);
  map.key = node.key;
  node.key = {key, node.where};
  map.children.push_back(std::move(node));
  return map;
}

}  // namespace poolsim::reader
