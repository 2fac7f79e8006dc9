#include "models/estimate/column_filter.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "models/catalog/domain.hpp"
#include "models/estimate/slices.hpp"
#include "models/query/fold.hpp"

namespace poolsim {
namespace {

using Op = Expr::Op;

// Assumed, as in System R: a tenth for an equality or a pattern, a third for a range.
constexpr double equality_share = 0.1;
constexpr double range_share = 1.0 / 3;
// More separate runs than this in one band, as from id % 2 = 0, are kept as a thinner band.
constexpr std::size_t most_runs = 256;

bool is_range(Op op) {
  return op == Op::less || op == Op::less_equal || op == Op::greater || op == Op::greater_equal;
}

// The column itself wherever it is not NULL, in effect: UPPER(c), a widening cast, ISNULL(c, 0).
bool is_the_column(const Expr& expr) {
  if (expr.op == Op::call) {
    const std::string& f = expr.function;
    return (f == "upper" || f == "lower" || f == "rtrim" || f == "ltrim" || f == "trim") &&
           is_the_column(*expr.args.back());
  }
  if (expr.op == Op::cast) {
    const DataType& from = expr.args[0]->type;
    const bool widens = is_string(from)
                            ? is_string(expr.type) && declared_bytes(expr.type) >= declared_bytes(from)
                            : is_number(from) && is_number(expr.type) && expr.type.kind > from.kind;
    return widens && is_the_column(*expr.args[0]);
  }
  if (expr.op == Op::case_when && expr.args.size() == 3) {
    const Expr& test = *expr.args[0];
    if (test.op == Op::is_null) return is_the_column(*test.args[0]) && is_the_column(*expr.args[2]);
    return test.op == Op::negation && test.args[0]->op == Op::is_null &&
           is_the_column(*test.args[0]->args[0]) && is_the_column(*expr.args[1]);
  }
  return expr.op == Op::column;
}

bool compares_with_constants(const Expr& expr) {
  const bool compares = is_range(expr.op) || expr.op == Op::equal || expr.op == Op::not_equal ||
                        expr.op == Op::in_list || expr.op == Op::is_null;
  return compares && is_the_column(*expr.args[0]) && rest_are_constants(expr);
}

void cut_before(Values& values, double tick) {
  const Band* around = values.band_at(tick);
  if (around == nullptr || around->low == tick) return;
  const Band whole = *around;
  const auto place = values.bands.begin() + (around - values.bands.data());
  *place = whole.part(tick, whole.high);
  values.bands.insert(place, whole.part(whole.low, tick - 1));
}

// Splits the bands at the predicate's constants. True if it then has one answer for each whole band.
bool split_at_constants(const Expr& expr, Values& values) {
  if (is_connective(expr)) {
    bool settled = true;
    for (const ExprPtr& arg : expr.args) settled = split_at_constants(*arg, values) && settled;
    return settled;
  }
  if (!compares_with_constants(expr)) return false;
  for (std::size_t i = 1; i < expr.args.size(); ++i) {
    const Value& constant = expr.args[i]->value;
    const auto tick = values.axis.tick_of(constant);
    if (!tick) continue;
    const bool named_key = values.numbered && *tick >= 1 && *tick == std::floor(*tick);
    if (!is_range(expr.op) && named_key) {
      require_value(values, constant);
    } else if (is_range(expr.op) || !values.single_out(constant)) {
      cut_before(values, std::ceil(*tick));
      cut_before(values, std::floor(*tick) + 1);
    }
  }
  return true;
}

bool is_placeholder(const ExprPtr& expr) {
  return expr->op == Op::cast ? is_placeholder(expr->args[0])
                              : expr->op == Op::call && expr->function.starts_with('$');
}

// A placeholder, as for a logged statement's parameter, stands for one of the column's values.
std::optional<double> share_of_placeholders(const Expr& expr, double distinct) {
  const bool tests_equality = expr.op == Op::equal || expr.op == Op::not_equal || expr.op == Op::in_list;
  if (!tests_equality) return std::nullopt;
  const auto unknown = static_cast<std::size_t>(std::ranges::count_if(expr.args, is_placeholder));
  const auto subject = std::ranges::find_if_not(expr.args, is_placeholder);
  if (unknown + 1 != expr.args.size() || !is_the_column(**subject)) return std::nullopt;
  const double share = std::min(1.0, static_cast<double>(unknown) / std::max(1.0, distinct));
  return expr.op == Op::not_equal ? 1 - share : share;
}

// Tries a predicate on one value after another.
class Judge {
 public:
  Judge(const Expr& predicate, const Values& column)
      : predicate_(predicate), column_(column), axis_(column.axis) {}

  // The chance that the predicate holds for this value, or for an unnamed one.
  double chance(const std::optional<Value>& value) {
    if (value && is_null(*value))
      return evaluate(predicate_, [&](ColumnId) { return value; }) == Value{1.0} ? 1 : 0;
    return outcome(predicate_, value).holds;
  }
  bool guessed() const { return guessed_; }

 private:
  // The rest of the chance is for NULL.
  struct Outcome {
    double holds = 0, fails = 0;
  };

  // An OR or an IN, with its equalities gathered so that a long list costs one look-up a value.
  struct Alternatives {
    std::set<double> ticks;
    std::vector<const Expr*> others;
  };

  bool lists_values(const Expr& expr) const {
    return (expr.op == Op::equal || expr.op == Op::in_list) && compares_with_constants(expr) &&
           std::all_of(expr.args.begin() + 1, expr.args.end(),
                       [&](const ExprPtr& arg) { return axis_.tick_of(arg->value).has_value(); });
  }

  const Alternatives& alternatives_of(const Expr& expr) {
    const auto [entry, is_new] = alternatives_.try_emplace(&expr);
    Alternatives& found = entry->second;
    const auto add = [&](const Expr& branch) {
      if (!lists_values(branch)) return found.others.push_back(&branch);
      for (std::size_t i = 1; i < branch.args.size(); ++i)
        found.ticks.insert(*axis_.tick_of(branch.args[i]->value));
    };
    for (std::size_t i = 0; is_new && expr.op == Op::any_of && i < expr.args.size(); ++i) add(*expr.args[i]);
    if (is_new && expr.op != Op::any_of) add(expr);
    return found;
  }

  Outcome outcome(const Expr& expr, const std::optional<Value>& value) {
    if (expr.op == Op::negation) {
      const Outcome inner = outcome(*expr.args[0], value);
      return {inner.fails, inner.holds};
    }
    const bool guessed_before = guessed_;
    Outcome result{1, 0};
    if (expr.op == Op::all_of) {
      for (const ExprPtr& arg : expr.args) {
        const Outcome part = outcome(*arg, value);
        result = {result.holds * part.holds, result.fails + (1 - result.fails) * part.fails};
      }
    } else {
      const Alternatives& alternatives = alternatives_of(expr);
      if (value && !alternatives.ticks.empty() && alternatives.ticks.contains(axis_.tick_of(*value).value()))
        return result;
      result = {0, 1};
      for (const Expr* other : alternatives.others) {
        const Outcome part = other == &expr ? single(expr, value) : outcome(*other, value);
        result = {result.holds + (1 - result.holds) * part.holds, result.fails * part.fails};
      }
    }
    if (result.holds == 1 || result.fails == 1) guessed_ = guessed_before;  // no guess mattered
    return result;
  }

  Outcome single(const Expr& expr, const std::optional<Value>& value) {
    if (const auto known = evaluate(expr, [&](ColumnId) { return value; })) {
      return {*known == Value{1.0} ? 1.0 : 0.0, *known == Value{0.0} ? 1.0 : 0.0};
    }
    // Each constant was given a value of its own, so no unnamed value equals one.
    if (!value && compares_with_constants(expr) && !is_range(expr.op))
      return expr.op == Op::not_equal ? Outcome{1, 0} : Outcome{0, 1};
    guessed_ = true;
    if (!distinct_) distinct_ = column_.distinct();
    const double share = share_of_placeholders(expr, *distinct_).value_or(guessed_share(expr));
    return {share, 1 - share};
  }

  const Expr& predicate_;
  const Values& column_;
  Axis axis_;
  std::optional<double> distinct_;
  std::map<const Expr*, Alternatives> alternatives_;
  bool guessed_ = false;
};

// The kept parts of a band, with neighbours joined.
std::vector<Band> kept_runs(const Band& band, const std::vector<Slice>& slices, const Values& column,
                            Judge& judge) {
  std::vector<Band> runs;
  Band thinner{band.low, band.high};
  for (const Slice& slice : slices) {
    const double chance = judge.chance(column.value_at(slice.tick));
    if (chance <= 0) continue;
    if (runs.empty() || runs.back().high + 1 != slice.band.low) runs.push_back({.low = slice.band.low});
    runs.back().high = slice.band.high;
    for (Band* sum : {&runs.back(), &thinner}) {
      sum->share += chance * slice.band.share;
      sum->distinct += chance * slice.band.distinct;
    }
  }
  return runs.size() > most_runs ? std::vector{thinner} : runs;
}

void add_stretch(Stretches& stretches, double from, double length) {
  constexpr double rounding = 1e-15;
  if (stretches.empty() || from > stretches.back().to + rounding) stretches.push_back({from, from});
  stretches.back().to = from + length;
}

}  // namespace

Kept keep_rows(const Values& column, const Expr& predicate) {
  Values values = column;
  const bool settled = split_at_constants(predicate, values);
  Judge judge(predicate, values);
  Kept kept{{.axis = values.axis, .names = values.names}};
  if (values.nulls > 0 && judge.chance(Value{}) > 0) {
    kept.values.nulls = values.nulls;
    add_stretch(kept.stretches, 0, values.nulls);
  }
  double start = values.nulls;
  const Band* sampled = nullptr;
  for (const Band& band : values.bands) {
    if (band.share <= 0) continue;
    const std::vector<Slice> slices = settled ? std::vector{Slice{band, band.low}} : slices_of(band, values);
    if (slices.size() > 1 && slices.front().band.distinct > 1 && !values.axis.holds_dates()) sampled = &band;
    for (const Band& run : kept_runs(band, slices, values, judge)) {
      kept.values.bands.push_back(run);
      const double length = band.is_unnamed() ? run.share : band.part(run.low, run.high).share;
      add_stretch(kept.stretches, start + band.share * (run.low - band.low) / band.width(), length);
    }
    start += band.share;
  }
  kept.guessed = judge.guessed();
  // A sample misses the one value of `id + 1 = 500`.
  if (kept.values.total_share() <= 0 && sampled != nullptr) {
    kept.values.bands.push_back({sampled->low, sampled->low, sampled->share / sampled->distinct, 1});
    kept.guessed = true;
  }
  return kept;
}

bool gives_ranges(const Expr& predicate) {
  const auto each = [](const ExprPtr& arg) { return gives_ranges(*arg); };
  if (is_connective(predicate)) return std::ranges::all_of(predicate.args, each);
  if (predicate.args.empty() || !rest_are_constants(predicate)) return false;
  const Expr& subject = *predicate.args[0];
  if (predicate.op == Op::like) {
    const auto* pattern = std::get_if<std::string>(&predicate.args[1]->value);
    return subject.op == Op::column && pattern != nullptr && pattern->find_first_of("%_[") != 0;
  }
  // SQL Server seeks through a cast from one date type to another.
  const bool date_cast = subject.op == Op::cast && is_date(subject.type) &&
                         subject.args[0]->op == Op::column && is_date(subject.args[0]->type);
  return subject.op == Op::column || date_cast;
}

double guessed_share(const Expr& condition) {
  if (is_range(condition.op)) return range_share;
  if (condition.op == Op::not_equal) return 1 - equality_share;
  if (condition.op == Op::is_null) return 0;
  const auto alternatives = static_cast<double>(condition.op == Op::in_list ? condition.args.size() - 1 : 1);
  return 1 - std::pow(1 - equality_share, alternatives);
}

}  // namespace poolsim
