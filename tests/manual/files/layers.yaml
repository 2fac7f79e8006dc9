# Has every key that the examples of --set in docs/scenario.md change.
duration: 1h
pool:
  level: DW1000c
  schedule:
    - {at: "07:00", every: 1d, level: DW2000c}
    - {at: "20:00", every: 1d, level: DW1000c}
tables:
  Sales.Orders:
    rows: 600M
    partition: {column: OrderDate, by: year}
    columns:
      OrderDate: {type: date, from: 2020-01-01, to: 2024-12-31}
      Country: {type: char(2), distinct: 40, top: {US: 45%, GB: 12%}}
files:
  "*/sales/*.csv": {rows: 7M}
workloads:
  dashboard:
    rate: 60/h
    mix:
      - {name: by_customer, sql: SELECT COUNT(*) FROM Sales.Orders}
      - name: overview
        parallel:
          - {name: total, sql: SELECT COUNT(*) FROM Sales.Orders WHERE Country = @region, params: {region: US}}
  nightly:
    steps:
      - sql: COPY INTO Sales.Orders FROM 'https://lake.example/sales/orders.csv'
targets:
  - {workload: dashboard, p95: 5s}
