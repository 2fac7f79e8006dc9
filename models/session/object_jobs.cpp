// Statements that make, drop or rename a table, a view, a procedure or a function.
#include <fmt/core.h>

#include "models/catalog/resolve.hpp"
#include "models/core/text.hpp"
#include "models/query/binder.hpp"
#include "models/schema/ddl.hpp"
#include "models/session/jobs.hpp"
#include "models/session/materialized_views.hpp"
#include "models/session/redesign.hpp"

namespace poolsim {
namespace {

Heading exclusive_heading(const sql::Name& name, const sql::Statement& statement, const Context& context) {
  require_ddl_allowed(name, context);
  return {.command = statement.text, .locks = {{context.key_of(name), LockMode::exclusive}}};
}

void check_mode(sql::CreateMode mode, const sql::Name& name, bool exists, const Context& context) {
  if (mode == sql::CreateMode::alter && !exists) refuse_missing(name);
  if (mode == sql::CreateMode::create || !exists) context.require_free(name);
}

// Once the object is dropped or renamed, its two names are free for two objects.
void forget_other_names(const std::string& key, const Context& context) {
  std::erase_if(context.warehouse().catalog.schema.other_names,
                [&](const auto& other) { return other.second == key; });
}

// Nothing if there is no such object.
CatalogChange removal_of(sql::ObjectKind kind, const sql::Name& name, const Context& context) {
  const std::string key = context.key_of(name);
  const Catalog& catalog = context.warehouse().catalog;
  if (kind == sql::ObjectKind::function) {
    if (!catalog.schema.functions.contains(key)) return {};
    return [key](const Context& at_end) {
      at_end.warehouse().catalog.schema.functions.erase(key);
      ++at_end.warehouse().names_version;
    };
  }
  if (kind == sql::ObjectKind::view || kind == sql::ObjectKind::procedure) {
    if (!(kind == sql::ObjectKind::view ? catalog.schema.views.contains(key)
                                        : catalog.schema.procedures.contains(key)))
      return {};
    return [key](const Context& at_end) {
      at_end.warehouse().drop_view(key);
      at_end.warehouse().catalog.schema.procedures.erase(key);
      forget_other_names(key, at_end);
    };
  }
  const auto table = context.find(name);
  if (!table) return {};
  require_no_view(*table, "DROP TABLE", context.warehouse());
  if (kind == sql::ObjectKind::external_table && !catalog.schema.tables[*table].external) {
    throw ServiceError(
        3705,
        fmt::format("Cannot use DROP EXTERNAL TABLE with '{0}' because '{0}' is a table. Use DROP TABLE.",
                    join(name.parts, ".")));
  }
  return [name, key](const Context& at_end) {
    if (const auto id = at_end.find(name)) at_end.warehouse().drop(*id);  // unless the list names it twice
    forget_other_names(key, at_end);
  };
}

}  // namespace

StoredTable empty_table(TableDesign design, TableDescription description, const Context& context) {
  description = described_as_empty(design, std::move(description));
  std::vector designs{std::move(design)};
  Notes of_no_rows;
  std::vector<TableContents> contents = resolve_contents(designs, {description}, {}, context.now, of_no_rows);
  of_no_rows.throw_errors();
  return store(std::move(designs.front()), std::move(contents.front()), context.warehouse().placement_seed);
}

Job create_job(const sql::CreateTable& create, const sql::Statement& statement, const Context& context) {
  return catalog_job(
      exclusive_heading(create.name, statement, context), context, [&](const Context& at_start) {
        at_start.require_free(create.name);
        if (create.options.partition && is_temporary(create.name.parts.back()))
          throw ServiceError(0, "Partitioning is not supported on temporary tables.");
        Notes listed_by_the_check;
        Definitions defined = definition_of(statement, listed_by_the_check);
        return [&create,
                table = empty_table(defined.schema.tables.front(), defined.descriptions.front(), at_start)](
                   const Context& at_end) { at_end.warehouse().add(at_end.key_of(create.name), table); };
      });
}

Job create_job(const sql::CreateExternalTable& create, const sql::Statement& statement,
               const Context& context) {
  return catalog_job(
      exclusive_heading(create.name, statement, context), context, [&](const Context& at_start) {
        at_start.require_free(create.name);
        return [&create, table = empty_table(at_start.warehouse().catalog.design_of(create), {}, at_start)](
                   const Context& at_end) { at_end.warehouse().add(at_end.key_of(create.name), table); };
      });
}

Job create_job(const sql::CreateView& create, const sql::Statement& statement, bool typed,
               const Context& context) {
  return catalog_job(
      exclusive_heading(create.name, statement, context), context, [&create, typed](const Context& at_start) {
        const Schema& schema = at_start.warehouse().catalog.schema;
        check_mode(create.mode, create.name, schema.views.contains(at_start.key_of(create.name)), at_start);
        bind_select({create.query}, at_start.surroundings());
        return [&create, typed](const Context& at_end) {
          at_end.warehouse().drop_view(at_end.key_of(create.name));  // a materialized one loses its rows
          at_end.warehouse().catalog.define(create, typed);
        };
      });
}

Job create_job(const sql::CreateProcedure& create, const sql::Statement& statement, const ScriptPtr& script,
               const Context& context) {
  return catalog_job(
      exclusive_heading(create.name, statement, context), context,
      [&create, script](const Context& at_start) {
        const Catalog& catalog = at_start.warehouse().catalog;
        const auto known = catalog.procedures.find(at_start.key_of(create.name));
        if (known == catalog.procedures.end() || known->second.stand_in == nullptr)
          check_mode(create.mode, create.name,
                     catalog.schema.procedures.contains(at_start.key_of(create.name)), at_start);
        return
            [&create, script](const Context& at_end) { at_end.warehouse().catalog.define(create, script); };
      });
}

Job create_job(const sql::CreateFunction& create, const sql::Statement& statement, const Context& context) {
  return catalog_job(
      exclusive_heading(create.name, statement, context), context, [&create](const Context& at_start) {
        const bool exists =
            at_start.warehouse().catalog.schema.functions.contains(at_start.key_of(create.name));
        check_mode(create.mode, create.name, exists, at_start);
        return [&create](const Context& at_end) {
          at_end.warehouse().catalog.define(create);
          ++at_end.warehouse().names_version;
        };
      });
}

Job drop_job(const sql::Drop& drop, const sql::Statement& statement, const Context& context) {
  Heading heading{statement.text};
  for (const sql::DroppedObject& object : drop.objects)
    heading.locks.push_back(exclusive_heading(object.name, statement, context).locks.front());
  return catalog_job(std::move(heading), context, [&drop](const Context& at_start) {
    std::vector<CatalogChange> removals;
    for (const sql::DroppedObject& object : drop.objects) {
      if (CatalogChange removal = removal_of(drop.kind, object.name, at_start)) {
        removals.push_back(std::move(removal));
      } else if (!drop.if_exists) {
        const auto* kind = drop.kind == sql::ObjectKind::view        ? "view"
                           : drop.kind == sql::ObjectKind::procedure ? "procedure"
                           : drop.kind == sql::ObjectKind::function  ? "function"
                                                                     : "table";
        throw ServiceError(
            3701,
            fmt::format("Cannot drop the {} '{}', because it does not exist or you do not have permission.",
                        kind, join(object.name.parts, ".")));
      }
    }
    return [removals](const Context& at_end) {
      for (const CatalogChange& removal : removals) removal(at_end);
    };
  });
}

Job rename_job(const sql::Rename& rename, const sql::Statement& statement, const Context& context) {
  if (rename.column) {
    return change_job(rename.name, LockMode::exclusive, false, statement, context,
                      [&rename](TableId id, const Context& at_start, CatalogChange&) {
                        return redesigned(at_start.warehouse().tables[id].design, rename);
                      });
  }
  const sql::Name to{renamed(rename)};
  Heading heading = exclusive_heading(rename.name, statement, context);
  heading.locks.emplace_back(context.key_of(to), LockMode::exclusive);
  return catalog_job(std::move(heading), context, [&rename, to](const Context& at_start) {
    const TableId id = at_start.table(rename.name);
    if (is_temporary(rename.name.parts.back()) || is_temporary(to.parts.back()) ||
        at_start.warehouse().tables[id].design.external) {
      throw ServiceError(0, "Temporary and external tables cannot be renamed.");
    }
    require_no_view(id, "RENAME", at_start.warehouse());
    at_start.require_free(to);
    return [id, to](const Context& at_end) {
      forget_other_names(at_end.warehouse().states[id].key, at_end);
      at_end.warehouse().rename(id, at_end.key_of(to), display_name(to.parts));
    };
  });
}

}  // namespace poolsim
