#include "models/dialect/translator.hpp"

namespace poolsim::dialect {

void Translator::learn(const SourceText&, Dialect dialect) {
  learnt_.push_back(dialect);
}

Translation Translator::translate(const SourceText& source, Dialect dialect, Purpose) {
  if (dialect == Dialect::synapse) return {.sql = source, .script = source.text};
  throw InputError(source.position_of(0), "this dialect is not supported yet", "give T-SQL");
}

Dialect Translator::likely_dialect(const SourceText&) {
  return Dialect::synapse;
}

std::string Translator::schema_script() const {
  return "";
}

}  // namespace poolsim::dialect
