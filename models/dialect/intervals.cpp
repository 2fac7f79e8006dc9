// Arithmetic on dates, which T-SQL writes with DATEADD and DATEDIFF.
#include <array>
#include <sstream>
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

// '1 02:30' with DAY, HOUR and MINUTE.
bool add_amounts(Term& interval, std::string text, const std::vector<std::string>& units) {
  const bool negative = text.starts_with('-');
  std::ranges::replace_if(
      text, [](char c) { return c == '-' || c == '+' || c == ':'; }, ' ');
  std::istringstream amounts(text);
  std::size_t count = 0;
  for (std::string written; amounts >> written; ++count) {
    const auto amount = parse_number(written);
    if (!amount || count == units.size()) return false;
    if (*amount == 0 && !interval.parts.empty()) continue;
    interval.parts.push_back({.sql = fmt::format("{}", negative ? -*amount : *amount),
                              .shape = negative ? Term::Shape::operation : Term::Shape::atom,
                              .name = lower(units[count])});
    interval.sql = interval.parts.front().operand();
  }
  return count > 0;
}

Term shifted(Term moment, bool subtracts, const Term& interval) {
  if (moment.kind == Kind::text)
    moment = {fmt::format("CAST({} AS DATETIME2(6))", moment.sql), Kind::timestamp};
  for (const Term& part : interval.parts) {
    if (moment.kind == Kind::date && is_among(part.name, "hour minute second millisecond"))
      moment = {fmt::format("CAST({} AS DATETIME2(6))", moment.sql), Kind::timestamp};
    moment = {fmt::format("DATEADD({}, {}, {})", part.name, subtracts ? "-" + part.operand() : part.sql,
                          moment.sql),
              moment.kind};
  }
  return moment;
}

Term in_days(const Term& count) {
  return {.parts = {{.sql = count.sql, .shape = count.shape, .name = "day"}}};
}

}  // namespace

std::optional<std::string> date_part(std::string_view unit) {
  constexpr auto parts = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"YEAR YEARS YR YRS Y YY YYYY SYYYY", "year"},
       {"QUARTER QUARTERS Q", "quarter"},
       {"MONTH MONTHS MON MONS MM RM", "month"},
       {"WEEK WEEKS W WW IW", "week"},
       {"DAY DAYS D DD DDD J", "day"},
       {"DOW", "weekday"},
       {"DOY", "dayofyear"},
       {"HOUR HOURS HR HRS H HH HH24", "hour"},
       {"MINUTE MINUTES MIN MINS MI", "minute"},
       {"SECOND SECONDS SEC SECS S", "second"},
       {"MILLISECOND MILLISECONDS", "millisecond"},
       {"MICROSECOND MICROSECONDS", "microsecond"}});
  const std::string word = upper(unit);
  const auto* found = std::ranges::find_if(parts, [&](const auto& one) { return is_among(word, one.first); });
  return found == parts.end() ? std::nullopt : std::optional(std::string(found->second));
}

// Netezza's '1 year 2 months', '3 days ago' or '1 day 02:00:00'.
std::optional<Term> interval_of(std::string_view text) {
  Term interval{.kind = Kind::interval};
  const bool is_past = lower(trim(text)).ends_with(" ago");
  std::istringstream words{std::string(text)};
  for (std::string amount, unit; words >> amount && !same_name(amount, "ago");) {
    if (is_past) amount.insert(0, "-");
    if (amount.find(':') != std::string::npos) {
      if (!add_amounts(interval, amount, {"hour", "minute", "second"})) return std::nullopt;
      continue;
    }
    const auto part = words >> unit ? date_part(unit) : std::nullopt;
    if (!part || !add_amounts(interval, amount, {*part})) return std::nullopt;
  }
  return interval.parts.empty() ? std::nullopt : std::optional(interval);
}

Term read_interval(Reader& in) {
  const std::string sign = in.accept("-") ? "-" : "";
  const std::size_t at = in.index();
  const std::string text = sign + std::string(trim(in.take().value()));
  std::optional<Term> interval = Term{.kind = Kind::interval};
  if (in.peek().is_among("YEAR MONTH DAY HOUR MINUTE SECOND")) {
    std::vector<std::string> units;
    read_interval_fields(in, &units);
    if (!add_amounts(*interval, text, units)) interval.reset();
  } else {
    interval = interval_of(text);
  }
  if (interval) return *interval;
  in.seek(at);
  in.refuse("this interval is not understood", "write it as INTERVAL '3' DAY");
}

Term sum_of(Term left, bool subtracts, Term right) {
  if (left.kind == Kind::interval && right.kind != Kind::interval && !subtracts) std::swap(left, right);
  if (right.kind == Kind::interval && !right.parts.empty() && left.kind != Kind::interval)
    return shifted(std::move(left), subtracts, right);
  if (left.kind == Kind::number && right.is_moment() && !subtracts) std::swap(left, right);
  const bool is_span = subtracts && (right.is_moment() || (left.is_moment() && right.kind == Kind::text));
  if (left.is_moment() && !is_span) return shifted(std::move(left), subtracts, in_days(right));
  Term sum{.kind = left.kind == right.kind ? left.kind : Kind::unknown, .shape = Term::Shape::operation};
  if (is_span) {
    const bool counts_days = left.kind != Kind::timestamp && right.kind != Kind::timestamp;
    sum = {fmt::format("DATEDIFF({}, {}, {})", counts_days ? "day" : "second", right.sql, left.sql),
           Kind::number};
  } else {
    sum.sql = fmt::format("{} {} {}", left.sql, subtracts ? '-' : '+', right.sql);
  }
  if (sum.kind == Kind::interval) {
    sum.parts = std::move(left.parts);
    for (const Term& part : right.parts)
      sum.parts.push_back(
          {.sql = "(" + (subtracts ? "-" + part.operand() : part.sql) + ")", .name = part.name});
  } else if (subtracts) {
    sum.shape = Term::Shape::difference;
    sum.parts = {{left.sql}, {right.sql}};
  }
  return sum;
}

}  // namespace poolsim::dialect
