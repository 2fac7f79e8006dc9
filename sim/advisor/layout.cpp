#include "sim/advisor/layout.hpp"

#include <algorithm>
#include <numeric>

#include <boost/algorithm/string/split.hpp>
#include <fmt/core.h>

#include "models/core/text.hpp"
#include "sim/advisor/candidates.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::advisor {
namespace {

std::string why_held(const Survey& survey, TableId id, const Pinned& pinned) {
  const StoredTable& table = survey.table(id);
  if (pinned.tables.contains(id)) return "it is pinned";
  if (table.view) return "it is a materialized view";
  if (table.design.external) return "it is an external table";
  if (is_temporary(table.design.name)) return "it is a temporary table";
  if (survey.commitments.remade.contains(survey.key(id)))
    return "statements drop or rename it, so its design lies in the SQL that makes it again";
  // A line that reads GO would end the batch, even inside brackets.
  const std::string names = table.design.name + join(table.design.column_names(), "");
  if (printable(names) != names) return "its name or a column's holds a line break or a control character";
  return "";
}

// Documented: SWITCH needs the same distribution and index on both sides.
std::set<std::string> switched_with(const Survey& survey, const std::string& key) {
  std::set<std::string> group{key};
  for (std::size_t known = 0; std::exchange(known, group.size()) < group.size();) {
    for (const auto& [from, to] : survey.commitments.switched) {
      if (group.contains(from) || group.contains(to)) group.insert({from, to});
    }
  }
  return group;
}

class Layout {
 public:
  Layout(const Survey& survey, Pinned pinned, bool multi_column)
      : survey_(survey), pinned_(std::move(pinned)), multi_column_(multi_column) {}

  Space make() && {
    std::vector<TableId> order(survey_.warehouse().tables.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater<>(),
                             [&](TableId id) { return survey_.table(id).contents.rows; });
    for (const TableId id : order) {
      if (!space_.find(id, Field::distribution)) add_table(id);
    }
    for (std::size_t w = 0; w < survey_.prepared.scenario().workloads.size(); ++w) add_loader(w, order);
    return std::move(space_);
  }

 private:
  void hold(TableId id, const std::string& field, std::string reason) {
    space_.held.push_back({survey_.table(id).design.name, field, std::move(reason)});
  }

  // Empty if it is held.
  std::vector<TableId> free_group(TableId id) {
    if (std::string reason = why_held(survey_, id, pinned_); !reason.empty()) {
      hold(id, "all", std::move(reason));
      return {};
    }
    std::vector tables{id};
    for (const std::string& key : switched_with(survey_, survey_.key(id))) {
      const auto other = survey_.find(key);
      if (other == id) continue;
      if (!other || !why_held(survey_, *other, pinned_).empty() ||
          survey_.table(*other).design.column_names() != survey_.table(id).design.column_names()) {
        hold(id, "all",
             fmt::format("SWITCH needs it to match {}, which {}",
                         other ? survey_.table(*other).design.name : key,
                         other ? "stays as it is" : "a statement creates"));
        return {};
      }
      tables.push_back(*other);
    }
    return tables;
  }

  void add_table(TableId id) {
    const std::vector<TableId> tables = free_group(id);
    if (tables.empty()) return;
    const auto is_among = [&](const std::set<std::string>& keys) {
      return std::ranges::any_of(tables, [&](TableId one) { return keys.contains(survey_.key(one)); });
    };
    space_.knobs.push_back(
        {Field::distribution, tables, 0, distribution_choices(survey_, tables, multi_column_)});
    if (is_among(survey_.commitments.reindexed)) {
      hold(id, "index", "statements name, drop or create its indexes");
    } else {
      space_.knobs.push_back({Field::index, tables, 0, index_choices(survey_, id)});
    }
    if (is_among(survey_.commitments.by_partition)) {
      hold(id, "partition", "statements switch it, or name its partitions or boundaries");
    } else {
      space_.knobs.push_back({Field::partition, tables, 0, partition_choices(survey_, id)});
    }
  }

  void add_loader(std::size_t w, const std::vector<TableId>& by_size) {
    const auto loaded = std::ranges::find_if(by_size, [&](TableId id) {
      return !pinned_.tables.contains(id) && std::ranges::any_of(survey_.calls, [&](const Call& call) {
        return call.workload == w && call.executions > 0 && call.written.contains(survey_.key(id));
      });
    });
    if (loaded == by_size.end() || pinned_.workloads.contains(w)) return;
    space_.knobs.push_back({Field::resource_class,
                            {*loaded},
                            w,
                            class_choices(survey_.prepared.scenario().workloads[w].resource_class)});
  }

  const Survey& survey_;
  Pinned pinned_;
  bool multi_column_;
  Space space_;
};

bool pin(const Prepared& prepared, const std::string& name, Pinned& pinned) {
  const auto& tables = prepared.start().warehouse.catalog.schema.table_index;
  for (const std::string& key : {object_key(name), stored_key(object_key(name))}) {
    if (!tables.contains(key)) continue;
    pinned.tables.insert(tables.at(key));
    return true;
  }
  const std::vector<Workload>& workloads = prepared.scenario().workloads;
  const auto found =
      std::ranges::find_if(workloads, [&](const Workload& one) { return same_name(one.name, trim(name)); });
  if (found != workloads.end()) pinned.workloads.insert(static_cast<std::size_t>(found - workloads.begin()));
  return found != workloads.end();
}

[[noreturn]] void refuse_pin(const Prepared& prepared, const std::string& name) {
  std::vector<std::string> known;
  for (const StoredTable& table : prepared.start().warehouse.tables) known.push_back(table.design.name);
  for (const Workload& workload : prepared.scenario().workloads) known.push_back(workload.name);
  throw InputError(in_file("--pin"), fmt::format("the scenario starts with no table or workload '{}'", name),
                   suggest(name, known, "give a table with its schema; `poolsim check` lists them"));
}

}  // namespace

Pinned find_pinned(const Prepared& prepared, const std::vector<std::string>& names) {
  Pinned pinned;
  for (const std::string& list : names) {
    if (pin(prepared, list, pinned)) continue;
    std::vector<std::string> parts;
    boost::split(parts, list, [](char c) { return c == ','; });
    for (const std::string& name : parts) {
      if (!pin(prepared, name, pinned)) refuse_pin(prepared, name);
    }
  }
  return pinned;
}

Space lay_out(const Survey& survey, const Pinned& pinned, bool multi_column) {
  return Layout(survey, pinned, multi_column).make();
}

}  // namespace poolsim::advisor
