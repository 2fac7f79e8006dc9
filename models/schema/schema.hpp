#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "models/catalog/design.hpp"

namespace poolsim {

namespace sql {
struct CreateFunction;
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
  std::map<std::string, std::shared_ptr<const sql::CreateFunction>> functions;
  // A name that a table or view had before a rename among the definitions, or has after it, to its key.
  std::map<std::string, std::string> other_names;
  // Objects whose definition already drew an error: naming one is not a second fault.
  std::set<std::string> broken;
};

// The entries of a map by object_key() among which to look for a misspelt name: all, or in a large map the
// neighbours of `key`, so that a fault does not cost a pass over the whole project.
template <class Map, class Visit>
void for_each_near(const Map& objects, const std::string& key, Visit visit) {
  constexpr std::size_t few = 200, reach = 20;  // assumed
  auto first = objects.begin(), last = objects.end();
  if (objects.size() > few) {
    first = last = objects.lower_bound(key);
    for (std::size_t step = 0; step < reach; ++step) {
      if (first != objects.begin()) --first;
      if (last != objects.end()) ++last;
    }
  }
  for (; first != last; ++first) visit(first->second);
}

}  // namespace poolsim
