#include "sim/history/options.hpp"
#include "sim/scenario/fields.hpp"

namespace poolsim::reader {

const Section& log_section() {
  static const Section section{
      "a log",
      {Field{"file", Is::text,
             "An export of exec_requests, Teradata's DBQL or Netezza's history, or a plain list."}
           .listed("path", "required"),
       choice_field("replay", "By the statements' shares, or at the log's own times.", {"mix", "timed"})
           .listed("{}", "`mix`"),
       Field{"columns", Is::map, "The file's own headings, where they are not the usual ones."}
           .listed("the keys below", "[the usual ones](history.md#files)")
           .of({log_columns_section}),
       dialect_field("The language of the SQL, if the headings do not imply it.")
           .listed("{}; see [dialects](dialects.md)",
                   "the workload's, or what the headings imply, or that of the definitions"),
       choice_field("dates", "The order of a date's parts, if no date in the file shows it.",
                    {"day_first", "month_first", "year_first"})
           .listed("{}", "what the column's dates show"),
       Field{"top", Is::count, "How many of the most frequent statements are simulated.", 1,
             history::largest_top}
           .listed("{}", "5,000"),
       Field{"min_coverage", Is::share, "Targets are judged once this share of the requests is covered.", 0,
             1}
           .listed("{}", "100 %")}};
  return section;
}

const Section& log_columns_section() {
  static const Section section{
      "a log's columns",
      {Field{"sql", Is::text, "The statement."}.listed("a heading"),
       Field{"start", Is::text, "When it was submitted."}.listed("a heading"),
       Field{"user", Is::text, "Who sent it."}.listed("a heading"),
       Field{"count", Is::text, "How many requests the row stands for."}.listed("a heading"),
       Field{"elapsed", Is::text, "How long it took: seconds, or milliseconds if the heading ends in ms."}
           .listed("a heading"),
       Field{"end", Is::text, "When it ended, if no column says how long it took."}.listed("a heading"),
       Field{"status", Is::text, "Whether it failed or was cancelled."}.listed("a heading"),
       Field{"label", Is::text, "The name of its statement."}.listed("a heading"),
       Field{"session", Is::text, "Its connection, whose temporary tables it may use."}.listed("a heading")}};
  return section;
}

}  // namespace poolsim::reader
