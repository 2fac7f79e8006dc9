tables:
  item: {rows: 18k, columns: {i_item_id: {distinct: 9k}, i_item_desc: {distinct: 13k}}}
  customer: {rows: 40k}
  customer_address: {rows: 20k}
  customer_demographics: {rows: 19_208}
  store_sales: {rows: 360k, columns: {ss_ticket_number: {to: 30000}}}
  store_returns: {rows: 36k}
  catalog_sales: {rows: 180k, columns: {cs_order_number: {to: 20000}}}
