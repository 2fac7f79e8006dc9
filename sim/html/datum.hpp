#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace poolsim::html {

// A place in a command's JSON, which must outlive it. A saved result may come from another version, so what
// is missing or of another type reads as absent.
class Datum {
 public:
  Datum() = default;
  explicit Datum(const nlohmann::ordered_json& json, std::string_view key = {}) : json_(&json), key_(key) {}

  Datum operator[](std::string_view key) const;
  Datum item(const Datum& index) const;
  std::vector<Datum> items() const;  // of a list or an object
  std::size_t size() const;
  std::string key() const { return std::string(key_); }  // in its object

  bool exists() const;  // and is not null
  std::optional<double> figure() const;
  double number() const { return figure().value_or(0); }
  std::size_t count() const;  // 0 if it is absent or negative
  std::optional<bool> flag() const;
  std::string text() const;  // anything but a string as JSON spells it; empty if absent
  std::vector<std::string> texts() const;

 private:
  const nlohmann::ordered_json* json_ = nullptr;
  std::string_view key_;
};

inline constexpr const char* dash = "–";

// Figures as the text report writes them, or a dash if absent.
std::string time_text(const Datum& seconds);
std::string count_text(const Datum& count);
std::string bytes_text(const Datum& bytes);
std::string money_text(const Datum& usd);
std::string ratio_text(const Datum& ratio);
std::string percent_text(const Datum& pct);
std::string time_range_text(const Datum& range);

std::string in_words(std::string key);  // not_run: not run

}  // namespace poolsim::html
