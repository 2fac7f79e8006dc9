#include "sim/scenario/scenario.hpp"

#include "sim/scenario/definitions.hpp"
#include "sim/scenario/entries.hpp"
#include "sim/scenario/layers.hpp"
#include "sim/scenario/log.hpp"
#include "sim/scenario/new_rows.hpp"
#include "sim/scenario/normalise.hpp"
#include "sim/scenario/quantities.hpp"
#include "sim/scenario/resolved.hpp"
#include "sim/scenario/scenario_text.hpp"
#include "sim/scenario/schedule.hpp"
#include "sim/scenario/sqlcmd.hpp"
#include "sim/scenario/tables.hpp"
#include "sim/scenario/targets.hpp"
#include "sim/scenario/text_file.hpp"
#include "sim/scenario/yaml.hpp"

namespace poolsim {
namespace {

using namespace reader;

// Fixed rather than today, so that a scenario gives the same bytes on any day.
constexpr CivilDate default_start{2025, 1, 1};
constexpr const char* default_level = "DW1000c";

void read_errors(const Node& map, ProfileErrors& errors, Notes& notes) {
  const Members kinds(map, profile_errors_section(), notes);
  for (std::size_t kind = 0; kind < errors.size(); ++kind) {
    const Node* node = kinds.node(work_kind_names.at(kind));
    if (node == nullptr) continue;
    const Members range(*node, error_range_section(), notes);
    if (const auto median = range.number("median")) errors[kind].median = median->value;
    if (const auto p90 = range.number("p90")) errors[kind].p90 = p90->value;
    if (errors[kind].p90 < errors[kind].median)
      notes.error(node->where, "'p90' is less than 'median'", "give both, with p90 the larger");
  }
}

void read_constants(const Members& members, Profile& profile, Notes& notes) {
  members.choice("format");
  if (const Node* errors = members.node("errors")) read_errors(*errors, profile.errors, notes);
  for (const ProfileConstant& constant : profile_constants()) {
    if (const auto value = members.number(constant.key)) profile.*constant.member = value->value;
  }
}

void read_profile_file(const Node& name, Profile& profile, Notes& notes) {
  const Node map = read_map_file(name.document->folder / name.text, name.where, Place::profile, notes);
  if (map.children.empty()) {
    throw InputError(
        name.where, "the profile '" + name.text + "' is empty",
        "a 'poolsim calibrate' that was refused leaves an empty file; run it again, or name no profile");
  }
  const Members members(map, profile_section(), notes);
  if (members.has("file"))
    members.refuse("file", "a profile's file cannot name another", "copy its constants here");
  read_constants(members, profile, notes);
}

void read_profile(const Node& node, Profile& profile, Notes& notes) {
  const Node map = spelt_out(node, Place::profile);
  const Members members(map, profile_section(), notes);
  if (members.text("file")) notes.attempt([&] { read_profile_file(*members.node("file"), profile, notes); });
  read_constants(members, profile, notes);
}

void read_pool(const Node& map, const RunSpan& run, Scenario& scenario, Notes& notes) {
  const Members pool(map, pool_section(), notes);
  const auto level = pool.parsed("level", parse_level);
  scenario.level = level ? level->value : parse_service_level(default_level, {});
  if (!level) notes.assume({"pool", "level", default_level, "no service level is given"});
  if (const auto creates = pool.parsed("auto_create_statistics", parse_boolean))
    scenario.auto_create_statistics = creates->value;
  if (const auto cache = pool.choice("cache")) scenario.starts_cold = cache->value == 1;
  if (const auto caches = pool.parsed("result_cache", parse_boolean)) scenario.result_cache = caches->value;
  if (const auto price = pool.number("price_per_100_dwu_hour"))
    scenario.prices.per_100_dwu_hour = price->value;
  if (const auto price = pool.number("price_per_tb_month")) scenario.prices.per_tb_month = price->value;
  if (const Node* schedule = pool.node("schedule")) scenario.schedule = read_schedule(*schedule, run, notes);
  scenario.profile = default_profile();
  if (const Node* profile = pool.node("profile")) read_profile(*profile, scenario.profile, notes);
}

RunSpan read_span(const Members& top, Notes& notes) {
  const auto start = top.parsed("start", parse_moment);
  const auto duration = top.number("duration");
  const auto logged = top.lacks("start") ? start_of_logs(top.node("workloads")) : std::nullopt;
  if (logged)
    notes.assume(
        {"scenario", "start", format_timestamp(*logged).substr(0, 19), "the first request of a timed log"});
  if (start && duration && start->value + Seconds{duration->value} > calendar_end)
    notes.error(duration->where, "the run would pass the end of the year 9999", "give an earlier `start`");
  return {.start = start ? start->value : logged.value_or(make_date(default_start).value()),
          .duration = duration ? std::optional(Seconds{duration->value}) : std::nullopt,
          .is_endless = top.lacks("duration"),
          .is_start_faulty = !start && !top.lacks("start")};
}

void read_identity(const Members& top, const std::filesystem::path& file, Scenario& scenario) {
  top.choice("format");
  scenario.name = top.text("name").value_or(Word{display_name(file.stem())}).value;
  if (const auto seed = top.parsed("seed", parse_seed)) scenario.seed = seed->value;
  const auto placement_seed = top.parsed("placement_seed", parse_seed);
  scenario.placement_seed = placement_seed ? placement_seed->value : scenario.seed;
}

void read_contents(const Members& top, const RunSpan& run, SqlFiles& files, Scenario& scenario,
                   Notes& notes) {
  if (const Node* sql = top.node("sql")) scenario.definitions = read_definitions(*sql, files, notes);
  for (const Node* table : named_members(top.node("tables"), notes)) {
    scenario.tables.push_back(read_table(*table, notes));
  }
  scenario.files = read_file_sets(top.node("files"), notes);
  scenario.procedures = read_stand_ins(top.node("procedures"), files, notes);
  WorkloadList workloads = read_workloads(top.node("workloads"), run, files, notes);
  const bool lost_workloads =
      workloads.workloads.empty() && !top.lacks("workloads") && !notes.errors().empty();
  if (const Node* targets = top.node("targets"); targets != nullptr && !lost_workloads) {
    scenario.targets = read_targets(*targets, workloads, notes);
  }
  scenario.workloads = std::move(workloads.workloads);
  expand_scripts(top.node("variables"), scenario, files, notes);
  scenario.sql_files = files.count();
}

Scenario scenario_of(const Node& root, const std::filesystem::path& file, Notes& notes) {
  const Members top(root, scenario_section(), notes);
  if (root.children.empty() && notes.errors().empty()) {
    notes.error(root.where, "the scenario is empty",
                "describe some tables; 'poolsim init' prints an example");
  }
  if (top.has("include")) top.refuse("include", "--set cannot include a file", "use --with");
  Scenario scenario;
  read_identity(top, file, scenario);
  const RunSpan run = read_span(top, notes);
  scenario.start = run.start;
  scenario.duration = run.duration;
  scenario.project = top.interval("project");
  read_pool(top.has("pool") ? *top.node("pool") : empty_map(root.where), run, scenario, notes);
  SqlFiles files(notes);
  read_contents(top, run, files, scenario, notes);
  scenario.resolved = as_json(root, files.mention_secret());
  return scenario;
}

}  // namespace

Scenario read_scenario(const ScenarioInput& input, Notes& notes) {
  return scenario_of(merge_layers(input, notes), input.file, notes);
}

Scenario read_scenario_text(std::string yaml, const std::string& name, Notes& notes) {
  Node root =
      parse_yaml(std::make_shared<const Document>(Document{SourceText::whole(name, std::move(yaml))}));
  normalise(root, Place::scenario, notes);
  return scenario_of(root, name, notes);
}

}  // namespace poolsim
