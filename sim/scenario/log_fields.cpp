#include "sim/history/options.hpp"
#include "sim/scenario/fields.hpp"

namespace poolsim::reader {

const Section& log_section() {
  using enum ValueKind;
  static const Section section{
      "a log",
      {{"file", text, "An export of exec_requests, Teradata's DBQL or Netezza's history, or a plain list."},
       {"replay", choice, "By the statements' shares, or at the log's own times.", 0, 0, {"mix", "timed"}},
       {"columns", map, "The file's own headings, where they are not the usual ones."},
       {"dialect", text, "The language of the SQL, if the headings do not imply it."},
       {"dates",
        choice,
        "The order of a date's parts, if no date in the file shows it.",
        0,
        0,
        {"day_first", "month_first", "year_first"}},
       {"top", count, "How many of the most frequent statements are simulated.", 1, history::largest_top},
       {"min_coverage", share, "Targets are judged once this share of the requests is covered.", 0, 1}}};
  return section;
}

const Section& log_columns_section() {
  using enum ValueKind;
  static const Section section{
      "a log's columns",
      {{"sql", text, "The statement."},
       {"start", text, "When it was submitted."},
       {"user", text, "Who sent it."},
       {"count", text, "How many requests the row stands for."},
       {"elapsed", text, "How long it took: seconds, or milliseconds if the heading ends in ms."},
       {"end", text, "When it ended, if no column says how long it took."},
       {"status", text, "Whether it failed or was cancelled."},
       {"label", text, "The name of its statement."},
       {"session", text, "Its connection, whose temporary tables it may use."}}};
  return section;
}

}  // namespace poolsim::reader
