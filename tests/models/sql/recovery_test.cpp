#include <catch2/catch.hpp>

#include "models/sql/parser.hpp"

namespace poolsim::test {
namespace {

// Each statement's kind, or ! for a faulty one.
std::string outcome_of(const std::string& script) {
  std::string kinds;
  for (const sql::Statement& statement : sql::parse_script(SourceText::whole("a.sql", script)))
    kinds += (std::holds_alternative<sql::Invalid>(statement.body) ? "!" : sql::kind_of(statement)) + ";";
  return kinds;
}

}  // namespace

TEST_CASE("a missing quote costs only its own statement") {
  CHECK(outcome_of("PRINT 'two\nlines'\nSELECT 'open FROM t\nCREATE TABLE u (a char(1) DEFAULT 'y')\nDELETE "
                   "u WHERE a = 'n'") == "PRINT;!;CREATE TABLE;DELETE;");
}

TEST_CASE("a faulty function costs only itself") {
  CHECK(outcome_of("CREATE FUNCTION f () RETURNS int AS BEGIN SET @a = * RETURN 1 END\nGO\nSELECT 1") ==
        "!;SELECT;");
}

TEST_CASE("placeholders are names, and invisible characters are blanks") {
  CHECK(outcome_of("CREATE TABLE @area.t_$(Year) (a int) WITH (HEAP,)\n\xEF\xBB\xBF"
                   "DROP TABLE <area>.{{ name }}\xE2\x80\x8B SELECT a FROM #POOL#.t WHERE a<b AND b>c\x1A") ==
        "CREATE TABLE;DROP TABLE;SELECT;");
}

TEST_CASE("the first statement of a batch needs no EXEC") {
  CHECK(outcome_of("etl.load 1, 'a'\nGO\n[etl].[load]") == "EXEC;EXEC;");
}

}  // namespace poolsim::test
