#include "models/catalog/design.hpp"
#include "models/catalog/measured.hpp"
#include "sim/scenario/fields.hpp"
#include "sim/scenario/limits.hpp"

namespace poolsim::reader {

const Section& table_section() {
  static const Section section{
      "a table",
      {Field{"rows", Is::count, "How many rows it holds.", 0, most_rows}.listed(
           "{}", "guessed for a table of the DDL"),
       growth_field("How fast its rows grow, for `project`.").listed("{}; see [growth](#growth)", "0"),
       Field{"like", Is::text, "A table whose description this one starts from."}.listed(
           "table; all is copied but `history`", "none"),
       distribution_field("How rows are spread over the 60 distributions.")
           .listed("`hash(a)`, `hash(a, b)`, `round_robin`, `replicate`", "`round_robin`"),
       index_field("How rows are stored.")
           .listed("`columnstore`, `ordered(a)`, `heap`, `clustered(a, b)`", "`columnstore`"),
       Field{"secondary_indexes", Is::list, "Nonclustered indexes, each a list of columns."}
           .listed("`[[a], [b, c]]`", "none")
           .of({nullptr, Is::list}),
       Field{"primary_key", Is::list, "Columns that are unique together."}.listed("`[a, b]`", "none"),
       Field{"partition", Is::map, "How it is partitioned."}
           .listed("[partitions](#partitions)", "none")
           .of({partition_section}),
       Field{"sorted_by", Is::text, "The column in whose order rows arrived, for segment elimination."}
           .listed("column", "none"),
       Field{"history", Is::map, "The rhythm of loads that left its rowgroups as they are."}
           .listed("[history](#history)", "one bulk load with ample memory")
           .of({history_section}),
       Field{"measured", Is::map, "What a real pool showed of where its rows lie, and of its rowgroups."}
           .listed("[measured](#measured); `like` does not copy it", "none")
           .of({measured_section}),
       choice_field("statistics", "Whether the optimizer knows it at the start.", {"fresh", "missing"})
           .listed("{}", "`fresh`"),
       Field{"columns", Is::map, "Columns by name, each a type alone or a map."}
           .listed("[columns](#columns)")
           .of(by_name(column_section, Is::text))}};
  return section;
}

const Section& partition_section() {
  static const Section section{
      "'partition'",
      {Field{"column", Is::text, "The partitioning column."}.listed("column", "none"),
       choice_field("by", "Gives each calendar period of the column's range its own partition.",
                    {"none", "day", "week", "month", "quarter", "year"})
           .listed("{}", "none"),
       Field{"ahead", Is::count, "Empty partitions after the last period.", 0, most_partitions - 1}.listed(
           "{}, with `by`", "0"),
       Field{"keep", Is::time, "How old its rows may get before `slide` removes them.", one_day.value,
             longest_run.value}
           .listed("{}", "for ever"),
       Field{"boundaries", Is::list, "The boundary values themselves, in place of a period."}.listed(
           "list of values", "none"),
       choice_field("range", "The side on which a boundary value falls.", {"left", "right"})
           .listed("{}, with `boundaries`", "`left`")}};
  return section;
}

const Section& history_section() {
  static const Section section{
      "'history'",
      {Field{"loaded_every", Is::time, "The time between loads.", 1, longest_run.value}.listed("{}",
                                                                                               "required"),
       class_field("The class that loaded and maintained it.")
           .listed("as for a [workload](#workloads)", "`smallrc`"),
       choice_field("maintenance", "What followed each load.", {"none", "reorganize", "rebuild"})
           .listed("{}", "`none`")}};
  return section;
}

const Section& measured_section() {
  static const Section section{
      "'measured'",
      {distribution_field("The distribution that it had when it was measured.")
           .listed("as for the table", "the DDL's; else the table's"),
       index_field("The index that it had then.").listed("as for the table", "likewise"),
       Field{"rows_per_distribution", Is::list, "Its rows in each of the 60 distributions."}
           .listed("60 counts, scaled to `rows`", "hashed or dealt")
           .of({nullptr, Is::count}),
       Field{"rows_per_partition", Is::list, "Its rows in each partition, from the first."}
           .listed("a count for each partition of the DDL, scaled to `rows`", "by the column's values")
           .of({nullptr, Is::count}),
       Field{"rowgroups", Is::list, "Its rowgroups, by state and trim reason."}
           .listed("a list of the maps below", "as `history` leaves them")
           .of({rowgroups_section})}};
  return section;
}

const Section& rowgroups_section() {
  static const Section section{
      "a line of 'rowgroups'",
      {choice_field("state", "The state of these rowgroups.", {"compressed", "open", "closed"})
           .listed("{}", "`compressed`"),
       choice_field("trim_reason", "Why compressed ones are not full.", trim_reason_names())
           .listed("{}", "`no_trim`"),
       Field{"count", Is::count, "How many there are.", 0, most_rows}.listed("{}", "required"),
       Field{"rows", Is::count, "The rows of all of them, with the deleted ones.", 0, most_rows}.listed(
           "up to 1,048,576 for each", "required"),
       Field{"deleted", Is::count, "How many of those are deleted.", 0, most_rows}.listed(
           "up to `rows`, if compressed", "0")}};
  return section;
}

const Section& column_section() {
  static const Section section{
      "a column",
      {Field{"type", Is::text, "Its T-SQL type."}.listed("`int`, `nvarchar(200)` ...", "from the DDL"),
       Field{"nullable", Is::boolean, "Whether it may hold NULL."}.listed("{}", "true"),
       Field{"unique", Is::boolean, "Whether every row has its own value."}.listed("{}", "guessed"),
       Field{"distinct", Is::count, "How many values it has, with the top values and without NULL.", 1,
             most_rows}
           .listed("{}", "guessed"),
       Field{"nulls", Is::share, "The share of all rows that are NULL.", 0, 1}.listed("{}", "0"),
       Field{"zipf", Is::number, "Skew: the value of rank r has a share in proportion to 1 / r^zipf.", 0, 10}
           .listed("{}", "0, which is even"),
       Field{"top", Is::map, "Named values, each with its share of all rows."}
           .listed("`{US: 55%, GB: 12%}`", "none")
           .of(by_name(nullptr, Is::share)),
       Field{"orphans", Is::list, "Top values that match no row of the table referred to."}.listed(
           "keys of `top`", "none"),
       Field{"avg_length", Is::number, "The mean length of a string, in characters.", 0, 1e9}.listed(
           "0 to the declared length", "guessed"),
       Field{"run_length", Is::number, "How many neighbouring rows share a value.", 1, most_rows}.listed("{}",
                                                                                                         "1"),
       Field{"from", Is::text, "The lowest value."}.listed("value of its type", "guessed"),
       Field{"to", Is::text, "The highest value. A date includes its whole day, or month at that grain."}
           .listed("value of its type", "guessed"),
       choice_field("grain", "The step between dates. It marks an int column as yyyymmdd dates.",
                    {"day", "month"})
           .listed("{}", "guessed"),
       Field{"references", Is::text, "The column that it takes its values from."}.listed(
           "`Schema.Table.Column`", "guessed from joins and names"),
       Field{"follows", Is::text, "A column of the same table that it rises with."}.listed("column",
                                                                                           "none")}};
  return section;
}

}  // namespace poolsim::reader
