#pragma once

#include <string>

#include "models/catalog/design.hpp"

namespace poolsim {

// What a column's name and type suggest when nothing else is known. Every figure here is assumed, and every
// use of one is listed in the result.

struct Guess {
  double value = 0;
  std::string reason;
};

inline constexpr double most_calendar_rows = 100'000;  // 270 years of days

// Its letters, without a prefix that abbreviates the table: `orderkey` for o_orderkey in Orders.
std::string bare_name(const std::string& table, const std::string& column);

// `id`, or the table's own name with id or key after it: CustomerKey in DimCustomers, c_customer_id in
// Customer.
bool names_own_key(const std::string& table, const std::string& column);

// The table's own name, alone or with any key's ending: State or StateCode in DimStates.
bool names_own_subject(const std::string& table, const std::string& column);

// stg.Sale, StageOrders and orders_staging; not Postage, nor dim.Sales_Stage, which lists the stages of a
// sale.
bool names_staging(const std::string& table);

bool names_a_key(const std::string& column);        // it ends in id, key, code or the like
bool names_a_surrogate(const std::string& column);  // it ends in id, key or sk
bool names_a_date(const std::string& column);       // it might: other clues must agree
bool names_a_day(const std::string& column);        // OrderDate, DateKey, date_id; not UpdateID
bool names_few_values(const std::string& column);   // days, states, stores and the like, or their keys

Guess guess_distinct(const Column& column, double rows);
Guess guess_length(const DataType& type);  // in characters

}  // namespace poolsim
