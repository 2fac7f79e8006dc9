# A retailer's working week, three years from now: nightly jobs, dashboards from 08:00, analysts, and a pause at
# the weekend. docs/capacity.md goes through it.
#
#   poolsim run scenarios/retail/week.yaml
#   poolsim run scenarios/retail/week.yaml --set project=0y       # today
#   poolsim run scenarios/retail/week.yaml --set pool.result_cache=true
name: A retailer's week
include: [tables.yaml]
duration: 7d
project: 3y

pool:
  level: DW500c
  schedule:
    - {at: "01:30", days: [mon], action: resume}
    - {at: "21:00", days: [fri], action: pause}

workloads:
  land_sales:
    user: etl
    resource_class: mediumrc
    at: "02:00"
    every: 1d
    days: &weekdays [mon, tue, wed, thu, fri]
    retries: 2
    steps:
      - {name: sales, load: {into: stage.Sales, rows: 9.6M, files: 60, values: {DateKey: $today}}}
      - {name: returns, load: {into: stage.Returns, rows: 230k, files: 4, values: {DateKey: $today}}}
      - name: customers
        load:
          into: stage.Customer
          rows: 80k
          files: 1
          matches: {table: dim.Customer, columns: [CustomerKey], share: 55%}
  land_supply:
    user: etl
    resource_class: mediumrc
    at: "02:15"
    every: 1d
    days: *weekdays
    retries: 2
    steps:
      - {name: shipments, load: {into: stage.Shipments, rows: 770k, files: 12, values: {DateKey: $today}}}
      - {name: purchases, load: {into: stage.Purchases, rows: 170k, files: 4, values: {DateKey: $today}}}
      - {name: clear_stock, sql: TRUNCATE TABLE fact.Stock}
      - {name: stock, load: {into: fact.Stock, rows: 64M, files: 60}}
  visits:
    user: etl
    resource_class: mediumrc
    at: "02:30"
    every: 1d
    days: *weekdays
    steps:
      - {name: slide_visits, slide: fact.Visits}
      - {name: copy_visits, load: {into: fact.Visits, rows: 15M, files: 60, values: {DateKey: $today}}}
  customers: {user: etl, resource_class: mediumrc, after: [land_sales], sql: EXEC etl.LoadCustomers}
  sales:
    user: etl
    resource_class: largerc
    after: [land_sales, customers]
    steps:
      - {name: slide_sales, slide: fact.Sales}
      - {name: load_sales, sql: EXEC etl.LoadSales}
  supply: {user: etl, resource_class: mediumrc, after: [land_supply], sql: EXEC etl.LoadSupply}
  marts:
    user: etl
    resource_class: largerc
    after: [sales, supply, visits]
    steps:
      - {name: store_day, sql: EXEC etl.BuildStoreDay}
      - {name: product_day, sql: EXEC etl.BuildProductDay}
      - {name: customer_value, sql: EXEC etl.BuildCustomerValue}
  upkeep:
    user: etl
    resource_class: largerc
    after: [marts]
    days: [fri]
    sql: |
      ALTER INDEX ALL ON fact.Returns REORGANIZE WITH (COMPRESS_ALL_ROW_GROUPS = ON)
      ALTER INDEX ALL ON fact.Shipments REORGANIZE WITH (COMPRESS_ALL_ROW_GROUPS = ON)
      ALTER INDEX ALL ON dim.Customer REORGANIZE WITH (COMPRESS_ALL_ROW_GROUPS = ON)
      ALTER MATERIALIZED VIEW mart.SupplierSpend REBUILD

  finance:
    user: cfo
    resource_class: largerc
    at: "08:45"
    every: 1d
    days: *weekdays
    steps:
      - name: margin
        params: {since: $month_start-12mo}
        sql: SELECT ChannelKey, SUM(Amount), SUM(Cost) FROM fact.Sales WHERE DateKey >= @since GROUP BY ChannelKey
      - name: spend
        sql: SELECT SupplierKey, SUM(Amount) FROM fact.Purchases GROUP BY SupplierKey

  dashboards:
    user: bi
    rate: 340/h
    growth: 40%/y
    between: ["08:00", "18:00"]
    days: *weekdays
    max_connections: 20
    mix:
      - name: store_page
        weight: 3
        params: {store: {from_column: dim.Store.StoreKey}, since: $month_start-1mo}
        parallel: [{file: overview/}]
      - name: product_page
        params: {product: {from_column: fact.Sales.ProductKey}, since: $month_start-1mo}
        parallel: [{file: product/}]

  analysts:
    user: analyst
    resource_class: mediumrc
    clients: 4
    growth: 15%/y
    think: 10min
    between: ["09:00", "17:00"]
    days: *weekdays
    mix:
      - {file: analysts/, params: {since: [$today-7d, $today-14d, $today-30d, $today-60d, $today-90d]}}

targets:
  - {workload: dashboards, p95: 5s}
  - {workload: marts, done_by: "06:00"}
  - {cost_per_month: 3500}
