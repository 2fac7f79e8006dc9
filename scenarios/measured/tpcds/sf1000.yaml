# The TPC-DS tables at scale factor 1,000 in the design of Rene Pajta (2021, renepajta/synapse-tpcds-kit, on
# GitHub), and twelve of the twenty questions timed there, in our own SQL, one at a time.
#
# Rows, types and designs are the source's. Ranges, counts of values and NULLs are assumed, after the data that
# the specification generates. A dimension has only the columns that the questions read.
name: TPC-DS 1,000
pool: {level: DW1000c}

tables:
  date_dim:
    rows: 73_049
    distribution: replicate
    columns:
      d_date_sk: {type: int, unique: true, from: 2415022, to: 2488070}
      d_date: {type: date, unique: true, from: 1900-01-02, to: 2100-01-01, follows: d_date_sk}
      d_year: {type: int, from: 1900, to: 2099, follows: d_date_sk}
  time_dim:
    rows: 86_400
    distribution: replicate
    columns:
      t_time_sk: {type: int, unique: true, from: 0, to: 86399}
      t_hour: {type: int, from: 0, to: 23, follows: t_time_sk}
      t_minute: {type: int, from: 0, to: 59}
  item:
    rows: 300_000
    distribution: replicate
    columns:
      i_item_sk: &key {type: int, unique: true, from: 1}
      i_item_id: {type: char(16), distinct: 150_000, follows: i_item_sk}
      i_item_desc: {type: varchar(200), avg_length: 100, distinct: 220_000}
      i_current_price: {type: "decimal(7,2)", from: 0.09, to: 99.99}
      i_brand_id: {type: int, distinct: 950}
      i_brand: {type: char(50), avg_length: 16, distinct: 710, follows: i_brand_id}
      i_class: {type: char(50), avg_length: 8, distinct: 99}
      i_category_id: {type: int, from: 1, to: 10}
      i_category: {type: char(50), avg_length: 6, distinct: 10, follows: i_category_id}
      i_manager_id: {type: int, from: 1, to: 100}
  store:
    rows: 1002
    distribution: replicate
    columns:
      s_store_sk: *key
      s_store_name: {type: varchar(50), avg_length: 4, distinct: 10}
      s_street_name: {type: varchar(60), avg_length: 9, distinct: 550}
      s_city: {type: varchar(60), avg_length: 9, distinct: 55}
      s_zip: {type: char(10), avg_length: 5, distinct: 350}
  promotion:
    rows: 1500
    distribution: replicate
    columns:
      p_promo_sk: *key
      p_channel_email: &unused {type: char(1), distinct: 1, top: {N: 99%}, nulls: 1%}
      p_channel_event: *unused
  customer:
    rows: 12M
    distribution: replicate
    columns:
      c_customer_sk: *key
      c_current_addr_sk: {type: int, references: customer_address.ca_address_sk}
  customer_address:
    rows: 6M
    distribution: replicate
    columns:
      ca_address_sk: *key
      ca_state: {type: char(2), distinct: 51, nulls: 3%}
      ca_zip: {type: char(10), avg_length: 5, distinct: 10_000, nulls: 3%}
  customer_demographics:
    rows: 1_920_800
    distribution: replicate
    columns:
      cd_demo_sk: *key
      cd_gender: {type: char(1), distinct: 2}
      cd_marital_status: {type: char(1), distinct: 5}
      cd_education_status: {type: char(20), avg_length: 10, distinct: 7}
  household_demographics:
    rows: 7200
    distribution: replicate
    columns:
      hd_demo_sk: *key
      hd_dep_count: {type: int, from: 0, to: 9}

  store_sales:
    rows: 2_879_987_999
    distribution: hash(ss_item_sk)
    index: ordered(ss_sold_date_sk, ss_item_sk)
    primary_key: [ss_item_sk, ss_ticket_number]
    columns:
      # 1998-01-02 to 2003-01-02
      ss_sold_date_sk: &sold {type: int, from: 2450816, to: 2452642, nulls: 4.5%}
      # 08:00 to 21:00
      ss_sold_time_sk: &time {type: int, from: 28800, to: 75599, nulls: 4.5%}
      ss_item_sk: &item {type: int, references: item.i_item_sk}
      ss_customer_sk: &customer {type: int, references: customer.c_customer_sk, nulls: 4.5%}
      ss_cdemo_sk: &cdemo {type: int, references: customer_demographics.cd_demo_sk, nulls: 4.5%}
      ss_hdemo_sk: &hdemo {type: int, references: household_demographics.hd_demo_sk, nulls: 4.5%}
      ss_addr_sk: &address {type: int, references: customer_address.ca_address_sk, nulls: 4.5%}
      ss_store_sk: &store {type: int, references: store.s_store_sk, nulls: 4.5%}
      ss_promo_sk: &promotion {type: int, references: promotion.p_promo_sk, nulls: 4.5%}
      # Twelve lines to a ticket.
      ss_ticket_number: {type: int, from: 1, to: 240000000}
      ss_quantity: &quantity {type: int, from: 1, to: 100}
      ss_wholesale_cost: &cost {type: "decimal(7,2)", from: 1, to: 100}
      ss_list_price: {type: "decimal(7,2)", from: 1, to: 200}
      ss_sales_price: {type: "decimal(7,2)", from: 0, to: 200}
      ss_ext_discount_amt: &amount {type: "decimal(7,2)", from: 0, to: 20000, distinct: 1M}
      ss_ext_sales_price: *amount
      ss_ext_wholesale_cost: *amount
      ss_ext_list_price: *amount
      ss_ext_tax: &tax {type: "decimal(7,2)", from: 0, to: 1800}
      ss_coupon_amt: &coupon {<<: *amount, top: {0: 80%}}
      ss_net_paid: *amount
      ss_net_paid_inc_tax: *amount
      ss_net_profit: &profit {type: "decimal(7,2)", from: -10000, to: 10000, distinct: 1.5M}
  store_returns:
    rows: 287_999_764
    distribution: hash(sr_item_sk)
    index: ordered(sr_returned_date_sk, sr_item_sk)
    primary_key: [sr_item_sk, sr_ticket_number]
    columns:
      sr_returned_date_sk: {type: int, from: 2450820, to: 2452822, nulls: 3.5%}
      sr_return_time_sk: *time
      sr_item_sk: *item
      sr_customer_sk: *customer
      sr_cdemo_sk: *cdemo
      sr_hdemo_sk: *hdemo
      sr_addr_sk: *address
      sr_store_sk: *store
      sr_reason_sk: {type: int, from: 1, to: 65}
      sr_ticket_number: {type: int, references: store_sales.ss_ticket_number}
      sr_return_quantity: *quantity
      sr_return_amt: *amount
      sr_return_tax: *tax
      sr_return_amt_inc_tax: *amount
      sr_fee: *cost
      sr_return_ship_cost: *amount
      sr_refunded_cash: *amount
      sr_reversed_charge: *amount
      sr_store_credit: *amount
      sr_net_loss: *amount
  catalog_sales:
    rows: 1_439_980_416
    distribution: hash(cs_item_sk)
    index: ordered(cs_sold_date_sk, cs_item_sk)
    primary_key: [cs_item_sk, cs_order_number]
    columns:
      cs_sold_date_sk: {<<: *sold, nulls: 0.5%}
      cs_sold_time_sk: {type: int, from: 0, to: 86399}
      cs_ship_date_sk: {type: int, from: 2450818, to: 2452732}
      cs_bill_customer_sk: {<<: *customer, nulls: 0.5%}
      cs_bill_cdemo_sk: {<<: *cdemo, nulls: 0.5%}
      cs_bill_hdemo_sk: {<<: *hdemo, nulls: 0.5%}
      cs_bill_addr_sk: {<<: *address, nulls: 0.5%}
      cs_ship_customer_sk: {<<: *customer, nulls: 0.5%}
      cs_ship_cdemo_sk: {<<: *cdemo, nulls: 0.5%}
      cs_ship_hdemo_sk: {<<: *hdemo, nulls: 0.5%}
      cs_ship_addr_sk: {<<: *address, nulls: 0.5%}
      cs_call_center_sk: {type: int, from: 1, to: 42}
      cs_catalog_page_sk: {type: int, from: 1, to: 30000}
      cs_ship_mode_sk: {type: int, from: 1, to: 20}
      cs_warehouse_sk: {type: int, from: 1, to: 20}
      cs_item_sk: *item
      cs_promo_sk: {<<: *promotion, nulls: 0.5%}
      # Nine lines to an order.
      cs_order_number: {type: int, from: 1, to: 160000000}
      cs_quantity: *quantity
      cs_wholesale_cost: *cost
      cs_list_price: {type: "decimal(7,2)", from: 1, to: 300}
      cs_sales_price: {type: "decimal(7,2)", from: 0, to: 300}
      cs_ext_discount_amt: *amount
      cs_ext_sales_price: *amount
      cs_ext_wholesale_cost: *amount
      cs_ext_list_price: *amount
      cs_ext_tax: *tax
      cs_coupon_amt: *coupon
      cs_ext_ship_cost: *amount
      cs_net_paid: *amount
      cs_net_paid_inc_tax: *amount
      cs_net_paid_inc_ship: *amount
      cs_net_paid_inc_ship_tax: *amount
      cs_net_profit: *profit

workloads:
  # In the source's order, which is that of their numbers.
  alone: {file: queries}
