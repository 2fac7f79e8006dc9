#include <cmath>
#include <numeric>
#include <vector>

#include <catch2/catch.hpp>

#include "tests/support/described_pool.hpp"

// Expected values are sums over every single value, where the model works with bands.
namespace poolsim::test {
namespace {

constexpr const char* skewed_shop = R"yaml(
  sale:
    rows: 200k
    columns:
      product: {type: int, distinct: 2000, zipf: 1}
      store: {type: int, distinct: 100, zipf: 0.8}
      lot: {type: int, from: 1, to: 100}
      token: {type: int, from: 1, to: 100000}
      maker: {type: int, references: maker.id}
  visit:
    rows: 50k
    columns:
      product: {type: int, distinct: 2000, zipf: 1}
      store: {type: int, distinct: 100, zipf: 0.8}
  maker:
    rows: 50k
    columns:
      id: {type: int, unique: true}
      city: {type: int, distinct: 300, zipf: 1}
)yaml";
constexpr double skewed_sales = 200e3;

std::vector<double> zipf_chances(int values, double exponent) {
  std::vector<double> chances;
  for (int rank = 1; rank <= values; ++rank) chances.push_back(std::pow(rank, -exponent));
  const double sum = std::accumulate(chances.begin(), chances.end(), 0.0);
  for (double& chance : chances) chance /= sum;
  return chances;
}

template <typename Term>
double sum_over(const std::vector<double>& chances, Term term) {
  double sum = 0;
  for (const double chance : chances) sum += term(chance);
  return sum;
}

double chance_of_any(double chance, double rows = skewed_sales) {
  return 1 - std::pow(1 - chance, rows);
}

double poisson_up_to(int most, double mean) {
  double sum = 0;
  for (int k = 0; k <= most; ++k) sum += std::exp(k * std::log(mean) - mean - std::lgamma(k + 1));
  return sum;
}

}  // namespace

TEST_CASE("skewed keys make fewer groups than even ones") {
  DescribedPool pool(skewed_shop);
  const auto products = zipf_chances(2000, 1);
  const auto pairs_with = [&](const std::vector<double>& others) {
    return sum_over(
        products, [&](double p) { return sum_over(others, [&](double q) { return chance_of_any(p * q); }); });
  };
  CHECK(pool.rows("SELECT DISTINCT product, store FROM sale") ==
        Approx(pairs_with(zipf_chances(100, 0.8))).epsilon(0.02));
  CHECK(pool.rows("SELECT DISTINCT product, city FROM sale s JOIN maker m ON m.id = s.maker") ==
        Approx(pairs_with(zipf_chances(300, 1))).epsilon(0.02));
}

TEST_CASE("a filter removes a skewed column's rare values first") {
  DescribedPool pool(skewed_shop);
  const double left = sum_over(zipf_chances(2000, 1), [](double p) { return chance_of_any(p / 100); });
  CHECK(pool.rows("SELECT DISTINCT product FROM sale WHERE lot = 7") == Approx(left).epsilon(0.02));
}

TEST_CASE("HAVING sees the large and the small groups of a skewed key") {
  DescribedPool pool(skewed_shop);
  const auto products = zipf_chances(2000, 1);
  const int limit = GENERATE(15, 100, 1000);
  CAPTURE(limit);
  const double large =
      sum_over(products, [&](double p) { return 1 - poisson_up_to(limit, p * skewed_sales); });
  const std::string groups = "SELECT product FROM sale GROUP BY product HAVING ";
  CHECK(pool.rows(groups + "COUNT(*) > " + std::to_string(limit)) == Approx(large).epsilon(0.1));
  // A lot is 50.5 on average. Its own scatter blurs the limit a little.
  CHECK(pool.rows(groups + "SUM(lot) > " + std::to_string(50.5 * (limit + 0.5))) ==
        Approx(large).epsilon(0.1));
}

TEST_CASE("a heavy value meets more values of another column than a rare one") {
  DescribedPool pool(skewed_shop);
  const double widespread = sum_over(
      zipf_chances(2000, 1), [](double p) { return 100 * chance_of_any(p / 100) > 50.5 ? 1.0 : 0.0; });
  CHECK(pool.rows("SELECT product FROM sale GROUP BY product HAVING COUNT(DISTINCT lot) > 50") ==
        Approx(widespread).epsilon(0.15));
}

TEST_CASE("chance duplicates are found, however rare") {
  DescribedPool pool(skewed_shop);
  const double cells = 100e3 * 100;
  CHECK(pool.rows("SELECT lot FROM sale GROUP BY token, lot HAVING COUNT(*) > 1") ==
        Approx(cells * (1 - poisson_up_to(1, skewed_sales / cells))).epsilon(0.02));
}

TEST_CASE("a rank's limit cuts only the large partitions") {
  DescribedPool pool(skewed_shop);
  const double kept =
      sum_over(zipf_chances(2000, 1), [](double p) { return std::min(50.0, p * skewed_sales); });
  CHECK(
      pool.rows("SELECT n FROM (SELECT ROW_NUMBER() OVER (PARTITION BY product ORDER BY lot) n FROM sale) r "
                "WHERE n <= 50") == Approx(kept).epsilon(0.05));
}

TEST_CASE("a join on two skewed keys counts their skew once") {
  DescribedPool pool(skewed_shop);
  const auto square = [](double p) { return p * p; };
  const double chance = sum_over(zipf_chances(2000, 1), square) * sum_over(zipf_chances(100, 0.8), square);
  CHECK(pool.rows("SELECT 1 x FROM sale s JOIN visit v ON v.product = s.product AND v.store = s.store") ==
        Approx(skewed_sales * 50e3 * chance).epsilon(0.01));
  // Without a key, these two would have no more combinations than there are sales.
  const double twice = sum_over(zipf_chances(2000, 1), square) / 100e3;
  CHECK(pool.rows("SELECT 1 x FROM sale s JOIN sale t ON t.product = s.product AND t.token = s.token") ==
        Approx(skewed_sales * skewed_sales * std::max(twice, 1 / skewed_sales)).epsilon(0.01));
}

}  // namespace poolsim::test
