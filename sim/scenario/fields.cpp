#include "sim/scenario/fields.hpp"

#include <algorithm>

#include "models/catalog/design.hpp"
#include "models/catalog/measured.hpp"
#include "models/core/text.hpp"
#include "models/cost/profile.hpp"
#include "models/workload/arrivals.hpp"
#include "sim/scenario/limits.hpp"

namespace poolsim::reader {
namespace {

using Is = ValueKind;
constexpr double longest_time = longest_run.value;

Field choice(std::string_view key, std::string_view doc, std::vector<std::string> choices) {
  return {.key = key, .kind = Is::choice, .doc = doc, .choices = std::move(choices)};
}

// Adds the keys that a load and a set of files share.
std::vector<Field> with_new_rows(std::vector<Field> fields) {
  fields.insert(
      fields.end(),
      {{"rows", Is::count, "How many rows arrive.", 0, most_rows},
       choice("format", "The files' format. `gzip` is compressed CSV.", {"parquet", "orc", "csv", "gzip"}),
       {"files", Is::count, "How many files hold them.", 1, most_files},
       {"total_size", Is::size, "The size of all the files, as stored.", 1, 1e18},
       {"sorted_by", Is::text, "The column in whose order the input is."},
       {"values", Is::map, "Columns of the new rows, each one value or a map as for a table's column."},
       {"matches", Is::map, "How many of the new rows already exist in a table."}});
  return fields;
}

// Adds the keys that a workload and a line of the schedule share.
std::vector<Field> with_calendar(std::vector<Field> fields) {
  fields.insert(fields.end(),
                {{"days", Is::list, "The days of the week on which it happens."},
                 {"day_of_month", Is::text, "The day of each month on which it happens; -1 is the last."}});
  return fields;
}

Field growth_field(std::string_view doc) {
  return {"growth", Is::growth, doc, -0.99, 100};
}

}  // namespace

const Field* Section::find(std::string_view key) const {
  const auto found =
      std::ranges::find_if(fields, [&](const Field& field) { return same_name(field.key, key); });
  return found == fields.end() ? nullptr : &*found;
}

bool Section::knows(std::string_view key) const {
  return find(key) != nullptr || std::ranges::count(not_supported_yet, lower(key)) > 0;
}

const Section& scenario_section() {
  static const Section section{
      "the scenario",
      {choice("format", "The version of this file format.", {"1"}),
       {"name", Is::text, "The title of the report."},
       {"seed", Is::seed, "Fixes arrivals, think times and picks from a mix."},
       {"placement_seed", Is::seed, "Fixes the luck of the hash."},
       {"start", Is::moment, "When the simulated clock starts, in UTC. GETDATE() reads that clock."},
       {"duration", Is::time, "How long the simulation runs.", 1e-3, longest_time},
       {"project", Is::time, "Simulates the pool as it will be after this much growth.", 0, longest_time},
       {"include", Is::list, "Scenario files that this one builds on."},
       {"sql", Is::list, "Definitions of tables, views and indexes."},
       {"variables", Is::map, "Values of SQLCMD variables and other placeholders in the SQL, by name."},
       {"pool", Is::map, "The pool's size, schedule, prices and cost constants."},
       {"tables", Is::map, "Tables by name. They add to the definitions, and override them."},
       {"files", Is::map, "What COPY INTO and external tables find, by pattern of location."},
       {"procedures", Is::map, "Stand-ins for procedures, by name."},
       {"workloads", Is::map, "Workloads by name."},
       {"targets", Is::list, "What the run must achieve to end with status 0."}}};
  return section;
}

const Section& definition_section() {
  static const Section section{"an item of 'sql'",
                               {{"path", Is::text, "A file, a folder or a glob."},
                                {"text", Is::text, "SQL typed in place."},
                                {"dialect", Is::text, "The language of the SQL."}}};
  return section;
}

const Section& pool_section() {
  static const Section section{
      "'pool'",
      {{"level", Is::text, "The service level."},
       {"profile", Is::map, "Cost constants to override, or a YAML file of them."},
       {"auto_create_statistics", Is::boolean,
        "Whether a statement first creates the statistics that it lacks."},
       choice("cache", "Whether the nodes' disks hold the columnstore segments at the start.",
              {"warm", "cold"}),
       {"result_cache", Is::boolean, "Whether results are cached."},
       {"price_per_100_dwu_hour", Is::money, "The price of compute.", 0, 1e6},
       {"price_per_tb_month", Is::money, "The price of storage.", 0, 1e9},
       {"schedule", Is::list, "When the pool is paused, resumed and scaled."}}};
  return section;
}

const Section& schedule_section() {
  static const Section section{
      "a line of 'schedule'",
      with_calendar({{"at", Is::text, "When it first acts."},
                     {"every", Is::time, "How often it acts.", one_minute.value, longest_time},
                     choice("action", "What it does. A level alone scales.", {"pause", "resume", "scale"}),
                     {"level", Is::text, "The level to scale to, or to resume at."}})};
  return section;
}

const Section& profile_section() {
  static const Section section = [] {
    Section all{"a profile",
                {{"file", Is::text, "A YAML file of constants, which those given here override."},
                 choice("format", "The version of this format.", {"1"}),
                 {"errors", Is::map, "How far off its times may be, for each kind of work."}}};
    for (const ProfileConstant& constant : profile_constants()) {
      all.fields.push_back({constant.key, Is::number, constant.doc, constant.minimum, constant.maximum});
    }
    return all;
  }();
  return section;
}

const Section& profile_errors_section() {
  static const Section section{"'errors'",
                               {{"queries", Is::map, "Of queries that have the pool to themselves."},
                                {"concurrent", Is::map, "Of queries that share it."},
                                {"loads", Is::map, "Of loads from files."},
                                {"writes", Is::map, "Of other writes."},
                                {"overheads", Is::map, "Of fixed costs."}}};
  return section;
}

const Section& error_range_section() {
  static const Section section{"an error",
                               {{"median", Is::number, "Half of all times are within this factor.", 1, 1e6},
                                {"p90", Is::number, "Nine in ten are within this factor.", 1, 1e6}}};
  return section;
}

const Section& table_section() {
  static const Section section{
      "a table",
      {{"rows", Is::count, "How many rows it holds.", 0, most_rows},
       growth_field("How fast its rows grow, for `project`."),
       {"like", Is::text, "A table whose description this one starts from."},
       {"distribution", Is::text, "How rows are spread over the 60 distributions."},
       {"index", Is::text, "How rows are stored."},
       {"secondary_indexes", Is::list, "Nonclustered indexes, each a list of columns."},
       {"primary_key", Is::list, "Columns that are unique together."},
       {"partition", Is::map, "How it is partitioned."},
       {"sorted_by", Is::text, "The column in whose order rows arrived, for segment elimination."},
       {"history", Is::map, "The rhythm of loads that left its rowgroups as they are."},
       {"measured", Is::map, "What a real pool showed of where its rows lie, and of its rowgroups."},
       choice("statistics", "Whether the optimizer knows it at the start.", {"fresh", "missing"}),
       {"columns", Is::map, "Columns by name, each a type alone or a map."}}};
  return section;
}

const Section& partition_section() {
  static const Section section{
      "'partition'",
      {{"column", Is::text, "The partitioning column."},
       choice("by", "Gives each calendar period of the column's range its own partition.",
              {"none", "day", "week", "month", "quarter", "year"}),
       {"ahead", Is::count, "Empty partitions after the last period.", 0, most_partitions - 1},
       {"keep", Is::time, "How old its rows may get before `slide` removes them.", one_day.value,
        longest_time},
       {"boundaries", Is::list, "The boundary values themselves, in place of a period."},
       choice("range", "The side on which a boundary value falls.", {"left", "right"})}};
  return section;
}

const Section& history_section() {
  static const Section section{
      "'history'",
      {{"loaded_every", Is::time, "The time between loads.", 1, longest_time},
       {"resource_class", Is::text, "The class that loaded and maintained it."},
       choice("maintenance", "What followed each load.", {"none", "reorganize", "rebuild"})}};
  return section;
}

const Section& measured_section() {
  static const Section section{
      "'measured'",
      {{"distribution", Is::text, "The distribution that it had when it was measured."},
       {"index", Is::text, "The index that it had then."},
       {"rows_per_distribution", Is::list, "Its rows in each of the 60 distributions."},
       {"rows_per_partition", Is::list, "Its rows in each partition, from the first."},
       {"rowgroups", Is::list, "Its rowgroups, by state and trim reason."}}};
  return section;
}

const Section& rowgroups_section() {
  static const Section section{
      "a line of 'rowgroups'",
      {choice("state", "The state of these rowgroups.", {"compressed", "open", "closed"}),
       choice("trim_reason", "Why compressed ones are not full.", trim_reason_names()),
       {"count", Is::count, "How many there are.", 0, most_rows},
       {"rows", Is::count, "The rows of all of them, with the deleted ones.", 0, most_rows},
       {"deleted", Is::count, "How many of those are deleted.", 0, most_rows}}};
  return section;
}

const Section& column_section() {
  static const Section section{
      "a column",
      {{"type", Is::text, "Its T-SQL type."},
       {"nullable", Is::boolean, "Whether it may hold NULL."},
       {"unique", Is::boolean, "Whether every row has its own value."},
       {"distinct", Is::count, "How many values it has, with the top values and without NULL.", 1, most_rows},
       {"nulls", Is::share, "The share of all rows that are NULL.", 0, 1},
       {"zipf", Is::number, "Skew: the value of rank r has a share in proportion to 1 / r^zipf.", 0, 10},
       {"top", Is::map, "Named values, each with its share of all rows."},
       {"orphans", Is::list, "Top values that match no row of the table referred to."},
       {"avg_length", Is::number, "The mean length of a string, in characters.", 0, 1e9},
       {"run_length", Is::number, "How many neighbouring rows share a value.", 1, most_rows},
       {"from", Is::text, "The lowest value."},
       {"to", Is::text, "The highest value. A date includes its whole day, or month at that grain."},
       choice("grain", "The step between dates. It marks an int column as yyyymmdd dates.", {"day", "month"}),
       {"references", Is::text, "The column that it takes its values from."},
       {"follows", Is::text, "A column of the same table that it rises with."}}};
  return section;
}

const Section& workload_section() {
  static const Section section{
      "a workload",
      with_calendar(
          {{"resource_class", Is::text, "Decides the memory and the slots of each request."},
           {"user", Is::text, "Who sends its requests, for classifiers and role memberships."},
           {"roles", Is::list, "The user's roles, for classifiers."},
           {"label", Is::text, "The label of requests that have none of their own."},
           {"context", Is::text, "The connection's wlm_context, for classifiers."},
           {"rate", Is::rate, "Random (Poisson) arrivals that do not wait for each other.", 1e-9, 1e6},
           {"every", Is::time, "Arrivals by the clock. Whole months follow the calendar.", 1e-3,
            longest_time},
           {"clients", Is::count, "Users who each wait for an answer before they ask again.", 1,
            most_clients},
           {"think", Is::time, "The mean pause between a client's requests.", 0, longest_time},
           {"repeat", Is::count, "Arrivals per client; without clients, in all.", 1, max_arrivals},
           {"at", Is::text, "When it begins."},
           {"between", Is::list, "The hours of each day in which requests arrive. They may cross midnight."},
           growth_field("How fast its rate or its clients grow, for `project`."),
           {"max_connections", Is::count, "Requests beyond this many wait in the client.", 1, most_clients},
           {"after", Is::list, "It runs once each time that all these workloads have run."},
           choice("on_failure", "Whether what follows a failed step still runs.", {"stop", "continue"}),
           {"retries", Is::count, "How often a failure is tried again.", 0, 1000},
           {"retry_after", Is::time, "The pause before each retry.", 0, longest_time},
           choice("overlap", "What happens when it is due while it still runs.", {"allow", "skip", "queue"}),
           {"mix", Is::list, "Entries of which each arrival picks one, by weight."},
           {"steps", Is::list, "Entries that each arrival runs in order."},
           {"sql", Is::list, "Short for steps that are only SQL."},
           {"file", Is::list, "Short for steps that are only files."},
           {"log", Is::map, "A query history, whose statements it replays."}})};
  return section;
}

const Section& entry_section() {
  static const Section section{
      "an entry",
      {{"name", Is::text, "What reports, targets and paths call it. Unique in its workload."},
       {"weight", Is::number, "How often a mix picks it, or each of its files.", 0, 1e15},
       {"sql", Is::text, "One statement or many."},
       {"file", Is::list, "Files, folders or globs, giving one entry per file."},
       {"load", Is::map, "Rows that arrive from outside the pool."},
       {"slide", Is::text, "A table whose window of partitions moves up to the clock, when that is due."},
       {"rows_affected", Is::count, "The rows that each of its writes changes, in place of the estimate.", 0,
        most_rows},
       {"cancel_after", Is::time, "It is cancelled if it takes longer.", 1e-3, longest_time},
       {"params", Is::map, "Variables of its SQL, each a value, a list of values or a column to draw from."},
       {"parallel", Is::list, "Entries that are sent at once. It ends with the last."},
       {"scale", Is::text, "A level to scale the pool to."},
       {"pause", Is::boolean, "Pauses the pool."}}};
  return section;
}

const Section& parameter_section() {
  static const Section section{
      "an item of 'params'", {{"from_column", Is::text, "Draws the value of a random row of this column."}}};
  return section;
}

const Section& load_section() {
  static const Section section{
      "'load'", with_new_rows({{"into", Is::text, "The table that gets the rows."},
                               choice("method", "How they get there.", {"copy", "polybase", "bcp", "insert"}),
                               {"batch", Is::count, "Rows in each statement or commit.", 1, most_rows}})};
  return section;
}

const Section& file_set_section() {
  static const Section section{
      "an item of 'files'",
      with_new_rows(
          {{"columns", Is::map, "The files' columns in their order, each a type alone or a map."}})};
  return section;
}

const Section& matches_section() {
  static const Section section{
      "'matches'",
      {{"table", Is::text, "The table that already holds them."},
       {"columns", Is::list, "The columns on which they match."},
       {"share", Is::share, "The share of the new rows that match.", 0, 1},
       {"within", Is::time, "The rows that they match are no older than this.", 1, longest_time}}};
  return section;
}

const Section& procedure_section() {
  static const Section section{"a stand-in",
                               {{"steps", Is::list, "Entries that run in the procedure's place."}}};
  return section;
}

const Section& target_section() {
  static const Section section{
      "a target",
      {{"workload", Is::text, "The workload to judge."},
       {"statement", Is::text, "One entry to judge instead of the whole workload."},
       {"mean", Is::time, "The limit on the mean latency.", 0, longest_time},
       {"p50", Is::time, "The limit on the median latency.", 0, longest_time},
       {"p95", Is::time, "The limit on the 95th percentile of latency.", 0, longest_time},
       {"p99", Is::time, "The limit on the 99th percentile of latency.", 0, longest_time},
       {"max", Is::time, "The limit on the longest latency.", 0, longest_time},
       {"failed", Is::text, "The limit on failed requests."},
       {"done_by", Is::text, "The time of day by which each occurrence must have ended."},
       {"cost_per_month", Is::money, "The limit on the pool's bill, storage included.", 0, 1e15}}};
  return section;
}

std::vector<const Section*> all_sections() {
  return {&scenario_section(),       &definition_section(),  &pool_section(),       &profile_section(),
          &profile_errors_section(), &error_range_section(), &table_section(),      &partition_section(),
          &column_section(),         &workload_section(),    &entry_section(),      &target_section(),
          &history_section(),        &load_section(),        &file_set_section(),   &matches_section(),
          &procedure_section(),      &schedule_section(),    &parameter_section(),  &measured_section(),
          &rowgroups_section(),      &log_section(),         &log_columns_section()};
}

}  // namespace poolsim::reader
