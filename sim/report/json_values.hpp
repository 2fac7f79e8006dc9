#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

namespace poolsim {

template <class T>
std::optional<T> maybe(const nlohmann::ordered_json& json) {
  return json.is_null() ? std::nullopt : std::optional<T>(json.get<T>());
}

// Throws unless it was parsed from digits alone; get() would cast any number, whatever its range.
inline std::uint64_t natural(const nlohmann::ordered_json& json) {
  return json.get_ref<const std::uint64_t&>();
}

// For a count that was read as a double: a saved result may hold any number there.
inline std::size_t as_count(double number) {
  return static_cast<std::size_t>(std::clamp(number, 0.0, 0x1p53));
}

template <class T>
nlohmann::ordered_json or_null(const std::optional<T>& value) {
  return value ? nlohmann::ordered_json(*value) : nlohmann::ordered_json();
}

inline nlohmann::ordered_json text_or_null(const std::string& text) {
  return text.empty() ? nlohmann::ordered_json() : nlohmann::ordered_json(text);
}

template <class Item, class MakeJson>
nlohmann::ordered_json list_json(const std::vector<Item>& items, MakeJson make_json) {
  auto list = nlohmann::ordered_json::array();
  for (const Item& item : items) list.push_back(make_json(item));
  return list;
}

// Such as "key 'pool' not found", without the library's "[json.exception.out_of_range.403] ".
inline std::string cause_of(const nlohmann::ordered_json::exception& error) {
  const std::string what = error.what();
  return what.substr(what.find(' ') + 1);
}

// In both, U+FFFD stands for invalid UTF-8, which users' names may hold.
inline std::string one_line(const nlohmann::ordered_json& json) {
  return json.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

inline std::string indented(const nlohmann::ordered_json& json) {
  return json.dump(2, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

}  // namespace poolsim
