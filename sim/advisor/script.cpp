#include "sim/advisor/script.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "models/catalog/ddl_text.hpp"
#include "models/core/text.hpp"
#include "models/query/view_definition.hpp"
#include "sim/report/terminal.hpp"

namespace poolsim::advisor {
namespace {

constexpr std::size_t longest_stem = 100;  // bytes; documented: a name has at most 128 characters
constexpr std::size_t boundaries_on_a_line = 6;

std::string literal_for(const std::string& text, const DataType& type) {
  if (is_number(type) && parse_number(text)) return text;
  return (is_unicode(type) ? "N" : "") + in_quotes(text);
}

template <class Kind>
std::vector<const sql::Statement*> definitions_of(const Program& program) {
  std::vector<const sql::Statement*> found;
  for (const ScriptPtr& script : program.definitions()) {
    for (const sql::Statement& statement : script->statements) {
      if (std::holds_alternative<Kind>(statement.body)) found.push_back(&statement);
    }
  }
  return found;
}

class TableWriter {
 public:
  TableWriter(const TableDesign& wanted, TableId id, const Warehouse& today, const Survey& survey)
      : design_(wanted),
        id_(id),
        today_(today),
        survey_(survey),
        name_(own_name_of(wanted)),
        table_(name_beside(wanted, name_)),
        copy_(name_beside(wanted, free_name("_new"))) {}

  // The first error leaves the TRY block, so the old table goes only once the new one is whole and in place.
  std::string write() {
    copy_rows();
    add_constraints();
    add_indexes();
    const std::string old_name = free_name("_old");
    add(fmt::format("RENAME OBJECT {} TO {}", table_, in_brackets(old_name)));
    add(fmt::format("RENAME OBJECT {} TO {}", copy_, in_brackets(name_)));
    add_statistics();
    add("DROP TABLE " + name_beside(design_, old_name));
    if (design_.distribution == DistributionKind::replicate)
      body_ += fmt::format("  SELECT TOP 1 * FROM {};  -- starts copying it to the nodes\n", table_);
    return fmt::format("{}BEGIN TRY\n{}END TRY\nBEGIN CATCH\n  THROW;\nEND CATCH;\nGO\n",
                       sql_comment(design_.name) + notes_, body_);
  }

 private:
  void add(const std::string& statement) { body_ += fmt::format("  {};\n", statement); }

  std::string free_name(const std::string& suffix) const {
    const std::string stem = (name_.size() > longest_stem ? fmt::format("table{}", id_) : name_) + suffix;
    const Schema& known = survey_.prepared.start().audit.schema;
    for (int n = 1;; ++n) {
      std::string name = n == 1 ? stem : fmt::format("{}{}", stem, n);
      const std::string key = object_key(name_beside(design_, name));
      if (!known.table_index.contains(key) && !known.views.contains(key) && !known.procedures.contains(key))
        return name;
    }
  }

  std::string partition_option() const {
    const Partitioning& partitioning = *design_.partitioning;
    const Column& column = design_.columns[partitioning.column];
    std::string values;
    for (std::size_t b = 0; b < partitioning.boundaries.size(); ++b) {
      values += b == 0 ? "" : ",";
      values += b % boundaries_on_a_line == 0 ? "\n          " : " ";
      values += literal_for(exact_text(partitioning.boundaries[b]), column.type);
    }
    return fmt::format("PARTITION ({} RANGE {} FOR VALUES ({}))", in_brackets(column.name),
                       partitioning.range == RangeSide::right ? "RIGHT" : "LEFT", values);
  }

  std::string options() const {
    return fmt::format("WITH ({}{})", storage_options(design_),
                       design_.partitioning ? ",\n        " + partition_option() : "");
  }

  // CTAS keeps each column's type, collation and nullability, but not IDENTITY.
  void copy_rows() {
    if (std::ranges::none_of(design_.columns, &Column::identity))
      return add(fmt::format("CREATE TABLE {}\n  {}\n  AS SELECT * FROM {}", copy_, options(), table_));
    notes_ += sql_comment(
        "CTAS would lose its IDENTITY, so its columns are written out. Add any collation, and any seed and "
        "increment other than (1, 1).");
    std::vector<std::string> definitions, names;
    for (const Column& column : design_.columns) {
      definitions.push_back(fmt::format("{} {}{} {}", names.emplace_back(in_brackets(column.name)),
                                        to_string(column.type), column.identity ? " IDENTITY(1, 1)" : "",
                                        column.nullable ? "NULL" : "NOT NULL"));
    }
    add(fmt::format("CREATE TABLE {} (\n    {})\n  {}", copy_, join(definitions, ",\n    "), options()));
    add(fmt::format("SET IDENTITY_INSERT {} ON", copy_));
    add(fmt::format("INSERT INTO {0} ({1})\n  SELECT {1} FROM {2}", copy_, join(names, ", "), table_));
    add(fmt::format("SET IDENTITY_INSERT {} OFF", copy_));
  }

  void add_constraints() {
    for (const Column& column : design_.columns) {
      if (!column.default_value) continue;
      if (const auto& literal = column.default_value->literal; literal && printable(*literal) == *literal) {
        add(fmt::format("ALTER TABLE {} ADD DEFAULT {} FOR {}", copy_, literal_for(*literal, column.type),
                        in_brackets(column.name)));
      } else {
        notes_ +=
            sql_comment(fmt::format("Add the DEFAULT of {} again: it is not a plain literal.", column.name));
      }
    }
    // The scenario's own `primary_key` describes the data, and need not be a constraint.
    const TableDescription* described = survey_.described(id_);
    if (!design_.primary_key.empty() &&
        (described == nullptr || (!described->primary_key && !described->like)))
      add(fmt::format("ALTER TABLE {} ADD PRIMARY KEY NONCLUSTERED {} NOT ENFORCED", copy_,
                      column_list(design_, design_.primary_key)));
  }

  void add_indexes() {
    const std::vector<std::string>& names = today_.states[id_].indexes.secondary;
    for (std::size_t i = 0; i < design_.secondary_indexes.size(); ++i) {
      add(fmt::format("CREATE INDEX {} ON {} {}",
                      in_brackets(names[i].empty() ? fmt::format("poolsim_index_{}", i + 1) : names[i]),
                      copy_, column_list(design_, design_.secondary_indexes[i])));
    }
  }

  // Those that the definitions create, in their own words, and one for each other column that statements plan
  // by.
  void add_statistics() {
    std::set<std::optional<std::size_t>> covered;
    for (const sql::Statement* statement :
         definitions_of<sql::CreateStatistics>(survey_.prepared.program())) {
      const auto& create = std::get<sql::CreateStatistics>(statement->body);
      if (object_key(create.table.parts) != survey_.key(id_)) continue;
      add(statement->text);
      if (!create.filter) covered.insert(design_.find_column(create.columns.front().value));
    }
    for (std::size_t c = 0; c < design_.columns.size(); ++c) {
      const EntryFacts::Uses& use = survey_.uses[id_].columns[c];
      if (use.joins + use.filters + use.group_bys > 0 && today_.states[id_].statistics.covers(c) &&
          !covered.contains(c))
        add(fmt::format("CREATE STATISTICS [poolsim_statistics_{}] ON {} {}", c + 1, table_,
                        column_list(design_, {c})));
    }
  }

  const TableDesign& design_;
  TableId id_;
  const Warehouse& today_;
  const Survey& survey_;
  std::string name_, table_, copy_;
  std::string notes_, body_;
};

// The last that defines it, as that one counts.
std::string view_text(const Program& program, const std::string& key) {
  std::string text;
  for (const sql::Statement* statement : definitions_of<sql::CreateMaterializedView>(program)) {
    if (object_key(std::get<sql::CreateMaterializedView>(statement->body).name.parts) == key)
      text = statement->text;
  }
  return text;
}

}  // namespace

const std::string_view script_warnings =
    R"(-- Stop all writes to these tables first: rows that arrive during a copy would be lost. Run it as a user of
-- largerc or above, outside any transaction, and stop at the first error (sqlcmd -b -I -x).
-- Each table is copied, swapped in by RENAME OBJECT, and its old copy dropped.
-- Kept: columns, types, nullability, partitions, and the defaults, primary keys, secondary indexes and
-- statistics that the scenario shows.
-- Not carried over by CTAS, so script them beforehand: permissions on the table, masks, security policies,
-- classifications, UNIQUE constraints, names of constraints and of the clustered index, sort directions of
-- index keys, and whatever else the scenario does not show.
)";

std::string sql_comment(const std::string& text) {
  std::ostringstream wrapped;
  write_wrapped(wrapped, "   ", printable(text), 3);
  std::istringstream lines(wrapped.str());
  std::string comment;
  for (std::string line; std::getline(lines, line);) comment += fmt::format("-- {}\n", trim(line));
  return comment;
}

std::string Migration::text() const {
  std::vector<std::string> parts{drop_views};
  for (const auto& entry : tables) parts.push_back(entry.second);
  parts.push_back(create_views);
  std::erase(parts, "");
  return join(parts, "\n");
}

Migration migration_to(const Warehouse& wanted, const std::vector<TableId>& tables, const Prepared& today,
                       const Survey& survey) {
  const Warehouse& warehouse = today.start().warehouse;
  Migration migration;
  for (const TableId id : tables)
    migration.tables[id] = TableWriter(wanted.tables[id].design, id, warehouse, survey).write();
  for (const auto& entry : warehouse.views) {
    const ViewDefinition& view = *entry.second;
    if (std::ranges::none_of(tables, [&](TableId id) { return view.reads(id); })) continue;
    std::vector<std::string> parts = view.view.materialized->name.parts;
    migration.create_views += fmt::format("{};\nGO\n", view_text(today.program(), object_key(parts)));
    for (std::string& part : parts) part = part.empty() ? part : in_brackets(part);
    migration.drop_views += fmt::format(
        "-- It forbids renaming its tables, and is made again below.\nDROP VIEW {};\nGO\n", join(parts, "."));
  }
  return migration;
}

std::string class_script(const std::vector<Workload>& workloads, std::size_t workload, ResourceClass from,
                         ResourceClass to) {
  const std::string& user = workloads[workload].identity.user;
  std::string text = sql_comment(fmt::format("Run the workload {} as {}, not {}.", workloads[workload].name,
                                             name_of(to), name_of(from)));
  const auto users = std::ranges::count_if(
      workloads, [&](const Workload& other) { return same_name(other.identity.user, user); });
  if (user.empty() || users > 1 || printable(user) != user) {
    return text +
           sql_comment(fmt::format("Its user is {}, so give it a user of its own in that class.",
                                   users > 1 && !user.empty() ? "shared with other workloads" : "not known"));
  }
  // Documented: everyone is in smallrc, which can be neither joined nor left.
  for (const auto& [verb, role] : {std::pair{"drop", from}, std::pair{"add", to}}) {
    if (role != ResourceClass::smallrc)
      text += fmt::format("EXEC sp_{}rolemember '{}', N{};\n", verb, name_of(role), in_quotes(user));
  }
  return text + "GO\n";
}

}  // namespace poolsim::advisor
