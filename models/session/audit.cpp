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
  Catalog known = catalog;
  for (bool excuses = false;;) {
    reading.emplace(program, known, first_tables, intake, start, excuses).read_all();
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
  if (!reading->notes.errors().empty()) notes.error(InputError(reading->notes.errors()));
  for (const Skipped& clause : reading->notes.skipped()) list.skip(clause);
  for (const Assumption& assumption : reading->notes.assumptions()) notes.assume(assumption);
  found.schema = std::move(reading->catalog.schema);
  found.unusable_views = check_views(catalog.schema, found.schema, list);
  return std::move(found);
}

}  // namespace poolsim
