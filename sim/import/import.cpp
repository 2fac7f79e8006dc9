#include "sim/import/import.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/translator.hpp"
#include "sim/import/matching.hpp"
#include "sim/import/sources.hpp"
#include "sim/import/starter.hpp"
#include "sim/report/terminal.hpp"
#include "sim/scenario/sql_files.hpp"
#include "sim/scenario/text_file.hpp"

namespace poolsim::importing {
namespace {

// How often requests come does not matter here, so no history needs its times.
Project project_of(const Inputs& inputs) {
  return read_project("format: 1\n" + sql_section(inputs) + workloads_section(inputs, inputs.histories));
}

std::vector<std::string> warnings_of(const std::vector<Skipped>& remarks) {
  constexpr std::size_t most = 20;
  std::vector<std::string> warnings;
  for (std::size_t i = 0; i < std::min(remarks.size(), most); ++i)
    warnings.push_back(fmt::format("{}: {}", to_string(remarks[i].where), remarks[i].reason));
  if (remarks.size() > most) warnings.push_back(fmt::format("and {} more", remarks.size() - most));
  return warnings;
}

void warn_of_skipped_sql(const Project& project, Dialect dialect, std::vector<std::string>& warnings) {
  if (project.skipped.empty()) return;
  const auto unread = std::ranges::count_if(project.skipped, [](const Skipped& skip) {
    return skip.kind.starts_with("CREATE") && skip.reason.find("defined again") == std::string::npos;
  });
  const bool may_be_foreign = dialect == Dialect::synapse && unread > std::ssize(project.tables);
  const Skipped& first = project.skipped.front();
  warnings.push_back(
      fmt::format("{} skipped{}; the first is at {}: {}", counted(project.skipped.size(), "SQL statement"),
                  may_be_foreign ? " (if it is not T-SQL, give --dialect teradata or netezza)" : "",
                  to_string(first.where), first.reason));
}

[[noreturn]] void refuse_for_lack(const std::string& what, const std::vector<Skipped>& remarks,
                                  const Project& project, Dialect dialect) {
  std::vector<Diagnostic> faults;
  for (const auto* skips : {&remarks, &project.skipped}) {
    for (std::size_t i = 0; i < std::min<std::size_t>(skips->size(), 10); ++i)
      faults.push_back({(*skips)[i].where, (*skips)[i].reason, ""});
  }
  const bool may_be_foreign = dialect == Dialect::synapse && !project.skipped.empty();
  faults.push_back({{},
                    "found " + what,
                    may_be_foreign
                        ? "name the DDL too; if it is not T-SQL, give --dialect teradata or netezza"
                        : "name files or folders that hold some"});
  throw InputError(std::move(faults));
}

}  // namespace

Answer starter_scenario(const Request& request) {
  Notes notes;
  const Inputs inputs = gather_inputs(request.operands, request.dialect, notes);
  Project project = project_of(inputs);
  const bool is_defined = !project.tables.empty();
  if (!is_defined) project.tables = tables_of_exports(inputs.exported, request.table);
  const bool lost_tables = std::ranges::any_of(project.skipped, [](const Skipped& skip) {
    return skip.kind.starts_with("CREATE") || skip.kind == "statement";
  });
  if (project.tables.empty() && (lost_tables || (inputs.sql.empty() && inputs.histories.empty())))
    refuse_for_lack("no table that can be read", notes.skipped(), project, request.dialect);
  const auto matched = match_exports(inputs.exported, project.tables, request.table, notes);
  std::vector<TableFacts> facts;
  facts.reserve(matched.size());
  for (std::size_t t = 0; t < matched.size(); ++t)
    facts.push_back(facts_of(project.tables[t], matched[t], notes));
  notes.throw_errors();

  Answer answer{text_of({inputs, project, facts, notes.skipped(), is_defined, request.home}),
                warnings_of(notes.skipped())};
  for (const Assumption& unread : project.unread) answer.warnings.push_back(remark_on(unread));
  warn_of_skipped_sql(project, request.dialect, answer.warnings);
  if (std::ranges::count(project.not_run, "SELECT statements") > 0)
    answer.warnings.emplace_back(
        "queries in the same file as definitions are not run; move them to files of their own");
  if (!is_defined)
    answer.warnings.emplace_back(
        "no CREATE TABLE was found, so tables have stand-in columns; name the DDL too");
  return answer;
}

Answer synapse_ddl(const Request& request) {
  Notes notes;
  const Inputs inputs = gather_inputs(request.operands, request.dialect, notes);
  dialect::Translator translator;
  std::vector<SourceText> sources;
  for (const SqlFile& file : inputs.sql) {
    if (file.role != SqlRole::definitions) {
      notes.skip({in_file(reader::display_name(file.path)), skipped_file,
                  "it defines nothing, so it is not translated"});
      continue;
    }
    translator.learn(sources.emplace_back(reader::read_sql_file(file.path, {})), request.dialect);
  }
  if (sources.empty()) refuse_for_lack("no DDL", notes.skipped(), {}, request.dialect);
  // Tables go before the views that read them.
  std::stable_partition(sources.begin(), sources.end(), [](const SourceText& source) {
    return lower(source.text).find("view") == std::string::npos;
  });
  Answer answer{.warnings = warnings_of(notes.skipped())};
  std::size_t refused = 0;
  for (const SourceText& source : sources) {
    const dialect::Translation translation =
        translator.translate(source, request.dialect, dialect::Purpose::define);
    answer.text += translation.script;
    refused += translation.refused;
  }
  answer.text.insert(0, translator.schema_script());
  if (refused > 0)
    answer.warnings.push_back(counted(refused, "statement") +
                              " could not be translated; the comments say why");
  return answer;
}

Answer profiling_script(const Request& request, const ProfileForm& form) {
  Notes notes;
  const Inputs inputs = gather_inputs(request.operands, request.dialect, notes);
  const Project project = project_of(inputs);
  if (project.tables.empty())
    refuse_for_lack("no table that can be read", notes.skipped(), project, request.dialect);
  Answer answer{profiling_queries(project, form), warnings_of(notes.skipped())};
  warn_of_skipped_sql(project, request.dialect, answer.warnings);
  return answer;
}

}  // namespace poolsim::importing
