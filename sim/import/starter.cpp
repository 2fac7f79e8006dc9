#include "sim/import/starter.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/history/options.hpp"
#include "sim/import/sources.hpp"
#include "sim/import/tables_section.hpp"
#include "sim/import/yaml_text.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::importing {
namespace {

constexpr std::size_t most_headlined = 12, most_skips_shown = 20, most_others_named = 50;

void write_summary(std::ostream& out, const Starter& starter) {
  const Project& project = starter.project;
  const auto with_rows =
      std::ranges::count_if(starter.facts, [](const TableFacts& facts) { return facts.rows.has_value(); });
  write_comment(out, 0,
                fmt::format("A starter scenario from `poolsim import`. Its paths start from {}.",
                            starter.home.empty() ? "the folder where that ran" : "its own folder"));
  write_comment(
      out, 0,
      fmt::format("Read {} and {}: {} ({} with rows), {} and {}.",
                  counted(starter.inputs.sql.size(), "SQL file"),
                  counted(starter.inputs.exports.size() + starter.inputs.histories.size(), "export"),
                  counted(project.tables.size(), "table"), with_rows, counted(project.views, "view"),
                  counted(project.procedures.size(), "procedure")));
  if (!starter.remarks.empty() || !project.skipped.empty() || !starter.inputs.others.empty())
    write_comment(out, 0, "What was not used is listed at the end.");
}

void write_headline(std::ostream& out, const Starter& starter, const std::vector<Unknown>& unknowns) {
  if (unknowns.empty()) return;
  out << "#\n";
  write_comment(out, 0,
                fmt::format("It runs as it is, on guesses. {} marked TODO below, the most influential first:",
                            counted(unknowns.size(), "unknown") + (unknowns.size() == 1 ? " is" : " are")));
  for (std::size_t i = 0; i < std::min(unknowns.size(), most_headlined); ++i) {
    const Unknown& unknown = unknowns[i];
    const TableDesign& design = starter.project.tables[unknown.table].design;
    const std::string what =
        unknown.column ? fmt::format("values of {}.{}", design.name, design.columns[*unknown.column].name)
                       : "rows of " + design.name;
    write_comment(
        out, 0, fmt::format("{:3}. {}{}{}", i + 1, what, unknown.reason.empty() ? "" : ": ", unknown.reason));
  }
  if (std::ranges::any_of(starter.facts, [](const TableFacts& facts) { return !facts.rows; }))
    write_comment(out, 0, "A table without rows counts as 1,000.");
  write_comment(
      out, 0,
      "`poolsim import --profile` writes queries for these figures; `poolsim check` lists every guess.");
}

// So that "the last 30 days" finds rows: the day after the largest table's dates end.
std::optional<Instant> day_after_data(const Starter& starter) {
  std::optional<std::pair<double, Instant>> best;
  for (std::size_t t = 0; t < starter.facts.size(); ++t) {
    const TableDesign& design = starter.project.tables[t].design;
    for (const auto& [column, said] : starter.facts[t].columns) {
      const auto last =
          said.to && is_date(design.columns[column].type) ? parse_instant(said.to->value) : std::nullopt;
      if (!last) continue;
      // Of its dates, a due date or a ship date ends later than the loads do.
      const double rows = starter.facts[t].rows.value_or(0);
      if (!best || rows > best->first || (rows == best->first && *last < best->second)) best = {rows, *last};
    }
  }
  return best ? std::optional(start_of_next(Period::day, best->second)) : std::nullopt;
}

void write_settings(std::ostream& out, const Starter& starter) {
  out << "\nformat: 1\n";
  // A history sets the clock itself.
  if (const auto start = starter.inputs.histories.empty() ? day_after_data(starter) : std::nullopt)
    out << "start: " << format_date(*start) << "  # the day after the largest table's dates end\n";
  out << "pool:\n  level: DW1000c  # TODO: yours; or set targets, and let `poolsim size` find it\n";
}

void write_loose_ends(std::ostream& out, const Project& project) {
  if (!project.not_run.empty()) {
    write_comment(out, 0,
                  fmt::format("These files also hold {}, which are not run. Move those that are part of the "
                              "workload to files of their own.",
                              join(project.not_run, ", ")));
  }
  if (project.variables.empty()) return;
  out << "\n# TODO: these SQLCMD variables have no value, so names keep them as written.\n# variables:\n";
  for (const std::string& name : project.variables)
    write_comment(out, 0, fmt::format("  {}: VALUE", yaml_scalar(name)));
}

void write_examples(std::ostream& out, const Starter& starter, bool has_workloads) {
  if (!has_workloads) {
    out << "\n# TODO: no file of queries or query history was given, so nothing runs yet. For example:\n# "
           "workloads:\n"
           "#   reports: {clients: 4, repeat: 10, mix: [{file: queries/}]}\n";
    if (!starter.project.procedures.empty())
      write_comment(
          out, 0,
          fmt::format("  nightly: {{sql: {}}}", yaml_scalar("EXEC " + starter.project.procedures.front())));
  }
  out << "\n# TODO: what must it achieve?\n# targets:\n#   - {workload: NAME, p95: 10s}\n";
}

void write_skips(std::ostream& out, const std::string& title, const std::vector<Skipped>& skips,
                 std::size_t most) {
  if (skips.empty()) return;
  out << '\n';
  write_comment(out, 0, title);
  for (std::size_t i = 0; i < std::min(skips.size(), most); ++i)
    write_comment(out, 0, fmt::format("- {}: {}", to_string(skips[i].where), skips[i].reason));
  if (skips.size() > most)
    write_comment(out, 0, fmt::format("- and {} more, which `poolsim check` lists", skips.size() - most));
}

void write_others(std::ostream& out, const std::vector<std::filesystem::path>& others) {
  if (others.empty()) return;
  std::vector<std::string> names;
  std::map<std::string, std::size_t> rest;
  for (const std::filesystem::path& file : others) {
    if (names.size() < most_others_named) {
      names.push_back(file.string());
    } else {
      ++rest[lower(file.extension().string())];
    }
  }
  for (const auto& [extension, count] : rest) names.push_back(fmt::format("{} more *{}", count, extension));
  out << '\n';
  write_comment(out, 0,
                fmt::format("Not read, since their names say that they are neither SQL nor exports: {}",
                            join(names, ", ")));
}

std::vector<std::filesystem::path> timeless_histories(const Starter& starter) {
  std::vector<std::filesystem::path> files = starter.inputs.histories;
  std::erase_if(files, [&](const std::filesystem::path& file) {
    return std::ranges::none_of(starter.project.unread, [&](const Assumption& unread) {
      return unread.value == history::unread_times &&
             unread.object.starts_with(sheet::display_name(file) + ":");
    });
  });
  return files;
}

}  // namespace

std::string remark_on(const Assumption& unread) {
  return fmt::format("{}: not read: {} ({})", unread.object, unread.field, unread.reason);
}

std::string text_of(const Starter& starter) {
  const std::vector<Unknown> unknowns = find_unknowns(starter.project, starter.facts);
  const std::string sql = sql_section(starter.inputs, starter.home);
  const std::string workloads = workloads_section(starter.inputs, timeless_histories(starter), starter.home);
  std::ostringstream out;
  write_summary(out, starter);
  write_headline(out, starter, unknowns);
  write_settings(out, starter);
  if (!sql.empty()) out << '\n' << sql;
  write_loose_ends(out, starter.project);
  if (!workloads.empty()) out << '\n' << workloads;
  for (const Assumption& unread : starter.project.unread) write_comment(out, 2, remark_on(unread));
  write_examples(out, starter, !workloads.empty());
  if (!starter.project.tables.empty())
    write_tables(out << '\n', starter.project, starter.facts, unknowns, starter.is_defined);
  write_skips(out, "Of the files and exports:", starter.remarks, starter.remarks.size());
  write_skips(out, "SQL that is skipped (`poolsim check` also binds the procedures that nothing calls):",
              starter.project.skipped, most_skips_shown);
  write_others(out, starter.inputs.others);
  return out.str();
}

}  // namespace poolsim::importing
