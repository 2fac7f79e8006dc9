#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "models/query/like.hpp"
#include "tests/models/query/fixture.hpp"

namespace poolsim::test {
namespace {

using Cases = std::vector<std::pair<std::string, std::string>>;

void check_values(const Cases& cases) {
  for (const auto& [sql, expected] : cases) {
    CAPTURE(sql);
    const ExprPtr expr = expression(sql);
    CHECK(expr->op == Expr::Op::constant);
    CHECK(to_string(expr->value) == expected);
  }
}

}  // namespace

// Examples and rules of each function's reference page.
TEST_CASE("date functions give their documented values") {
  check_values({
      {"DATEADD(month, 1, '2006-08-31')", "2006-09-30"},
      {"DATEADD(qq, -1, '20240531')", "2024-02-29"},
      {"DATEADD(hour, 25, '2006-12-31')", "2007-01-01 01:00:00.000"},
      {"DATEDIFF(year, '2005-12-31 23:59:59', '2006-01-01')", "1"},
      {"DATEDIFF(week, '2005-12-31 23:59:59', '2006-01-01')", "1"},
      {"DATEDIFF(day, '2007-05-07 09:53:01', '2007-05-06 12:10:09')", "-1"},
      {"DATEPART(week, '2007-10-30 12:15:32')", "44"},
      {"DATEPART(dy, '2007-10-30 12:15:32')", "303"},
      {"DATEPART(weekday, '2007-10-30 12:15:32')", "3"},
      {"DATEPART(n, '2007-10-30 12:15:32')", "15"},
      {"DATEPART(quarter, '2007-10-30')", "4"},
      {"DATEPART(iso_week, '2021-01-03')", "53"},
      {"DATENAME(month, '2007-10-30') + DATENAME(dw, '2007-10-30')", "OctoberTuesday"},
      {"DATETRUNC(week, '2021-12-08 11:30:15')", "2021-12-05"},
      {"DATETRUNC(iso_week, '2021-12-08 11:30:15')", "2021-12-06"},
      {"EOMONTH('12/1/2011', -1)", "2011-11-30"},
      {"DATEFROMPARTS(2010, 12, 31)", "2010-12-31"},
      {"DATETIMEFROMPARTS(2010, 12, 31, 23, 59, 59, 0)", "2010-12-31 23:59:59.000"},
      {"YEAR(0) + MONTH(0) + DAY(0)", "1902"},
  });
}

TEST_CASE("the clock is folded in") {
  check_values({
      {"GETDATE() - 1", "2023-11-14 10:30:00.000"},
      {"CAST(CURRENT_TIMESTAMP AS date)", "2023-11-15"},
      {"DATEADD(month, DATEDIFF(month, 0, SYSDATETIME()), 0)", "2023-11-01"},
      {"CONVERT(int, CONVERT(char(8), GETDATE(), 112))", "20231115"},
  });
  CHECK(bound("SELECT GETDATE()").reads_clock);
  CHECK_FALSE(bound("SELECT NEWID()").reads_clock);
}

TEST_CASE("conversions follow their styles") {
  check_values({
      {"CONVERT(varchar(30), GETDATE(), 101)", "11/15/2023"},
      {"CONVERT(varchar(30), GETDATE(), 103)", "15/11/2023"},
      {"CONVERT(varchar(30), GETDATE(), 120)", "2023-11-15 10:30:00"},
      {"CONVERT(char(7), GETDATE(), 23)", "2023-11"},
      {"CAST(GETDATE() AS varchar(30))", "Nov 15 2023 10:30AM"},
      {"CAST(CAST(GETDATE() AS date) AS varchar(30))", "2023-11-15"},
      {"CONVERT(date, '02/01/2031', 103)", "2031-01-02"},
      {"CONVERT(date, '02/01/31', 1)", "2031-02-01"},
      {"CAST(10.6496 AS int)", "10"},
      {"CAST(10.6496 AS numeric)", "11"},
      {"CAST(1.50 AS varchar(9))", "1.50"},
      {"TRY_CAST('test' AS float)", "NULL"},
  });
}

TEST_CASE("text and number functions give their documented values") {
  check_values({
      {"SUBSTRING('abcdef', 2, 3) + SUBSTRING('abcdef', 0, 2)", "bcda"},
      {"LEFT('abcdefg', 2) + RIGHT('abcdefg', 2) + RIGHT('x', 5)", "abfgx"},
      {"LEN(' ab  ')", "3"},
      {"CHARINDEX('is', 'This is a string', 4)", "6"},
      {"REPLACE('abcdefghicde', 'CDE', 'xxx')", "abxxxfghixxx"},
      {"STUFF('abcdef', 2, 3, 'ijklmn')", "aijklmnef"},
      {"CONCAT('Happy ', NULL, 11, '/', '25')", "Happy 11/25"},
      {"CONCAT_WS(',', 'a', NULL, 'b')", "a,b"},
      {"UPPER(TRIM('  test ')) + REPLICATE('0', 2)", "TEST00"},
      {"'a' + NULL", "NULL"},
      {"-7 / 2", "-3"},
      {"7 / 2.0", "3.5"},
      {"38 % 5", "3"},
      {"'2' + 3", "5"},
      {"170 & 75", "10"},
      {"ROUND(748.58, -1)", "750"},
      {"ROUND(150.75, 0, 1)", "150"},
      {"CEILING(-123.45)", "-123"},
      {"POWER(2, -3)", "0"},
      {"GREATEST(6, NULL, 7)", "7"},
      {"COALESCE(NULL, NULL, 'third', 'fourth')", "third"},
      {"NULLIF(4, 4)", "NULL"},
      {"CHOOSE(2, 'a', 'b')", "b"},
      {"CASE 3 WHEN 1 THEN 'a' END", "NULL"},
  });
}

TEST_CASE("logic has three values") {
  const auto truth = [](const std::string& test) {
    return "IIF(" + test + ", 'T', IIF(NOT (" + test + "), 'F', '?'))";
  };
  check_values({
      {truth("NULL = NULL"), "?"},
      {truth("NULL = 1 OR 1 = 1"), "T"},
      {truth("NULL = 1 AND 1 = 0"), "F"},
      {truth("NULL = 1 AND 1 = 1"), "?"},
      {truth("1 NOT IN (2, NULL)"), "?"},
      {truth("1 IN (NULL, 1)"), "T"},
      {truth("'A ' = 'a'"), "T"},
      {truth("2 BETWEEN 3 AND 1"), "F"},
  });
}

TEST_CASE("what cannot be computed gives nothing, unless the rest decides") {
  const Row unknown = [](ColumnId) { return std::nullopt; };
  CHECK_FALSE(evaluate(*expression("ak + 1"), unknown));
  CHECK_FALSE(evaluate(*expression("1 / 0"), unknown));
  CHECK_FALSE(evaluate(*expression("SOUNDEX('a')"), unknown));
  const Row one = [](ColumnId) { return 1.0; };
  CHECK(evaluate(*expression("IIF(RAND() > 0.5 OR ak = 1, 7, 8)"), one) == Value(7.0));
}

TEST_CASE("text is computed up to a million bytes") {
  const std::string sql = GENERATE(as<std::string>{}, "{} + {}", "CONCAT({}, {})", "STUFF({}, 1, 0, {})");
  const std::string wide = "CAST(an AS varchar(max))";
  const ExprPtr doubled = expression(fmt::format(fmt::runtime(sql), wide, wide));
  const auto result_for = [&](std::size_t length) {
    return evaluate(*doubled, [&](ColumnId) { return std::string(length, 'x'); });
  };
  CAPTURE(sql);
  CHECK(result_for(500'000) == Value(std::string(1'000'000, 'x')));
  CHECK_FALSE(result_for(500'001));
}

TEST_CASE("LIKE knows wildcards, classes and escapes") {
  CHECK(matches_like("Cheryl  ", "[cs]her_l"));
  CHECK(matches_like("special requests", "%special%requests%"));
  CHECK(matches_like("", "%"));
  CHECK(matches_like("30% off", "%30!%%", '!'));
  CHECK(matches_like("5%", "5[%]"));
  CHECK_FALSE(matches_like("del", "de[^k-m]%"));
  CHECK_FALSE(matches_like("abc", "ab"));
  CHECK_FALSE(matches_like(std::string(500, 'a'), repeated("%a", 100) + "b"));
}

// "Precision, scale, and length (Transact-SQL)" and the functions' pages.
TEST_CASE("results have their documented types") {
  const Cases cases{
      {"CAST(ak AS decimal(10,2)) * CAST(ax AS decimal(5,1))", "decimal(16,3)"},
      {"CAST(ak AS decimal(30,20)) * CAST(ax AS decimal(30,20))", "decimal(38,17)"},
      {"CAST(ak AS decimal(30,10)) * CAST(ax AS decimal(30,10))", "decimal(38,6)"},
      {"CAST(ak AS decimal(10,2)) + ax", "decimal(13,2)"},
      {"ak + CAST(ax AS bigint)", "bigint"},
      {"an + N'abc'", "nvarchar(23)"},
      {"LEFT(an, 3)", "varchar(3)"},
      {"REPLACE(an, 'a', 'b')", "varchar(8000)"},
      {"CASE WHEN ak = 1 THEN NULL ELSE an END", "varchar(20)"},
      {"ISNULL(LEFT(an, 2), 'unknown')", "varchar(2)"},
      {"COALESCE(LEFT(an, 2), 'unknown')", "varchar(7)"},
      {"DATEADD(day, 1, ad)", "date"},
      {"3000000000", "decimal(10,0)"},
  };
  for (const auto& [sql, type] : cases) {
    CAPTURE(sql);
    CHECK(to_string(expression(sql)->type) == type);
  }
}

TEST_CASE("a compared constant stands on the right, as the column's kind of value") {
  const auto predicate = [](const std::string& test) {
    return std::get<Scan>(bound("SELECT ak FROM a WHERE " + test).root->op).predicates.at(0);
  };
  const ExprPtr date = predicate("'20230102' < ad");
  CHECK(date->op == Expr::Op::greater);
  CHECK(date->args[1]->value == Value(*make_date({2023, 1, 2})));
  CHECK(predicate("ak IN ('5', 6)")->args[1]->value == Value(5.0));
  CHECK(predicate("an = 5")->args[1]->value == Value("5"));
  CHECK(predicate("an < 5")->args[0]->op == Expr::Op::cast);
  CHECK(predicate("NOT (ak >= 1 OR ax = 2)")->op == Expr::Op::less);
}

}  // namespace poolsim::test
