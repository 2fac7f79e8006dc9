#include "sim/advisor/survey.hpp"

#include <algorithm>
#include <numeric>

#include "sim/study/rehearsal.hpp"

namespace poolsim::advisor {
namespace {

constexpr std::size_t widest_key = 3;  // assumed: of the 8 columns allowed, few joins or groupings share more

std::vector<Call> list_calls(const Prepared& prepared, const trials::Figures& given) {
  const std::vector<Workload>& workloads = prepared.scenario().workloads;
  const std::vector<FirstTurn> turns = first_turns(workloads);
  std::vector<std::size_t> order(workloads.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t w) { return turns[w]; });
  std::vector<Call> calls;
  for (const std::size_t w : order) {
    for (std::size_t e = 0; e < workloads[w].entries.size(); ++e) {
      const Entry& entry = workloads[w].entries[e];
      const trials::Served* served = given.find(workloads[w].name, entry.name);
      calls.push_back(
          {.workload = w,
           .entry = e,
           .name = workloads[w].name + "." + entry.name,
           .executions = served != nullptr ? served->completed + served->lost + served->unfinished : 0,
           .first_turn = turns[w].at,
           .keys = prepared.facts(w, e).tables});
    }
  }
  return calls;
}

std::uint64_t data_version(const Warehouse& warehouse, const std::string& key) {
  const auto found = warehouse.catalog.schema.table_index.find(key);
  return found == warehouse.catalog.schema.table_index.end() ? 0
                                                             : warehouse.states[found->second].data_version;
}

void find_writes(Prepared& prepared, std::vector<Call>& calls) {
  const auto pool = prepared.fresh_pool();
  const Warehouse& warehouse = pool->shared().warehouse;
  std::unique_ptr<Client> client;
  Instant now = prepared.scenario().start;
  for (Call& call : calls) {
    const Workload& workload = prepared.scenario().workloads[call.workload];
    if (workload.is_mix || call.entry == 0) client = pool->connect(call.workload, 0);
    now = std::max(now, prepared.scenario().start + call.first_turn);
    const std::uint64_t before = warehouse.last_version();
    const Rehearsal rehearsal =
        rehearse(*client, call.entry, workload.is_mix || call.entry + 1 == workload.entries.size(),
                 pool->shared(), now, most_rehearsed_requests);
    const auto governed =
        std::ranges::count_if(rehearsal.requests, [](const auto& one) { return one->governed; });
    call.statements = std::max<std::size_t>(1, static_cast<std::size_t>(governed));
    for (const std::string& key : call.keys) {
      if (data_version(warehouse, key) > before) call.written.insert(key);
    }
  }
}

// The check lists equalities for the whole program, and columns for each entry. An entry is taken to join on
// an equality if it joins on both its columns.
void add_links(Survey& survey, const std::set<std::pair<TableColumn, TableColumn>>& equalities,
               const std::set<TableColumn>& joined, double executions) {
  std::map<std::pair<TableId, TableId>, Link> wide;
  const auto add = [&](const Link& link) {
    survey.links[link] += executions;
    if (link.reversed() != link) survey.links[link.reversed()] += executions;
  };
  for (const auto& [a, b] : equalities) {
    if (!joined.contains(a) || !joined.contains(b)) continue;
    add({a.table, b.table, {a.column}, {b.column}});
    Link& link = wide.try_emplace({a.table, b.table}, Link{a.table, b.table}).first->second;
    if (std::ranges::count(link.left_columns, a.column) + std::ranges::count(link.right_columns, b.column) >
        0)
      continue;
    link.left_columns.push_back(a.column);
    link.right_columns.push_back(b.column);
  }
  for (const auto& entry : wide) {
    const std::size_t width = entry.second.left_columns.size();
    if (width > 1 && width <= widest_key) add(entry.second);
  }
}

// Documented: rows stay in place only if the types are identical, in their size too.
std::set<std::pair<TableColumn, TableColumn>> equalities_of_one_type(const Survey& survey) {
  const auto type_of = [&](TableColumn at) {
    const std::vector<Column>& columns = survey.table(at.table).design.columns;
    return at.column < columns.size() ? std::optional(columns[at.column].type) : std::nullopt;
  };
  std::set<std::pair<TableColumn, TableColumn>> equalities;
  for (const auto& [a, b] : survey.prepared.start().audit.clues.joins) {
    if (type_of(a) && type_of(a) == type_of(b)) equalities.insert(std::minmax(a, b));
  }
  return equalities;
}

// Returns the columns that it joins on.
std::set<TableColumn> add_column_uses(Survey& survey, const Call& call) {
  std::set<TableColumn> joined;
  std::map<TableId, ColumnList> grouped;
  for (const auto& [names, uses] : survey.prepared.facts(call.workload, call.entry).columns) {
    const auto id = survey.find(names.first);
    const auto column = id ? survey.table(*id).design.find_column(names.second) : std::nullopt;
    if (!column) continue;
    EntryFacts::Uses& sum = survey.uses[*id].columns[*column];
    sum = {sum.joins + call.executions * uses.joins, sum.filters + call.executions * uses.filters,
           sum.group_bys + call.executions * uses.group_bys};
    if (uses.joins > 0) joined.insert({*id, *column});
    if (uses.group_bys > 0) grouped[*id].push_back(*column);
  }
  for (auto& [id, columns] : grouped) {
    std::ranges::sort(columns);
    if (columns.size() > 1 && columns.size() <= widest_key)
      survey.uses[id].groupings[columns] += call.executions;
  }
  return joined;
}

}  // namespace

std::optional<TableId> Survey::find(const std::string& table_key) const {
  const auto& index = warehouse().catalog.schema.table_index;
  const auto found = index.find(table_key);
  return found == index.end() ? std::nullopt : std::optional(found->second);
}

const TableDescription* Survey::described(TableId id) const {
  const std::vector<TableDescription>& all = prepared.scenario().tables;
  const auto found = std::ranges::find_if(
      all, [&](const TableDescription& one) { return object_key(one.name.value) == key(id); });
  return found == all.end() ? nullptr : &*found;
}

Survey take_survey(Prepared& prepared, const trials::Figures& given, Seconds simulated) {
  Survey survey{.prepared = prepared,
                .calls = list_calls(prepared, given),
                .commitments = find_commitments(prepared.program()),
                .days = simulated / one_day};
  find_writes(prepared, survey.calls);
  for (const StoredTable& table : survey.warehouse().tables)
    survey.uses.emplace_back().columns.resize(table.design.columns.size());
  const auto equalities = equalities_of_one_type(survey);
  for (const Call& call : survey.calls) {
    if (call.executions == 0) continue;
    add_links(survey, equalities, add_column_uses(survey, call), call.executions);
    for (const std::string& key : call.keys) {
      const auto id = survey.find(key);
      if (id)
        (call.written.contains(key) ? survey.uses[*id].writes : survey.uses[*id].reads) += call.executions;
    }
  }
  return survey;
}

}  // namespace poolsim::advisor
