// The scenario reader may refuse its input with an InputError. Any other exception is a fault.
#include <cctype>
#include <cstddef>
#include <cstdint>
#include <string>

#include "sim/scenario/scenario.hpp"
#include "tests/fuzz/scratch.hpp"

namespace {

// A scenario names files. Escapes and wide encodings could spell any path, so they count too.
bool may_leave_its_folder(const std::string& yaml) {
  unsigned char before = ' ';
  for (const unsigned char byte : yaml) {
    if (byte == '\\' || byte == '\0' || (byte == '.' && before == '.')) return true;
    if (byte == '/' && std::isalnum(before) == 0 && before != '%') return true;
    before = byte;
  }
  return false;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace poolsim;
  static const fuzz::Scratch scratch;
  const std::string yaml(data, data + size);
  if (may_leave_its_folder(yaml)) return 0;
  [[maybe_unused]] static const std::string neighbours[] = {
      scratch.write("base.yaml", "duration: 1h\ntables: {T: {rows: 1M, columns: {a: int, d: date}}}\n"),
      scratch.write("definitions.sql", "CREATE TABLE U (a int, d date)"),
      scratch.write("history.csv", "submit_time,command\n2025-01-01 08:00,SELECT a FROM T\n")};
  Notes notes;
  notes.attempt([&] { read_scenario({.file = scratch.write("fuzz.yaml", yaml)}, notes); });
  return 0;
}
