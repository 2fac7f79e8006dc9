#include "sim/scenario/fields.hpp"

#include "models/catalog/design.hpp"
#include "models/cost/profile.hpp"
#include "models/workload/arrivals.hpp"
#include "sim/scenario/limits.hpp"

namespace poolsim::reader {
namespace {

constexpr double longest_time = longest_run.value;

// Adds the keys that a workload and a line of the schedule share.
std::vector<Field> with_calendar(std::vector<Field> fields) {
  fields.insert(
      fields.end(),
      {Field{"days", Is::list, "The days of the week on which it happens."}.listed(
           "`mon`, `Monday`, `mon-fri`, `fri-mon`, `weekdays`, `weekends`, or a list of them", "all"),
       Field{"day_of_month", Is::text, "The day of each month on which it happens; -1 is the last."}.listed(
           "one of 1 to 31, -31 to -1, `last`; a shorter month uses its nearest day", "all")});
  return fields;
}

}  // namespace

const Section& scenario_section() {
  static const Section section{
      "the scenario",
      {choice_field("format", "The version of this file format.", {"1"}).listed("{}", "1"),
       Field{"name", Is::text, "The title of the report."}.listed("text", "the file's stem"),
       Field{"seed", Is::seed, "Fixes arrivals, think times and picks from a mix."}.listed("0 to 2^64 - 1",
                                                                                           "1"),
       Field{"placement_seed", Is::seed, "Fixes the luck of the hash."}.listed("0 to 2^64 - 1", "`seed`"),
       Field{"start", Is::moment, "When the simulated clock starts, in UTC. GETDATE() reads that clock."}
           .listed("date, or date and time", "2025-01-01 00:00"),
       Field{"duration", Is::time, "How long the simulation runs.", 1e-3, longest_time}.listed(
           "{}", "until every workload ends"),
       Field{"project", Is::time, "Simulates the pool as it will be after this much growth.", 0, longest_time}
           .listed("{}; see [growth](#growth)", "0"),
       Field{"include", Is::list, "Scenario files that this one builds on."}.listed("paths", "none"),
       Field{"sql", Is::list, "Definitions of tables, views and indexes."}
           .listed("[SQL sources](#sql-sources)", "none")
           .of({definition_section, Is::text}),
       Field{"variables", Is::map, "Values of SQLCMD variables and other placeholders in the SQL, by name."}
           .listed("[variables](sql.md#variables-and-placeholders)", "none")
           .of(by_name(nullptr, Is::text)),
       Field{"pool", Is::map, "The pool's size, schedule, prices and cost constants."}
           .listed("[pool](#pool)")
           .of({pool_section}),
       Field{"tables", Is::map, "Tables by name. They add to the definitions, and override them."}
           .listed("[tables](#tables)", "none")
           .of(by_name(table_section)),
       Field{"files", Is::map, "What COPY INTO and external tables find, by pattern of location."}
           .listed("[files](#files)", "none")
           .of(by_name(file_set_section)),
       Field{"procedures", Is::map, "Stand-ins for procedures, by name."}
           .listed("[stand-ins](#stand-ins)", "none")
           .of(by_name(procedure_section)),
       Field{"workloads", Is::map, "Workloads by name."}
           .listed("[workloads](#workloads)", "none")
           .of(by_name(workload_section)),
       Field{"targets", Is::list, "What the run must achieve to end with status 0."}
           .listed("[targets](#targets)", "none")
           .of({target_section})}};
  return section;
}

const Section& definition_section() {
  static const Section section{
      "an item of 'sql'",
      {Field{"path", Is::text, "A file, a folder or a glob."}.listed("path", "none"),
       Field{"text", Is::text, "SQL typed in place."}.listed("SQL", "none"),
       dialect_field("The language of the SQL.").listed("{}; see [dialects](dialects.md)", "`synapse`")}};
  return section;
}

const Section& pool_section() {
  static const Section section{
      "'pool'",
      {level_field("level", "The service level.")
           .listed("`DW100c` to `DW30000c`, or the number alone", "`DW1000c`"),
       Field{"profile", Is::map, "Cost constants to override, or a YAML file of them."}
           .listed("[profile](#profile)", "built in")
           .of({profile_section, Is::text}),
       Field{"auto_create_statistics", Is::boolean,
             "Whether a statement first creates the statistics that it lacks."}
           .listed("{}", "true"),
       choice_field("cache", "Whether the nodes' disks hold the columnstore segments at the start.",
                    {"warm", "cold"})
           .listed("{}; see the [local cache](models/local-cache.md)", "`warm`"),
       Field{"result_cache", Is::boolean, "Whether results are cached."}.listed(
           "{}; see the [result-set cache](models/result-cache.md)",
           "as the definitions' ALTER DATABASE leaves it; else false"),
       Field{"price_per_100_dwu_hour", Is::money, "The price of compute.", 0, 1e6}.listed(
           "{}", "1.20, a third party's list price; listed as an assumption"),
       Field{"price_per_tb_month", Is::money, "The price of storage.", 0, 1e9}.listed("{}", "23, likewise"),
       Field{"schedule", Is::list, "When the pool is paused, resumed and scaled."}
           .listed("[schedule](#schedule)", "none")
           .of({schedule_section})}};
  return section;
}

const Section& schedule_section() {
  static const Section section{
      "a line of 'schedule'",
      with_calendar(
          {Field{"at", Is::text, "When it first acts."}.listed(
               "as for a [workload](#workloads), but it may lie past the end", "required"),
           Field{"every", Is::time, "How often it acts.", one_minute.value, longest_time}.listed(
               "{}; needs `duration`", "once; daily with a [calendar](#calendars)"),
           choice_field("action", "What it does. A level alone scales.", {"pause", "resume", "scale"})
               .listed("{}", "`scale`"),
           level_field("level", "The level to scale to, or to resume at.")
               .listed("a service level; not with `pause`", "none")})};
  return section;
}

const Section& profile_section() {
  static const Section section = [] {
    Section all{
        "a profile",
        {Field{"file", Is::text, "A YAML file of constants, which those given here override."}.listed("path"),
         choice_field("format", "The version of this format.", {"1"}),
         Field{"errors", Is::map, "How far off its times may be, for each kind of work."}
             .listed("[errors](#errors)")
             .of({profile_errors_section})}};
    for (const ProfileConstant& constant : profile_constants()) {
      all.fields.push_back({constant.key, Is::number, constant.doc, constant.minimum, constant.maximum});
    }
    return all;
  }();
  return section;
}

const Section& profile_errors_section() {
  static const Section section{
      "'errors'",
      {Field{"queries", Is::map, "Of queries that have the pool to themselves."}
           .listed("`median`, `p90`")
           .of({error_range_section}),
       Field{"concurrent", Is::map, "Of queries that share it."}
           .listed("`median`, `p90`")
           .of({error_range_section}),
       Field{"loads", Is::map, "Of loads from files."}.listed("`median`, `p90`").of({error_range_section}),
       Field{"writes", Is::map, "Of other writes."}.listed("`median`, `p90`").of({error_range_section}),
       Field{"overheads", Is::map, "Of fixed costs."}.listed("`median`, `p90`").of({error_range_section})}};
  return section;
}

const Section& error_range_section() {
  static const Section section{
      "an error",
      {Field{"median", Is::number, "Half of all times are within this factor.", 1, 1e6},
       Field{"p90", Is::number, "Nine in ten are within this factor.", 1, 1e6}}};
  return section;
}

const Section& workload_section() {
  static const Section section{
      "a workload",
      with_calendar(
          {class_field("Decides the memory and the slots of each request.")
               .listed("`smallrc`, `mediumrc`, `largerc`, `xlargerc`, `staticrc10` to `staticrc80`",
                       "`smallrc`"),
           Field{"user", Is::text, "Who sends its requests, for classifiers and role memberships."}.listed(
               "name", "none"),
           Field{"roles", Is::list, "The user's roles, for classifiers."}.listed("names", "none"),
           Field{"label", Is::text, "The label of requests that have none of their own."}.listed("text",
                                                                                                 "none"),
           Field{"context", Is::text, "The connection's wlm_context, for classifiers."}.listed("text",
                                                                                               "none"),
           Field{"rate", Is::rate, "Random (Poisson) arrivals that do not wait for each other.", 1e-9, 1e6}
               .listed("{}", "none"),
           Field{"every", Is::time, "Arrivals by the clock. Whole months follow the calendar.", 1e-3,
                 longest_time}
               .listed("{}", "none"),
           Field{"clients", Is::count, "Users who each wait for an answer before they ask again.", 1,
                 most_clients}
               .listed("{}", "none"),
           Field{"think", Is::time, "The mean pause between a client's requests.", 0, longest_time}.listed(
               "{}", "0"),
           Field{"repeat", Is::count, "Arrivals per client; without clients, in all.", 1, max_arrivals}
               .listed("{}", "no limit for `rate`, `every` or `clients` under a `duration`; else 1"),
           Field{"at", Is::text, "When it begins."}.listed(
               "time of day (its first occurrence from `start`), offset such as `90s`, or date and time",
               "the start"),
           Field{"between", Is::list,
                 "The hours of each day in which requests arrive. They may cross midnight."}
               .listed("`[\"08:00\", \"18:00\"]`", "all day"),
           growth_field("How fast its rate or its clients grow, for `project`.")
               .listed("{}; see [growth](#growth)", "0"),
           Field{"max_connections", Is::count, "Requests beyond this many wait in the client.", 1,
                 most_clients}
               .listed("{}", "no limit"),
           Field{"after", Is::list, "It runs once each time that all these workloads have run."}.listed(
               "names; see [jobs](#jobs)", "none"),
           choice_field("on_failure", "Whether what follows a failed step still runs.", {"stop", "continue"})
               .listed("{}", "`stop`"),
           Field{"retries", Is::count, "How often a failure is tried again.", 0, 1000}.listed("{}", "0"),
           Field{"retry_after", Is::time, "The pause before each retry.", 0, longest_time}.listed(
               "{}, with `retries`", "30s, as in Azure Data Factory"),
           choice_field("overlap", "What happens when it is due while it still runs.",
                        {"allow", "skip", "queue"})
               .listed("{}; with `every`, `rate` or `after`", "`allow`"),
           Field{"mix", Is::list, "Entries of which each arrival picks one, by weight."}
               .listed("[entries](#entries)", "none")
               .of({entry_section, Is::text}),
           Field{"steps", Is::list, "Entries that each arrival runs in order."}
               .listed("[entries](#entries)", "none")
               .of({entry_section, Is::text}),
           Field{"sql", Is::list, "Short for steps that are only SQL."}
               .listed("SQL, or a list of it", "none")
               .of({entry_section, Is::text}),
           dialect_field("The language of its SQL.")
               .listed("{}; see [dialects](dialects.md)", "that of the definitions"),
           Field{"file", Is::list, "Short for steps that are only files."}.listed("paths", "none"),
           Field{"log", Is::map, "A query history, whose statements it replays."}
               .listed("a path, or the [keys of a log](#logs)", "none")
               .of({log_section, Is::text})})};
  return section;
}

const Section& entry_section() {
  static const Section section{
      "an entry",
      {Field{"name", Is::text, "What reports, targets and paths call it. Unique in its workload."}.listed(
           "text", "its file's stem; else `step1`, `step2` ... by its place in the list"),
       Field{"weight", Is::number, "How often a mix picks it, or each of its files.", 0, 1e15}.listed(
           "{}, in a `mix`", "1"),
       Field{"sql", Is::text, "One statement or many."}.listed("SQL", "none"),
       Field{"file", Is::list, "Files, folders or globs, giving one entry per file."}.listed(
           "paths, as for [SQL sources](#sql-sources)", "none"),
       dialect_field("The language of this entry's SQL.").listed("{}", "its workload's"),
       Field{"load", Is::map, "Rows that arrive from outside the pool."}
           .listed("[load](#loads)", "none")
           .of({load_section}),
       Field{"slide", Is::text, "A table whose window of partitions moves up to the clock, when that is due."}
           .listed("table; see [sliding](#sliding-a-window)", "none"),
       Field{"rows_affected", Is::count,
             "The rows that each of its writes changes, in place of the estimate.", 0, most_rows}
           .listed("{}, with `sql` or `file`", "estimated"),
       Field{"cancel_after", Is::time, "It is cancelled if it takes longer.", 1e-3, longest_time}.listed(
           "{}", "never"),
       Field{"params", Is::map,
             "Variables of its SQL, each a value, a list of values or a column to draw from."}
           .listed("[parameters](#parameters); with `sql`, `file` or `parallel`", "none")
           .of(by_name(parameter_section, Is::list)),
       Field{"parallel", Is::list, "Entries that are sent at once. It ends with the last."}
           .listed("the parts of a [page](#pages)", "none")
           .of({entry_section, Is::text}),
       level_field("scale", "A level to scale the pool to.").listed("a service level", "none"),
       Field{"pause", Is::boolean, "Pauses the pool."}.listed("`true`", "none")}};
  return section;
}

const Section& parameter_section() {
  static const Section section{
      "an item of 'params'",
      {Field{"from_column", Is::text, "Draws the value of a random row of this column."}.listed(
          "`Schema.Table.Column`", "required")}};
  return section;
}

const Section& procedure_section() {
  static const Section section{"a stand-in",
                               {Field{"steps", Is::list, "Entries that run in the procedure's place."}
                                    .listed("[entries](#entries) without `cancel_after`, `params`, "
                                            "`parallel`, `scale` or `pause`; `[]` for nothing",
                                            "required")
                                    .of({entry_section, Is::text})}};
  return section;
}

const Section& target_section() {
  static const Section section{
      "a target",
      {Field{"workload", Is::text, "The workload to judge."}.listed("name",
                                                                    "the only one that has `statement`"),
       Field{"statement", Is::text, "One entry to judge instead of the whole workload."}.listed(
           "an entry's name", "none"),
       Field{"mean", Is::time, "The limit on the mean latency.", 0, longest_time}.listed("{}", "none"),
       Field{"p50", Is::time, "The limit on the median latency.", 0, longest_time}.listed("{}", "none"),
       Field{"p95", Is::time, "The limit on the 95th percentile of latency.", 0, longest_time}.listed("{}",
                                                                                                      "none"),
       Field{"p99", Is::time, "The limit on the 99th percentile of latency.", 0, longest_time}.listed("{}",
                                                                                                      "none"),
       Field{"max", Is::time, "The limit on the longest latency.", 0, longest_time}.listed("{}", "none"),
       Field{"failed", Is::text, "The limit on failed requests."}.listed(
           "a count (`3`) or a share (`1%`, `0.01`)", "none"),
       Field{"done_by", Is::text, "The time of day by which each occurrence must have ended."}.listed(
           "`\"06:00\"`; not with `statement`", "none"),
       Field{"cost_per_month", Is::money, "The limit on the pool's bill, storage included.", 0, 1e15}.listed(
           "dollars; in an item of its own", "none")}};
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
