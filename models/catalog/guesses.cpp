#include "models/catalog/guesses.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <span>

#include <fmt/core.h>

#include "models/core/text.hpp"

namespace poolsim {
namespace {

struct Ending {
  std::string_view text;
  double distinct;
};

constexpr auto telling_endings = std::to_array<Ending>({
    {"flag", 2},        {"gender", 3},     {"quarter", 4},   {"status", 5},    {"priority", 5},
    {"channel", 5},     {"type", 10},      {"segment", 10},  {"region", 10},   {"year", 10},
    {"month", 12},      {"category", 20},  {"currency", 20}, {"hour", 24},     {"day", 31},
    {"country", 50},    {"state", 50},     {"quantity", 50}, {"qty", 50},      {"week", 53},
    {"minute", 60},     {"city", 1000},    {"county", 1000}, {"province", 50}, {"territory", 50},
    {"department", 50}, {"warehouse", 50}, {"store", 1000},  {"branch", 1000},
});

constexpr auto surrogate_endings = std::to_array<std::string_view>({"id", "key", "sk"});
constexpr auto key_endings = std::to_array<std::string_view>({"id", "key", "sk", "code", "number", "ref"});
constexpr auto false_dates =
    std::to_array<std::string_view>({"update", "lastupdate", "candidate", "mandate", "validate"});

constexpr double days_of_history = 1096;  // the three years that an undescribed date column gets

bool is_separator(unsigned char c) {
  return c < 0x80 && std::isalnum(c) == 0;
}

bool starts_word(unsigned char before, unsigned char c) {
  return is_separator(before) || (std::islower(before) != 0 && std::isupper(c) != 0);
}

std::string letters_of(const std::string& name) {
  std::string letters = lower(name);
  std::erase_if(letters, is_separator);
  return letters;
}

// The last word, once a key's ending is off: `date` for OrderDateKey, date_id and datekey.
std::string stem_of(std::string name) {
  const std::string small = lower(name);
  const auto ending =
      std::ranges::find_if(key_endings, [&](std::string_view each) { return small.ends_with(each); });
  if (ending != key_endings.end()) name.resize(name.size() - ending->size());
  while (!name.empty() && is_separator(name.back())) name.pop_back();
  std::size_t start = name.empty() ? 0 : name.size() - 1;
  while (start > 0 && !starts_word(name[start - 1], name[start])) --start;
  return lower(name.substr(start));
}

const Ending* telling_ending(const std::string& column) {
  const std::string name = letters_of(column);
  const std::string stem = stem_of(column);
  const auto found = std::ranges::find_if(telling_endings, [&](const Ending& ending) {
    return name.ends_with(ending.text) || stem == ending.text;
  });
  return found == telling_endings.end() ? nullptr : &*found;
}

// What one row of the table is: `city` and `cities` for DimCities.
std::vector<std::string> subjects_of(const std::string& table) {
  std::string subject = letters_of(split_name(table).back());
  for (const std::string_view prefix : {"dimension", "dim", "fact"}) {
    if (subject.starts_with(prefix) && subject.size() > prefix.size()) subject.erase(0, prefix.size());
  }
  std::vector<std::string> subjects{subject};
  if (subject.ends_with("s")) subjects.push_back(subject.substr(0, subject.size() - 1));
  if (subject.ends_with("es")) subjects.push_back(subject.substr(0, subject.size() - 2));
  if (subject.ends_with("ies")) subjects.push_back(subject.substr(0, subject.size() - 3) + "y");
  return subjects;
}

// `o` for orders and `ps` for partsupp, but not `to` for accounts.
bool abbreviates(const std::string& prefix, const std::string& subject) {
  constexpr std::size_t longest_prefix = 3;
  if (prefix.empty() || prefix.size() > longest_prefix || !subject.starts_with(prefix.front())) return false;
  std::size_t matched = 0;
  for (const char c : subject) matched += matched < prefix.size() && c == prefix[matched] ? 1 : 0;
  return matched == prefix.size();
}

// What follows the table's own name in the column's is one of these.
bool names_subject_and(const std::string& table, const std::string& column,
                       std::span<const std::string_view> endings) {
  for (const std::string& name : {letters_of(column), bare_name(table, column)}) {
    for (const std::string& subject : subjects_of(table)) {
      if (name.starts_with(subject) && std::ranges::count(endings, name.substr(subject.size())) > 0)
        return true;
    }
  }
  return false;
}

bool ends_in_any(const std::string& column, std::span<const std::string_view> endings) {
  const std::string name = letters_of(column);
  return std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

}  // namespace

std::string bare_name(const std::string& table, const std::string& column) {
  const std::size_t end = column.find('_');
  const bool has_prefix =
      end != std::string::npos && abbreviates(lower(column.substr(0, end)), subjects_of(table).front());
  return letters_of(has_prefix ? column.substr(end) : column);
}

bool names_own_key(const std::string& table, const std::string& column) {
  return bare_name(table, column) == "id" || names_subject_and(table, column, surrogate_endings);
}

bool names_own_subject(const std::string& table, const std::string& column) {
  constexpr auto plain_endings = std::to_array<std::string_view>({"", "name"});
  return names_subject_and(table, column, key_endings) || names_subject_and(table, column, plain_endings);
}

bool names_staging(const std::string& table) {
  for (std::size_t start = 0, end = 1; start < table.size(); start = end++) {
    while (end < table.size() && !starts_word(table[end - 1], table[end])) ++end;
    const std::string word = letters_of(table.substr(start, end - start));
    if (word.starts_with("dim") || word == "fact") return false;
    if (word.starts_with("stg") || word == "stage" || word == "staging" || word == "landing") return true;
  }
  return false;
}

bool names_a_key(const std::string& column) {
  return ends_in_any(column, key_endings);
}

bool names_a_surrogate(const std::string& column) {
  return ends_in_any(column, surrogate_endings);
}

bool names_a_day(const std::string& column) {
  const std::string stem = stem_of(column);
  if (stem == "dt" || (stem == "day" && names_a_surrogate(column))) return true;
  return stem.ends_with("date") && std::ranges::count(false_dates, stem) == 0;
}

bool names_few_values(const std::string& column) {
  return names_a_day(column) || telling_ending(column) != nullptr;
}

bool names_a_date(const std::string& column) {
  const std::string name = letters_of(column);
  return name.find("date") != std::string::npos || name.ends_with("day") || name.ends_with("dt");
}

Guess guess_distinct(const Column& column, double rows) {
  const DataType& type = column.type;
  const auto of_type = [&](double distinct) {
    return Guess{std::round(distinct), fmt::format("typical of {} in a table of this size", to_string(type))};
  };
  if (type.kind == TypeKind::bit) return of_type(2);
  if (type.kind == TypeKind::uniqueidentifier) return of_type(rows);
  // Values grow in number with the table, though more slowly than it does.
  const double slowly = std::round(std::pow(rows, 0.75));
  if (names_a_day(column.name)) return {days_of_history, "it is named like a date; three years of days"};
  if (const Ending* ending = telling_ending(column.name)) {
    return {std::clamp(slowly, 2.0, ending->distinct), fmt::format("its name says '{}'", ending->text)};
  }
  if (type.kind == TypeKind::tinyint) return of_type(20);
  if (type.kind == TypeKind::smallint) return of_type(500);
  if (is_string(type) && type.size > 0 && type.size <= 4) return of_type(std::pow(5, type.size));
  const double growing = std::max(1000.0, slowly);
  if (names_a_key(column.name)) return {growing, "it is named like a key of another table"};
  return of_type(is_string(type) ? growing : is_integer(type) ? 1000 : 50'000);
}

Guess guess_length(const DataType& type) {
  if (!is_variable_length(type)) return {static_cast<double>(type.size), "the declared length"};
  constexpr double longest_guess = 30;
  const double half = type.size == DataType::max_size ? longest_guess : std::ceil(type.size / 2.0);
  if (half < longest_guess) return {half, "half the declared length"};
  return {longest_guess, "long declarations are seldom filled"};
}

}  // namespace poolsim
