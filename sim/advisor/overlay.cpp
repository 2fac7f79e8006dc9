#include "sim/advisor/overlay.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "models/catalog/ddl_text.hpp"
#include "models/core/text.hpp"
#include "sim/report/json_values.hpp"

namespace poolsim::advisor {
namespace {

using trials::Json;

bool is_made_of(std::string_view text, std::string_view marks) {
  return !text.empty() && std::isalnum(static_cast<unsigned char>(text.front())) != 0 &&
         !same_name(text, "null") && std::ranges::all_of(text, [&](char c) {
           return std::isalnum(static_cast<unsigned char>(c)) != 0 || marks.find(c) != std::string_view::npos;
         });
}

// JSON is YAML too.
std::string yaml_text(const Json& value) {
  const bool is_plain = value.is_string() && is_made_of(value.get<std::string>(), "_-.(), ");
  return is_plain ? value.get<std::string>() : one_line(value);
}

void write_block(std::string& out, const Json& map, std::size_t indent) {
  for (const auto& member : map.items()) {
    out += fmt::format("{:{}}{}:", "", indent, yaml_text(member.key()));
    out += member.value().is_object() ? "\n" : fmt::format(" {}\n", yaml_text(member.value()));
    if (member.value().is_object()) write_block(out, member.value(), indent + 2);
  }
}

// A name that a dotted path cannot hold goes into a map, as the value of the path before it.
void flatten(std::vector<trials::Setting>& settings, const Json& map, const std::string& path) {
  Json unspeakable = Json::object();
  for (const auto& member : map.items()) {
    const std::string inner = path.empty() ? member.key() : fmt::format("{}.{}", path, member.key());
    if (!is_made_of(member.key(), path == "tables" ? "_-." : "_-")) {
      unspeakable[member.key()] = member.value();
    } else if (member.value().is_object()) {
      flatten(settings, member.value(), inner);
    } else {
      settings.push_back({inner, yaml_text(member.value())});
    }
  }
  if (!unspeakable.empty()) settings.push_back({path, one_line(unspeakable)});
}

Json partition_json(const Choice& choice, const TableDesign& design, int ahead) {
  Json partition;
  if (!choice.columns.empty()) partition["column"] = design.columns[choice.columns.front()].name;
  if (choice.by || choice.columns.empty()) {
    partition["by"] = spell(choice, Field::partition, design);
    if (choice.by && ahead > 0) partition["ahead"] = ahead;
    return partition;
  }
  partition["range"] = design.partitioning->range == RangeSide::right ? "right" : "left";
  Json& boundaries = partition["boundaries"] = Json::array();
  for (const Value& boundary : design.partitioning->boundaries) boundaries.push_back(exact_text(boundary));
  return partition;
}

void state(Json& overlay, const TableDesign& design, Field field, const Choice& choice, int ahead) {
  overlay["tables"][design.name][name_of(field)] =
      field == Field::partition ? partition_json(choice, design, ahead) : Json(spell(choice, field, design));
}

}  // namespace

bool Overlays::is_changed(TableId table, Field field, const Design& design) const {
  const auto knob = space_.find(table, field);
  return knob && design[*knob] != 0;
}

bool Overlays::inherits_change(TableId table, Field field, const Design& design) const {
  const TableDescription* own = survey_.described(table);
  const auto model = own != nullptr && own->like ? survey_.find(object_key(own->like->value)) : std::nullopt;
  if (!model || !is_changed(*model, field, design)) return false;
  if (field == Field::partition) return !own->partition.by || own->partition.by->value;
  return field == Field::index ? !own->index : !own->distribution;
}

bool Overlays::is_from_setting(TableId table, Field field) const {
  const TableDescription* own = survey_.described(table);
  const auto is_set = [](const auto& stated) {
    return stated && file_of(stated->where).starts_with("--set");
  };
  if (own == nullptr) return false;
  if (field == Field::partition) return is_set(own->partition.by) || is_set(own->partition.boundaries);
  return field == Field::index ? is_set(own->index) : is_set(own->distribution);
}

bool Overlays::restates_settings() const {
  for (TableId id = 0; id < today_.tables.size(); ++id) {
    if (std::ranges::any_of(table_fields, [&](Field field) { return is_from_setting(id, field); }))
      return true;
  }
  return false;
}

void Overlays::restate(Json& overlay, TableId table, Field field) const {
  const TableDesign& design = today_.tables[table].design;
  state(overlay, design, field, choice_in(design, field),
        design.partitioning ? design.partitioning->ahead : 0);
}

Json Overlays::changes(const Design& design) const {
  Json overlay = Json::object();
  for (std::size_t k = 0; k < design.size(); ++k) {
    if (design[k] == 0) continue;
    const Knob& knob = space_.knobs[k];
    const Choice& choice = knob.choices[design[k]];
    if (knob.field == Field::resource_class) {
      overlay["workloads"][survey_.prepared.scenario().workloads[knob.workload].name]["resource_class"] =
          to_string(choice.resource_class);
      continue;
    }
    for (const TableId id : knob.tables)
      state(overlay, today_.tables[id].design, knob.field, choice, partitions_ahead(survey_, id));
    if (!knob.guesses.contains(design[k])) continue;
    for (const KeptGuess& guess : knob.guesses.at(design[k])) {
      const TableDesign& table = today_.tables[guess.column.table].design;
      overlay["tables"][table.name]["columns"][table.columns[guess.column.column].name][guess.key] =
          guess.value;
    }
  }
  for (TableId id = 0; id < today_.tables.size(); ++id) {
    for (const Field field : table_fields) {
      if (!is_changed(id, field, design) && inherits_change(id, field, design)) restate(overlay, id, field);
    }
  }
  return overlay;
}

trials::Variant Overlays::variant(const Design& design) const {
  trials::Variant result;
  flatten(result.settings, changes(design), "");
  return result;
}

std::string Overlays::yaml(const Design& design) const {
  Json overlay = changes(design);
  for (TableId id = 0; id < today_.tables.size(); ++id) {
    for (const Field field : table_fields) {
      if (!is_changed(id, field, design) && is_from_setting(id, field)) restate(overlay, id, field);
    }
  }
  std::string text = "# The advised design. Try it: poolsim run SCENARIO --with overlay.yaml\n";
  if (restates_settings())
    text += "# Leave out any --set of a table's design: it would override this file.\n";
  for (const Json& table : overlay.value("tables", Json::object())) {
    if (!table.contains("columns")) continue;
    text += "# `columns` repeats guesses about the data that would otherwise change with the design.\n";
    break;
  }
  if (overlay.empty()) return text + "# Nothing changes.\n{}\n";
  write_block(text, overlay, 0);
  return text;
}

}  // namespace poolsim::advisor
