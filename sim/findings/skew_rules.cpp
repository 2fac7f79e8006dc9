#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/findings/rules.hpp"

namespace poolsim {
namespace {

// Documented ("Guidance for designing distributed tables").
constexpr double flagged_skew_pct = 10;

// Assumed, all three. Luck alone gives 60,000 uniform keys 13.7 % skew, yet their fullest distribution is
// only 7.5 % above the mean, and that is all the time that a scan loses.
constexpr double flagged_max_over_mean = 1.1;
constexpr double warning_max_over_mean = 1.25;
constexpr double critical_max_over_mean = 3;

// The expected largest of 60 standard normal draws.
constexpr double expected_largest_z = 2.32;

constexpr double distributions = distribution_count;

// max_over_mean when one value holds `share` of the rows and the rest spread evenly.
double unevenness_from_share(double share) {
  return 1 + (distributions - 1) * share;
}

// max_over_mean to expect of this many equally common keys.
double unevenness_from_luck(double keys) {
  return 1 + expected_largest_z * std::sqrt((distributions - 1) / std::max(1.0, keys));
}

bool has_few_keys(const HashKeyFacts& key) {
  return unevenness_from_luck(key.distinct) >= flagged_max_over_mean;
}

bool has_many_nulls(const HashKeyFacts& key) {
  return unevenness_from_share(key.null_share) >= flagged_max_over_mean;
}

bool has_hot_value(const HashKeyFacts& key) {
  constexpr double times_its_fair_share = 2;  // assumed
  return unevenness_from_share(key.top_share) >= flagged_max_over_mean &&
         key.top_share * key.distinct >= times_its_fair_share;
}

std::string count_values(const HashKeyFacts& key) {
  return fmt::format("{} distinct value{}", format_count(key.distinct), key.distinct == 1 ? "" : "s");
}

std::string cause_of_skew(const HashKeyFacts& key) {
  if (has_many_nulls(key) && key.null_share >= key.top_share) {
    return fmt::format("{} is NULL in {} of them", key.columns, format_share(key.null_share));
  }
  if (has_hot_value(key)) {
    return key.top_value.empty() ? fmt::format("the commonest value of {} is in {} of them", key.columns,
                                               format_share(key.top_share))
                                 : fmt::format("{} is {} in {} of them", key.columns, key.top_value,
                                               format_share(key.top_share));
  }
  if (has_few_keys(key)) return fmt::format("{} has only {}", key.columns, count_values(key));
  return fmt::format("some values of {} are far commoner than others", key.columns);
}

std::string better_distribution(const HashKeyFacts& key) {
  if (!key.better_key.empty()) {
    return fmt::format("Use distribution: hash({}), which spreads the rows evenly.", key.better_key);
  }
  return fmt::format(
      "Hash on a column with many values and no NULLs, add such a column to hash({}), or use "
      "distribution: round_robin.",
      key.columns);
}

Severity severity_of_skew(double unevenness) {
  if (unevenness >= critical_max_over_mean) return Severity::critical;
  return unevenness >= warning_max_over_mean ? Severity::warning : Severity::info;
}

std::string describe_skew(const TableSummary& table, const HashKeyFacts& key) {
  return fmt::format(
      "{}, one distribution holds {} of the {} rows, because {}. That is {:.3g} times the "
      "mean (skew {}), and every scan waits for it.",
      table.placement.is_measured ? "As measured" : "With median luck",
      format_share(table.placement.p50 / distributions), format_count(static_cast<double>(table.rows)),
      cause_of_skew(key), table.placement.p50, format_share(key.median_skew_pct / 100));
}

std::string describe_few_keys(const HashKeyFacts& key) {
  const std::string start = fmt::format("The hash key {} has only {}", key.columns, count_values(key));
  if (key.median_empty_distributions >= 1) {
    return fmt::format("{}, so about {:.0f} of the 60 distributions hold no rows and do no work.", start,
                       key.median_empty_distributions);
  }
  return fmt::format("{}, about {} to a distribution: too few for the luck of the hash to even out.", start,
                     format_count(key.distinct / distributions));
}

std::string describe_nulls(const TableSummary& table, const HashKeyFacts& key) {
  return fmt::format("The hash key {} is NULL in {} of the rows, and all {} of those go to one distribution.",
                     key.columns, format_share(key.null_share),
                     format_count(key.null_share * static_cast<double>(table.rows)));
}

std::string describe_date_key(const TableSummary& table, const HashKeyFacts& key) {
  const double rows_per_date =
      (1 - key.null_share) * static_cast<double>(table.rows) / std::max(1.0, key.distinct);
  return fmt::format(
      "The hash key {} is a date. All rows of one date, about {}, sit on one distribution, so a query or a "
      "load for that date uses 1 of the 60.",
      key.columns, format_count(rows_per_date));
}

}  // namespace

bool has_data_skew(const TableSummary& table) {
  return table.hash_key && table.rows >= fewest_rows_that_matter &&
         table.hash_key->median_skew_pct >= flagged_skew_pct && table.placement.p50 >= flagged_max_over_mean;
}

void add_skew_findings(const TableSummary& table, Findings& findings) {
  if (!table.hash_key || table.rows < fewest_rows_that_matter) return;
  const HashKeyFacts& key = *table.hash_key;
  const auto add = [&](const char* code, Severity severity, const std::string& message, bool documented) {
    findings.push_back({code, severity, table.name, message, better_distribution(key), documented});
  };
  if (has_data_skew(table)) {
    const Severity severity = severity_of_skew(table.placement.p50);
    const Severity of_cause = std::min(severity, Severity::warning);
    add("data-skew", severity, describe_skew(table, key), true);
    if (has_many_nulls(key)) add("null-hash-key", of_cause, describe_nulls(table, key), true);
    if (has_few_keys(key))
      add("few-hash-keys", of_cause, describe_few_keys(key), key.distinct < distributions);
  }
  if (key.is_date) add("date-hash-key", Severity::warning, describe_date_key(table, key), true);
}

}  // namespace poolsim
