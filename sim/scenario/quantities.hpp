#pragma once

#include <cstdint>
#include <string>

#include "models/catalog/description.hpp"
#include "models/core/calendar.hpp"
#include "models/pool/resource_class.hpp"
#include "models/pool/service_level.hpp"
#include "sim/scenario/fields.hpp"

namespace poolsim::reader {

// The billing month; a year is twelve of them, which is 365 days.
inline constexpr Seconds one_month = 730 * one_hour;

// Values as people write them. Each throws InputError at the word's position.
double parse_amount(const Word& word);  // 1.5, 600M, 1_000, 1,000,000, 1e9
double parse_count(const Word& word);   // an amount that is whole
std::uint64_t parse_seed(const Word& word);
Seconds parse_time(const Word& word);       // 90s, 2 hours, 1h30min
Interval parse_interval(const Word& word);  // a time, but whole months and years follow the calendar
Bytes parse_size(const Word& word);         // 400MB, 1.5 GiB
double parse_rate(const Word& word);        // per second, from 600/h or 5/10min
double parse_share(const Word& word);       // 55%, 55 % or 0.55
double parse_growth(const Word& word);      // compounded to a year, from 30%/y or 2%/mo
double parse_money(const Word& word);       // 1.20, $15,000, 15k USD
bool parse_boolean(const Word& word);
Instant parse_moment(const Word& word);  // a date, with or without a time
Seconds parse_clock(const Word& word);   // a time of day
ServiceLevel parse_level(const Word& word);
ResourceClass parse_class(const Word& word);

// For editors: a lower-case regular expression that every text which parses as this kind matches.
std::string quantity_pattern(ValueKind kind);

}  // namespace poolsim::reader
