#include <array>

#include "models/core/text.hpp"
#include "models/sql/extent.hpp"
#include "models/sql/statements.hpp"

// Statements that gather or show figures about a table.
namespace poolsim::sql {
namespace {

constexpr double whole_table = 100;  // per cent

template <class Statistics>
void parse_sample(Cursor& in, Statistics& statistics) {
  const Position where = in.where();
  const std::optional<double> size = parse_number(in.peek().text);
  if (!size || !in.peek().is_literal()) in.fail_expecting("a number", "write SAMPLE 20 PERCENT");
  in.take();
  if (in.expect_one_of({"PERCENT", "ROWS"}) == "ROWS")
    return statistics.ignored.push_back({where, "STATISTICS OPTION", "a sample in rows is not simulated"});
  if (*size > whole_table) throw InputError(where, "this sample is larger than the table", "use 0 to 100");
  statistics.sample_percent = size;
}

// True for RESAMPLE.
template <class Statistics>
bool parse_statistics_options(Cursor& in, Statistics& statistics) {
  if (starts_statement(in, in.index()) || !in.accept("WITH")) return false;
  bool resample = false;
  do {
    const Position where = in.where();
    const std::string option(
        in.expect_one_of({"FULLSCAN", "SAMPLE", "RESAMPLE", "NORECOMPUTE", "ALL", "COLUMNS", "INDEX"}));
    if (option == "FULLSCAN") {
      statistics.sample_percent = whole_table;
    } else if (option == "SAMPLE") {
      parse_sample(in, statistics);
    } else if (option == "RESAMPLE") {
      resample = true;
      statistics.ignored.push_back(
          {where, "STATISTICS OPTION", "RESAMPLE is simulated as the default sample"});
    } else if (option != "ALL") {
      statistics.ignored.push_back({where, "STATISTICS OPTION", option + " is not simulated"});
    }
  } while (in.accept(","));
  return resample;
}

// DBCC takes the whole of schema.table in one pair of quotes, as well as a name in parts.
Name parse_dbcc_table(Cursor& in) {
  if (in.peek(1).is(".") || in.peek().kind == TokenKind::word) return parse_name(in);
  const Identifier quoted = parse_name_or_string(in);
  const SourceText text = SourceText::whole("", quoted.value);
  Cursor inside(text);
  try {
    Name name = parse_name(inside);
    if (inside.finished()) return {std::move(name.parts), quoted.where};
  } catch (const InputError&) {
    // A keyword, as in [Order], is a name here.
  }
  const std::string name = without_credentials(quoted.value);
  const std::size_t dot = name.find('.');
  if (dot == std::string::npos) return {{name}, quoted.where};
  return {{name.substr(0, dot), name.substr(dot + 1)}, quoted.where};
}

}  // namespace

CreateStatistics parse_create_statistics(Cursor& in) {
  CreateStatistics statistics{.name = parse_identifier(in)};
  in.expect("ON");
  statistics.table = parse_name(in);
  statistics.columns = bracketed_list(in, parse_identifier);
  if (in.accept("WHERE")) statistics.filter = parse_condition(in);
  if (parse_statistics_options(in, statistics))
    throw InputError(statistics.name.where, "new statistics have no sample to repeat", "remove RESAMPLE");
  return statistics;
}

UpdateStatistics parse_update_statistics(Cursor& in) {
  UpdateStatistics statistics{.table = parse_name(in), .names = parse_column_names(in)};
  if (statistics.names.empty() && in.peek().is_name() && !starts_statement(in, in.index()))
    statistics.names = {parse_identifier(in)};
  parse_statistics_options(in, statistics);
  return statistics;
}

std::optional<StatementBody> parse_dbcc(Cursor& in) {
  using enum DbccCommand;
  constexpr auto commands = std::to_array<std::pair<std::string_view, DbccCommand>>(
      {{"PDW_SHOWSPACEUSED", show_space_used},
       {"PDW_SHOWPARTITIONSTATS", show_partition_stats},
       {"PDW_SHOWMATERIALIZEDVIEWOVERHEAD", show_view_overhead},
       {"DROPRESULTSETCACHE", drop_result_cache},
       {"DROPCLEANBUFFERS", drop_clean_buffers}});
  const auto* known = std::ranges::find_if(commands, [&](const auto& one) { return in.at(one.first); });
  if (known == commands.end()) return std::nullopt;
  in.take();
  Dbcc dbcc{known->second};
  if (dbcc.command == drop_clean_buffers && !in.accept({"(", "COMPUTE", ")"})) in.accept({"(", "ALL", ")"});
  if (!in.accept({"(", ")"}) && in.at("(") && !opens_query(in, in.index()))
    dbcc.table = bracketed(in, parse_dbcc_table);
  in.accept({"WITH", "NO_INFOMSGS"});
  return dbcc;
}

}  // namespace poolsim::sql
