#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "models/catalog/design.hpp"

namespace poolsim {

namespace sql {
struct CreateMaterializedView;
struct Query;
}  // namespace sql

struct View {
  std::string name;
  std::vector<std::string> columns;  // CREATE VIEW v (a, b); otherwise empty
  std::shared_ptr<const sql::Query> query;
  Position where;
  bool typed = false;  // in the scenario, rather than read from a file
  std::shared_ptr<const sql::CreateMaterializedView> materialized;  // null for an ordinary view
};

// The key in `table_index` of a materialized view's stored rows. No name gives such a key.
inline std::string stored_key(const std::string& view_key) {
  return view_key + ".STORED";
}

// The objects that statements can name. Maps and sets are keyed by object_key().
struct Schema {
  std::vector<TableDesign> tables;
  std::map<std::string, std::size_t> table_index;
  std::map<std::string, View> views;
  std::set<std::string> procedures;
  // Objects whose definition already drew an error: naming one is not a second fault.
  std::set<std::string> broken;
};

}  // namespace poolsim
