#include <catch2/catch.hpp>

#include "tests/models/sql/support.hpp"

namespace poolsim::test {
namespace {

template <class Change>
Change managed(const std::string& script) {
  return std::get<Change>(parse_as<sql::Manage>(script).change);
}

TEST_CASE("CREATE and ALTER WORKLOAD GROUP") {
  const auto group = managed<GroupDefinition>(R"(create workload group [wg Loads] with (
      min_percentage_resource = 26, CAP_PERCENTAGE_RESOURCE = 100 REQUEST_MIN_RESOURCE_GRANT_PERCENT = 3.25,
      REQUEST_MAX_RESOURCE_GRANT_PERCENT = 6.5, IMPORTANCE = above_normal, QUERY_EXECUTION_TIMEOUT_SEC = 90);)");
  CHECK((group.name.value == "wg Loads" && !group.alters && group.importance == Importance::above_normal));
  CHECK((group.min_pct->value == 26 && group.cap_pct->value == 100 && group.timeout_s->value == 90));
  CHECK((group.min_grant_pct->value == 3.25 && group.max_grant_pct->value == 6.5));

  const auto change = managed<GroupDefinition>("ALTER WORKLOAD GROUP g WITH (CAP_PERCENTAGE_RESOURCE = -1)");
  CHECK((change.alters && change.cap_pct->value == -1 && !change.min_pct));
  CHECK(managed<DropGroup>("DROP WORKLOAD GROUP g").name.value == "g");
}

TEST_CASE("CREATE WORKLOAD CLASSIFIER") {
  const auto classifier = managed<Classifier>(R"(CREATE WORKLOAD CLASSIFIER c WITH (WORKLOAD_GROUP = 'g',
      MEMBERNAME = N'etl', WLM_LABEL = 'l', WLM_CONTEXT = 'x', START_TIME = '22:00', END_TIME = '02:30',
      IMPORTANCE = HIGH))");
  CHECK((classifier.group.value == "g" && classifier.member == "etl" && classifier.label == "l" &&
         classifier.context == "x"));
  CHECK((classifier.window->start == 22.0 * one_hour && classifier.window->end == 2.5 * one_hour));
  CHECK(classifier.importance == Importance::high);
  CHECK(managed<DropClassifier>("DROP WORKLOAD CLASSIFIER c").name.value == "c");
}

TEST_CASE("every way of joining and leaving a role") {
  const auto [script, adds] = GENERATE(table<std::string, bool>({
      {"EXEC sp_addrolemember 'largerc', 'etl'", true},
      {"EXECUTE sys.SP_ADDROLEMEMBER @membername = N'etl', @rolename = N'largerc'", true},
      {"sp_droprolemember largerc, etl", false},
      {"ALTER ROLE largerc ADD MEMBER [etl]", true},
      {"ALTER ROLE largerc DROP MEMBER etl", false},
  }));
  const auto change = managed<Membership>(script);
  CHECK((change.role.value == "largerc" && change.member.value == "etl" && change.adds == adds));
}

TEST_CASE("ALTER DATABASE") {
  CHECK(parse_as<sql::AlterDatabase>("ALTER DATABASE [dw] SET RESULT_SET_CACHING OFF").result_cache == false);
  CHECK(parse_as<sql::AlterDatabase>("ALTER DATABASE dw MODIFY (SERVICE_OBJECTIVE = 'DW300c')").level->dwu ==
        300);
  CHECK(parse_as<sql::Other>("ALTER DATABASE dw SET QUERY_STORE = ON").kind == "ALTER DATABASE");
}

TEST_CASE("materialized views") {
  const auto view = parse_as<sql::CreateMaterializedView>(
      "CREATE MATERIALIZED VIEW s.v WITH (DISTRIBUTION = HASH(a), FOR_APPEND) AS SELECT a, MAX(b) m FROM t "
      "GROUP BY a");
  CHECK((view.for_append && view.distribution.kind == DistributionKind::hash && view.query));
  CHECK(parse_as<sql::AlterMaterializedView>("ALTER MATERIALIZED VIEW v REBUILD").rebuilds);
  CHECK_FALSE(parse_as<sql::AlterMaterializedView>("ALTER MATERIALIZED VIEW v DISABLE").rebuilds);
}

TEST_CASE("faults in statements on the pool name their cause") {
  const auto [script, cause] = GENERATE(table<std::string, std::string>({
      {"CREATE WORKLOAD GROUP g WITH (MIN_PERCENTAGE_RESORCE = 1)", "MIN_PERCENTAGE_RESOURCE"},
      {"CREATE WORKLOAD GROUP g WITH (IMPORTANCE = LOW, IMPORTANCE = LOW)", "stated twice"},
      {"CREATE WORKLOAD GROUP g WITH (IMPORTANCE = MEDIUM)", "no importance"},
      {"CREATE WORKLOAD GROUP g WITH (CAP_PERCENTAGE_RESOURCE = 'a')", "a number"},
      {"CREATE WORKLOAD CLASSIFIER c WITH (START_TIME = '25:00')", "no time of day"},
      {"CREATE WORKLOAD CLASSIFIER c WITH (START_TIME = '05:00')", "go together"},
      {"EXEC sp_addrolemember @role, 'etl'", "as constants"},
      {"ALTER DATABASE d MODIFY (SERVICE_OBJECTIVE = 'DW700c')", "DW700c"},
      {"CREATE MATERIALIZED VIEW v AS SELECT 1", "hashed or round-robin"},
  }));
  CHECK_THAT(fault_of(script), Catch::Contains(cause));
}

}  // namespace
}  // namespace poolsim::test
