#pragma once

#include <string>
#include <string_view>

#include "sim/scenario/node.hpp"

namespace poolsim::reader {

// Where in a scenario a node stands, as far as merging needs to know.
enum class Place {
  scenario,
  pool,
  profile,
  tables,
  table,
  partition,
  columns,
  column,
  top,
  workloads,
  workload,
  log,
  entries,
  entry,
  parts,  // of a page
  params,
  procedures,
  procedure,
  files,
  new_rows,  // a load, or an item of `files`
  values,
  value,
  other,
};

Place place_of_child(Place parent, std::string_view key);

// Equal for two keys of a map at `place` that mean the same.
std::string key_identity(Place place, std::string_view key);

// Turns a scalar that is short for a map into that map: `int` at a column into `{type: int}`.
Node spelt_out(Node node, Place place);

}  // namespace poolsim::reader
