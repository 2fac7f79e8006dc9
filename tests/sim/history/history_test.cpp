#include "sim/history/history.hpp"

#include <algorithm>
#include <chrono>
#include <random>

#include <catch2/catch.hpp>
#include <fmt/core.h>
#include <rapidcheck/catch.h>

#include "models/core/text.hpp"
#include "sim/history/memory.hpp"
#include "sim/history/records.hpp"
#include "sim/history/shape.hpp"
#include "tests/support/program.hpp"

namespace poolsim::history {
namespace {

struct LogFile {
  test::ProgramFolder folder;
  Notes notes;

  History read(const std::string& bytes, Options options = {}) {
    folder.write("h.csv", bytes);
    options.file = folder.path() / "h.csv";
    return read_history(options, notes = {});
  }

  // Each statement as "requests of its most frequent text".
  std::string counts(const std::string& bytes) {
    std::vector<std::string> parts;
    for (const LoggedStatement& one : read(bytes).log.statements)
      parts.push_back(fmt::format("{} of {}", one.requests, one.samples.front().sql.text));
    return join(parts, " | ");
  }
};

std::string padded_to(std::string sql, std::size_t length) {
  while (sql.size() + 10 <= length) sql += " AND a = 1";
  return sql.append(length - sql.size(), '0');
}

}  // namespace

TEST_CASE("statements that differ only in literals have one shape") {
  using Pair = std::pair<const char*, const char*>;
  const Pair pair = GENERATE(
      Pair{"SELECT a FROM t WHERE b = 1", "select  A\nfrom [T] /* x */ where \"b\"=-2.5; -- y"},
      Pair{"SELECT a FROM t WHERE b IN (1)", "SELECT a FROM t WHERE b IN (N'it''s', -2, NULL, 0x1F)"},
      Pair{"SEL a FROM t WHERE d IN (DATE '2031-01-01')", "SEL a FROM t WHERE d IN (DATE '1', DATE '2')"},
      Pair{"SELECT a FROM t WHERE b IN (?, ?)", "SELECT a FROM t WHERE b IN (@P1, @P2, @p3)"},
      Pair{"SEL a ORDER BY sp_executesql '1'", "SEL a ORDER BY sp_executesql '2'"},
      Pair{"INSERT t VALUES (1, 'a')", "INSERT t VALUES (2, NULL), (3, 'c'), (4, 'd')"},
      Pair{"EXEC('SELECT a FROM t WHERE b = ''x''')", "exec('select a from t where b = 2')"});
  CAPTURE(pair);
  CHECK(shape_of(pair.first).hash == shape_of(pair.second).hash);
}

TEST_CASE("statements that differ in more do not") {
  using Pair = std::pair<const char*, const char*>;
  const Pair pair =
      GENERATE(Pair{"SELECT a FROM t1", "SELECT a FROM t2"}, Pair{"SELECT a - 1", "SELECT a + 1"},
               Pair{"SEL a, b FROM t GROUP BY 1", "SEL a, b FROM t GROUP BY 2"},
               Pair{"SELECT ROUND(1, 2)", "SELECT ROUND(1)"},
               Pair{"EXEC sp_executesql N'SELECT a FROM t'", "EXEC sp_executesql N'SELECT b FROM t'"});
  CAPTURE(pair);
  CHECK(shape_of(pair.first).hash != shape_of(pair.second).hash);
}

TEST_CASE_METHOD(LogFile, "a list is read with or without a header and counts") {
  const std::string text =
      GENERATE(as<std::string>{}, "SELECT a, text FROM t\nSEL 1\n\n-- again\nSELECT a, text FROM t",
               "Top queries\n      2 SELECT a, text FROM t\n      1 SEL 1\n",
               "SELECT a, text FROM t\t2\r\nSEL 1\r\n", "SELECT a, text FROM t,2\nSEL 1,1",
               "\"SELECT a, text FROM t\",2\n\"SEL 1\",", "2;SELECT a, text FROM t\n1;SEL 1",
               "sql\nSELECT a, text FROM t\nSELECT a, text FROM t\nSEL 1\n(3 rows affected)",
               "Select queries\nCount;SQL\n2;SELECT a, text FROM t\n;SEL 1\nTotal;",
               "query,executions\n\"SELECT a, text FROM t\",2\nSEL 1");
  CAPTURE(text);
  CHECK(counts(text) == "2 of SELECT a, text FROM t | 1 of SEL 1");
}

TEST_CASE_METHOD(LogFile, "a list's statements may span lines, and keep their own numbers") {
  CHECK(counts("SELECT a,\n text\nFROM t;\nSEL 1\nGO\nSELECT a, text FROM t;") ==
        "2 of " +
            read("SELECT a,\ntext\nFROM t;\nSELECT a, text FROM t;").log.statements[0].samples[0].sql.text +
            " | 1 of SEL 1");
  CHECK(counts("SEL a, b FROM t ORDER BY 1,2\nSEL 1\nSEL 1") ==
        "2 of SEL 1 | 1 of SEL a, b FROM t ORDER BY 1,2");
}

TEST_CASE_METHOD(LogFile, "a list's statements stay apart, and keep their counts") {
  const std::string text =
      GENERATE(as<std::string>{}, "1,200 SELECT a FROM t\n1 SELECT b FROM t",
               "SELECT a FROM t\t1,200\nSELECT b FROM t\t1",
               "Abfrage;Anzahl\nSELECT a FROM t;1.200\nSELECT b FROM t;1",
               "1200 SELECT a\nFROM t; -- daily\nSELECT b\nFROM t; /* rare */",
               "1200 SELECT a\nFROM t\n\nSELECT b\nFROM t\n", "1200 SELECT a FROM t\nnonsense here;\n");
  CAPTURE(text);
  const Log log = read(text).log;
  REQUIRE(log.statements.size() == 2);
  CHECK(log.statements[0].requests == 1200);
  CHECK(log.statements[1].requests == 1);
}

TEST_CASE_METHOD(LogFile, "what might change the weights is listed") {
  read("sql,wie_oft\nSELECT 1,40\n");
  CHECK(notes.assumptions().at(0).field == "wie_oft");
  read("sql,count\nSELECT 1,40\nSELECT a,NULL\n");
  CHECK_THAT(notes.assumptions().at(0).object, Catch::EndsWith("h.csv:3:1"));
  read("sql,start\nSELECT 1,2031-02-03\nSELECT 1,2031-02-04\n");
  CHECK(notes.assumptions().at(0).value == "midnight");
}

TEST_CASE_METHOD(LogFile, "a date may have a column of its own") {
  const Log log = read("Date,Time,SQL\n2031-02-03,04:05:06,SELECT 1", {.needs_times = true}).log;
  CHECK(format_timestamp(log.requests.at(0).at) == "2031-02-03 04:05:06.000");
}

TEST_CASE_METHOD(LogFile, "a text that DBQL spreads over rows is put together, unless one is missing") {
  const std::string head = padded_to("SELECT a FROM t WHERE a = 1", 31'000);
  const auto rows = [&](const char* rest) { return read("SqlRowNo,SqlTextInfo\n1," + head + rest).log; };
  const Log whole = rows("\n2,7 AND b = 2\n1,SEL 1");
  CHECK(whole.statement_requests() == 2);
  CHECK(rows("\n2,7 AND b = 2").statements.at(0).samples.at(0).sql.text == head + "7 AND b = 2");
  CHECK(rows("\n2,\" AND b = 2\"").statements.at(0).samples.at(0).sql.text == head + " AND b = 2");
  CHECK(rows("\n3,7 AND b = 2").truncated.requests == 1);
  CHECK(rows("\n1,SEL 1").truncated.requests == 1);
}

TEST_CASE_METHOD(LogFile, "a remembered log is read again once it has changed") {
  remember_readings();
  const Options options{.file = folder.path() / "h.csv"};
  folder.write("h.csv", "2 SELECT a");
  const auto written = std::filesystem::last_write_time(options.file);
  CHECK(recall_history(options, notes).log.statement_requests() == 2);
  folder.write("h.csv", "3 SELECT a");
  std::filesystem::last_write_time(options.file, written);
  Notes again;
  CHECK(recall_history(options, again).log.statement_requests() == 2);
  CHECK(again.assumptions().size() == 1);
  std::filesystem::last_write_time(options.file, written + std::chrono::seconds(1));
  CHECK(recall_history(options, notes).log.statement_requests() == 3);
}

TEST_CASE_METHOD(LogFile, "each system's export gives its times, users and failures") {
  struct Export {
    const char *text, *source;
    Dialect dialect;
  };
  const Export one = GENERATE(
      Export{"request_id,status,start_time,submit_time,total_elapsed_time,command,command2,login_name\n"
             "Q1,Completed,2031-02-03 04:06:00,2031-02-03 04:05:06,1500,SEL,SELECT 1,ann\n"
             "Q2,Cancelled,NULL,2031-02-03 04:05:07,9,SELECT 2,NULL,bo\n",
             "exec_requests", Dialect::synapse},
      Export{"UserName\tStartTime\tFirstRespTime\tErrorCode\tQueryText\n"
             "ann\t2031-02-03 04:05:06.00\t2031-02-03 04:05:07.50\t0\tSELECT 1\n"
             "bo\t2031-02-03 04:05:07.00\t?\t3,807\tSELECT 2\n",
             "DBQL", Dialect::teradata},
      Export{"submittime|finishtime|runtime|username|status|querytext\n"
             "2031-02-03 04:05:06||00:00:01.5|ann|0|SELECT 1\n2031-02-03 04:05:07|||bo|-1|SELECT 2\n",
             "Netezza history", Dialect::netezza});
  const History history = read(one.text);
  CHECK(history.log.source == one.source);
  CHECK(history.dialect == one.dialect);
  CHECK(history.log.failed.requests == 1);
  REQUIRE(history.log.requests.size() == 1);
  CHECK(format_timestamp(history.log.requests[0].at) == "2031-02-03 04:05:06.000");
  CHECK(history.log.requests[0].microseconds == 1'500'000);
  CHECK(history.log.senders.at(0).user == "ann");
  CHECK(history.log.statements.at(0).samples.at(0).sql.text == "SELECT 1");
}

TEST_CASE_METHOD(LogFile, "a text that was cut is counted, even if what is left would parse") {
  const std::string query = "SELECT a FROM t WHERE a = 1", cut = padded_to(query, 4000);
  const auto truncated = [&](const std::string& text) { return read(text).log.truncated.requests; };
  CHECK(truncated("command,count\n" + cut + ",3\nSELECT 1,1") == 3);
  CHECK(truncated("command,count\n\"" + padded_to(query, 3999) + " \",3") == 3);
  CHECK(truncated("command,count\n" + padded_to(query, 3993) + " AND ( ,3") == 3);
  CHECK(truncated("command,count\n" + padded_to(query, 3999) + ",3") == 0);
  CHECK(truncated("command,command2\n" + cut + "," + padded_to(query, 5000)) == 0);
  CHECK(truncated("QueryText,ProcID\n" + padded_to(query, 200) + ",1") == 1);
  CHECK(truncated("QueryText,ProcID\n" + padded_to(query, 200) + ",1\n" + padded_to(query, 300) + ",1") == 0);
}

TEST_CASE_METHOD(LogFile, "names come from labels, or from the statement alone") {
  const auto names = [&](const std::string& rows) {
    std::vector<std::string> all;
    for (const LoggedStatement& one : read("label,count,sql\n" + rows).log.statements)
      all.push_back(one.name);
    return all;
  };
  const auto all = names(
      "daily,9,SELECT 1\nload_20310203,4,SELECT 2\nload_20310204,4,SELECT 3\n,7,SELECT a FROM s.Sales WHERE "
      "b = 1\n"
      ",6,SELECT 4 OPTION (LABEL = 'own')\ntwice,5,SELECT a\ntwice,4,SELECT b\n");
  CHECK_THAT(join(all, " "), Catch::Matches("daily load select_sales_[0-9a-f]{4} own twice_.{4} twice_.{4}"));
  CHECK(names(",1,select a from S.SALES where b = 2").at(0) == all.at(2));
}

TEST_CASE_METHOD(LogFile, "a sample keeps hot values exactly, and spreads the rest over fair stand-ins") {
  rc::prop("in any order", [&] {
    // 400 for one value, and one each for 1 to 2,000.
    std::vector<std::string> rows(400, "SELECT a FROM t WHERE b = 0");
    const int offset = *rc::gen::inRange(1, 1000) * 10'000;
    for (int i = 1; i <= 2000; ++i) rows.push_back(fmt::format("SELECT a FROM t WHERE b = {}", offset + i));
    std::ranges::shuffle(rows, std::mt19937(static_cast<unsigned>(offset)));
    const Log log = read(join(rows, "\n")).log;
    const LoggedStatement& statement = log.statements.at(0);
    RC_ASSERT(statement.texts == 2001U);
    RC_ASSERT(statement.samples.size() == 32U);
    RC_ASSERT(statement.samples[0].requests == 400);
    RC_ASSERT(std::ranges::count(log.requests, true, &LoggedRequest::is_one_off) == 2000);
    double mean = 0;
    for (std::size_t i = 1; i < statement.samples.size(); ++i) {
      const std::string& sql = statement.samples[i].sql.text;
      mean += (std::stod(sql.substr(sql.rfind(' '))) - offset) * statement.samples[i].requests / 2000;
    }
    // 31 uniform draws have a standard error of 2000 / sqrt(12 * 31) = 104.
    RC_ASSERT(std::abs(mean - 1000) < 4.5 * 104);
  });
}

TEST_CASE_METHOD(LogFile, "statements beyond `top` are counted as rare") {
  const Log log = read("5 SELECT a\n3 SELECT b\n2 SELECT c\n", {.top = 1}).log;
  CHECK(log.statement_requests() == 5);
  CHECK(log.rare.requests == 5);
  CHECK(log.rare.first.line == 2);
}

TEST_CASE_METHOD(LogFile, "rows are counted without titles, remarks and the further lines of a statement") {
  using Case = std::pair<const char*, int>;  // three rows, and the line of the last
  const Case one = GENERATE(
      Case{"Top\nuser,sql\n----,---\na,\"SEL \"\"x\"\"\nFROM t\"\n\nb,SEL 1\nc,SEL 2\n(3 rows affected)", 8},
      Case{"Top\nSEL 1\n-- again\nSEL 1\nGO\n\n7 SEL 2\n(3 rows affected)", 7},
      Case{"SEL a\nFROM t;\nSEL b\nFROM t\nGO\nSEL c\nFROM t;\n", 6});
  CAPTURE(one.first);
  folder.write("h.csv", one.first);
  const auto records = open_records({.file = folder.path() / "h.csv"}, notes);
  CHECK(records->row_past(2).value_or(Position{}).line == one.second);
  CHECK(!records->row_past(3));
}

TEST_CASE_METHOD(LogFile, "a damaged log is refused with its line and cause") {
  using Fault = std::pair<const char*, const char*>;
  const Fault fault = GENERATE(
      Fault{"QID1,SID1,Completed,2031-02-03 04:05:06,\"SELECT a\nFROM t\"", "h.csv:1:1: found no header"},
      Fault{"2031-02-03 04:05:06,ann,SELECT a FROM t", "h.csv:1:1: found no header"},
      Fault{"\"SELECT a, b FROM t\",ann,12.5", "h.csv:1:1: found no header"},
      Fault{"start,sql\n05:06.1,SELECT 1", "h.csv:2:1: '05:06.1' in the column 'start' is a time whose date"},
      Fault{"start,sql\n2/3/2031 4:05,SELECT 1", "dates: day_first"},
      Fault{"status,command\nCompleted,SELECT a, b FROM t", "h.csv:2:1: this row has 3 fields"},
      Fault{"status,command\nCompleted,SELECT a\nFROM t", "h.csv:3:1: this line goes on with the SQL"},
      Fault{"sql,count\nSELECT 1,1e308\nSELECT 2,1e308", "h.csv:2:1: the count is more than 1e15"},
      Fault{"1000000000000001 SELECT 1", "h.csv:1:1: the count is more than 1e15"},
      Fault{"sql,count\nSELECT 1,many", "'many' in the column 'count' is not a number"});
  CHECK_THROWS_WITH(read(fault.first, {.needs_times = true}), Catch::Contains(fault.second));
}

TEST_CASE_METHOD(LogFile, "a mix goes without damaged times, and says so") {
  CHECK(!read("start,sql\n05:06.1,SELECT 1").log.has_times);
  CHECK_THAT(notes.assumptions().at(0).reason, Catch::Contains("date was lost"));
  const Log log = read("start,sql\n2/3/2031 4:05,SELECT 1", {.date_order = sheet::day_first}).log;
  CHECK(format_date(log.requests.at(0).at) == "2031-03-02");
}

}  // namespace poolsim::history
