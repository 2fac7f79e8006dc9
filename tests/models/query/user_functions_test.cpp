#include <catch2/catch.hpp>
#include <fmt/core.h>

#include "tests/models/query/fixture.hpp"
#include "tests/support/writable_pool.hpp"

namespace poolsim::test {

TEST_CASE("a scalar function is written out only inside fewer than four other functions") {
  std::string ddl =
      "CREATE FUNCTION dbo.twice (@n int) RETURNS int AS BEGIN RETURN 2 * @n END\nGO\n"
      "CREATE FUNCTION dbo.t1 () RETURNS TABLE AS RETURN SELECT dbo.twice(21) AS n\nGO\n";
  for (int i = 2; i <= 5; ++i)
    ddl += fmt::format("CREATE FUNCTION dbo.t{} () RETURNS TABLE AS RETURN SELECT n FROM dbo.t{}()\nGO\n", i,
                       i - 1);
  const WritablePool pool("  t: {rows: 1, columns: {k: {type: int}}}\n", ddl);
  CHECK(plan_of("SELECT n FROM dbo.t3()", pool.schema) == "compute[42](rows[1])");
  CHECK(plan_of("SELECT n FROM dbo.t4()", pool.schema) == "compute[DBO.TWICE(21)](rows[1])");
  CHECK(plan_of("SELECT n FROM dbo.t5()", pool.schema) == "compute[DBO.TWICE(21)](rows[1])");
}

}  // namespace poolsim::test
