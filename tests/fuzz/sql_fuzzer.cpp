// The parser and the translator promise never to throw, so any exception is a fault.
#include <cstddef>
#include <cstdint>
#include <string>

#include "models/dialect/translator.hpp"
#include "models/sql/parser.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace poolsim;
  const SourceText source = SourceText::whole("fuzz.sql", std::string(data, data + size));
  sql::parse_script(source);
  // The length picks the dialect and the purpose, so that any file of SQL is a seed.
  const Dialect foreign = size % 2 == 0 ? Dialect::teradata : Dialect::netezza;
  const auto purpose = size % 4 < 2 ? dialect::Purpose::define : dialect::Purpose::run;
  dialect::Translator translator;
  translator.learn(source, foreign);
  translator.likely_dialect(source);
  sql::parse_script(translator.translate(source, foreign, purpose).sql);
  return 0;
}
