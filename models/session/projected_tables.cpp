#include "models/session/projected_tables.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "models/catalog/growth.hpp"
#include "models/session/slide_window.hpp"

namespace poolsim {
namespace {

// Boundaries that are evenly spaced go on as `slide` would add them, and as many old ones may expire.
void move_boundaries(TableDesign& design, const Axis& axis, DateSpan dates, const Projection& projection,
                     Notes& notes) {
  std::vector<Value>& boundaries = design.partitioning->boundaries;
  const auto date_of = [&](const Value& boundary) {
    return axis.date_at(axis.tick_of(boundary).value_or(0));
  };
  if (boundaries.empty() || date_of(boundaries.back()) >= dates.end) return;
  const auto plan = plan_slide(design, projection.moved(date_of(boundaries.back())));
  if (!plan) {
    return notes.assume({design.name, "boundaries", "as stated",
                         "they have no even spacing to continue, so new dates fall in the last partition"});
  }
  if (plan->boundaries.size() >= most_partitions) {
    return notes.error(projection.where,
                       fmt::format("{} would need more than the {} partitions that a table can have",
                                   design.name, most_partitions),
                       "lower 'project', or space the boundaries more widely");
  }
  const std::size_t stated = boundaries.size();
  for (std::size_t b = stated; b < plan->boundaries.size(); ++b) {
    const Instant at = plan->boundaries[b];
    boundaries.push_back(axis == yyyymmdd_axis ? Value(to_yyyymmdd(at)) : Value(at));
  }
  const auto added = static_cast<std::ptrdiff_t>(boundaries.size() - stated);
  if (design.window()) {
    const auto expired =
        std::ranges::count_if(plan->boundaries, [&](Instant at) { return at < dates.first; });
    boundaries.erase(boundaries.begin(), boundaries.begin() + std::min(added, expired));
  }
  notes.assume({design.name, "boundaries",
                fmt::format("{} to {}", format_date(date_of(boundaries.front())),
                            format_date(date_of(boundaries.back()))),
                "`project` continues them at their spacing"});
}

// The first date such as 2023-11-01 or 20231101. Years far from ours are placeholders, or no dates at all.
std::optional<std::string> literal_date_in(std::string_view text) {
  for (std::size_t at = text.find_first_of("12"); at < text.size(); at = text.find_first_of("12", at)) {
    const std::string_view word = text.substr(at, text.find_first_not_of("0123456789-/", at) - at);
    const bool stands_alone = at == 0 || (std::isalnum(static_cast<unsigned char>(text[at - 1])) == 0 &&
                                          text[at - 1] != '_' && text[at - 1] != '.');
    at += word.size();
    const auto date = stands_alone && word.size() >= 8 ? parse_instant(word) : std::nullopt;
    if (date && civil_date(*date).year > 1970 && civil_date(*date).year < 2200) return format_date(*date);
  }
  return std::nullopt;
}

void list_literal_date(const std::string& object, std::string_view text, Notes& notes) {
  if (const auto date = literal_date_in(text)) {
    notes.assume({object, "dates", fmt::format("as written, such as {}", *date),
                  "`project` moves the clock, but no literal; use GETDATE() or $today for recent rows"});
  }
}

std::string values_in(const NewRows& rows) {
  std::string text;
  for (const NewValues& given : rows.values) {
    for (const auto* word : {&given.only, &given.column.to}) text += *word ? " " + (*word)->value : "";
  }
  return text;
}

std::string text_of(const sql::Statement& statement) {
  std::string text = statement.text;
  sql::for_each_nested(statement, [&](const sql::Statement& inner) { text += " " + inner.text; });
  return text;
}

// From its statements, whose text holds no credential.
std::string text_of(const Action& action) {
  const Entry& entry = action.entry;
  std::string text = entry.load ? values_in(entry.load->rows) : "";
  for (const sql::Statement& statement : action.script->statements) text += " " + text_of(statement);
  for (const Parameter& parameter : entry.params) {
    for (const Word& value : parameter.values) text += " " + value.value;
  }
  return text;
}

}  // namespace

void project_tables(Definitions& defined, const References& references, const QueryClues& clues,
                    const Projection& projection, Notes& notes) {
  std::vector<TableDesign>& designs = defined.schema.tables;
  // Its guesses are made again, or listed, once the tables have grown.
  Notes first;
  const ResolvedColumns before =
      resolve_columns({designs, defined.descriptions}, references, clues, projection.described, first);
  if (!first.errors().empty()) notes.error(InputError(first.errors()));
  notes.throw_errors();
  const Growing growing{designs, defined.descriptions, references, before, projection, notes};
  const MovedDates moved = move_dates(growing);
  notes.attempt([&] { grow_tables(growing, moved); });
  for (const auto& [at, dates] : moved.spans) {
    TableDesign& design = designs[at.table];
    if (design.partitioning && design.partitioning->column == at.column)
      move_boundaries(design, growing.resolved(at).contents.values->axis, dates, projection, notes);
  }
  notes.throw_errors();
}

void list_literal_dates(const Program& program, const std::vector<FileSet>& files, Notes& notes) {
  for (const std::vector<Action>& actions : program.workloads()) {
    for (const Action& action : actions) list_literal_date(action.owner, text_of(action), notes);
  }
  for (const FileSet& set : files) list_literal_date("files", values_in(set.rows), notes);
  for (const ScriptPtr& script : program.definitions()) {
    for (const sql::Statement& statement : script->statements) {
      if (std::holds_alternative<sql::CreateView>(statement.body) ||
          std::holds_alternative<sql::CreateProcedure>(statement.body))
        list_literal_date(to_string(statement.where), text_of(statement), notes);
    }
  }
}

}  // namespace poolsim
