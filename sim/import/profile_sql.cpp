#include "sim/import/profile_sql.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

#include "models/catalog/ddl_text.hpp"
#include "models/catalog/guesses.hpp"
#include "models/core/text.hpp"
#include "models/sql/keywords.hpp"
#include "sim/import/profile_values.hpp"
#include "sim/import/unknowns.hpp"

namespace poolsim::importing {
namespace {

// Assumed: few results to save, and within every system's limits.
constexpr std::size_t columns_in_a_query = 40;

// Words that standard SQL, Teradata or Netezza reserve and T-SQL does not, among likely names of columns.
bool is_reserved_elsewhere(const std::string& word) {
  constexpr std::string_view words =
      " ACCOUNT CLASS COMMENT COUNT DATE DAY FORMAT HOUR LIMIT LOG MINUTE MONTH OFFSET POSITION RANK ROLE "
      "ROW ROWS SAMPLE SECOND TIME TIMESTAMP TITLE TYPE VALUE WINDOW YEAR ZONE ";
  return words.find(" " + word + " ") != std::string_view::npos;
}

class ProfileWriter {
 public:
  explicit ProfileWriter(const ProfileForm& form) : form_(form) {}

  std::string of_table(const ProjectTable& table) const {
    const std::string none = "CAST(NULL AS BIGINT)";
    return select_list(
               table, "*",
               {count("*"), none, none, no_text(), no_text(), "CAST(NULL AS FLOAT)", no_text(), none}) +
           "FROM " + table_name(table);
  }

  // One line for each top value, each with the column's figures. The derived tables are standard SQL, which
  // spares TOP, LIMIT and QUALIFY.
  std::string of_column(const ProjectTable& table, const Column& column) const {
    const std::string name = identifier(column.name);
    const bool has_range = is_profiled_by_range(column.type);
    const bool is_text = is_string(column.type) && column.type.kind >= TypeKind::character;
    const bool has_top = form_.top_values > 0 && (is_text || !is_string(column.type));
    std::string figures = fmt::format("{} AS n_rows, {} AS n_distinct, {} AS n_filled", count("*"),
                                      count("DISTINCT " + name), count(name));
    if (has_range)
      figures += fmt::format(",\n             MIN({0}) AS lowest,\n             MAX({0}) AS highest",
                             real_values(column));
    if (is_text)
      figures +=
          fmt::format(",\n             AVG(CAST({}({}) AS FLOAT)) AS mean_length", length_function(), name);
    std::string query = select_list(
        table, column.name,
        {"s.n_rows", "s.n_distinct", "s.n_rows - s.n_filled",
         has_range ? as_text("s.lowest", column.type) : no_text(),
         has_range ? as_text("s.highest", column.type) : no_text(),
         is_text ? "s.mean_length" : "CAST(NULL AS FLOAT)",
         has_top ? as_text("t.item", column.type) : no_text(), has_top ? "t.n" : "CAST(NULL AS BIGINT)"});
    query += fmt::format("FROM (SELECT {}\n      FROM {}) AS s", figures, table_name(table));
    if (!has_top) return query;
    return query + fmt::format(
                       "\nLEFT JOIN (SELECT item, n, ROW_NUMBER() OVER (ORDER BY n DESC, item) AS place\n"
                       "           FROM (SELECT {0} AS item, {1} AS n FROM {2} WHERE {0} IS NOT NULL\n"
                       "                 GROUP BY {0} HAVING {1} > 1) AS g) AS t ON t.place <= {3}",
                       name, count("*"), table_name(table), form_.top_values);
  }

 private:
  bool is(Dialect dialect) const { return form_.dialect == dialect; }

  // Unquoted where it can be, since quotes make Netezza and standard SQL heed the letter case.
  std::string identifier(const std::string& name) const {
    if (is(Dialect::synapse)) return in_brackets(name);
    const bool is_word =
        !name.empty() && std::isalpha(static_cast<unsigned char>(name[0])) != 0 &&
        std::ranges::all_of(name, [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
    const bool is_reserved = sql::is_reserved(upper(name)) || is_reserved_elsewhere(upper(name));
    return is_word && !is_reserved ? name : enclosed(name, '"', '"');
  }

  static std::vector<std::string> parts_of(const ProjectTable& table) {
    // dbt builds a table under a passing name.
    if (table.key.ends_with("__dbt_tmp") && !table.other_keys.empty())
      return split_name(table.other_keys.front());
    return split_name(table.design.name);
  }

  std::string table_name(const ProjectTable& table) const {
    std::vector<std::string> parts = parts_of(table);
    for (std::string& part : parts) part = identifier(part);
    return join(parts, ".");
  }

  std::string text_type() const {
    return is(Dialect::synapse) || is(Dialect::netezza) ? "NVARCHAR(256)"
           : is(Dialect::teradata)                      ? "VARCHAR(256) CHARACTER SET UNICODE"
                                                        : "VARCHAR(256)";
  }

  std::string no_text() const { return fmt::format("CAST(NULL AS {})", text_type()); }

  // Teradata gives a UNION the types of its first SELECT.
  std::string literal(const std::string& text) const {
    return fmt::format("CAST({}{} AS {})", is(Dialect::synapse) ? "N" : "", in_quotes(text), text_type());
  }

  std::string count(const std::string& what) const {
    return is(Dialect::synapse)    ? fmt::format("COUNT_BIG({})", what)
           : is(Dialect::teradata) ? fmt::format("CAST(COUNT({}) AS BIGINT)", what)
                                   : fmt::format("COUNT({})", what);
  }

  const char* length_function() const {
    return is(Dialect::synapse) ? "LEN" : is(Dialect::netezza) ? "LENGTH" : "CHARACTER_LENGTH";
  }

  std::string as_text(const std::string& value, const DataType& type) const {
    if (is_date(type) && is(Dialect::synapse)) return fmt::format("CONVERT({}, {}, 121)", text_type(), value);
    const char* format = type.kind == TypeKind::date ? "YYYY-MM-DD" : "YYYY-MM-DD HH24:MI:SS";
    const std::string shown =
        is_date(type) && form_.dialect ? fmt::format("TO_CHAR({}, '{}')", value, format) : value;
    return fmt::format("CAST({} AS {})", shown, text_type());
  }

  // Without placeholders such as 1900-01-01, 9999-12-31 and a date key's -1, which show among the top values.
  std::string real_values(const Column& column) const {
    std::string name = identifier(column.name);
    if (is_integer(column.type) && declared_bytes(column.type) >= 4 && names_a_day(column.name))
      return fmt::format("CASE WHEN {0} > 0 AND {0} NOT IN (19000101, 99991231) THEN {0} END", name);
    if (!is_date(column.type)) return name;
    const char* prefix = is(Dialect::synapse) ? "" : "DATE ";
    return fmt::format("CASE WHEN CAST({0} AS DATE) BETWEEN {1}'1901-01-01' AND {1}'2199-12-31' THEN {0} END",
                       name, prefix);
  }

  std::string select_list(const ProjectTable& table, const std::string& column,
                          const std::array<std::string, 8>& figures) const {
    const std::vector<std::string> parts = parts_of(table);
    const bool has_dots = std::ranges::any_of(
        parts, [](const std::string& part) { return part.find('.') != std::string::npos; });
    std::vector<std::string> shown = parts;
    for (std::string& part : shown) part = has_dots ? in_brackets(part) : part;
    return fmt::format(
        "SELECT {} AS table_name,\n       {} AS column_name,\n"
        "       {} AS row_count, {} AS distinct_count, {} AS null_count,\n"
        "       {} AS min_value,\n       {} AS max_value,\n       {} AS avg_length,\n"
        "       {} AS top_value, {} AS top_count\n",
        literal(join(shown, ".")), literal(column), figures[0], figures[1], figures[2], figures[3],
        figures[4], figures[5], figures[6], figures[7]);
  }

  const ProfileForm& form_;
};

std::string preamble_of(const ProfileForm& form) {
  return fmt::format(
      "-- Column profiles for poolsim, in {}. These queries only read, but each column takes two scans.\n"
      "-- {}\n"
      "-- Save each result as CSV with its header, and give the files to `poolsim import` beside the DDL.\n"
      "-- The results hold some of your data: each number's and date's range{}.\n",
      form.dialect ? fmt::format("{}'s SQL", title_of(*form.dialect)) : "standard SQL",
      form.dialect ? fmt::format("This form has not been run on a real {} system.", title_of(*form.dialect))
                   : "This form is tested on PostgreSQL only.",
      form.top_values > 0 ? ", and the commonest values (--top 0 omits those)" : "");
}

}  // namespace

std::string profiling_queries(const Project& project, const ProfileForm& form) {
  const ProfileWriter writer(form);
  const bool has_uses =
      std::ranges::any_of(project.tables, [](const ProjectTable& table) { return table.executions > 0; });
  std::vector<std::string> selects;
  for (const ProjectTable& table : project.tables) {
    if (has_uses && table.executions == 0) continue;
    const std::size_t before = selects.size();
    for (const std::size_t c : columns_that_matter(table)) {
      // Teradata and Netezza cannot group large objects.
      if (table.design.columns[c].type.size != DataType::max_size)
        selects.push_back(writer.of_column(table, table.design.columns[c]));
    }
    if (selects.size() == before) selects.push_back(writer.of_table(table));
  }
  std::string script = preamble_of(form);
  for (std::size_t i = 0; i < selects.size(); ++i) {
    script += i % columns_in_a_query == 0 ? "\n" : "UNION ALL\n";
    script += selects[i];
    script += (i + 1) % columns_in_a_query == 0 || i + 1 == selects.size() ? ";\n" : "\n";
  }
  return script;
}

}  // namespace poolsim::importing
