#include <fmt/core.h>
#include <rapidcheck.h>
#include <rapidcheck/catch.h>

#include "tests/models/session/rehearsed.hpp"

namespace poolsim::test {

using Catch::Contains;
using Catch::StartsWith;

namespace {

double log_of(const Rehearsal& rehearsal, bool of_rollbacks) {
  double sum = 0;
  for (const auto& request : rehearsal.requests) {
    for (const Step& step : request->steps) {
      if (request->is_rollback == of_rollbacks)
        sum += of_rollbacks ? total(step.work.cpu_s) : total(step.logged_bytes);
    }
  }
  return sum;
}

}  // namespace

TEST_CASE("COMMIT keeps a transaction's writes, and ROLLBACK undoes them at a cost") {
  const std::string writes =
      "BEGIN TRAN DELETE event WHERE day < '2024-01-03' INSERT tally SELECT 1 FROM event WHERE day < "
      "'2024-01-04' ";
  Rehearsed run(events_and_tally, {writes + "ROLLBACK", writes + "COMMIT"});
  CHECK(log_of(run.run(0), true) > 0);
  CHECK(run.rows("event") == 366'000'000);
  CHECK(run.rows("tally") == 0);
  CHECK(log_of(run.run(1), true) == 0);
  CHECK(run.rows("event") == 364'000'000);
  CHECK(run.rows("tally") == 1'000'000);
}

TEST_CASE("a transaction holds no DDL and no other transaction, and an error leaves it rollback-only") {
  const auto error_of = [](const std::string& sql) {
    Rehearsed run(events_and_tally, {"BEGIN TRAN INSERT tally VALUES (1) " + sql});
    std::string error = run.run().error;
    CHECK(run.rows("tally") == 0);
    CHECK_FALSE(run.client->keeps_locks());
    return error;
  };
  CHECK_THAT(error_of("TRUNCATE TABLE tally"), StartsWith("Msg 111212"));
  CHECK_THAT(error_of("CREATE TABLE t (a int)"), StartsWith("Msg 111212"));
  CHECK_THAT(error_of("BEGIN TRAN"), StartsWith("Msg 111212"));
  CHECK_THAT(error_of("ROLLBACK COMMIT"), StartsWith("Msg 111214"));
  CHECK_THAT(error_of("BEGIN TRY THROW 50000, 'x', 1 END TRY BEGIN CATCH COMMIT END CATCH"),
             StartsWith("Msg 111233"));
  CHECK(error_of("BEGIN TRY THROW 50000, 'x', 1 END TRY BEGIN CATCH IF XACT_STATE() = -2 ROLLBACK END CATCH")
            .empty());
}

TEST_CASE("a rollback keeps what another connection inserted meanwhile") {
  Rehearsed run(events_and_tally,
                {"BEGIN TRAN INSERT tally VALUES (1), (2), (3)", "INSERT tally VALUES (4), (5)", "ROLLBACK"});
  run.run(0);
  CHECK(run.client->keeps_locks());
  run.run(*run.pool.connect(0, 0), 1);
  CHECK(run.rows("tally") == 5);
  run.run(2);
  CHECK(run.rows("tally") == 2);
}

// Documented: 1 GB for each distribution at DW100c. The rows are over 1,000 bytes, so 20 million of them are
// under 0.4 GB in each of 60 distributions, and over 10 GB in the one that holds half.
TEST_CASE("the cap on a transaction's log is for each distribution, so skew meets it early") {
  const auto yaml = [](const std::string& nulls) {
    return "pool: {level: DW100c}\ntables: {t: {rows: 20M, index: heap, distribution: hash(k), columns: {k: "
           "{type: int, distinct: 5M, nulls: " +
           nulls + "}, pad: {type: char(1000), avg_length: 1000, distinct: 20M}}}}";
  };
  Rehearsed even(yaml("0%"), {"DELETE t"}), skewed(yaml("50%"), {"DELETE t"});
  CHECK(even.run().error.empty());
  const Rehearsal failed = skewed.run();
  CHECK_THAT(failed.error, Contains("transaction log"));
  CHECK(largest(failed.requests.front()->steps.back().logged_bytes) == Approx(1e9).epsilon(0.08));
  CHECK(failed.requests.back()->is_rollback);
  CHECK(skewed.rows("t") == 20'000'000);
}

TEST_CASE("the batches of a load commit one by one") {
  Rehearsed run(
      "pool: {level: DW100c}\ntables: {t: {rows: 0, columns: {a: {type: bigint, unique: true}}}}\n"
      "workloads: {bcp: {steps: [{load: {into: t, rows: 1B, method: bcp, batch: 100k}}]}}",
      {"SELECT 1"});
  const auto client = run.pool.connect(1, 0);
  CHECK(run.run(*client, 0).error.empty());
  CHECK(run.rows("t") == 1'000'000'000);

  client->begin(0);
  client->next(run.now);
  const auto steps = static_cast<double>(client->start(run.now, gigabyte)->steps.size());
  client->end({Ending::Kind::cancelled, "cancelled", steps * 0.25005}, run.now);
  CHECK(run.rows("t") == 1'250'000'000);
}

// The expected rows of each day are kept in a plain map, which knows nothing of cells or journals.
TEST_CASE("any sequence of writes, failures, cancellations and rollbacks conserves rows exactly") {
  using Days = std::map<int, std::int64_t>;
  struct State {
    Days fact, other;
  };
  constexpr int days = 6;
  const auto sum = [](const Days& table) {
    std::int64_t rows = 0;
    for (const auto& day : table) rows += day.second;
    return rows;
  };
  rc::prop("", [&] {
    const std::string design = *rc::gen::element<std::string>(
        "distribution: hash(k)", "distribution: hash(k), index: heap", "distribution: round_robin",
        "distribution: replicate, index: clustered(k)");
    const auto daily = *rc::gen::element<std::int64_t>(7, 150'001, 9'000'000);
    const std::string yaml = fmt::format(
        "tables:\n  source: {{rows: {}, {}, partition: {{column: day, by: day}}, columns: {{k: {{type: int, "
        "distinct: 7, nulls: 10%}}, "
        "day: {{type: date, from: 2024-01-01, to: 2024-01-06}}}}}}\n  fact: {{like: source, rows: 0}}\n  "
        "other: {{like: source, rows: 0}}",
        daily * days, design);
    State state, committed;
    bool in_transaction = false;
    struct Turn {
      std::string sql;
      bool cancelled = false;
      State after;
    };
    std::vector<Turn> turns;
    for (int count = *rc::gen::inRange(1, 12); count > 0; --count) {
      const int day = *rc::gen::inRange(1, days + 1);
      const std::string that_day = fmt::format("day = '2024-01-0{}'", day);
      State next = state;
      std::string sql;
      bool fails = false, opens = in_transaction;
      switch (*rc::gen::inRange(0, 11)) {
        case 0:
        case 1:
        case 2:
          sql = "INSERT fact SELECT * FROM source WHERE " + that_day;
          next.fact[day] += daily;
          break;
        case 3:
          sql = "DELETE fact WHERE " + that_day;
          next.fact.erase(day);
          break;
        case 4:
          sql = "UPDATE fact SET k = k + 1 WHERE " + that_day;
          break;
        case 5:
          sql = fmt::format("ALTER TABLE fact SWITCH PARTITION {0} TO other PARTITION {0}", day);
          fails = in_transaction || state.other[day] > 0;
          next.other[day] = std::exchange(next.fact[day], 0);
          break;
        case 6:
          sql = *rc::gen::element<std::string>("ALTER INDEX ALL ON fact REBUILD",
                                               "ALTER INDEX ALL ON fact REORGANIZE");
          fails = in_transaction;
          break;
        case 7:
          sql = "TRUNCATE TABLE other";
          fails = in_transaction;
          next.other.clear();
          break;
        case 8:
          sql = "BEGIN TRAN";
          fails = in_transaction;
          opens = true;
          break;
        default:
          sql = *rc::gen::element<std::string>("COMMIT", "ROLLBACK");
          fails = !in_transaction;
          opens = false;
          if (sql == "ROLLBACK") next = committed;
      }
      const bool cancelled = *rc::gen::inRange(0, 6) == 0;
      state = fails || cancelled ? committed : next;
      in_transaction = opens && !fails && !cancelled;
      if (!in_transaction) committed = state;
      turns.push_back({sql, cancelled, state});
    }
    std::vector<std::string> steps;
    steps.reserve(turns.size());
    for (const Turn& turn : turns) steps.push_back(turn.sql);
    RC_LOG() << yaml << '\n';
    Rehearsed run(yaml, steps);
    for (std::size_t t = 0; t < turns.size(); ++t) {
      RC_LOG() << turns[t].sql << (turns[t].cancelled ? " (cancelled)\n" : "\n");
      Client& client = *run.client;
      client.begin(t);
      while (auto request = client.next(run.now)) {
        if (request->error.empty()) request = client.start(run.now, gigabyte);
        const auto all = static_cast<double>(request->steps.size());
        const Ending usual{request->error.empty() ? Ending::Kind::completed : Ending::Kind::failed,
                           request->error, all};
        client.end(turns[t].cancelled && !request->is_rollback
                       ? Ending{Ending::Kind::cancelled, "cancelled", all * 0.9}
                       : usual,
                   run.now);
      }
      RC_ASSERT(run.rows("fact") == sum(turns[t].after.fact));
      RC_ASSERT(run.rows("other") == sum(turns[t].after.other));
      RC_ASSERT(total(as_amounts(run.table("fact").rows)) == static_cast<double>(run.rows("fact")));
    }
  });
}

}  // namespace poolsim::test
