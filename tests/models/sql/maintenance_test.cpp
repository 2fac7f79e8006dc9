#include <catch2/catch.hpp>

#include "tests/models/sql/support.hpp"

namespace poolsim::test {
namespace {

template <class Action>
Action table_action(const std::string& action) {
  return std::get<Action>(parse_as<sql::AlterTable>("ALTER TABLE s.t " + action).action);
}

TEST_CASE("ALTER INDEX, and ALTER TABLE REBUILD") {
  const auto reorganize = parse_as<sql::AlterIndex>(
      "ALTER INDEX i ON t REORGANIZE PARTITION = @p + 1 WITH (COMPRESS_ALL_ROW_GROUPS = ON)");
  CHECK((reorganize.index && reorganize.action == sql::IndexAction::reorganize &&
         reorganize.compress_all_row_groups));
  CHECK(shape(reorganize.partition) == "(+ @p 1)");

  const auto rebuild = parse_as<sql::AlterIndex>(
      "ALTER TABLE t REBUILD PARTITION = ALL WITH (MAXDOP = 1, DATA_COMPRESSION = COLUMNSTORE_ARCHIVE)");
  CHECK((!rebuild.index && !rebuild.partition && rebuild.action == sql::IndexAction::rebuild));
  REQUIRE(rebuild.ignored.size() == 2);
  CHECK(rebuild.ignored.front().reason == "MAXDOP = 1 is not simulated");
  CHECK(parse_as<sql::AlterIndex>("ALTER INDEX ALL ON t DISABLE").action == sql::IndexAction::disable);
}

TEST_CASE("ALTER TABLE changes partitions") {
  CHECK(shape(table_action<sql::SplitRange>("SPLIT RANGE (@next)").boundary) == "@next");
  CHECK(shape(table_action<sql::MergeRange>("MERGE RANGE (20230801)").boundary) == "20230801");
  const auto move =
      table_action<sql::SwitchPartition>("SWITCH PARTITION 2 TO u PARTITION 3 WITH (TRUNCATE_TARGET = ON)");
  CHECK((shape(move.partition) == "2" && shape(move.target_partition) == "3" && move.truncate_target));
  const auto whole = table_action<sql::SwitchPartition>("SWITCH TO u");
  CHECK((!whole.partition && !whole.target_partition && !whole.truncate_target));
}

TEST_CASE("ALTER TABLE changes columns and constraints") {
  const auto added = table_action<sql::AddToTable>(
      "WITH NOCHECK ADD a int NOT NULL DEFAULT 0, b date, CONSTRAINT k PRIMARY KEY NONCLUSTERED (a) NOT "
      "ENFORCED");
  CHECK((added.columns.size() == 2 && added.keys.size() == 1));
  CHECK(table_action<sql::AddToTable>("ADD CONSTRAINT d DEFAULT (0) FOR a").columns.empty());
  const auto dropped = table_action<sql::DropFromTable>("DROP k, COLUMN a, b, CONSTRAINT d");
  CHECK((dropped.columns.size() == 2 && dropped.constraints.size() == 2));
  const auto altered = table_action<sql::AlterColumn>("ALTER COLUMN a varchar(9) NOT NULL").column;
  CHECK(altered.type.value == DataType{TypeKind::varchar, 9});
  CHECK_FALSE(altered.nullable.value().value);
  CHECK(parse_as<sql::Other>("ALTER TABLE t NOCHECK CONSTRAINT k").kind == "ALTER TABLE");
}

TEST_CASE("statistics") {
  const auto created =
      parse_as<sql::CreateStatistics>("CREATE STATISTICS s ON t (a, b) WITH SAMPLE 2.5 PERCENT");
  CHECK((created.columns.size() == 2 && created.sample_percent == 2.5));
  const auto updated = parse_as<sql::UpdateStatistics>("UPDATE STATISTICS t (s) WITH FULLSCAN");
  CHECK((updated.names.size() == 1 && updated.sample_percent == 100));
  const auto all = parse_as<sql::UpdateStatistics>("UPDATE STATISTICS t WITH RESAMPLE");
  CHECK((all.names.empty() && !all.sample_percent && all.ignored.size() == 1));
}

TEST_CASE("DBCC names its table in any way") {
  for (const std::string name : {"s.t", "'s.t'", "\"s.t\"", "[s].[t]", "'[s].[t]'", "\"s\".\"t\""}) {
    INFO(name);
    CHECK(parse_as<sql::Dbcc>("DBCC PDW_SHOWSPACEUSED (" + name + ")").table.value().parts ==
          Texts{"s", "t"});
  }
  CHECK(parse_as<sql::Dbcc>("DBCC PDW_SHOWSPACEUSED ([Order Line])").table.value().parts ==
        Texts{"Order Line"});
  const auto bare = parse_as<sql::Dbcc>("dbcc pdw_showpartitionstats");
  CHECK((bare.command == sql::DbccCommand::show_partition_stats && !bare.table));
}

}  // namespace
}  // namespace poolsim::test
