// `import` on one sheet beside some DDL. It sorts the sheet, and reads it as an export or as a query history.
// It may refuse with an InputError. Any other exception is a fault.
#include <cstddef>
#include <cstdint>
#include <string>

#include "sim/history/history.hpp"
#include "sim/import/import.hpp"
#include "tests/fuzz/scratch.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace poolsim;
  static const fuzz::Scratch scratch;
  static const std::string ddl = scratch.write("tables.sql", R"(
CREATE TABLE ferry.booking (booking_id bigint, traveller_id int, booked_on date, fare decimal(9,2), channel char(3))
WITH (DISTRIBUTION = HASH(booking_id), PARTITION (booked_on RANGE RIGHT FOR VALUES ('2023-01-01', '2024-01-01')));
CREATE TABLE ferry.ticket (booking_id bigint, deck varchar(8), price float) WITH (HEAP);)");
  const std::string sheet = scratch.write("fuzz.csv", std::string(data, data + size));
  Notes notes;
  notes.attempt([&] { importing::starter_scenario({.operands = {ddl, sheet}, .table = "ferry.booking"}); });
  notes.attempt([&] { history::read_history({.file = sheet, .needs_times = true}, notes); });
  return 0;
}
