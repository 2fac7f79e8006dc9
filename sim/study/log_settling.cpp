#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/session/logged.hpp"
#include "models/session/support.hpp"
#include "sim/study/logs.hpp"

namespace poolsim {
namespace {

// Each request is a transaction of its own, so BEGIN and COMMIT have nothing to hold.
bool does_no_work(const Script& script) {
  return std::ranges::all_of(script.statements, [](const sql::Statement& one) {
    return has_no_effect(one) || is_any_of<sql::Transaction, sql::SetOption>(one);
  });
}

// What a request does to the catalog.
struct Footprint {
  std::set<std::string> made;  // permanent tables, by key
  bool makes_temporary = false, drops = false, alters = false, calls = false;

  explicit Footprint(const Script& script) {
    const auto look = [this](const sql::Statement& one) {
      const sql::Name* table = table_made_by(one);
      if (table != nullptr && is_temporary(table->parts.back()))
        makes_temporary = true;
      else if (table != nullptr)
        made.insert(object_key(table->parts));
      drops = drops || is_any_of<sql::Drop>(one);
      calls = calls || is_any_of<sql::Execute, sql::ExecuteText>(one);
      alters =
          alters ||
          is_any_of<sql::Rename, sql::AlterTable, sql::CreateView, sql::CreateIndex, sql::CreateStatistics,
                    sql::CreateProcedure, sql::CreateMaterializedView, sql::Manage, sql::AlterDatabase>(one);
    };
    for (const sql::Statement& statement : script.statements) {
      look(statement);
      sql::for_each_nested(statement, look);
    }
  }

  bool makes_any() const { return makes_temporary || !made.empty(); }
  // It cannot run twice, or it takes away what others need.
  bool leaves_a_mark() const { return alters || (drops ? !makes_any() : !made.empty()); }
};

void mark_order(Log& log, const std::vector<Action>& actions, const Start& start) {
  std::vector<Footprint> footprints;
  footprints.reserve(actions.size());
  std::set<std::string> made;
  for (const Action& action : actions) made.merge(std::set(footprints.emplace_back(*action.script).made));
  const auto is_made_by_log = [&](const std::string& key) {
    return key.find('#') != std::string::npos ||
           (made.contains(key) && !start.warehouse.catalog.schema.table_index.contains(key));
  };
  for (std::size_t s = 0; s < actions.size(); ++s) {
    const Footprint& footprint = footprints[s];
    const bool may_make_its_own = footprint.makes_any() || footprint.calls;
    log.statements[s].rests_on_order =
        footprint.leaves_a_mark() ||
        (!may_make_its_own &&
         std::ranges::any_of(start.audit.entries.at(&actions[s]).tables, is_made_by_log));
  }
}

void mark_session_ends(Log& log) {
  std::set<std::uint32_t> ended;
  for (auto request = log.requests.rbegin(); request != log.requests.rend(); ++request) {
    if (request->session != 0 && log.statements[request->statement].fate == LoggedFate::replayed)
      request->ends_session = ended.insert(request->session).second;
  }
}

// Statements that are understood stand in for those that are not, so that the load stays the log's.
void settle_rate(Workload& workload, Notes& notes) {
  const Log& log = *workload.log;
  double replayed = 0, covered = 0;
  for (const LoggedStatement& statement : log.statements) {
    covered += statement.covered;
    replayed += statement.fate == LoggedFate::replayed ? statement.covered : 0;
  }
  if (!log.sets_rate || replayed == 0) return;
  const double per_hour = (*workload.timing.rate_per_s *= replayed / covered) * one_hour.value;
  notes.assume(
      {workload.name, "rate",
       per_hour < 100 ? fmt::format("{:.3g}/h", per_hour) : format_count(per_hour) + "/h",
       "the log's mean over all its hours, which hides its peaks; state `rate`, or use replay: timed"});
}

}  // namespace

void settle_log(Workload& workload, const std::vector<Action>& actions, const Program& program,
                const Start& start, Notes& notes) {
  Log& log = *workload.log;
  mark_order(log, actions, start);
  for (std::size_t s = 0; s < actions.size(); ++s) {
    LoggedStatement& statement = log.statements[s];
    Entry& entry = workload.entries[s];
    const bool is_understood = !start.audit.entries.at(&actions[s]).has_skips;
    for (std::size_t i = 0; i < statement.samples.size() && is_understood; ++i)
      statement.covered += is_sound(*actions[s].samples[i], program) ? statement.samples[i].requests : 0;
    if (entry.is_skipped)
      statement.fate = LoggedFate::not_understood;
    else if (does_no_work(*actions[s].script))
      statement.fate = LoggedFate::no_work;
    else if (statement.rests_on_order && !workload.timing.replay)
      statement.fate = LoggedFate::needs_session;
    entry.is_skipped = statement.fate != LoggedFate::replayed;
    if (statement.fate != LoggedFate::needs_session) continue;
    notes.skip({statement.samples.front().sql.position_of(0), "out of order",
                "it changes the catalog or needs what an earlier request made, and a mix has no order; use "
                "replay: timed"});
  }
  mark_session_ends(log);
  settle_rate(workload, notes);
}

}  // namespace poolsim
