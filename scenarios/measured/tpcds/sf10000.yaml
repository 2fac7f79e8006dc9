# The tables of Rene Pajta's run at DW3000c (2021, renepajta/synapse-tpcds-kit, on GitHub). Its scale factor is
# inferred from the size of one result, and the wider ticket and order numbers from that scale.
name: TPC-DS 10,000
include: sf1000.yaml
pool: {level: DW3000c}

tables:
  item: {rows: 402_000, columns: {i_item_id: {distinct: 201_000}, i_item_desc: {distinct: 295_000}}}
  store: {rows: 1500}
  promotion: {rows: 2000}
  customer: {rows: 65M}
  customer_address: {rows: 32.5M}
  store_sales: {rows: 28_799_983_563, columns: {ss_ticket_number: {type: bigint, to: 2400000000}}}
  store_returns: {rows: 2_879_970_104, columns: {sr_ticket_number: {type: bigint}}}
  catalog_sales: {rows: 14_399_964_710, columns: {cs_order_number: {type: bigint, to: 1600000000}}}
