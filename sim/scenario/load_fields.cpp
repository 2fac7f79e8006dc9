#include "models/catalog/design.hpp"
#include "sim/scenario/fields.hpp"
#include "sim/scenario/limits.hpp"

namespace poolsim::reader {
namespace {

// Adds the keys that a load and a set of files share.
std::vector<Field> with_new_rows(std::vector<Field> fields) {
  fields.insert(
      fields.end(),
      {Field{"rows", Is::count, "How many rows arrive.", 0, most_rows}.listed("{}", "required"),
       choice_field("format", "The files' format. `gzip` is compressed CSV.",
                    {"parquet", "orc", "csv", "gzip"})
           .listed("{}; not with `insert`", "`parquet`"),
       Field{"files", Is::count, "How many files hold them.", 1, most_files}.listed("{}; not with `insert`",
                                                                                    "guessed"),
       Field{"total_size", Is::size, "The size of all the files, as stored.", 1, 1e18}.listed(
           "size; not with `insert`", "from the rows and the format"),
       Field{"sorted_by", Is::text, "The column in whose order the input is."}.listed("column", "none"),
       Field{"values", Is::map, "Columns of the new rows, each one value or a map as for a table's column."}
           .listed("`{Day: $today, Shop: {distinct: 5}}`", "as in the table")
           .of(by_name(column_section, Is::text)),
       Field{"matches", Is::map, "How many of the new rows already exist in a table."}
           .listed("the keys below", "none")
           .of({matches_section})});
  return fields;
}

}  // namespace

const Section& load_section() {
  static const Section section{
      "'load'",
      with_new_rows({Field{"into", Is::text, "The table that gets the rows."}.listed("table", "required"),
                     choice_field("method", "How they get there.", {"copy", "polybase", "bcp", "insert"})
                         .listed("{}", "`copy`"),
                     Field{"batch", Is::count, "Rows in each statement or commit.", 1, most_rows}.listed(
                         "{}, with `bcp` or `insert`", "1 for `insert`; all for `bcp`")})};
  return section;
}

const Section& file_set_section() {
  static const Section section{
      "an item of 'files'",
      with_new_rows(
          {Field{"columns", Is::map, "The files' columns in their order, each a type alone or a map."}
               .listed("[columns](#columns)", "those of the table that reads them")
               .of(by_name(column_section, Is::text))})};
  return section;
}

const Section& matches_section() {
  static const Section section{
      "'matches'",
      {Field{"table", Is::text, "The table that already holds them."}.listed("table", "required"),
       Field{"columns", Is::list, "The columns on which they match."}.listed("`[a, b]`", "required"),
       Field{"share", Is::share, "The share of the new rows that match.", 0, 1}.listed("{}", "required"),
       Field{"within", Is::time, "The rows that they match are no older than this.", 1, longest_run.value}
           .listed("{}", "any age")}};
  return section;
}

}  // namespace poolsim::reader
