#include "sim/sheet/sheet.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>
#include <rapidcheck/catch.h>

#include "tests/support/program.hpp"

namespace poolsim::sheet {
namespace {

struct Export {
  test::ProgramFolder folder;

  Sheet open(const std::string& bytes) const {
    folder.write("t.csv", bytes);
    Sheet sheet(folder.path() / "t.csv", {}, [](const Row& row) { return row.column({"name"}).has_value(); });
    sheet.require_header("the column name");
    return sheet;
  }

  // Each row as "name count number moment;".
  std::string values(const std::string& bytes) const {
    Sheet sheet = open(bytes);
    const Row header = sheet.header();
    std::string all;
    for (Row row; sheet.next(row); all += ";") {
      all += sheet.text(row, header.column({"name"})).value_or("-");
      if (const auto count = sheet.count(row, header.column({"row_count"})))
        all += fmt::format(" {}", *count);
      if (const auto size = sheet.number(row, header.column({"size"}))) all += fmt::format(" {}", *size);
      if (const auto at = sheet.moment(row, header.column({"at"}))) all += " " + format_timestamp(*at);
    }
    return all;
  }
};

std::string in_utf16(const std::u16string& text) {
  std::string bytes = "\xFF\xFE";
  for (const char16_t unit : text) bytes += {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
  return bytes;
}

}  // namespace

TEST_CASE_METHOD(Export, "a sheet is read however it was saved") {
  const std::string text = GENERATE(
      as<std::string>{}, "name,row_count,size\né b,1234,1.5\nc,120000000000,\n",
      "\xEF\xBB\xBFSize;Row Count;NAME\r\n1,5;1.234;é b\r\n;;\r\nNULL;1,2E+11;c",
      in_utf16(u"name\trow_count\tsize\r\né b\t1 234\t1.5\r\nc\t1.2e11\t\\N\r\n"),
      "Sizes, May\n\nname,row_count,size,,\né b,\"1,234\",1.5,,\nc,\"120,000,000,000\"\n\nExported by "
      "Ann,,\n",
      "sep=:\rname:row_count:size\ré b:1234:1.5\rc:120000000000:?\rTotal:120000001234:1.5\r",
      "#TYPE System.Data.DataRow\n\"name\",\"row_count\",\"size\"\n\"é "
      "b\",\"1234\",\"1.500\"\n\"c\",\"1.2E+11\",",
      "name row_count    size\n---- ------------ ----\né b          1234  1.5\nc    120000000000 NULL\n\n"
      "(2 rows affected)\n\nCompletion time: 2031-02-03T04:05:06\n",
      "name,row_count,size\n----,---------,----\né b,1234,1.5\nname,row_count,size\nc,120000000000,NULL\n",
      " name | row_count | size\n------+-----------+-----\n é b | 1234 | 1.5\n c | 120000000000 |\n(2 "
      "rows)\n");
  CAPTURE(text);
  CHECK(values(text) == "é b 1234 1.5;c 120000000000;");
}

TEST_CASE_METHOD(Export, "padding and a lone column keep the separators inside a field") {
  CHECK(values("name ,size\n-----,----\na,b,c,   2\n") == "a,b,c 2;");
  CHECK(values("name\na, b\n\"c,\nd\"\n") == "a, b;c,\nd;");
  CHECK(values("name size\n---- ----\nlonger 2\n") == "longer 2;");
}

TEST_CASE_METHOD(Export, "a moment is read in any spelling") {
  const std::string text =
      GENERATE(as<std::string>{}, "2031-02-13 16:30:00.000", "2031-02-13T16:30:00Z",
               "2031-02-13 17:30:00+01:00", "2031/02/13 11:30-05", "2/13/2031 4:30:00 PM",
               "13.02.2031 16:30:00,0", "2/13/31 16:30", "13-Feb-31 16:30", "Feb 13 2031  4:30PM",
               "Thursday, February 13, 2031 4:30 PM", "20310213 16:30", "47892.6875", "1928766600");
  CAPTURE(text);
  CHECK(values("name;at\na;" + text) == "a 2031-02-13 16:30:00.000;");
}

TEST_CASE_METHOD(Export, "the rest of a column settles what one field leaves open") {
  CHECK_THAT(values("name,at\na,02/03/2031\nb,13/03/2031"), Catch::StartsWith("a 2031-03-02"));
  CHECK_THAT(values("name,at\na,02/03/2031\nb,02/13/2031"), Catch::StartsWith("a 2031-02-03"));
  CHECK(values("name\tsize\na\t1.234\nb\t0,5") == "a 1234;b 0.5;");
  CHECK(values("name,row_count\na,1.000\nb,2.500") == "a 1000;b 2500;");
}

TEST_CASE_METHOD(Export, "what is ambiguous or damaged is named with its line") {
  using Fault = std::pair<std::string, const char*>;
  const Fault fault = GENERATE(
      Fault{"", "t.csv: the file is empty"}, Fault{"\na,1\nb,2", "t.csv:2:1: found no header"},
      Fault{"name,at\na,02/03/2031", "t.csv:2:1: '02/03/2031' in the column 'at' is ambiguous"},
      Fault{"name,at\na,13/03/2031\nb,03/14/2031", "t.csv:3:1: '03/14/2031' in the column 'at' has its day"},
      Fault{"name,at\na,05:06.1", "date was lost"}, Fault{"name,at\na,2031-02-30", "is not a date"},
      Fault{"name,size\na,\"1,234\"", "count thousands"}, Fault{"name,size\na,1.2.3", "is not a number"},
      Fault{"name,row_count\na,-1", "is negative"},
      Fault{"name,size\na,b,1", "t.csv:2:1: this row has 3 fields"},
      Fault{"name,size\n\"a,1\nb,2", "t.csv:2:1: a quote opens"},
      Fault{"name size\n---- ----\nFROM_x y z\nb       1", "t.csv:3:1: this line does not fit"},
      Fault{"name,size\n\xE9,1", "not UTF-8"},
      Fault{std::string("n\0a\0", 4), "t.csv:1:1: this is not a text"});
  CAPTURE(fault.first);
  CHECK_THROWS_WITH(values(fault.first), Catch::Contains(fault.second));
}

TEST_CASE_METHOD(Export, "characters and line endings survive the borders of chunks") {
  rc::prop("any shift", [&] {
    std::u16string wide =
        u"name,size\r\n" + std::u16string(*rc::gen::inRange<std::size_t>(1, 12), u'x') + u",1";
    std::string narrow(wide.begin(), wide.end());
    constexpr int rows = 6000;
    for (int i = 0; i < rows; ++i) {
      wide += u"\r\n€\U0001F600,1";
      narrow += "\r\n€\U0001F600,1";
    }
    Sheet sheet = open(*rc::gen::arbitrary<bool>() ? narrow : in_utf16(wide));
    Row row;
    int whole = 0, last_line = 0;
    for (; sheet.next(row); last_line = row.where.line) whole += row.fields[0] == "€\U0001F600" ? 1 : 0;
    RC_ASSERT(whole == rows);
    RC_ASSERT(last_line == rows + 2);
  });
}

}  // namespace poolsim::sheet
