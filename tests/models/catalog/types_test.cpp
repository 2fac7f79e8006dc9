#include <catch2/catch.hpp>

#include "models/catalog/axis.hpp"
#include "models/catalog/design.hpp"
#include "models/core/diagnostics.hpp"
#include "tests/support/oracle.hpp"

using namespace poolsim;
using namespace std::string_literals;

namespace {

DataType type(const std::string& text) {
  return parse_type(text, in_file("here"));
}

std::string cast(const Value& value, const std::string& to) {
  const auto result = convert(value, type(to));
  return result ? to_string(*result) : "fails";
}

}  // namespace

TEST_CASE("types have their documented widths") {
  for (const test::OracleRow& row : test::read_oracle("type_widths.csv")) {
    for (const std::string& argument : {row.text("param_min"), row.text("param_max")}) {
      const DataType made = type(row.text("type") + (argument.empty() ? "" : "(" + argument + ")"));
      CAPTURE(row.text("type"), argument);
      const bool variable = row.number("variable_length") == 1;
      CHECK(is_variable_length(made) == variable);
      // The offset entry of a variable-length column belongs to the row.
      CHECK(declared_bytes(made) + (variable ? 2 : 0) ==
            row.number("fixed_bytes") +
                row.number("bytes_per_unit") * (argument.empty() ? 0 : std::stod(argument)));
    }
  }
}

TEST_CASE("types have defaults and synonyms") {
  CHECK(to_string(type("NUMERIC")) == "decimal(18,0)");
  CHECK(to_string(type("[datetime2]")) == "datetime2(7)");
  CHECK(to_string(type("float(24)")) == "real");
  CHECK(to_string(type("nvarchar( MAX )")) == "nvarchar(max)");
  CHECK(to_string(type("sysname")) == "nvarchar(128)");
  for (const char* text : {"xml", "int(4)", "char(max)", "nvarchar(4001)", "decimal(5,6)", "decimal(10",
                           "time(8)", "varchar(-1)", "varchar(1e12)", ""}) {
    CAPTURE(text);
    CHECK_THROWS_WITH(type(text), Catch::StartsWith("here: "));
  }
}

TEST_CASE("operands meet in the type of higher precedence") {
  const auto common = [](const char* a, const char* b) { return to_string(common_type(type(a), type(b))); };
  CHECK(common("varchar(9)", "int") == "int");
  CHECK(common("varchar(50)", "nchar(3)") == "nchar(50)");
  CHECK(common("decimal(10,2)", "decimal(6,4)") == "decimal(12,4)");
  CHECK(common("datetime", "date") == "datetime");
}

TEST_CASE("values convert as CAST does") {
  CHECK(cast(10.9, "int") == "10");
  CHECK(cast(-0.5, "int") == "0");
  CHECK(cast(255.0, "tinyint") == "255");
  CHECK(cast(256.0, "tinyint") == "fails");
  CHECK(cast(-32'768.0, "smallint") == "-32768");
  CHECK(cast(-3.0, "bit") == "1");
  CHECK(cast(1.256, "decimal(3,2)") == "1.26");
  CHECK(cast(9.999, "decimal(3,2)") == "fails");
  CHECK(cast("twelve"s, "int") == "fails");
  CHECK(cast("01/02/2025 13:00"s, "date") == "2025-01-02");
  CHECK(cast("2025-02-30"s, "date") == "fails");
  CHECK(cast(1.5, "datetime") == "1900-01-02 12:00:00.000");
  CHECK(cast(-1e6, "datetime") == "fails");
  CHECK(cast("Zürich"s, "nvarchar(2)") == "Zü");
  CHECK(cast(Null{}, "int") == "NULL");
}

TEST_CASE("values compare as under the default collation") {
  CHECK(std::is_eq(compare("us  "s, "US"s)));
  CHECK(std::is_lt(compare("apple"s, "Banana"s)));
  CHECK(std::is_lt(compare("9"s, 10.0)));
  CHECK(std::is_gt(compare("9"s, "10"s)));
  CHECK(std::is_eq(compare("19700102"s, Instant{86'400})));
  CHECK((compare(Null{}, Null{}) == std::partial_ordering::unordered));
  CHECK((compare("x"s, 1.0) == std::partial_ordering::unordered));
}

TEST_CASE("ticks number the values of a type") {
  CHECK(axis_of(type("decimal(9,2)")).tick_of(0.07) == 7);
  CHECK(axis_of(type("int")).tick_of(2.5) == 2.5);
  CHECK(axis_of(type("char(2)")).tick_of("us "s) == axis_of(type("char(2)")).tick_of("US"s));
  const auto tick = [](double number) { return yyyymmdd_axis.tick_of(number).value(); };
  CHECK(tick(20'240'301) - tick(20'240'228) == 2);
  CHECK(tick(20'240'132) == tick(20'240'131) + 0.5);
  CHECK(tick(20'241'300) == tick(20'241'231) + 0.5);
  CHECK(tick(-1) < tick(10'000'101));
  CHECK(to_string(yyyymmdd_axis.value_at(tick(-1))) == "-1");
}

TEST_CASE("all names of an object have one key") {
  for (const char* name : {"Orders", "[dbo].[ORDERS]", "db..Orders", "db.\"dbo\".orders"})
    CHECK(object_key(name) == "dbo.orders");
  CHECK(split_name("[a.b].c") == std::vector<std::string>{"a.b", "c"});
  CHECK(split_name(R"([a]].b]."c""")") == std::vector<std::string>{"a].b", "c\""});
  CHECK(split_name(R"(a[1].b"c)") == std::vector<std::string>{"a[1]", "b\"c"});
}
