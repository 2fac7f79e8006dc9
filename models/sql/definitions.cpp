#include "models/sql/extent.hpp"
#include "models/sql/statements.hpp"

namespace poolsim::sql {
namespace {

// After a table's name: [(columns)] [WITH (options)] AS
bool at_table_from_query(const Cursor& in) {
  if (!in.at("(")) return in.peek().is_any({"WITH", "AS"});
  std::size_t at = next_outside_brackets(in, in.index());
  if (in.token(at).is("WITH") && in.token(at + 1).is("(")) at = next_outside_brackets(in, at + 1);
  return in.token(at).is("AS");
}

std::optional<ObjectKind> accept_object_kind(Cursor& in) {
  if (in.accept("TABLE")) return ObjectKind::table;
  if (in.accept({"EXTERNAL", "TABLE"})) return ObjectKind::external_table;
  if (in.accept("VIEW")) return ObjectKind::view;
  if (in.accept("PROC") || in.accept("PROCEDURE")) return ObjectKind::procedure;
  if (in.accept("FUNCTION")) return ObjectKind::function;
  if (in.accept("INDEX")) return ObjectKind::index;
  if (in.accept("STATISTICS")) return ObjectKind::statistics;
  return std::nullopt;
}

// part ON table, or table.part
DroppedObject parse_dropped_part(Cursor& in) {
  Name name = parse_name(in);
  Identifier part{name.parts.back(), name.where};
  name.parts.pop_back();
  if (!name.parts.empty()) return {std::move(name), std::move(part)};
  if (!in.accept("ON"))
    throw InputError(part.where, "the table is not named", "write index ON table, or table.statistics");
  return {parse_name(in), std::move(part)};
}

}  // namespace

CreateMode parse_create_mode(Cursor& in) {
  if (in.take().is("ALTER")) return CreateMode::alter;
  return in.accept({"OR", "ALTER"}) ? CreateMode::create_or_alter : CreateMode::create;
}

StatementBody parse_table_definition(Cursor& in) {
  if (in.at("IF"))
    in.fail("T-SQL has no IF NOT EXISTS after CREATE", "put IF OBJECT_ID('name') IS NULL before CREATE");
  Name name = parse_name(in);
  if (!at_table_from_query(in)) return parse_create_table(in, std::move(name));
  if (in.at("(") && in.peek(2).is_name())
    in.fail("the columns of CREATE TABLE AS SELECT have names only",
            "set their types with CAST in the query");
  CreateTableAs table{.name = std::move(name), .columns = parse_column_names(in)};
  parse_table_options(in, table.options);
  in.expect("AS");
  table.select = parse_select(in);
  return table;
}

CreateView parse_view(Cursor& in, CreateMode mode) {
  if (in.at("IF")) in.fail("T-SQL has no IF NOT EXISTS after CREATE", "write CREATE OR ALTER VIEW");
  CreateView view{.name = parse_name(in), .columns = parse_column_names(in), .mode = mode};
  if (in.accept("WITH")) {
    comma_list(in, [](Cursor& at) {
      return at.expect_one_of({"SCHEMABINDING", "ENCRYPTION", "VIEW_METADATA"});
    });
  }
  in.expect("AS");
  view.query = parse_query(in);
  in.accept({"WITH", "CHECK", "OPTION"});
  return view;
}

CreateMaterializedView parse_materialized_view(Cursor& in) {
  CreateMaterializedView view{.name = parse_name(in)};
  const Position options = in.where();
  std::optional<KeyedChoice<DistributionKind>> distribution;
  if (in.accept("WITH")) {
    for_each_in_brackets(in, [&] {
      if (in.expect_one_of({"DISTRIBUTION", "FOR_APPEND"}) == "DISTRIBUTION") {
        distribution = parse_distribution(in);
      } else {
        view.for_append = true;
      }
    });
  }
  if (!distribution || distribution->kind == DistributionKind::replicate) {
    throw InputError(options, "a materialized view must be hashed or round-robin",
                     "write WITH (DISTRIBUTION = HASH(column)) or WITH (DISTRIBUTION = ROUND_ROBIN)");
  }
  view.distribution = std::move(*distribution);
  in.expect("AS");
  view.query = parse_query(in);
  return view;
}

AlterMaterializedView parse_materialized_view_change(Cursor& in) {
  return {parse_name(in), in.expect_one_of({"REBUILD", "DISABLE"}) == "REBUILD"};
}

std::optional<StatementBody> parse_drop(Cursor& in) {
  const std::optional<ObjectKind> kind = accept_object_kind(in);
  if (!kind) return std::nullopt;
  Drop drop{.kind = *kind, .if_exists = in.accept({"IF", "EXISTS"})};
  const bool is_part = drop.kind == ObjectKind::index || drop.kind == ObjectKind::statistics;
  drop.objects = comma_list(
      in, [&](Cursor& at) { return is_part ? parse_dropped_part(at) : DroppedObject{parse_name(at)}; });
  // SSMS writes WITH (ONLINE = OFF), which is the only way that a dedicated pool drops an index.
  if (drop.kind == ObjectKind::index) in.accept({"WITH", "(", "ONLINE", "=", "OFF", ")"});
  return drop;
}

std::optional<StatementBody> parse_schema_change(Cursor& in) {
  Identifier schema = parse_identifier(in);
  in.expect("TRANSFER");
  if (!in.accept({"OBJECT", "::"}) && in.peek(1).is("::")) return std::nullopt;
  const Name name = parse_name(in);
  return Rename{.name = name, .new_name = {name.parts.back(), name.where}, .new_schema = std::move(schema)};
}

Rename parse_rename(Cursor& in) {
  in.expect("OBJECT");
  in.accept("::");
  Rename rename{.name = parse_name(in)};
  if (in.accept("COLUMN")) rename.column = parse_identifier(in);
  in.expect("TO");
  rename.new_name = parse_identifier(in);
  if (in.at(".")) {
    throw InputError(rename.new_name.where, "the new name cannot have a schema",
                     "write the name alone; the object stays in its schema");
  }
  return rename;
}

}  // namespace poolsim::sql
