#include "tests/models/session/rehearsed.hpp"

namespace poolsim::test {
namespace {

std::string group_of(const std::string& name, int min_pct) {
  return "CREATE WORKLOAD GROUP " + name + " WITH (MIN_PERCENTAGE_RESOURCE = " + std::to_string(min_pct) +
         ", CAP_PERCENTAGE_RESOURCE = 100, REQUEST_MIN_RESOURCE_GRANT_PERCENT = 10);\n";
}

constexpr const char* by_context =
    "CREATE WORKLOAD CLASSIFIER c WITH (WORKLOAD_GROUP = 'g', MEMBERNAME = 'etl', WLM_CONTEXT = 'load');\n";

std::string refusal_of(const std::vector<std::string>& steps, const std::string& definitions, bool typed) {
  try {
    const Rehearsed run(events_and_tally, steps, definitions, typed);
    return "";
  } catch (const InputError& error) {
    return to_string(error.diagnostics().front());
  }
}

}  // namespace

TEST_CASE(
    "among the definitions, a classifier may precede its group, and a group may be dropped and made again") {
  const Rehearsed run(
      events_and_tally, {"SELECT 1"},
      by_context + group_of("g", 90) + "DROP WORKLOAD GROUP g;" + group_of("G", 20) + group_of("h", 80));
  const WorkloadManagement& management = run.pool.management();
  CHECK(management.user_groups().size() == 2);
  CHECK(management.placement(management.classify({.user = "etl", .context = "load"}, "", run.now)).group ==
        "G");
}

TEST_CASE("a group that the service rejects is bad input with its place, also in a file") {
  const bool typed = GENERATE(true, false);
  CHECK_THAT(refusal_of({"SELECT 1"}, group_of("g", 60) + group_of("h", 50), typed),
             Catch::StartsWith("ddl.sql:2:"));
  CHECK_THAT(refusal_of({"SELECT 1"}, "CREATE WORKLOAD GROUP g WITH (IMPORTANCE = SOME)", typed),
             Catch::StartsWith("ddl.sql:1:"));
  CHECK_THAT(refusal_of({group_of("g", 25)}, "", typed), Catch::StartsWith("q0.sql:1:"));
}

TEST_CASE("a group made during the run waits for its reservation, and one too many fails as a request") {
  Rehearsed run(std::string("pool: {level: DW1000c}") + events_and_tally,
                {group_of("g", 60), group_of("h", 50)});
  const Rehearsal first = run.run(0);
  CHECK(first.error.empty());
  CHECK(first.requests.front()->reserves_pct == 60);
  CHECK_FALSE(run.run(1).error.empty());
  CHECK(run.pool.management().user_groups().size() == 1);
}

TEST_CASE("sp_set_session_context sets the context that classifiers read, and no other key does") {
  Rehearsed run(events_and_tally, {"DECLARE @c varchar(9) = 'lo' + 'ad'; EXEC sys.sp_set_session_context "
                                   "@key = 'wlm_context', @value = @c",
                                   "EXEC sp_set_session_context 'tenant', 'x'",
                                   "EXEC sp_set_session_context 'wlm_context', NULL"});
  for (const std::size_t step : {0U, 1U, 2U}) {
    CHECK(run.run(step).error.empty());
    CHECK(run.client->identity().context == (step < 2 ? "load" : ""));
  }
}

TEST_CASE("ALTER DATABASE switches the result cache, and asks for a change of level") {
  Rehearsed run(events_and_tally, {"ALTER DATABASE dw SET RESULT_SET_CACHING ON",
                                   "ALTER DATABASE dw MODIFY (SERVICE_OBJECTIVE = 'DW3000c')"});
  CHECK_FALSE(run.run(0).requests.front()->pool_action);
  CHECK(run.pool.shared().settings.result_cache);
  CHECK(run.run(1).requests.front()->pool_action->level->dwu == 3000);
}

}  // namespace poolsim::test
