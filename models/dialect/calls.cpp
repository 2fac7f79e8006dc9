// The syntax of calls: arguments with keywords between them, and windows.
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

constexpr std::string_view aggregates =
    "COUNT SUM AVG AVE AVERAGE MIN MINIMUM MAX MAXIMUM STDDEV STDDEV_SAMP STDDEV_POP VARIANCE VAR_SAMP "
    "VAR_POP RANK CSUM MSUM MAVG MDIFF QUANTILE";

// The tokens of a name in parts.
std::size_t name_length(const Reader& in) {
  std::size_t length = in.peek().is_name() ? 1 : 0;
  while (length > 0 &&
         (in.peek(length).is(".") || (in.peek(length - 1).is(".") && in.peek(length).is_name())))
    ++length;
  return length;
}

Sql read_sort_key(Reader& in) {
  const std::size_t columns = in.statement.columns_read;
  const Sql key = read_value(in).sql;
  const Sql direction = read_direction(in);
  return columns == in.statement.columns_read && key.find('(') == Sql::npos ? "(SELECT NULL)"
                                                                            : key + direction;
}

Sql read_window(Reader& in, const std::string& function) {
  std::vector<Sql> clauses;
  in.expect("(");
  if (in.accept("PARTITION BY")) clauses.push_back("PARTITION BY " + sql_list(in.list(read_value)));
  const bool is_sorted = in.accept("ORDER BY");
  if (is_sorted) clauses.push_back("ORDER BY " + join(in.list(read_sort_key), ", "));
  if (!is_sorted && is_among(function, "ROW_NUMBER RANK DENSE_RANK NTILE LAG LEAD FIRST_VALUE LAST_VALUE"))
    clauses.emplace_back("ORDER BY (SELECT NULL)");
  if (in.accept("RESET WHEN")) {
    in.note("RESET WHEN", "not translated; simulated without it",
            "Synapse needs one more window, to number the runs");
    clauses.push_back(standing_in("RESET WHEN " + read_condition(in), ""));
  }
  if (in.peek().is_any({"ROWS", "RANGE"})) {
    std::vector<Sql> frame;
    while (!in.at(")") && !in.at("EXCLUDE")) frame.emplace_back(in.take().text);
    in.accept("EXCLUDE NO OTHERS");
    if (is_sorted && !is_among(function, "ROW_NUMBER RANK DENSE_RANK NTILE LAG LEAD"))
      clauses.push_back(join(frame, " "));
  }
  in.expect(")");
  return " OVER (" + join(clauses, " ") + ")";
}

Term read_trim(Reader& in) {
  const std::string function = in.accept("LEADING") ? "LTRIM" : in.accept("TRAILING") ? "RTRIM" : "TRIM";
  in.accept("BOTH");
  in.accept("FROM");
  std::vector<Term> arguments{read_value(in)};
  if (in.accept("FROM")) arguments.insert(arguments.begin(), read_value(in));
  if (in.accept(",")) arguments.push_back(read_value(in));
  return call_of(in, function, std::move(arguments));
}

// Teradata's CSUM(x, key), and MSUM, MAVG and MDIFF(x, rows, key).
Term read_moving(Reader& in, const std::string& name) {
  const Sql value = read_value(in).sql;
  in.expect(",");
  const int rows = name == "CSUM" ? 0 : read_whole_number(in);
  if (name != "CSUM") in.expect(",");
  const Sql order = join(in.list(read_sort_key), ", ");
  if (name == "MDIFF")
    return {fmt::format("(({0}) - LAG({0}, {1}) OVER (ORDER BY {2}))", value, rows, order), Kind::number};
  return {fmt::format("{}({}) OVER (ORDER BY {} ROWS {} PRECEDING)", name.substr(1), value, order,
                      rows == 0 ? "UNBOUNDED" : std::to_string(rows - 1)),
          Kind::number};
}

// Teradata's RANK(x) counts from the largest, and QUANTILE(n, x) from 0.
Term read_old_window(Reader& in, const std::string& name) {
  if (name == "QUANTILE") {
    const int groups = read_whole_number(in);
    in.expect(",");
    return {fmt::format("(NTILE({}) OVER (ORDER BY {}) - 1)", groups, join(in.list(read_sort_key), ", ")),
            Kind::number};
  }
  const auto read_key = [](Reader& from) {
    const Sql key = read_value(from).sql;
    if (from.accept("ASC")) return key + " ASC";
    from.accept("DESC");
    return key + " DESC";
  };
  return {fmt::format("RANK() OVER (ORDER BY {})", join(in.list(read_key), ", ")), Kind::number};
}

std::vector<Term> read_arguments(Reader& in, const std::string& name) {
  std::vector<Term> arguments;
  if (in.at(")")) return arguments;
  if (in.accept("*")) return {{"*"}};
  if (is_among(name, "EXTRACT DATEADD DATEDIFF DATEPART")) {
    arguments.push_back({quoted_string(in.take().value()), Kind::text});
    if (!in.accept(",")) in.expect("FROM");
  }
  const bool is_distinct = in.accept_any({"DISTINCT", "UNIQUE"});
  in.accept("ALL");
  do {
    arguments.push_back(name == "POSITION" ? read_arithmetic(in) : read_value(in));
  } while (in.accept_any({",", "FROM", "FOR", "IN"}));
  if (in.accept("USING")) arguments.push_back({quoted_string(read_name(in)), Kind::text});
  if (in.accept("ORDER BY")) {
    in.list(read_sort_key);
    in.note("ORDER BY in " + name, "left out", "T-SQL writes it as WITHIN GROUP");
  }
  if (is_distinct) arguments.front() = {"DISTINCT " + arguments.front().sql, arguments.front().kind};
  return arguments;
}

void accept_null_treatment(Reader& in) {
  in.accept("RESPECT NULLS");
  if (in.accept("IGNORE NULLS")) in.note("IGNORE NULLS", "left out", "Synapse's window functions keep NULLs");
}

Term read_inside(Reader& in, const std::string& name) {
  if (is_among(name, "CAST TRYCAST TRY_CAST")) {
    const Term value = read_value(in);
    in.expect("AS");
    Term result = read_conversion(in, value);
    if (name != "CAST" && result.sql.starts_with("CAST(")) result.sql.insert(0, "TRY_");
    return result;
  }
  if (name == "TRIM") return read_trim(in);
  if (is_among(name, "CSUM MSUM MAVG MDIFF")) return read_moving(in, name);
  if (name == "QUANTILE" || (name == "RANK" && !in.at(")"))) return read_old_window(in, name);
  if (name == "TRANSLATE" && in.is_teradata()) {
    Term text = read_value(in);
    in.expect("USING");
    in.take();
    in.accept("WITH ERROR");
    in.note("TRANSLATE ... USING", "left out", "Synapse converts between character sets by itself");
    return text;
  }
  return call_of(in, name, read_arguments(in, name));
}

// A function that the definitions have is called by its name in Synapse, which needs a schema. Any other
// goes by its last name, whichever database holds it.
Term read_called(Reader& in, const std::string& name) {
  const Sql place = in.here();
  ObjectName function{.name = read_name(in)};
  while (in.accept(".")) function = {.schema = function.name, .name = in.at(".") ? "" : read_name(in)};
  in.expect("(");
  const bool may_be_own = in.objects.contains(lower(name)) && !is_known_function(name);
  if (!may_be_own) return read_inside(in, name);
  function = object_named(in, std::move(function), place);
  if (!function.known || !function.known->columns.empty()) return read_inside(in, name);
  return {fmt::format("{}{}({})", function.schema.empty() ? "dbo." : "", function.sql,
                      sql_list(read_arguments(in, name)))};
}

}  // namespace

Sql read_direction(Reader& in) {
  const bool descends = !in.accept("ASC") && in.accept("DESC");
  if (in.accept_any({"NULLS FIRST", "NULLS LAST"}))
    in.note("NULLS FIRST or LAST", "left out", "Synapse sorts NULLs lowest");
  return descends ? " DESC" : "";
}

bool at_call(const Reader& in) {
  if (const std::size_t length = name_length(in); length > 1)
    return in.peek(length).is("(") && !at_conversion(in, length);
  if (!in.peek().is_name() || !in.peek(1).is("(")) return false;
  if (!at_name(in)) return in.peek().is_any({"LEFT", "RIGHT"});
  return is_known_function(upper(in.peek().value())) || !at_conversion(in, 1);
}

Term read_call(Reader& in) {
  const std::size_t open = in.index() + name_length(in);
  const std::string name = upper(in.token(open - 1).value());
  const bool is_aggregate = is_among(name, aggregates) || is_lacking_aggregate(name);
  Block* block = in.statement.block;
  const bool hoists = block != nullptr && block->hoists &&
                      (is_aggregate || in.token(in.after(open)).is_among("OVER IGNORE RESPECT WITHIN"));
  if (hoists) block->hoists = false;
  Term call = read_called(in, name);
  accept_null_treatment(in);
  in.expect(")");
  accept_null_treatment(in);
  if (in.accept("WITHIN GROUP ( ORDER BY")) {
    const std::size_t first = in.index();
    call.sql += " WITHIN GROUP (ORDER BY " + join(in.list(read_sort_key), ", ") + ")";
    in.expect(")");
    if (name.starts_with("PERCENTILE_") && !in.at("OVER")) {
      const std::size_t end = in.index();
      in.seek(first);
      call.sql = as_aggregate(in, name, call.sql, read_value(in).sql);
      in.seek(end);
    }
  }
  const bool has_window = in.accept("OVER");
  if (has_window) call.sql += read_window(in, name);
  if (has_window || is_aggregate) ++in.statement.columns_read;
  if (!hoists) return call;
  block->hoists = true;
  return hoisted(*block, std::move(call));
}

}  // namespace poolsim::dialect
