#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "models/catalog/growth.hpp"
#include "models/core/text.hpp"

namespace poolsim {
namespace {

class DateMover {
 public:
  explicit DateMover(const Growing& growing)
      : growing_(growing), projection_(growing.projection), dated_(growing.designs.size()) {
    std::optional<Instant> newest;
    for (std::size_t t = 0; t < dated_.size(); ++t) {
      for (std::size_t c = 0; c < growing.designs[t].columns.size(); ++c) {
        const ResolvedColumn& column = growing.resolved({t, c});
        if (!column.dates) continue;
        dated_[t].push_back({t, c});
        old_[{t, c}] = {column.dates->first, column.dates->last + Seconds{column.contents.values->axis.step}};
        for (const TableColumn ancestor : growing.ancestors({t, c})) referenced_.insert(ancestor);
      }
      if (const auto arrival = arrival_of(t); arrival && grows(t))
        newest = std::max(newest.value_or(old_.at(*arrival).end), old_.at(*arrival).end);
    }
    present_ = std::min(newest.value_or(projection_.described), projection_.described);
  }

  MovedDates move() {
    for (const auto& [at, span] : old_) new_[at] = is_current(at) ? moved(at, span) : span;
    for (const auto& [at, span] : new_) {
      for (const TableColumn ancestor : growing_.ancestors(at)) {
        if (span != old_.at(at) && new_.contains(ancestor))
          new_[ancestor].end = std::max(new_[ancestor].end, span.end);
      }
    }
    MovedDates result;
    for (std::size_t t = 0; t < dated_.size(); ++t) {
      const auto key = calendar_key(t);
      if (!key || new_[*key] == old_[*key]) continue;
      extend_calendar(*key);
      result.calendars[t] = lengthening(*key);
    }
    for (const auto& [at, span] : new_) {
      if (span != old_[at]) result.spans[at] = span;
      write(at);
    }
    return result;
  }

 private:
  bool grows(std::size_t table) const { return growing_.rate(table) != 0; }
  bool is_stated(TableColumn at) const { return growing_.said(at).from || growing_.said(at).to; }
  double lengthening(TableColumn at) const {
    return (new_.at(at).end - new_.at(at).first) / (old_.at(at).end - old_.at(at).first);
  }

  // The dates by which the table is partitioned, kept or filled.
  std::optional<TableColumn> arrival_of(std::size_t table) const {
    const TableDesign& design = growing_.designs[table];
    const auto& sorted_by = growing_.descriptions[table].sorted_by;
    const std::optional<std::size_t> column = design.partitioning ? design.partitioning->column
                                              : design.retention  ? design.retention->column
                                              : sorted_by         ? design.find_column(sorted_by->value)
                                                                  : std::nullopt;
    return column && old_.contains({table, *column}) ? std::optional(TableColumn{table, *column})
                                                     : std::nullopt;
  }

  // A table that grows gets new dates even if its last ones are long past, as when no `start` is given.
  Instant present_of(std::size_t table) const {
    if (!grows(table)) return present_;
    const TableColumn latest =
        std::ranges::max(dated_[table], {}, [&](TableColumn at) { return old_.at(at).end; });
    return std::min(projection_.described, old_.at(arrival_of(table).value_or(latest)).end);
  }

  // Assumed: dates that end within a month of the present would go on. Those that already pass the projected
  // start have no need to, unless they are stated for a table that grows.
  bool is_current(TableColumn at) const {
    constexpr int placeholder_year = 2200;
    const Instant end = old_.at(at).end;
    if (end < add_months(present_of(at.table), -1) || civil_date(end + -1 * one_day).year >= placeholder_year)
      return false;
    return end <= projection_.start() || (grows(at.table) && growing_.said(at).to);
  }

  // It has a row for each of its dates.
  std::optional<TableColumn> calendar_key(std::size_t table) const {
    const double rows = growing_.tables().rows(table);
    const auto key = std::ranges::find_if(dated_[table], [&](TableColumn at) {
      const double days = (old_.at(at).end - old_.at(at).first) / one_day;
      return growing_.is_key(at) && (referenced_.contains(at) || std::abs(rows - days) <= 0.01 * days + 1);
    });
    return grows(table) || rows <= 0 || key == dated_[table].end() ? std::nullopt : std::optional(*key);
  }

  DateSpan moved(TableColumn at, DateSpan span) const {
    const DateSpan slid{projection_.moved(span.first), projection_.moved(span.end)};
    if (const auto window = growing_.designs[at.table].window()) {
      const Instant oldest = window->oldest(std::min(slid.end, projection_.start()));
      return {std::max(span.first, std::min(slid.first, oldest)), slid.end};
    }
    const bool keeps_past = grows(at.table) || referenced_.contains(at) || calendar_key(at.table);
    return {keeps_past ? span.first : slid.first, slid.end};
  }

  // Its other dates and its number of the year go on with its key.
  void extend_calendar(TableColumn key) {
    const auto last_year = [](DateSpan span) { return civil_date(span.end + Seconds{-1}).year; };
    for (std::size_t c = 0; c < growing_.designs[key.table].columns.size(); ++c) {
      const TableColumn at{key.table, c};
      if (old_.contains(at) && old_[at].end == old_[key].end) new_[at].end = new_[key].end;
      ColumnDescription& said = growing_.said(at);
      if (old_.contains(at) || !said.to || parse_number(said.to->value) != last_year(old_[key])) continue;
      said.to->value = std::to_string(last_year(new_[key]));
      if (said.distinct) said.distinct->value += last_year(new_[key]) - last_year(old_[key]);
      growing_.notes.assume({growing_.tables().name(at), "to", said.to->value, "the calendar's last year"});
    }
  }

  // A guessed range is written down too, since the moved clock would lead to another guess.
  void write(TableColumn at) const {
    ColumnDescription& said = growing_.said(at);
    const DateSpan span = new_.at(at);
    const bool is_same = span == old_.at(at);
    if (is_same && said.from && said.to) return;
    const Values& before = *growing_.resolved(at).contents.values;
    if (said.distinct) {
      said.distinct->value = std::max(1.0, std::floor(std::min(said.distinct->value, before.distinct()) *
                                                      std::max(1.0, lengthening(at))));
      const double ticks = (span.end - span.first).value / before.axis.step;
      if (said.distinct->value > ticks || said.grain) said.distinct.reset();
    }
    const bool needs_room = growing_.is_key(at) && said.unique && !calendar_key(at.table);
    if (!is_stated(at) && (growing_.references.parent.contains(at) || needs_room)) return;
    const Position where = said.to ? said.to->where : said.name.where;
    said.from = {spelt(span.first, span.first, before.axis), where};
    said.to = {spelt(span.end + Seconds{-before.axis.step}, span.end, before.axis), where};
    growing_.notes.assume({growing_.tables().name(at), "from, to", said.from->value + " to " + said.to->value,
                           is_same                           ? "as guessed for the time before `project`"
                           : span.first == old_.at(at).first ? "`project` extends the range"
                                                             : "`project` slides the range"});
  }

  // A day stands for all of it.
  static std::string spelt(Instant at, Instant edge, const Axis& axis) {
    if (axis == yyyymmdd_axis) return fmt::format("{:.0f}", to_yyyymmdd(at));
    return time_of_day(edge).value == 0 || axis.step >= one_day.value ? format_date(at)
                                                                      : format_timestamp(at).substr(0, 19);
  }

  const Growing& growing_;
  const Projection& projection_;
  std::vector<std::vector<TableColumn>> dated_;  // by table
  std::set<TableColumn> referenced_;
  std::map<TableColumn, DateSpan> old_, new_;
  Instant present_;  // of the tables that do not grow
};

}  // namespace

MovedDates move_dates(const Growing& growing) {
  return DateMover(growing).move();
}

}  // namespace poolsim
