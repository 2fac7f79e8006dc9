// The syntax of calls: arguments with keywords between them, and windows.
#include <utility>

#include <fmt/core.h>

#include "models/core/text.hpp"
#include "models/dialect/grammar.hpp"

namespace poolsim::dialect {
namespace {

constexpr std::string_view aggregates =
    "COUNT SUM AVG AVE AVERAGE MIN MINIMUM MAX MAXIMUM STDDEV STDDEV_SAMP STDDEV_POP VARIANCE VAR_SAMP "
    "VAR_POP RANK CSUM";
constexpr std::string_view function_homes = "TD_SYSFNLIB SYSLIB TD_SYSXML SQLEXT";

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
  if (in.at("RESET WHEN"))
    in.refuse("Synapse has no RESET WHEN", "number the runs in an inner query, and partition by that");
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

// Teradata's older forms: RANK(x) counts from the largest, and CSUM(x, key) is a running sum.
Term read_old_window(Reader& in, const std::string& name) {
  if (name == "CSUM") {
    const Sql value = read_value(in).sql;
    in.expect(",");
    return {fmt::format("SUM({}) OVER (ORDER BY {} ROWS UNBOUNDED PRECEDING)", value,
                        join(in.list(read_sort_key), ", ")),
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
  if (name == "CSUM" || (name == "RANK" && !in.at(")"))) return read_old_window(in, name);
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

}  // namespace

Sql read_direction(Reader& in) {
  const bool descends = !in.accept("ASC") && in.accept("DESC");
  if (in.accept_any({"NULLS FIRST", "NULLS LAST"}))
    in.note("NULLS FIRST or LAST", "left out", "Synapse sorts NULLs lowest");
  return descends ? " DESC" : "";
}

bool at_call(const Reader& in) {
  if (in.peek().is_among(function_homes) && in.peek(1).is(".")) return in.peek(3).is("(");
  if (!in.peek().is_name() || !in.peek(1).is("(")) return false;
  if (!at_name(in)) return in.peek().is_any({"LEFT", "RIGHT"});
  return is_known_function(upper(in.peek().value())) || !at_conversion(in, 1);
}

Term read_call(Reader& in) {
  if (in.peek(1).is(".")) in.seek(in.index() + 2);
  const std::string name = upper(in.take().value());
  Block* block = in.statement.block;
  const bool hoists =
      block != nullptr && block->hoists &&
      (is_among(name, aggregates) || in.token(in.after(in.index())).is_among("OVER IGNORE RESPECT WITHIN"));
  if (hoists) block->hoists = false;
  in.expect("(");
  Term call = read_inside(in, name);
  accept_null_treatment(in);
  in.expect(")");
  accept_null_treatment(in);
  if (in.accept("WITHIN GROUP ( ORDER BY")) {
    call.sql += " WITHIN GROUP (ORDER BY " + join(in.list(read_sort_key), ", ") + ")";
    in.expect(")");
  }
  const bool has_window = in.accept("OVER");
  if (has_window) call.sql += read_window(in, name);
  if (has_window || is_among(name, aggregates)) ++in.statement.columns_read;
  if (!hoists) return call;
  block->hoists = true;
  return hoisted(*block, std::move(call));
}

}  // namespace poolsim::dialect
