#include "models/session/beliefs.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/cost/nodes.hpp"
#include "models/cost/write_cost.hpp"

namespace poolsim {
namespace {

// Documented: "Table statistics for dedicated SQL pool".
constexpr Seconds longest_auto_creation = 5 * one_minute;

// Assumed: an empty table gets none, so that it is judged once it has rows.
void create_missing(TableColumn at, const Context& context, std::vector<Step>& steps) {
  Warehouse& warehouse = context.warehouse();
  const StoredTable& table = warehouse.tables[at.table];
  Statistics& statistics = warehouse.states[at.table].statistics;
  if (table.contents.rows == 0 || table.design.external || is_temporary(table.design.name) ||
      statistics.covers(at.column)) {
    return;
  }
  Step& step = steps.emplace_back(statistics_step(table, {at.column}, default_sample, context.setting()));
  const double share = longest_auto_creation / time_alone(step.work, context.shared.hardware);
  if (share < 1) {
    step.work.cpu_s = scaled(step.work.cpu_s, share);
    step.work.disk_bytes = scaled(step.work.disk_bytes, share);
    step.reason += ", given up after 5 minutes";
    return;
  }
  statistics.create("", {at.column}, table.contents);
  warehouse.statistics_changed(at.table);
}

void describe_moves(const PhysicalNode& node, std::string& text) {
  if (const auto* move = std::get_if<Move>(&node.op))
    text += fmt::format("m{}", static_cast<int>(move->kind));
  if (const auto* scan = std::get_if<Scan>(&node.op)) text += fmt::format("t{}", scan->table);
  if (const auto* join = std::get_if<LocalJoin>(&node.op)) text += join->build_left ? "l" : "r";
  for (const PhysicalPtr& input : node.inputs) describe_moves(*input, text);
}

Seconds time_of(const Request& request, const Hardware& hardware) {
  Seconds time;
  for (const Step& step : request.steps) time += step.work.fixed + time_alone(step.work, hardware);
  return time;
}

std::string consequence_in(const Request& request) {
  const auto& moves = request.observed.moves;
  const auto largest = std::ranges::max_element(moves, {}, &Observations::Move::bytes);
  if (largest == moves.end()) return "a join builds its hash table on the larger side";
  return fmt::format("{} rows are {}", format_count(largest->rows),
                     largest->kind == StepKind::broadcast ? "broadcast" : "moved");
}

}  // namespace

std::vector<Step> prepare_reading(const BoundQueries& queries, const Context& context) {
  Warehouse& warehouse = context.warehouse();
  std::vector<Step> steps;
  for (const BoundQuery* query : queries) {
    for (const TableId id : query->tables) {
      const TableDesign& design = warehouse.catalog.schema.tables[id];
      if (design.external && !warehouse.states[id].is_export) {
        warehouse.replace(id, warehouse.intake.external_table(design, warehouse.catalog.schema,
                                                              context.setting(), context.shared.notes));
      }
      warehouse.bring_up_to(id, context.now);
    }
    for (const auto* columns : {&query->uses.joined, &query->uses.filtered, &query->uses.grouped}) {
      for (const TableColumn at : *columns) {
        if (context.shared.settings.auto_create_statistics) create_missing(at, context, steps);
      }
    }
  }
  return steps;
}

Beliefs truth_of(const std::vector<StoredTable>& tables) {
  return [&tables](TableId id) {
    return TableBelief{tables[id].design, tables[id].contents, tables[id].replica_ready};
  };
}

Believed::Believed(const BoundQueries& queries, const Warehouse& warehouse)
    : queries_(queries), warehouse_(warehouse) {
  for (const BoundQuery* query : queries) {
    for (const TableId id : query->tables) {
      const Statistics& statistics = warehouse.states[id].statistics;
      const TableContents& contents = warehouse.tables[id].contents;
      if (!statistics.is_current(contents)) outdated_.try_emplace(id, statistics.belief(contents));
    }
  }
}

Beliefs Believed::beliefs() const {
  return [this](TableId id) {
    const StoredTable& table = warehouse_.tables[id];
    const auto old = outdated_.find(id);
    return TableBelief{table.design, old == outdated_.end() ? table.contents : old->second,
                       table.replica_ready};
  };
}

// Planning three times is dear, so the answer is kept until a statistic changes, the rows do by a twentieth,
// or the statement has run twice as often.
void Believed::compare(Request& request, const Position& statement, const Context& context,
                       const Informed& informed) const {
  if (outdated_.empty()) return;
  SecondOpinion& last = context.shared.opinions[context.place_of(statement)];
  SecondOpinion now{.executions = last.executions + 1};
  for (const auto& old : outdated_) {
    now.statistics.push_back(warehouse_.states[old.first].statistics_version);
    now.rows += static_cast<double>(warehouse_.tables[old.first].contents.rows);
  }
  if (std::has_single_bit(static_cast<std::uint64_t>(++last.executions)) ||
      now.statistics != last.statistics || std::abs(now.rows - last.rows) > last.rows / 20) {
    now.found = misbeliefs(request, context.shared.hardware, informed);
    last = std::move(now);
  }
  request.observed.misbeliefs = last.found;
}

std::vector<Observations::Misbelief> Believed::misbeliefs(const Request& request, const Hardware& hardware,
                                                          const Informed& informed) const {
  const Beliefs truth = truth_of(warehouse_.tables);
  std::string made, better;
  for (const BoundQuery* query : queries_) {
    if (query->tables.size() < 2) continue;  // what statistics decide is how to join
    describe_moves(*plan_query(*query, beliefs()), made);
    describe_moves(*plan_query(*query, truth), better);
  }
  if (made == better) return {};
  const auto error = [&](const auto& old) {
    return std::abs(std::log((static_cast<double>(warehouse_.tables[old.first].contents.rows) + 1) /
                             static_cast<double>(old.second.rows + 1)));
  };
  const auto& [id, believed] = *std::ranges::max_element(outdated_, {}, error);
  const StoredTable& table = warehouse_.tables[id];
  return {{.table = table.design.name,
           .believed_rows = static_cast<double>(believed.rows),
           .rows = static_cast<double>(table.contents.rows),
           .missing = warehouse_.states[id].statistics.objects().empty(),
           .is_temporary = is_temporary(table.design.name),
           .time = time_of(request, hardware),
           .informed_time = time_of(informed(truth), hardware),
           .consequence = consequence_in(request)}};
}

}  // namespace poolsim
