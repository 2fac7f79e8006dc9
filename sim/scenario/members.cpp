#include "sim/scenario/members.hpp"

#include <stdexcept>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/scenario/quantities.hpp"

namespace poolsim::reader {
namespace {

using Kind = Node::Kind;

double parse_as(ValueKind kind, const Word& word) {
  switch (kind) {
    case ValueKind::number:
      return parse_amount(word);
    case ValueKind::count:
      return parse_count(word);
    case ValueKind::share:
      return parse_share(word);
    case ValueKind::time:
      return parse_time(word).value;
    case ValueKind::size:
      return parse_size(word).value;
    case ValueKind::rate:
      return parse_rate(word);
    case ValueKind::growth:
      return parse_growth(word);
    case ValueKind::money:
      return parse_money(word);
    default:
      throw std::logic_error("the field is not a number");
  }
}

std::string format_as(ValueKind kind, double value) {
  if (kind == ValueKind::share) return format_share(value);
  if (kind == ValueKind::growth) return fmt::format("{:g}%/y", value * 100);
  if (kind == ValueKind::time) return format_time({value});
  if (kind == ValueKind::size) return format_bytes({value});
  return fmt::format("{:g}{}", value, kind == ValueKind::rate ? "/s" : "");
}

std::vector<std::string> section_keys(const Section& section) {
  std::vector<std::string> keys;
  keys.reserve(section.fields.size());
  for (const Field& field : section.fields) keys.emplace_back(field.key);
  return keys;
}

std::string advice_for_unknown(const std::string& key, const Section& section) {
  const std::vector<std::string> keys = section_keys(section);
  std::string advice = near_miss(key, keys, "");
  if (!advice.empty()) return advice;
  for (const Section* other : all_sections()) {
    if (other->find(key) != nullptr)
      return fmt::format("it belongs in {}: check the indentation", other->name);
  }
  return suggest(key, keys, "docs/scenario.md lists the keys ('poolsim --help' says where it is)");
}

}  // namespace

std::string near_miss(std::string_view name, const std::vector<std::string>& candidates,
                      std::string fallback) {
  std::string advice = suggest(name, candidates, "");
  return advice.ends_with("'?") ? std::move(advice) : std::move(fallback);
}

bool expect_scalar(const Node& node, std::string_view what, Notes& notes) {
  if (node.is(Kind::null)) {
    notes.error(node.where, fmt::format("'{}' cannot hold null", what), "give a value, or leave it out");
  } else if (node.is(Kind::list) || node.is(Kind::map)) {
    notes.error(
        node.where,
        fmt::format("'{}' needs a single value here, not a {}", what, node.is(Kind::map) ? "map" : "list"),
        "check the indentation, and quote a value that starts with a bracket or holds ': '");
  }
  return node.is(Kind::scalar);
}

bool expect_map(const Node& node, std::string_view what, Notes& notes) {
  if (!node.is(Kind::map) && !node.is(Kind::faulty)) {
    notes.error(node.where, fmt::format("{} must be a map of keys and values", what),
                node.is(Kind::list) ? "write 'key: value' lines without '-'"
                                    : "write {key: value}, or indented 'key: value' lines");
  }
  return node.is(Kind::map);
}

std::vector<Word> words_of(const Node& node, std::string_view what, Notes& notes) {
  std::vector<Word> words;
  for (const Node* item : items_of(node)) {
    if (expect_scalar(*item, what, notes)) words.push_back({item->text, item->where});
  }
  return words;
}

std::vector<const Node*> named_members(const Node* map, Notes& notes) {
  std::vector<const Node*> members;
  if (map == nullptr || !expect_map(*map, fmt::format("'{}'", map->key.value), notes)) return members;
  for (const Node& member : map->children) {
    if (trim(member.key.value).empty()) {
      notes.error(member.key.where, "a name cannot be empty", "write one before the colon");
    } else if (member.is(Kind::null)) {
      notes.error(
          member.key.where,
          fmt::format("null cannot remove '{}': no earlier YAML file gives it", excerpt(member.key.value)),
          "check the spelling, or leave it out");
    } else {
      members.push_back(&member);
    }
  }
  return members;
}

Members::Members(const Node& map, const Section& section, Notes& notes)
    : section_(section), notes_(notes), where_(map.where) {
  if (!expect_map(map, section.name, notes)) {
    is_understood_ = false;
    for (const Field& known : section.fields) misspelt_.insert(known.key);
    return;
  }
  for (const Node& member : map.children) {
    const Field* known = section.find(member.key.value);
    if (known == nullptr) {
      refuse_unknown(member);
    } else if (member.is(Kind::null)) {
      notes.assume({to_string(member.key.where), std::string(known->key), "not stated",
                    "it is null, and no earlier YAML file gives it"});
    } else {
      given_.emplace(known->key, &member);
    }
  }
}

void Members::refuse_unknown(const Node& member) {
  const std::string& key = member.key.value;
  is_understood_ = false;
  for (const Field& known : section_.fields) {
    if (!near_miss(key, {std::string(known.key)}, "").empty()) misspelt_.insert(known.key);
  }
  if (member.is(Kind::faulty)) return;
  notes_.error(member.key.where, fmt::format("unknown key '{}' in {}", excerpt(key), section_.name),
               advice_for_unknown(key, section_));
}

const Field& Members::field(std::string_view key) const {
  const Field* declared = section_.find(key);
  if (declared == nullptr) throw std::logic_error(fmt::format("'{}' is not declared", key));
  return *declared;
}

const Node* Members::node(std::string_view key) const {
  const auto found = given_.find(field(key).key);
  return found == given_.end() ? nullptr : found->second;
}

bool Members::lacks(std::string_view key) const {
  return !has(key) && !misspelt_.contains(key);
}

Stated<std::string> Members::text(std::string_view key) const {
  const Node* value = node(key);
  if (value == nullptr || !expect_scalar(*value, key, notes_)) return std::nullopt;
  return Word{value->text, value->where};
}

Stated<std::size_t> Members::choice(std::string_view key) const {
  return parsed(key, [&](const Word& word) {
    const std::vector<std::string>& choices = field(key).choices;
    for (std::size_t i = 0; i < choices.size(); ++i) {
      if (same_name(choices[i], word.value)) return i;
    }
    throw InputError(word.where, fmt::format("'{}' cannot be '{}'", key, excerpt(word.value)),
                     suggest(word.value, choices));
  });
}

Stated<double> Members::number(std::string_view key) const {
  return parsed(key, [&](const Word& word) {
    const Field& declared = field(key);
    const double value = parse_as(declared.kind, word);
    if (value >= declared.least && value <= declared.most) return value;
    throw InputError(word.where, fmt::format("'{}' is out of range: {}", key, excerpt(word.value)),
                     fmt::format("use {} to {}", format_as(declared.kind, declared.least),
                                 format_as(declared.kind, declared.most)));
  });
}

Stated<Interval> Members::interval(std::string_view key) const {
  return number(key) ? parsed(key, parse_interval) : std::nullopt;
}

Stated<std::vector<Word>> Members::words(std::string_view key) const {
  const Node* list = node(key);
  if (list == nullptr) return std::nullopt;
  std::vector<Word> all = words_of(*list, key, notes_);
  if (all.size() != items_of(*list).size()) return std::nullopt;
  return {{std::move(all), list->where}};
}

void Members::require(std::string_view key, std::string suggestion) const {
  if (lacks(key))
    notes_.error(where_, fmt::format("{} has no '{}'", section_.name, key), std::move(suggestion));
}

void Members::refuse(std::string_view key, std::string cause, std::string suggestion) const {
  notes_.error(given_.at(key)->key.where, std::move(cause), std::move(suggestion));
}

bool Members::refuse_both(std::string_view key, std::string_view other, std::string suggestion) const {
  if (!has(key) || !has(other)) return false;
  refuse(key, fmt::format("'{}' contradicts '{}' at {}", key, other, to_string(node(other)->key.where)),
         std::move(suggestion));
  return true;
}

}  // namespace poolsim::reader
