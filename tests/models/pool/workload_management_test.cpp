#include "models/pool/workload_management.hpp"

#include <catch2/catch.hpp>

#include "tests/models/pool/groups.hpp"
#include "tests/support/oracle.hpp"

namespace poolsim::test {
namespace {

using Catch::Contains;

ServiceLevel dw(const std::string& name) {
  return parse_service_level(name, {});
}

WorkloadManagement managed(const std::vector<ManagementChange>& changes) {
  WorkloadManagement management;
  for (const ManagementChange& change : changes) management.apply(change);
  return management;
}

// "LINE: cause" of the last change.
std::string rejection_of(const std::vector<ManagementChange>& changes) {
  try {
    managed(changes);
  } catch (const ManagementError& error) {
    return std::to_string(error.where().line) + ": " + error.message();
  }
  return "accepted";
}

TEST_CASE("effective values are the documented ones") {
  for (const OracleRow& row : read_oracle("oracle_workload_groups.csv")) {
    CAPTURE(row.fields);
    const auto stated = [&](const char* column, double otherwise) {
      return row.text(column).empty() ? otherwise : row.number(column);
    };
    // Rows without a level hold wherever the level sets no limit.
    const ServiceLevel level = dw(row.text("service_level").empty() ? "DW30000c" : row.text("service_level"));
    const WorkloadManagement management = managed(
        {group_of("own", stated("min_pct", 0), stated("cap_pct", 100), stated("request_min_grant_pct", 5)),
         group_of("others", stated("other_groups_min_pct", 0), 100, 5)});
    const auto system_group = find_resource_class(row.text("group"));
    const EffectiveGroup group = effective_groups(management.user_groups(), level)
                                     .at(system_group ? index_of(*system_group) : resource_class_count);
    const std::map<std::string, double> quantities{
        {"guaranteed_concurrency", group.guaranteed_concurrency},
        {"max_concurrency", group.max_concurrency},
        {"effective_request_min_grant_pct", group.min_grant.memory_pct},
        {"effective_min_pct", group.min_pct},
        {"effective_cap_pct", group.cap_pct}};
    CHECK(quantities.at(row.text("quantity")) == Approx(row.number("expected")));
  }
}

TEST_CASE("the smallest grant and the most queries of each level are the documented ones") {
  const WorkloadManagement management = managed({group_of("g", 0, 100, 0.75)});
  for (const OracleRow& row : read_oracle("workload_group_min_grant.csv")) {
    const EffectiveGroup group = management.user_groups_at(dw(row.text("service_level"))).at(0);
    CHECK(group.min_grant.memory_pct == row.number("min_request_grant_pct"));
    CHECK(group.max_grant.memory_pct == row.number("min_request_grant_pct"));
    CHECK(group.max_concurrency == row.number("max_concurrent_queries"));
  }
}

TEST_CASE("a reservation below the level's smallest grant is lost, and others may use it") {
  const auto groups =
      managed({group_of("a", 10, 10, 5), group_of("b", 0, 100, 5)}).user_groups_at(dw("DW100c"));
  CHECK(groups[0].loses_reservation());
  CHECK(groups[0].max_concurrency == 1);
  CHECK(groups[1].cap_pct == 100);
}

TEST_CASE("options that the service rejects are refused at their place") {
  GroupDefinition incomplete = group_of("g", 0, 50, 5), timed = incomplete;
  incomplete.cap_pct.reset();
  timed.timeout_s = {-1, {.line = 6}};
  const auto [definition, expected] = GENERATE_COPY(table<GroupDefinition, std::string>(
      {{group_of("g", -1, 50, 1), "2: workload group 'g': MIN_PERCENTAGE_RESOURCE cannot be -1"},
       {group_of("g", 10.5, 50, 5.25), "2: workload group 'g': MIN_PERCENTAGE_RESOURCE cannot be 10.5"},
       {group_of("g", 0, 0, 1), "3: workload group 'g': CAP_PERCENTAGE_RESOURCE cannot be 0"},
       {group_of("g", 0, 101, 1), "3: workload group 'g': CAP_PERCENTAGE_RESOURCE cannot be 101"},
       {group_of("g", 0, 50, 0.5), "4: workload group 'g': REQUEST_MIN_RESOURCE_GRANT_PERCENT cannot be 0.5"},
       {group_of("g", 0, 50, 3.1), "4: workload group 'g': REQUEST_MIN_RESOURCE_GRANT_PERCENT cannot be 3.1"},
       {group_of("g", 60, 50, 5), "2: workload group 'g': MIN_PERCENTAGE_RESOURCE = 60 is above CAP"},
       {group_of("g", 0, 50, 60),
        "4: workload group 'g': REQUEST_MIN_RESOURCE_GRANT_PERCENT = 60 is above CAP"},
       {group_of("g", 0, 50, 5, 4), "= 5 is above REQUEST_MAX_RESOURCE_GRANT_PERCENT = 4"},
       {group_of("g", 26, 50, 3),
        "4: workload group 'g': REQUEST_MIN_RESOURCE_GRANT_PERCENT = 3 is not a factor"},
       {incomplete, "1: workload group 'g': CAP_PERCENTAGE_RESOURCE is required"},
       {timed, "6: workload group 'g': QUERY_EXECUTION_TIMEOUT_SEC cannot be -1"},
       {group_of("LargeRC", 0, 50, 5), "1: 'LargeRC' is a system workload group"},
       {group_of("g", 100, 100, 100), "accepted"},
       {group_of("g", 26, 100, 3.25), "accepted"}}));
  CHECK_THAT(rejection_of({definition}), Contains(expected));
}

TEST_CASE("rules that span statements are kept") {
  const GroupDefinition a = group_of("a", 60, 100, 5);
  const Classifier c = classifier_of("c", "A", "bi");
  CHECK_THAT(rejection_of({a, group_of("b", 45, 100, 5)}), Contains("2: ") && Contains("to 105"));
  CHECK_THAT(rejection_of({a, group_of("A", 0, 100, 5)}), Contains("already exists"));
  CHECK_THAT(rejection_of({c}), Contains("2: workload group 'A' does not exist"));
  CHECK_THAT(rejection_of({a, c, c}), Contains("already exists"));
  CHECK_THAT(rejection_of({a, classifier_of("c", "a", "")}), Contains("MEMBERNAME"));
  CHECK_THAT(rejection_of({a, c, DropGroup{{"a"}}}), Contains("classifier 'c' uses it"));
  CHECK_THAT(rejection_of({DropGroup{{"smallrc"}}}), Contains("cannot be dropped"));
  CHECK_THAT(rejection_of({DropClassifier{{"c"}}}), Contains("does not exist"));
  CHECK_THAT(rejection_of({a, DropGroup{{"a"}}, c}), Contains("does not exist"));
  CHECK(rejection_of({a, c, DropClassifier{{"C"}}, DropGroup{{"a"}}, group_of("b", 50, 100, 5),
                      group_of("a", 50, 100, 5)}) == "accepted");
}

TEST_CASE("a pool has 8 groups and 100 classifiers") {
  WorkloadManagement management;
  for (int i = 0; i < 8; ++i) management.apply(group_of(std::to_string(i), 0, 100, 5));
  CHECK_THROWS_WITH(management.apply(group_of("ninth", 0, 100, 5)), Contains("the 8"));
  management.apply(DropGroup{{"3"}});
  CHECK_NOTHROW(management.apply(group_of("ninth", 0, 100, 5)));
  for (int i = 0; i < 100; ++i) management.apply(classifier_of(std::to_string(i), "0", "u"));
  CHECK_THROWS_WITH(management.apply(classifier_of("next", "0", "u")), Contains("the 100"));
}

TEST_CASE("ALTER keeps the options that it does not name, and a rejected one changes nothing") {
  const ServiceLevel level = dw("DW1000c");
  WorkloadManagement management = managed({group_of("g", 20, 60, 5)});
  const GroupDefinition more{.name = {"G"}, .alters = true, .min_pct = {{50}}, .min_grant_pct = {{10}}};
  CHECK(management.added_reservation(more, level) == 30);
  management.apply(more);
  CHECK_THROWS_AS(management.apply(GroupDefinition{.name = {"g"}, .alters = true, .cap_pct = {{40}}}),
                  ServiceError);
  const EffectiveGroup group = management.user_groups_at(level).at(0);
  CHECK(group.guaranteed_concurrency == 5);
  CHECK(group.max_concurrency == 6);
  CHECK_THAT(rejection_of({more}), Contains("does not exist"));
}

// DW1000c has 10 GB for each distribution.
TEST_CASE("alone on the pool a request gets what the shared pool allows") {
  const auto gigabytes = [](double others_pct, GroupId group) {
    return managed({group_of("own", 0, 100, 5, 50), group_of("others", others_pct, 100, 5)})
               .grant_alone(group, dw("DW1000c"))
               .per_distribution /
           gigabyte;
  };
  CHECK(gigabytes(0, resource_class_count) == Approx(5));
  CHECK(gigabytes(70, resource_class_count) == Approx(3));
  CHECK(gigabytes(0, index_of(ResourceClass::xlargerc)) == Approx(7));
  CHECK(gigabytes(60, index_of(ResourceClass::xlargerc)) == Approx(4));
  CHECK(gigabytes(100, index_of(ResourceClass::xlargerc)) == Approx(0.3));
}

std::string winner(const WorkloadManagement& management, const Identity& identity,
                   std::string_view label = "", double hour = 12) {
  const Placement placement =
      management.placement(management.classify(identity, label, Instant() + hour * one_hour));
  return placement.group + "/" + placement.classifier + "/" + to_string(placement.importance);
}

TEST_CASE("of any two classifiers that match, the one with the larger documented weight wins") {
  std::map<std::string, double> weights;
  for (const OracleRow& row : read_oracle("classifier_weights.csv"))
    weights[row.text("parameter")] = row.number("weight");
  std::vector<std::pair<Classifier, double>> all;
  for (unsigned bits = 0; bits < 16; ++bits) {
    const auto has = [&](unsigned bit) { return (bits >> bit & 1U) != 0; };
    Classifier classifier = classifier_of(std::to_string(bits), "smallrc", has(0) ? "ANNA" : "Analysts");
    if (has(1)) classifier.label = "sales";
    if (has(2)) classifier.context = "report";
    if (has(3)) classifier.window = {11 * one_hour, 13 * one_hour};
    all.emplace_back(classifier, weights.at(has(0) ? "MEMBERNAME_USER" : "MEMBERNAME_ROLE") +
                                     (has(1) ? weights.at("WLM_LABEL") : 0) +
                                     (has(2) ? weights.at("WLM_CONTEXT") : 0) +
                                     (has(3) ? weights.at("START_TIME_END_TIME") : 0));
  }
  const Identity anna{.user = "anna", .roles = {"analysts"}, .label = "sales", .context = "report"};
  for (const auto& [a, weight_a] : all)
    for (const auto& [b, weight_b] : all)
      if (weight_a != weight_b)
        CHECK(winner(managed({a, b}), anna) ==
              "smallrc/" + (weight_a > weight_b ? a : b).name.value + "/normal");
}

TEST_CASE("a classifier matches only if all its conditions hold") {
  Classifier classifier = classifier_of("c", "largerc", "etl");
  classifier.label = "load";
  classifier.context = "night";
  classifier.window = {22 * one_hour, 2 * one_hour};
  const WorkloadManagement management = managed({classifier});
  const Identity etl{.user = "etl", .label = "load", .context = "night"};
  CHECK(winner(management, etl, "", 23) == "largerc/c/normal");
  CHECK(winner(management, etl, "LOAD", 1) == "largerc/c/normal");
  CHECK(winner(management, etl, "", 3) == "smallrc//normal");
  CHECK(winner(management, etl, "other", 23) == "smallrc//normal");
  CHECK(winner(management, {.user = "etl", .label = "load"}, "", 23) == "smallrc//normal");
  CHECK(winner(management, {.user = "bi", .label = "load", .context = "night"}, "", 23) == "smallrc//normal");
}

TEST_CASE("a classifier's importance overrides its group's") {
  GroupDefinition group = group_of("g", 0, 100, 5);
  group.importance = Importance::low;
  const WorkloadManagement management = managed(
      {group, classifier_of("all", "g", "public"), classifier_of("ceo", "g", "ceo", Importance::high)});
  CHECK(winner(management, {.user = "anna"}) == "g/all/low");
  CHECK(winner(management, {.user = "ceo"}) == "g/ceo/high");
}

// The first case is the one in Microsoft Learn, "Workload classification".
TEST_CASE("membership of a resource class beats a role's classifier, and dynamic beats static") {
  const Identity dba{.user = "DBAUser"};
  WorkloadManagement management =
      managed({Membership{{"largerc"}, {"DBAUser"}}, Membership{{"DBARole"}, {"DBAUser"}},
               classifier_of("c", "mediumrc", "DBARole", Importance::high)});
  CHECK(winner(management, dba) == "largerc//normal");
  management.apply(Membership{{"largerc"}, {"dbauser"}, false});
  CHECK(winner(management, dba) == "mediumrc/c/high");
  management.apply(Membership{{"xlargerc"}, {"DBARole"}});
  CHECK(winner(management, dba) == "xlargerc//normal");
  CHECK(winner({}, {.roles = {"staticrc80", "mediumrc", "smallrc"}}) == "mediumrc//normal");
  CHECK(winner({}, {.roles = {"staticrc20"}, .resource_class = ResourceClass::staticrc40}) ==
        "staticrc40//normal");
}

TEST_CASE("roles that contain each other are followed once") {
  const WorkloadManagement management =
      managed({Membership{{"a"}, {"b"}}, Membership{{"b"}, {"a"}}, classifier_of("c", "largerc", "b")});
  CHECK(winner(management, {.user = "u", .roles = {"a"}}) == "largerc/c/normal");
}

}  // namespace
}  // namespace poolsim::test
