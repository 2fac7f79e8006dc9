#include "sim/scenario/resolved.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "models/core/credentials.hpp"
#include "models/core/text.hpp"
#include "sim/scenario/passed_strings.hpp"
#include "sim/scenario/place.hpp"

namespace poolsim::reader {
namespace {

using Json = nlohmann::ordered_json;

Json scalar_json(const Node& scalar) {
  if (scalar.plain) {
    if (same_name(scalar.text, "true") || same_name(scalar.text, "false"))
      return same_name(scalar.text, "true");
    // JSON's own grammar keeps 007 a string, and large integers exact.
    if (parse_number(scalar.text) && Json::accept(scalar.text)) return Json::parse(scalar.text);
  }
  return mask_credentials(scalar.text);
}

Json json_of(const Node& node) {
  if (node.is(Node::Kind::scalar)) return scalar_json(node);
  if (node.is(Node::Kind::list)) {
    Json list = Json::array();
    for (const Node& item : node.children) list.push_back(json_of(item));
    return list;
  }
  if (!node.is(Node::Kind::map)) return nullptr;
  // Keys are unique already, and appending spares ordered_json its linear search for each.
  Json::object_t members;
  members.reserve(node.children.size());
  for (const Node& member : node.children) {
    if (!member.is(Node::Kind::null))
      members.emplace_back(mask_credentials(member.key.value), json_of(member));
  }
  return members;
}

// The scalars that may be SQL. A load's values are not.
void gather_sql(Node& node, std::vector<std::string*>& texts) {
  if (node.is(Node::Kind::scalar)) texts.push_back(&node.text);
  for (Node& child : node.children) {
    if (!same_name(child.key.value, "load") || child.find("into") == nullptr) gather_sql(child, texts);
  }
}

// A variable's value is a string that could reach a secret.
void hide_params(Node& node, Place place) {
  for (Node& child : node.children) {
    if (place != Place::params) {
      hide_params(child, place_of_child(place, child.key.value));
    } else if (!child.is(Node::Kind::map)) {
      child.kind = Node::Kind::scalar;
      child.text = "***";
    }
  }
}

// Where some SQL mentions a secret, any variable may supply it.
void hide_variables(Node& variables, bool hides_all) {
  for (Node& variable : variables.children) {
    if (variable.is(Node::Kind::scalar) && (hides_all || is_secret_name(variable.key.value)))
      variable.text = "***";
  }
}

}  // namespace

std::shared_ptr<const Json> as_json(Node scenario, bool files_mention_secret) {
  std::vector<std::string*> texts;
  for (Node& section : scenario.children) {
    const std::string key = lower(section.key.value);
    if (key == "sql" || key == "workloads" || key == "procedures") gather_sql(section, texts);
  }
  const bool has_secret = files_mention_secret || std::ranges::any_of(texts, [](const std::string* text) {
                            return mentions_secret(*text);
                          });
  for (Node& section : scenario.children) {
    if (same_name(section.key.value, "variables")) hide_variables(section, has_secret);
  }
  if (has_secret) {
    for (std::string* text : texts) *text = hide_passed_strings(*text);
    hide_params(scenario, Place::scenario);
  }
  return std::make_shared<const Json>(json_of(scenario));
}

}  // namespace poolsim::reader
