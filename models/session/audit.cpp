#include "models/session/audit.hpp"

#include "models/query/binder.hpp"
#include "models/session/auditor.hpp"

namespace poolsim {
namespace {

// As report_faults() does, without a search of all earlier skips for each one.
class FaultList {
 public:
  explicit FaultList(Notes& notes) : notes_(notes) {
    for (const Skipped& skipped : notes.skipped()) is_new(skipped);
  }

  void skip(Skipped skipped) {
    if (is_new(skipped)) notes_.skip(std::move(skipped));
  }

  void report(const std::string& kind, const std::vector<Diagnostic>& faults, bool typed) {
    if (!faults.empty()) typed ? notes_.error(InputError(faults)) : skip(skip_for(kind, faults));
  }

 private:
  bool is_new(const Skipped& skipped) {
    return listed_.emplace(to_string(skipped.where), skipped.reason).second;
  }

  Notes& notes_;
  std::set<std::pair<std::string, std::string>> listed_;
};

// After the statements, since a view may read a table that one of them creates.
std::size_t check_views(const Schema& at_start, const Schema& with_created, FaultList& list) {
  std::size_t unusable = 0;
  for (const auto& [key, view] : at_start.views) {
    try {
      check_view(view, with_created);
    } catch (const InputError& error) {
      list.report("CREATE VIEW", error.diagnostics(), view.typed);
      ++unusable;
    }
  }
  return unusable;
}

void add_notes(const Notes& found, FaultList& list, Notes& notes) {
  if (!found.errors().empty()) notes.error(InputError(found.errors()));
  for (const Skipped& clause : found.skipped()) list.skip(clause);
  for (const Assumption& assumption : found.assumptions()) notes.assume(assumption);
}

void add_findings(const Auditor::Unrun& routine, Audit& found) {
  QueryClues& clues = found.clues;
  clues.joins.insert(clues.joins.end(), routine.clues.joins.begin(), routine.clues.joins.end());
  for (const auto& [column, values] : routine.clues.constants)
    clues.constants[column].insert(clues.constants[column].end(), values.begin(), values.end());
  EntryFacts& facts = found.entries[nullptr];
  facts.tables.insert(routine.facts.tables.begin(), routine.facts.tables.end());
  facts.has_skips = facts.has_skips || routine.facts.has_skips;
  for (const auto& [column, uses] : routine.facts.columns) {
    EntryFacts::Uses& sum = facts.columns[column];
    sum = {sum.joins + uses.joins, sum.filters + uses.filters, sum.group_bys + uses.group_bys};
  }
}

std::size_t objects_in(const Catalog& catalog) {
  return catalog.schema.table_index.size() + catalog.schema.views.size() + catalog.procedures.size() +
         catalog.schema.functions.size();
}

}  // namespace

// A statement may name what a later one creates, so the program is read again while that mends faults.
Audit audit(Program& program, const Catalog& catalog, const std::vector<FileSet>& files, Instant start,
            Notes& notes) {
  const std::size_t first_tables = catalog.schema.tables.size();
  Intake intake({}, {}, files, start);
  std::optional<Auditor> reading;
  Auditor::UnrunRoutines unrun;
  Catalog known = catalog;
  for (bool excuses = false;;) {
    reading.emplace(program, known, first_tables, intake, start, excuses).read_all(&unrun);
    if (reading->faults.empty()) break;
    if (objects_in(reading->catalog) == objects_in(known) &&
        (!reading->has_varying_sql || std::exchange(excuses, true)))
      break;
    known = reading->catalog;
    known.schema.broken = catalog.schema.broken;
  }
  Audit& found = reading->found;
  FaultList list(notes);
  for (const Auditor::Fault& fault : reading->faults) {
    if (fault.statement == nullptr) {
      notes.error(InputError(fault.diagnostics));
    } else if (!program.passes_over(*fault.statement)) {
      list.report(sql::kind_of(*fault.statement), fault.diagnostics, fault.typed);
      program.pass_over(*fault.statement);
      ++found.refused;
    }
  }
  add_notes(reading->notes, list, notes);
  for (const auto& entry : unrun) {
    add_notes(entry.second.notes, list, notes);
    add_findings(entry.second, found);
  }
  found.schema = std::move(reading->catalog.schema);
  found.unusable_views = check_views(catalog.schema, found.schema, list);
  return std::move(found);
}

}  // namespace poolsim
