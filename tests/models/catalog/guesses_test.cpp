#include "models/catalog/guesses.hpp"

#include <catch2/catch.hpp>

namespace poolsim {
namespace {

TEST_CASE("a word of its schema or name marks a staging table") {
  for (const char* name : {"stg.Sale", "dbo.StageOrders", "OrdersStaging", "ORDERS_STG", "landing.FactSale"})
    CHECK(names_staging(name));
  for (const char* name : {"Postage", "dbo.Stages", "dim.Sales_Stage", "FactOrderStage", ""})
    CHECK(!names_staging(name));
}

}  // namespace
}  // namespace poolsim
