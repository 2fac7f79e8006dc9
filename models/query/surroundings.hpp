#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "models/schema/schema.hpp"

namespace poolsim {
namespace sql {
struct Expression;
struct Name;
}  // namespace sql

struct Variable {
  DataType type;
  std::optional<Value> value;  // absent if it cannot be computed
  // Set if it was drawn from many values, or computed from one that was. Values of one stratum are about
  // as common as each other, and lie near each other.
  std::optional<std::uint64_t> stratum;
  bool is_parameter = false;  // one of `params`, whose type the user could not declare

  bool operator==(const Variable&) const = default;
};

using Variables = std::map<std::string, Variable>;  // in lower case, with the @

inline constexpr const char* row_limit_state = "set rowcount";  // its name in Surroundings::state

// The value of a subquery, or the truth of a condition on one, in an expression outside any query.
using Answer = std::function<Variable(const sql::Expression&)>;

// What a statement's names mean on the connection that runs it.
struct Surroundings {
  const Schema& schema;
  Instant now;
  const Variables* variables = nullptr;
  std::int64_t connection = 0;  // each has temporary tables of its own
  // @@rowcount, error_message and the like; one that is missing is not known. Without any, nor is OBJECT_ID.
  const Variables* state = nullptr;
  bool identity_insert = false;  // SET IDENTITY_INSERT is on
  // Told of a table that does not exist. It may throw; true means that this is no fault.
  std::function<bool(const sql::Name&)> excuses_missing;

  // The name's key in the schema.
  std::string key_of(const std::vector<std::string>& parts) const {
    if (is_temporary(parts.back())) return object_key({std::to_string(connection), parts.back()});
    std::string key = object_key(parts);
    const auto other = schema.other_names.find(key);
    return other == schema.other_names.end() ? key : other->second;
  }
};

}  // namespace poolsim
