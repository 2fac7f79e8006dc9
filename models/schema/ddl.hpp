#pragma once

#include <string>

#include "models/catalog/description.hpp"
#include "models/schema/faults.hpp"
#include "models/schema/schema.hpp"
#include "models/sql/syntax.hpp"

namespace poolsim {

// An object's name as reports show it: schema and name as written, without brackets.
std::string display_name(const std::vector<std::string>& parts);

PartitionDescription describe_partition(const sql::PartitionClause& clause);

Column column_of(const sql::ColumnDefinition& column);
View view_of(const sql::CreateView& view, bool typed);
View view_of(const sql::CreateMaterializedView& view, bool typed);
IndexKind kind_of_clustered(const sql::CreateIndex& index);

// What a CREATE TABLE says, in the terms of a scenario. A NULL boundary becomes the word NULL.
TableDescription describe(const sql::CreateTable& table, Faults& faults);

}  // namespace poolsim
