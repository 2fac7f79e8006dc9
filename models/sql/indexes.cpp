#include "models/sql/statements.hpp"

namespace poolsim::sql {
namespace {

Identifier parse_key_column(Cursor& in) {
  Identifier column = parse_identifier(in);
  if (in.peek().is_any({"ASC", "DESC"})) in.take();
  return column;
}

// WITH (flag = ON, ...)
void parse_build_options(Cursor& in, std::string_view flag, bool& flag_value, std::vector<Skipped>& ignored) {
  if (!in.at({"WITH", "("})) return;
  in.take();
  for_each_in_brackets(in, [&] {
    if (in.accept(flag)) {
      flag_value = parse_on_or_off(in);
    } else {
      const Hint option = parse_hint(in);
      ignored.push_back({option.where, "INDEX OPTION", option.value + " is not simulated"});
    }
  });
}

void parse_index_options(Cursor& in, CreateIndex& index) {
  if (in.at("INCLUDE")) {
    index.ignored.push_back({in.where(), "INCLUDE", "a dedicated SQL pool has no included columns"});
    in.take();
    parse_key_columns(in);
  }
  if (in.at("WHERE")) in.fail("a dedicated SQL pool has no filtered indexes", "remove the WHERE");
  parse_build_options(in, "DROP_EXISTING", index.drop_existing, index.ignored);
  parse_filegroup(in, index.ignored);
}

}  // namespace

std::vector<Identifier> parse_key_columns(Cursor& in) {
  return bracketed_list(in, parse_key_column);
}

void parse_filegroup(Cursor& in, std::vector<Skipped>& ignored) {
  while (in.peek().is_any({"ON", "TEXTIMAGE_ON"})) {
    ignored.push_back(
        {in.where(), "FILEGROUP", "a dedicated SQL pool has no filegroups or partition schemes"});
    in.take();
    if (!in.accept("PRIMARY")) parse_identifier(in);
    parse_column_names(in);
  }
}

CreateIndex parse_create_index(Cursor& in) {
  CreateIndex index;
  index.unique = in.accept("UNIQUE");
  index.clustered = !in.accept("NONCLUSTERED") && in.accept("CLUSTERED");
  index.columnstore = in.accept("COLUMNSTORE");
  in.expect("INDEX");
  index.name = parse_identifier(in);
  in.expect("ON");
  index.table = parse_name(in);
  if (!index.columnstore || !index.clustered || in.accept("ORDER")) index.columns = parse_key_columns(in);
  parse_index_options(in, index);
  return index;
}

AlterIndex parse_index_action(Cursor& in, AlterIndex alter) {
  const std::string_view action = in.expect_one_of({"REBUILD", "REORGANIZE", "DISABLE"});
  if (action == "DISABLE") {
    alter.action = IndexAction::disable;
    return alter;
  }
  alter.action = action == "REBUILD" ? IndexAction::rebuild : IndexAction::reorganize;
  if (in.accept("PARTITION")) {
    in.expect("=");
    if (!in.accept("ALL")) alter.partition = parse_value(in);
  }
  parse_build_options(in, "COMPRESS_ALL_ROW_GROUPS", alter.compress_all_row_groups, alter.ignored);
  return alter;
}

AlterIndex parse_alter_index(Cursor& in) {
  AlterIndex alter;
  if (!in.accept("ALL")) alter.index = parse_identifier(in);
  in.expect("ON");
  alter.table = parse_name(in);
  return parse_index_action(in, std::move(alter));
}

}  // namespace poolsim::sql
