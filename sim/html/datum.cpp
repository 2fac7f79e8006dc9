#include "sim/html/datum.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "models/core/text.hpp"
#include "sim/report/doubt_fields.hpp"
#include "sim/report/json_values.hpp"
#include "sim/result/wording.hpp"

namespace poolsim::html {

Datum Datum::operator[](std::string_view key) const {
  if (!exists()) return {};
  const auto found = json_->find(key);
  return found == json_->end() ? Datum() : Datum(*found, found.key());
}

Datum Datum::item(const Datum& index) const {
  const double place = index.figure().value_or(-1);
  if (place < 0 || place >= static_cast<double>(size()) || !json_->is_array()) return {};
  return Datum((*json_)[static_cast<std::size_t>(place)]);
}

std::vector<Datum> Datum::items() const {
  std::vector<Datum> all;
  if (size() == 0) return all;
  all.reserve(size());
  for (auto each = json_->begin(); each != json_->end(); ++each)
    all.emplace_back(*each, json_->is_object() ? std::string_view(each.key()) : std::string_view());
  return all;
}

std::size_t Datum::size() const {
  return exists() && json_->is_structured() ? json_->size() : 0;
}

bool Datum::exists() const {
  return json_ != nullptr && !json_->is_null();
}

std::optional<double> Datum::figure() const {
  return exists() && json_->is_number() ? std::optional(json_->get<double>()) : std::nullopt;
}

std::size_t Datum::count() const {
  return as_count(number());
}

std::optional<bool> Datum::flag() const {
  return exists() && json_->is_boolean() ? std::optional(json_->get<bool>()) : std::nullopt;
}

std::string Datum::text() const {
  if (!exists()) return "";
  return json_->is_string() ? json_->get<std::string>() : json_->dump();
}

std::vector<std::string> Datum::texts() const {
  std::vector<std::string> all(size());
  std::ranges::transform(items(), all.begin(), &Datum::text);
  return all;
}

std::string time_text(const Datum& seconds) {
  return seconds.figure() ? format_time({seconds.number()}) : dash;
}

std::string count_text(const Datum& count) {
  return count.figure() ? format_count(count.number()) : dash;
}

std::string bytes_text(const Datum& bytes) {
  return bytes.number() > 0 ? format_bytes({bytes.number()}) : dash;
}

std::string money_text(const Datum& usd) {
  return usd.figure() ? dollars_text(usd.number()) : dash;
}

std::string ratio_text(const Datum& ratio) {
  return ratio.figure() ? fmt::format("{:.2f}", ratio.number()) : dash;
}

std::string percent_text(const Datum& pct) {
  return pct.figure() ? fmt::format("{:.{}f} %", pct.number(), pct.number() > 0 && pct.number() < 1 ? 1 : 0)
                      : dash;
}

std::string time_range_text(const Datum& range) {
  if (!range["low"].figure()) return dash;
  return range_text(
      {{range["low"].number()}, {range["high"].figure().value_or(std::numeric_limits<double>::infinity())}});
}

std::string in_words(std::string key) {
  std::ranges::replace(key, '_', ' ');
  return key;
}

}  // namespace poolsim::html
