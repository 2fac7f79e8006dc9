#include "sim/scenario/quantities.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "models/core/diagnostics.hpp"
#include "models/core/text.hpp"
#include "sim/scenario/node.hpp"

namespace poolsim::reader {
namespace {

constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz";
constexpr std::size_t npos = std::string_view::npos;

struct Unit {
  std::string_view spellings;  // each between blanks
  double size;
};

constexpr auto multiples = std::to_array<Unit>({
    {" k thousand ", 1e3},
    {" m million ", 1e6},
    {" b bn billion ", 1e9},
    {" t trillion ", 1e12},
});

constexpr auto time_units = std::to_array<Unit>({
    {" ms millisecond milliseconds ", 1e-3},
    {" s sec secs second seconds ", 1},
    {" min mins minute minutes ", one_minute.value},
    {" h hr hrs hour hours ", one_hour.value},
    {" d day days ", one_day.value},
    {" w wk week weeks ", 7 * one_day.value},
    {" mo month months ", one_month.value},
    {" y yr year years ", 12 * one_month.value},
});

constexpr auto size_units = std::to_array<Unit>({
    {" b byte bytes ", 1},
    {" kb ", 1e3},
    {" mb ", 1e6},
    {" gb ", 1e9},
    {" tb ", 1e12},
    {" pb ", 1e15},
    {" kib ", 0x1p10},
    {" mib ", 0x1p20},
    {" gib ", 0x1p30},
    {" tib ", 0x1p40},
});

template <std::size_t N>
std::optional<double> size_of(std::string_view name, const std::array<Unit, N>& units) {
  for (const Unit& unit : units) {
    if (unit.spellings.find(fmt::format(" {} ", name)) != npos) return unit.size;
  }
  return std::nullopt;
}

template <std::size_t N>
std::string any_unit(const std::array<Unit, N>& units) {
  std::string spellings;
  for (const Unit& unit : units) spellings += unit.spellings.substr(1);
  spellings.pop_back();
  std::ranges::replace(spellings, ' ', '|');
  return "(" + spellings + ")";
}

InputError is_not(const Word& word, std::string_view what, std::string suggestion) {
  return {word.where, fmt::format("'{}' is not {}", excerpt(word.value), what), std::move(suggestion)};
}

// A comma counts only between groups of three digits, so that 1,5 is never read as 15.
std::optional<double> grouped_number(std::string_view text) {
  std::string bare;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == ',') {
      const std::size_t group = std::min(text.find_first_not_of("0123456789", i + 1), text.size()) - i - 1;
      if (group != 3 || bare.empty() || bare == "0" || bare.find('.') != npos) return std::nullopt;
    } else if (text[i] != '_') {
      bare += text[i];
    }
  }
  return parse_number(bare);
}

std::optional<double> amount_of(std::string_view written) {
  const std::string text = lower(trim(written));
  const std::size_t suffix = text.find_last_not_of(letters) + 1;
  const auto number = grouped_number(std::string_view(text).substr(0, suffix));
  const auto multiple = suffix == text.size() ? 1.0 : size_of(text.substr(suffix), multiples);
  if (!number || !multiple || !std::isfinite(*number * *multiple)) return std::nullopt;
  return *number * *multiple;
}

struct Span {
  Seconds time;
  bool is_months = true;  // written in months and years alone
};

// Takes one "30 min" off the front of `text`.
void take_term(std::string_view& text, Span& span, const Word& word) {
  std::size_t unit_start = std::min(text.find_first_of(letters), text.size());
  const bool has_exponent = text.substr(unit_start).starts_with('e');
  if (has_exponent) unit_start = std::min(text.find_first_of(letters, unit_start + 1), text.size());
  const std::size_t unit_end = std::min(text.find_first_not_of(letters, unit_start), text.size());
  const std::string_view digits = trim(text.substr(0, unit_start));
  const std::string_view unit = text.substr(unit_start, unit_end - unit_start);
  const auto number = grouped_number(digits);
  if (number && unit == "m") {
    throw InputError(word.where, fmt::format("'m' in '{}' is ambiguous", excerpt(word.value)),
                     "write 'min' for minutes or 'mo' for months");
  }
  const auto size = size_of(unit, time_units);
  if (number && *number < 0) throw is_not(word, "a time", "a time cannot be negative");
  if (!number || !size) {
    throw is_not(word, "a time",
                 "give a number and a unit (ms, s, min, h, d, w, mo or y), as in 90s or 1h30min");
  }
  span.time += Seconds{*number * *size};
  span.is_months = span.is_months && *size >= one_month.value;
  text = trim(text.substr(unit_end));
}

Span span_of(std::string_view written, const Word& word) {
  const std::string lowered = lower(trim(written));
  if (parse_number(lowered) == 0.0) return {};
  Span span;
  std::string_view text = lowered;
  do {
    take_term(text, span, word);
  } while (!text.empty());
  return span;
}

struct PerPeriod {
  std::string amount;
  Seconds period;  // 0 if there is none
};

// 600/h, 5/10min or 30% per year.
PerPeriod split_period(const Word& word) {
  const std::string text = lower(word.value);
  for (const std::string_view separator : {"/", " per ", " a "}) {
    const std::size_t split = text.find(separator);
    if (split == npos) continue;
    const std::string period(trim(text.substr(split + separator.size())));
    return {text.substr(0, split),
            span_of(period.find_first_of(letters) == 0 ? "1 " + period : period, word).time};
  }
  return {.amount = text};
}

}  // namespace

std::string quantity_pattern(ValueKind kind) {
  const std::string number = R"(\+?[\d.][\d_,.]*(e[+-]?\d+)?\s*)";
  std::string amount = number + any_unit(multiples) + "?";
  const std::string period = fmt::format(R"(\s*(/|per |a )(\s*({})?{})+)", number, any_unit(time_units));
  switch (kind) {
    case ValueKind::share:
      return number + "%?";
    case ValueKind::time:
      return fmt::format(R"([0.]+|({}{}\s*)+)", number, any_unit(time_units));
    case ValueKind::size:
      return number + any_unit(size_units) + "?";
    case ValueKind::rate:
      return amount + period;
    case ValueKind::growth:
      return fmt::format(R"([0.]+\s*%?|-?{}%?{})", number, period);
    case ValueKind::money:
      return fmt::format(R"((usd)?\s*\$?\s*{}\s*\$?\s*(usd)?)", amount);
    default:
      return amount;
  }
}

double parse_amount(const Word& word) {
  if (const auto amount = amount_of(word.value)) return *amount;
  throw is_not(word, "a number", "write it like 1500, 1.5, 50k, 600M, 2B or 1e9");
}

double parse_count(const Word& word) {
  const double amount = parse_amount(word);
  const double rounding_error = 4e-16 * std::abs(amount);  // 1.1k is not exactly 1100
  if (std::abs(amount - std::round(amount)) > rounding_error)
    throw is_not(word, "a whole number", "round it");
  return std::round(amount);
}

std::uint64_t parse_seed(const Word& word) {
  std::uint64_t seed = 0;
  const char* last = word.value.data() + word.value.size();
  const auto [end, error] = std::from_chars(word.value.data(), last, seed);
  if (error == std::errc{} && end == last) return seed;
  throw is_not(word, "a seed", "use a whole number from 0 to 2^64 - 1, in plain digits");
}

Seconds parse_time(const Word& word) {
  return span_of(word.value, word).time;
}

Interval parse_interval(const Word& word) {
  const Span span = span_of(word.value, word);
  const double months = span.time / one_month;
  if (span.is_months && months == std::floor(months) && months < 1e6)
    return {.months = static_cast<int>(months)};
  return {.time = span.time};
}

Bytes parse_size(const Word& word) {
  const std::string text = lower(trim(word.value));
  const std::size_t suffix = text.find_last_not_of(letters) + 1;
  const auto number = grouped_number(std::string_view(text).substr(0, suffix));
  const auto unit = suffix == text.size() ? 1.0 : size_of(text.substr(suffix), size_units);
  if (!number || !unit) throw is_not(word, "a size", "write it like 400MB, 1.5GB or 2TiB");
  return {*number * *unit};
}

double parse_rate(const Word& word) {
  const PerPeriod rate = split_period(word);
  const auto amount = amount_of(rate.amount);
  if (amount && rate.period.value > 0) return *amount / rate.period.value;
  throw is_not(word, "a rate", "write it like 600/h, 10/min, 2/s or 5/10min");
}

double parse_growth(const Word& word) {
  const PerPeriod growth = split_period(word);
  const std::string_view text = trim(growth.amount);
  const bool is_percent = text.ends_with('%');
  const auto number = parse_number(text.substr(0, text.size() - (is_percent ? 1 : 0)));
  if (number == 0.0) return 0;
  if (!number || growth.period.value <= 0)
    throw is_not(word, "a rate of growth", "give a share and a period, as in 30%/y or 2%/mo");
  const double share = is_percent ? *number / 100 : parse_share({std::string(text), word.where});
  return std::pow(std::max(0.0, 1 + share), 12 * one_month / growth.period) - 1;
}

double parse_money(const Word& word) {
  const std::string lowered = lower(trim(word.value));
  std::string_view text = lowered;
  for (const std::string_view sign : {"usd", "$"}) {
    if (text.starts_with(sign)) text.remove_prefix(sign.size());
    if (text.ends_with(sign)) text.remove_suffix(sign.size());
  }
  if (const auto amount = amount_of(text)) return *amount;
  throw is_not(word, "an amount of US dollars", "write it like 1.20, 15000 or 15k");
}

double parse_share(const Word& word) {
  std::string_view text = trim(word.value);
  const bool is_percent = text.ends_with('%');
  if (is_percent) text.remove_suffix(1);
  const auto number = parse_number(text);
  if (!number) throw is_not(word, "a share", "write it like 55% or 0.55");
  if (!is_percent && *number > 1) {
    throw is_not(word, "a share", fmt::format("write {}%, or a fraction from 0 to 1", excerpt(text)));
  }
  return is_percent ? *number / 100 : *number;
}

bool parse_boolean(const Word& word) {
  const std::string text = lower(trim(word.value));
  if (text == "true" || text == "yes" || text == "on") return true;
  if (text == "false" || text == "no" || text == "off") return false;
  throw is_not(word, "true or false", "write one of those");
}

Instant parse_moment(const Word& word) {
  if (const auto moment = parse_instant(word.value)) return *moment;
  throw is_not(word, "a possible, unambiguous date",
               "write it year first, like 2025-01-31 or 2025-01-31 08:00");
}

Seconds parse_clock(const Word& word) {
  if (const auto time = parse_time_of_day(word.value)) return *time;
  throw is_not(word, "a time of day", "write it like 08:00 or 18:30:15");
}

ServiceLevel parse_level(const Word& word) {
  return parse_service_level(word.value, word.where);
}

ResourceClass parse_class(const Word& word) {
  return parse_resource_class(word.value, word.where);
}

}  // namespace poolsim::reader
