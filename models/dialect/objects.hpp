#pragma once

#include <map>
#include <string>
#include <vector>

namespace poolsim::dialect {

// As much of a type as decides what an operator means: date + 1 is a DATEADD.
enum class Kind { unknown, number, text, date, timestamp, interval, condition };

struct KnownColumn {
  std::string name;
  Kind kind = Kind::unknown;
  std::string type;  // in T-SQL; empty unless it was declared
  bool not_null = false;
};

// A table, a view or a procedure, under its name in Synapse.
struct KnownObject {
  std::string schema, name;
  bool temporary = false;
  std::vector<KnownColumn> columns;  // empty if they are not all known
  std::vector<std::string> hash_key;
  std::string partition;  // the option, in T-SQL
};

// By lower-case name, without the schema.
using KnownObjects = std::map<std::string, std::vector<KnownObject>>;

}  // namespace poolsim::dialect
