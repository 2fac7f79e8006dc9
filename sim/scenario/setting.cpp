#include "sim/scenario/setting.hpp"

#include <algorithm>
#include <span>

#include <fmt/core.h>

#include "models/catalog/design.hpp"
#include "models/core/credentials.hpp"
#include "models/core/text.hpp"
#include "sim/scenario/entries.hpp"
#include "sim/scenario/fields.hpp"
#include "sim/scenario/merge.hpp"
#include "sim/scenario/normalise.hpp"
#include "sim/scenario/text_file.hpp"
#include "sim/scenario/yaml.hpp"

namespace poolsim::reader {
namespace {

using Kind = Node::Kind;
using Path = std::span<const std::string>;

std::string dotted(Path path) {
  return join({path.begin(), path.end()}, ".");
}

Node* member_named(Node& map, Place place, Path name) {
  const std::string wanted = key_identity(place, dotted(name));
  const auto found = std::ranges::find_if(
      map.children, [&](const Node& member) { return key_identity(place, member.key.value) == wanted; });
  return found == map.children.end() ? nullptr : &*found;
}

// How many parts of `path` are a table's name. The table may exist in DDL only, and may itself be called
// History or Index, so the name ends where the table's own keys start.
std::size_t table_name_length(Node& tables, Path path, const Node& value) {
  const auto is_key = [&](std::size_t i) {
    return i < path.size() && table_section().find(path[i]) != nullptr;
  };
  const auto is_known = [&](std::size_t n) { return member_named(tables, Place::tables, path.first(n)); };
  const std::size_t longest = std::min<std::size_t>(path.size(), 3);
  for (std::size_t n = longest; n > 0; --n) {
    if (is_known(n) && (n == path.size() || is_key(n))) return n;
  }
  for (std::size_t n = 1; n <= longest; ++n) {
    if (is_key(n) && (same_name(path[n], "columns") || !is_key(n + 1))) return n;
  }
  if (path.size() == 1 || (path.size() == 2 && (value.is(Kind::map) || value.is(Kind::null)))) {
    return path.size();
  }
  return path.size() == 2 || (is_known(1) && !is_known(2)) ? 1 : 2;
}

// A pattern or a procedure has dots of its own, and ends where the keys of its section start.
std::size_t length_before_keys(Path path, const Section& section) {
  const auto key = std::ranges::find_if(
      path.subspan(1), [&](const std::string& part) { return section.find(part) != nullptr; });
  return static_cast<std::size_t>(key - path.begin());
}

std::size_t key_length(Node& map, Place place, Path path, const Node& value) {
  if (place == Place::tables) return table_name_length(map, path, value);
  if (place == Place::top) return path.size();
  if (place == Place::files) return length_before_keys(path, file_set_section());
  for (std::size_t n = path.size(); n > 1; --n) {
    if (member_named(map, place, path.first(n)) != nullptr) return n;
  }
  return place == Place::procedures ? length_before_keys(path, procedure_section()) : 1;
}

std::vector<std::string> item_names(const Node& list, Place place) {
  std::vector<std::string> names;
  for (const Node& item : list.children) {
    const Node* name = item.find("name");
    const Node* file = item.find("file");
    if (name != nullptr) {
      names.push_back(name->text);
    } else if (file != nullptr && file->is(Kind::scalar)) {
      names.push_back(std::filesystem::path(file->text).stem().string());
    } else if (place == Place::parts) {
      names.push_back(default_part_name(names.size()));
    } else {
      names.push_back(place == Place::entries ? default_entry_name(names.size())
                                              : std::to_string(names.size()));
    }
  }
  return names;
}

struct Item {
  std::size_t index, name_length;
};

Item find_item(const Node& list, Place place, Path path, const Position& where) {
  const std::vector<std::string> names = item_names(list, place);
  for (std::size_t n = path.size(); n > 0; --n) {
    const std::string wanted = dotted(path.first(n));
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (same_name(names[i], wanted)) return {i, n};
    }
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (path.front() == std::to_string(i)) return {i, 1};
  }
  const std::string by_number =
      names.empty() ? "it is empty, so set the whole list"
                    : fmt::format("its items count from 0, and the last is {}", names.size() - 1);
  throw InputError(where, fmt::format("'{}' has no item '{}'", list.key.value, path.front()),
                   parse_number(path.front()) ? by_number : suggest(path.front(), names, by_number));
}

void set(Node& target, Place place, Path path, Node value, Notes& notes);

void set_item(Node& list, Place place, Path path, Node value, Notes& notes) {
  const Item item = find_item(list, place, path, value.key.where);
  if (item.name_length == path.size() && value.is(Kind::null)) {
    list.children.erase(list.children.begin() + static_cast<std::ptrdiff_t>(item.index));
    return;
  }
  set(list.children[item.index], place_of_child(place, ""), path.subspan(item.name_length), std::move(value),
      notes);
}

void set_member(Node& map, Place place, Path path, Node value, Notes& notes) {
  const Position where = value.key.where;
  merge(map, empty_map(where), place);
  const std::size_t length = key_length(map, place, path, value);
  const Path rest = path.subspan(length);
  const std::string key = dotted(path.first(length));
  const Place inner = place_of_child(place, key);
  if (Node* existing = member_named(map, place, path.first(length)); existing != nullptr && !rest.empty()) {
    return set(*existing, inner, rest, std::move(value), notes);
  }
  Node layer = empty_map(where);
  Node& member = layer.children.emplace_back(Node{.key = {key, where}});
  if (place == Place::files) drop_credentials(member.key, notes);
  set(member, inner, rest, std::move(value), notes);
  member.key.where = where;
  merge(map, std::move(layer), place);
}

void set(Node& target, Place place, Path path, Node value, Notes& notes) {
  if (path.empty()) {
    normalise(value, place, notes);
    merge(target, std::move(value), place);
  } else if (target.is(Kind::list)) {
    set_item(target, place, path, std::move(value), notes);
  } else {
    const Position where = target.key.where;
    set_member(target, place, path, std::move(value), notes);
    target.key.where = where;
  }
}

// A name in double quotes may hold one of its own, as a folder such as year=2025 does.
std::size_t first_bare_equals(const std::string& setting) {
  bool is_quoted = false;
  for (std::size_t i = 0; i < setting.size(); ++i) {
    is_quoted = is_quoted != (setting[i] == '"');
    if (setting[i] == '=' && !is_quoted) return i;
  }
  return std::string::npos;
}

}  // namespace

void apply_setting(Node& scenario, const std::string& setting, Notes& notes) {
  const std::size_t equals = first_bare_equals(setting);
  const std::string written = to_utf8(trim(setting.substr(0, equals)));
  const Position where = in_file("--set " + mask_credentials(written));
  const std::vector<std::string> path = split_name(written);
  if (equals == std::string::npos || path.size() > deepest_nesting || std::ranges::count(path, "") > 0) {
    throw InputError(where, "this is not PATH=VALUE", "write it like --set pool.level=DW2000c");
  }
  const SourceText text{.text = to_utf8(setting.substr(equals + 1)), .file = where.file};
  Node value = parse_yaml(std::make_shared<const Document>(Document{.source = text}));
  if (value.is_blank()) throw InputError(where, "the value is empty", "give one, or null to remove the key");
  value.key.where = where;
  set(scenario, Place::scenario, path, std::move(value), notes);
}

}  // namespace poolsim::reader
