#include <algorithm>

#include <fmt/core.h>

#include "models/catalog/domain.hpp"
#include "models/core/clock_words.hpp"
#include "models/core/text.hpp"
#include "models/load/new_column.hpp"
#include "models/schema/overlay.hpp"

namespace poolsim {
namespace {

// Puts what a load says of one column in the place of what is usual.
class GivenValues {
 public:
  GivenValues(const LoadContext& load, std::size_t index, NewColumn& column)
      : load_(load), index_(index), defined_(load.design.columns[index]), column_(column) {}

  void confine(Word only) {
    column_.is_placed = true;
    column_.is_key = false;
    column_.contents.values = std::make_shared<const Values>(values_of(std::move(only)));
  }

  void describe(ColumnDescription given) {
    for (auto* end : {&given.from, &given.to}) {
      if (*end) spell_out(**end);
    }
    if (given.top) {
      for (TopValue& top : given.top->value) spell_out(top.value);
    }
    const bool has_range = given.from || given.to;
    const bool is_unique = given.unique && given.unique->value;
    const bool draws_anew = has_range || given.references || is_unique || column_.is_key || given.grain ||
                            (given.distinct && given.distinct->value > column_.contents.values->distinct());
    ColumnDescription& said = column_.said;
    if (has_range || given.references)
      said = {.unique = said.unique, .nulls = said.nulls, .zipf = said.zipf, .grain = said.grain};
    if (given.from || given.to) complete_range(given);
    merge(given);
    column_.is_key =
        !has_range && !given.references &&
        (is_unique || (column_.is_key && !given.unique && !given.distinct && !given.top && !given.zipf));
    column_.is_placed = column_.is_placed || has_range;

    ColumnOrder order{load_.design,
                      index_,
                      said,
                      load_.count(),
                      draws_anew ? load_.referenced_by(said) : column_.contents.values,
                      load_.start};
    if (!draws_anew) order.said.from = order.said.to = std::nullopt;
    if (axis() == yyyymmdd_axis && !said.grain) order.said.grain = {Period::day, given.name.where};
    if (is_string(defined_.type) && !said.avg_length && is_variable_length(defined_.type))
      order.said.avg_length = {column_.contents.bytes / (is_unicode(defined_.type) ? 2 : 1), {}};
    const std::size_t leader = column_.contents.leader;
    column_.contents = reads_clock_ ? ColumnMaker::make_once(order) : load_.maker.make(order, load_.notes);
    column_.contents.leader = leader;
    if (given.grain) column_.grain = given.grain->value;
    if (column_.is_key) column_.usual = column_.contents.values;
  }

 private:
  // An int that is given a date holds yyyymmdd, whatever was known of it.
  Axis axis() const {
    const bool could_be_date = is_integer(defined_.type) && declared_bytes(defined_.type) >= 4;
    return names_date_ && could_be_date ? yyyymmdd_axis : column_.contents.values->axis;
  }

  // Replaces a reading of the clock by what it reads. True if the text is a day without a time.
  bool spell_out(Word& text) {
    const auto reading = read_clock(text, load_.now);
    if (!reading) {
      const bool is_a_date = parse_instant(text.value).has_value();
      names_date_ = names_date_ || (is_a_date && !parse_number(text.value));
      return is_a_date && text.value.find(':') == std::string::npos;
    }
    reads_clock_ = names_date_ = true;
    if (!axis().holds_dates() && !is_string(defined_.type)) {
      throw InputError(text.where,
                       fmt::format("{} is a {}, which cannot hold the date {}", defined_.name,
                                   to_string(defined_.type), text.value),
                       "read the clock in a date column, or in an int of yyyymmdd");
    }
    const std::string moment = format_timestamp(reading->at).substr(0, 19);
    text.value = defined_.type.kind == TypeKind::time ? moment.substr(11)
                 : reading->is_day                    ? moment.substr(0, 10)
                                                      : moment;
    return reading->is_day;
  }

  Values values_of(Word only) {
    const bool is_day = spell_out(only);
    if (same_name(trim(only.value), "null")) {
      if (defined_.nullable) return constant_values(Null{}, axis());
      throw InputError(only.where, fmt::format("{}.{} is NOT NULL", load_.design.name, defined_.name),
                       "give the placeholder that it holds instead");
    }
    const Value value = read_value(only, defined_.type, axis());
    const auto day = axis().holds_dates() && defined_.type.kind != TypeKind::time ? parse_instant(only.value)
                                                                                  : std::nullopt;
    if (day) return dates_on(axis(), column_.grain, {*day, is_day ? *day + (one_day - Seconds{1}) : *day});
    Values values{.axis = axis(), .numbered = column_.usual->numbered};
    add_top_and_nulls(values, {{value, 1}}, 0);
    return values;
  }

  // New rows with only a first date run up to the clock; otherwise the missing end is the usual one.
  void complete_range(ColumnDescription& given) {
    const auto span = span_of(*column_.usual);
    if ((given.from && given.to) || !span || column_.usual->has_unnamed() || is_string(defined_.type)) return;
    const auto text_of = [&](double tick) { return to_string(column_.usual->axis.value_at(tick)); };
    const Word& stated = given.from ? *given.from : *given.to;
    const auto tick = axis().tick_of(read_value(stated, defined_.type, axis()));
    if (defined_.type.kind == TypeKind::time || !tick || column_.is_key) return;
    if (given.from && axis().holds_dates()) {
      given.to = {format_date(std::max(load_.now, axis().date_at(*tick))), stated.where};
      reads_clock_ = true;
      load_.assume(defined_.name, "to the day of the load", "only `from` is given");
    } else if (axis() == column_.usual->axis && (given.from ? *tick <= span->high : *tick >= span->low)) {
      load_.assume(defined_.name, given.from ? "to its usual last value" : "from its usual first value",
                   "only one end of the range is given");
      (given.from ? given.to : given.from) = Word{text_of(given.from ? span->high : span->low), stated.where};
    }
  }

  void merge(const ColumnDescription& given) {
    column_.said.name = given.name;
    TableDescription table{.columns = {column_.said}};
    overlay(table, {.columns = {given}});
    column_.said = std::move(table.columns.front());
  }

  const LoadContext& load_;
  std::size_t index_;
  const Column& defined_;
  NewColumn& column_;
  bool reads_clock_ = false, names_date_ = false;
};

std::optional<Values> following(const NewColumn& follower, const DataType& type, const NewColumn& leader) {
  auto dates = dates_of(*leader.contents.values);
  if (!dates || !follower.usual->axis.holds_dates())
    return in_step(*follower.usual, type, *leader.usual, *leader.contents.values);
  if (leader.grain) dates->last = start_of_next(*leader.grain, dates->last) + Seconds{-1};
  return dates_on(follower.usual->axis, follower.grain, *dates);
}

void move_followers(const LoadContext& load, std::vector<NewColumn>& columns) {
  // The finest of the placed columns says most.
  std::map<std::size_t, const NewColumn*> placed;
  for (const NewColumn& column : columns) {
    if (!column.is_placed) continue;
    const NewColumn*& leader = placed[column.contents.leader];
    if (leader == nullptr || (leader->grain && !column.grain)) leader = &column;
  }
  for (std::size_t c = 0; c < columns.size(); ++c) {
    NewColumn& column = columns[c];
    const auto leader = placed.find(column.contents.leader);
    if (leader == placed.end() || column.is_placed || column.is_key) continue;
    if (auto values = following(column, load.design.columns[c].type, *leader->second)) {
      add_top_and_nulls(*values, {}, column.contents.values->nulls);
      column.contents.values = std::make_shared<const Values>(std::move(*values));
      column.is_placed = true;
    }
  }
}

}  // namespace

void apply_values(const LoadContext& load, std::vector<NewColumn>& columns) {
  Notes faults;
  const auto give = [&](std::size_t c, const ColumnDescription& said, const Stated<std::string>& only) {
    if (said.follows) rise_with(columns, c, load.column_named(*said.follows));
    if (!says_nothing(said)) GivenValues(load, c, columns[c]).describe(said);
    if (only) GivenValues(load, c, columns[c]).confine(*only);
  };
  for (std::size_t f = 0; f < load.rows.columns.size(); ++f) {
    const ColumnDescription& said = load.rows.columns[f];
    if (const auto c = load.filled_by(f)) {
      faults.attempt([&] { give(*c, said, std::nullopt); });
    } else {
      load.assume(said.name.value, "not loaded", "the table has no column for this one of the files");
    }
  }
  for (const NewValues& given : load.rows.values)
    faults.attempt([&] { give(load.column_named(given.column.name), given.column, given.only); });
  faults.throw_errors();
  move_followers(load, columns);
}

}  // namespace poolsim
