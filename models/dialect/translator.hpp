#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "models/core/diagnostics.hpp"
#include "models/dialect/dialect.hpp"
#include "models/dialect/objects.hpp"

namespace poolsim::dialect {

// COLLECT STATISTICS creates them among definitions, and updates them in a workload.
enum class Purpose { define, run };

struct Translation {
  // T-SQL whose anchors point at the original. The parser gives a statement that was not translated as
  // Invalid.
  SourceText sql;
  std::string script;             // the same for people and for a real pool, with the notes as comments
  std::vector<Assumption> notes;  // what does not carry over
  std::size_t statements = 0;     // of the original, those without effect too
  std::size_t refused = 0;
};

// Remembers the objects that it has met, since a name without its database, `*` and date + 1 need them.
class Translator {
 public:
  // Call it on every file of definitions before translating any, so that their order does not matter.
  void learn(const SourceText& source, Dialect dialect);

  // Never throws. Synapse's own SQL comes back as it is.
  Translation translate(const SourceText& source, Dialect dialect, Purpose purpose = Purpose::run);

  // For SQL of no stated dialect: the one foreign dialect of the definitions, unless it is evidently T-SQL.
  Dialect likely_dialect(const SourceText& source);

  // A CREATE SCHEMA for each schema met, to go before the scripts.
  std::string schema_script() const;

 private:
  KnownObjects objects_;
  std::vector<Dialect> learnt_;
};

}  // namespace poolsim::dialect
