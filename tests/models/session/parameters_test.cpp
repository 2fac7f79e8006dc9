#include <cmath>

#include "tests/models/session/dashboard.hpp"

namespace poolsim::test {
namespace {

constexpr double all_sales = 910e6, daily_sales = all_sales / 91;
constexpr double hot_sales = 0.2 * all_sales, usual_sales = 0.7 * all_sales / 999;
constexpr const char* of_customer = "SELECT price FROM sale WHERE customer = @who";

std::map<std::string, double> shares_drawn(const Parameter& parameter, int draws) {
  Dashboard pool({"SELECT 1"}, {parameter});
  std::map<std::string, double> shares;
  for (int i = 0; i < draws; ++i)
    shares[to_string(pool.drawn("@" + parameter.name.value, static_cast<std::uint64_t>(i)))] += 1.0 / draws;
  return shares;
}

// Within four standard deviations of a binomial share.
Approx sampled(double share, int draws) {
  return Approx(share).margin(4 * std::sqrt(share * (1 - share) / draws));
}

TEST_CASE("a draw from a column follows its shares, and is not NULL") {
  constexpr int draws = 20'000;
  auto countries = shares_drawn(from_column("c", "customer.country"), draws);
  CHECK(countries["US"] == sampled(0.55, draws));
  CHECK(countries["GB"] == sampled(0.12, draws));
  CHECK(countries.size() == 40);

  auto buyers = shares_drawn(from_column("c", "dbo.Sale.[Customer]"), draws);
  CHECK(buyers["7"] == sampled(0.2 / 0.9, draws));
  CHECK(!buyers.contains("NULL"));

  auto customers = shares_drawn(from_column("c", "customer.id"), draws);
  CHECK(customers["7"] == sampled(0.001, draws));
  CHECK(customers.size() == 1000);

  CHECK(shares_drawn(from_column("c", "sale.note"), 10)["NULL"] == Approx(1));
  CHECK(shares_drawn(one_of("c", {"a", "b", "007", "4"}), draws)["007"] == sampled(0.25, draws));
}

TEST_CASE("an empty table gives the values that it is to hold, and that is listed") {
  Dashboard pool({"SELECT 1"}, {from_column("n", "tally.n")});
  const double value = std::get<double>(pool.drawn("@n", 0));
  CHECK((value >= 5 && value <= 9));
  CHECK(std::ranges::count(pool.notes.assumptions(), "params.n", &Assumption::field) == 1);
}

TEST_CASE("each parameter is drawn apart from the others") {
  Dashboard pool({"SELECT 1"}, {one_of("a", {"0", "1"}), one_of("b", {"0", "1"})});
  double same = 0;
  for (std::uint64_t i = 0; i < 4000; ++i) same += pool.drawn("@a", i) == pool.drawn("@b", i) ? 1 : 0;
  CHECK(same / 4000 == sampled(0.5, 4000));
}

TEST_CASE("a key drawn from a dimension finds the fact table's own rows for it") {
  const std::string sql = GENERATE(
      as<std::string>(), of_customer,
      "SELECT price FROM sale s JOIN customer c ON c.id = s.customer WHERE c.id = @who",
      "SELECT 1\nGO\nSELECT price FROM sale WHERE @who IS NULL OR customer IN (@who)", "EXEC sales_of @who",
      "DECLARE @next int = @who + 1; SELECT price FROM sale WHERE customer = @next - 1",
      "EXEC sp_executesql N'SELECT price FROM sale WHERE customer = @c', N'@c int', @who");
  INFO(sql);
  Dashboard pool({sql}, {from_column("who", "customer.id")},
                 "CREATE PROCEDURE sales_of @c bigint AS SELECT price FROM sale WHERE customer = @c");
  for (const double customer : {6, 8, 7, 9, 900, 7}) {
    CHECK(pool.rows(0, pool.arrival_with("@who", customer)) ==
          Approx(customer == 7 ? hot_sales : usual_sales).epsilon(0.01));
  }
  for (std::uint64_t arrival = 0; arrival < 300; ++arrival) pool.run(0, arrival);
  CHECK(pool.shared.plans.costings_made() <= 4);  // the hot key, the others on two nodes, and SELECT 1
}

TEST_CASE("a hot key is slower than an ordinary one") {
  Dashboard pool({"SELECT SUM(price) FROM sale WHERE customer = @who"},
                 {from_column("who", "sale.customer")});
  const auto hot = pool.run(0, pool.arrival_with("@who", 7.0));
  const auto usual = pool.run(0, pool.arrival_with("@who", 8.0));
  CHECK(pool.seconds(*hot) > 2 * pool.seconds(*usual));
}

TEST_CASE("text that nobody named keeps its weight") {
  Dashboard pool({"EXEC sales_of @p"}, {from_column("p", "sale.product")},
                 "CREATE PROCEDURE sales_of @p varchar(8) AS SELECT price FROM sale WHERE product = @p");
  // Under Zipf's law a draw meets sum(p^2) of the rows, on average.
  double harmonic = 0, squares = 0;
  for (int rank = 1; rank <= 1000; ++rank) {
    harmonic += 1.0 / rank;
    squares += 1.0 / rank / rank;
  }
  double mean = 0, most = 0;
  for (std::uint64_t arrival = 0; arrival < 4000; ++arrival) {
    const double share = pool.rows(0, arrival) / all_sales;
    mean += share / 4000;
    most = std::max(most, share);
  }
  CHECK(most == Approx(1 / harmonic).epsilon(0.01));
  CHECK(mean == Approx(squares / harmonic / harmonic).epsilon(0.1));
  CHECK(pool.shared.plans.costings_made() < 30);
}

TEST_CASE("a drawn bound of a range is costed within a sixteenth of the rows") {
  Dashboard pool({"SELECT price FROM sale WHERE day >= DATEADD(day, 1, @d)"}, {from_column("d", "sale.day")});
  for (std::uint64_t arrival = 0; arrival < 300; ++arrival) {
    const double days = (*make_date({2024, 3, 31}) - std::get<Instant>(pool.drawn("@d", arrival))) / one_day;
    CHECK(pool.rows(0, arrival) == Approx(days * daily_sales).margin(all_sales / 16));
  }
  CHECK(pool.shared.plans.costings_made() < 30);
}

TEST_CASE("a range that ends on a hot value includes its rows") {
  Dashboard pool({"SELECT price FROM sale WHERE customer <= @who"}, {from_column("who", "customer.id")});
  CHECK(pool.rows(0, pool.arrival_with("@who", 6.0)) == Approx(6 * usual_sales));
  CHECK(pool.rows(0, pool.arrival_with("@who", 7.0)) == Approx(6 * usual_sales + hot_sales));
}

TEST_CASE("a day compares with dates and with yyyymmdd numbers") {
  const std::string value =
      GENERATE(as<std::string>(), "$month_start-1mo", "2024-02-01", "20240201", "$today-43d");
  const std::string sql =
      GENERATE(as<std::string>(), "SELECT price FROM sale WHERE day >= @since",
               "SELECT price FROM sale WHERE day_key >= @since",
               "SELECT price FROM sale WHERE @since <= day_key", "EXEC sales_since @since");
  INFO(value + " in " + sql);
  Dashboard pool({sql}, {one_of("since", {value})},
                 "CREATE PROCEDURE sales_since @k int AS SELECT price FROM sale WHERE day_key >= @k");
  CHECK(pool.rows() == Approx((29 + 31) * daily_sales));
}

TEST_CASE("a clock word moves with the clock") {
  Dashboard pool({"SELECT price FROM sale WHERE day_key >= @since"}, {one_of("since", {"$today"})});
  CHECK(pool.rows() == Approx(17 * daily_sales));
  pool.now = *make_date({2024, 3, 16});
  CHECK(pool.rows() == Approx(16 * daily_sales));
}

TEST_CASE("a write uses the very value that was drawn") {
  Dashboard pool({"INSERT INTO tally VALUES (@who)", "SELECT n FROM tally WHERE n = @who"},
                 {from_column("who", "customer.id")});
  pool.run(0, pool.arrival_with("@who", 500.0));
  CHECK(pool.rows(1, pool.arrival_with("@who", 500.0)) == Approx(1));
  CHECK(pool.rows(1, pool.arrival_with("@who", 501.0)) < 0.5);
}

TEST_CASE("faulty parameters are refused before the run") {
  using Catch::Contains;
  const auto with = [](const Parameter& parameter) { Dashboard({of_customer}, {parameter}); };
  CHECK_THROWS_WITH(with(from_column("who", "custmer.id")), Contains("unknown table 'custmer'"));
  CHECK_THROWS_WITH(with(from_column("who", "customer.idd")), Contains("has no column 'idd'"));
  CHECK_THROWS_WITH(with(from_column("who", "id")), Contains("does not name a table and a column"));
  CHECK_THROWS_WITH(with(one_of("who", {"$tody"})), Contains("the clock has no '$tody'"));
  CHECK_THROWS_WITH(with(one_of("who", {"1", "seven"})), Contains("is not a valid int"));
  CHECK_THROWS_WITH(with(one_of("who", {})), Contains("has no value"));
  CHECK_THROWS_WITH(with(one_of("whom", {"1"})), Contains("@who is not declared"));
}

}  // namespace
}  // namespace poolsim::test
