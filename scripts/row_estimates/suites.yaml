# What scripts/estimates compares. poolsim and the generator both read `scenario` and `overlay`.
#
# params:  the values of the queries' variables.
# wording: the share of a text column's values that have each form, where * is an arbitrary word.
# copies:  columns that a row takes together from one row of another table; `once` uses no row twice.
#
# poolsim is not told `wording` or `copies`. They are facts of the benchmarks' data that a scenario cannot state,
# assumed after the benchmarks' rules.
quickstart: {scenario: scenarios/quickstart.yaml, overlay: overlays/quickstart.yaml}
skew: {scenario: scenarios/skew/base.yaml, overlay: overlays/skew.yaml}
retail:
  scenario: scenarios/retail/week.yaml
  overlay: overlays/retail.yaml
  params: {store: 10, product: 10, since: 20250201}
tpch:
  scenario: scenarios/tpch/tpch.yaml
  overlay: overlays/tpch.yaml
  wording:
    p_name: {"* green": 5/92, "forest *": 1/92}
    p_type: {"* BRASS": 1/5, "PROMO *": 1/6, "MEDIUM POLISHED *": 1/30}
    o_comment: {"* special requests": 1%}
    s_comment: {"* Customer Complaints": 0.05%}
    c_phone: {13-*: 4%, 17-*: 4%, 18-*: 4%, 23-*: 4%, 29-*: 4%, 30-*: 4%, 31-*: 4%}
  copies:
    lineitem: {from: partsupp, columns: {l_partkey: ps_partkey, l_suppkey: ps_suppkey}}
tpcds:
  scenario: scenarios/measured/tpcds/sf1000.yaml
  overlay: overlays/tpcds.yaml
  copies:
    store_returns:
      from: store_sales
      once: true
      columns: {sr_item_sk: ss_item_sk, sr_ticket_number: ss_ticket_number, sr_customer_sk: ss_customer_sk}
awkward: {scenario: scripts/row_estimates/awkward.yaml}
unseen: {scenario: scripts/row_estimates/unseen.yaml}
