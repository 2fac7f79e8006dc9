// Synapse partitions on one column, so of several levels the first by date is kept, or else the first.
#include <functional>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/table.hpp"

namespace poolsim::dialect {
namespace {

void skip_column_level(Reader& in) {
  while (in.accept_any({"NO AUTO COMPRESS", "AUTO COMPRESS", "ALL BUT"}) || in.at("(")) {
    if (in.at("(")) in.skip();
  }
  in.note("PARTITION BY COLUMN", "a columnstore", "that is how Synapse stores columns apart");
}

Level read_level(Reader& in, const TableDraft& table) {
  Level level;
  const std::string function = in.peek().key;
  if (in.accept("COLUMN")) {
    skip_column_level(in);
  } else if (in.accept_any({"RANGE_N (", "CASE_N ("})) {
    const std::size_t open = in.index() - 1;
    try {
      level = function == "RANGE_N" ? read_ranges(in, table) : read_cases(in, table);
      if (level.boundaries.empty()) in.refuse("it has no boundary", "");
    } catch (const Refusal& refusal) {
      level = {};
      in.note(function, "left out", refusal.cause + "; Synapse partitions on ranges of one column");
    }
    in.seek(open);
    in.skip();
  } else {
    read_value(in);
    in.note("PARTITION BY an expression", "left out",
            "Synapse partitions on ranges of one column, whose bounds are not given");
  }
  if (in.accept("ADD")) read_whole_number(in);
  return level;
}

Sql boundary_list(const std::vector<Sql>& boundaries) {
  constexpr std::size_t to_a_line = 7;
  Sql list;
  for (std::size_t i = 0; i < boundaries.size(); ++i) {
    if (i > 0) list += ',';
    list.append(i % to_a_line == 0 && boundaries.size() > to_a_line ? "\n        "
                : i > 0                                             ? " "
                                                                    : "")
        .append(boundaries[i]);
  }
  return list;
}

}  // namespace

Sql read_partitioning(Reader& in, const TableDraft& table) {
  const Sql place = in.here();
  const auto read_one = [&](Reader& from) { return read_level(from, table); };
  const bool is_list = in.at("(") && !in.token(in.after(in.index())).is_among("MOD + - * /");
  std::vector<Level> levels = is_list ? in.bracketed_list(read_one) : std::vector{read_one(in)};
  std::erase_if(levels, [](const Level& level) { return level.boundaries.empty(); });
  if (levels.empty()) return "";
  if (table.name.temporary) {
    in.note("PARTITION BY", "left out", "Synapse cannot partition a temporary table");
    return "";
  }
  std::ranges::stable_sort(levels, std::greater(), &Level::is_dates);
  const Level& kept = levels.front();
  for (std::size_t i = 1; i < levels.size(); ++i)
    in.note("partitioning by " + levels[i].column, "left out",
            "Synapse partitions on one column, here " + kept.column);
  const std::size_t count = kept.boundaries.size() + 1;
  in.note("partition", fmt::format("{} ranges of {}", count, kept.column),
          fmt::format("each is split over 60 distributions, so full rowgroups need {} rows in all",
                      format_count(static_cast<double>(count) * 60 * 1'048'576)));
  return fmt::format("{0}PARTITION ({0}{1} RANGE {2} FOR VALUES ({0}{3}))", place, quoted_name(kept.column),
                     kept.is_left ? "LEFT" : "RIGHT", boundary_list(kept.boundaries));
}

}  // namespace poolsim::dialect
