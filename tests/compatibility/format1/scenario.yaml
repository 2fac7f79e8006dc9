format: 1
name: A night of format 1
seed: 7
placement_seed: 3
start: 2025-01-01 00:00
duration: 4h
project: 1y
sql: [definitions.sql]
variables: {Stage: stg}

pool:
  level: DW1000c
  cache: warm
  result_cache: false
  auto_create_statistics: true
  price_per_100_dwu_hour: 1.25
  schedule:
    - {at: "03:30", every: 1d, action: pause}

tables:
  Sales.Customer:
    rows: 2M
    distribution: replicate
    index: clustered(CustomerID)
    columns:
      CustomerID: {type: int, unique: true}
      Name: {type: nvarchar(200), avg_length: 18}
      Country: {type: char(2), distinct: 40, top: {US: 55%, GB: 12%}}
  Sales.Orders:
    rows: 600M
    growth: 30%/y
    distribution: hash(OrderID)
    index: columnstore
    partition: {column: OrderDate, by: month}
    sorted_by: OrderDate
    statistics: fresh
    columns:
      OrderID: {type: bigint, unique: true}
      OrderDate: {type: date, from: 2023-01-01, to: 2024-12-31}
      CustomerID: {type: int, references: Sales.Customer.CustomerID, zipf: 1.1, nulls: 2%}
      Amount: {type: "decimal(10,2)", distinct: 50k}
  stg.Orders: {rows: 0}

workloads:
  dashboard:
    user: bi
    rate: 20/h
    between: ["00:00", "03:00"]
    max_connections: 10
    mix:
      - name: by_customer
        weight: 3
        sql: SELECT SUM(Amount) FROM Sales.Orders WHERE CustomerID = @who
        params: {who: {from_column: Sales.Customer.CustomerID}}
      - name: by_country
        sql: >
          SELECT c.Country, SUM(o.Amount) FROM Sales.Orders o
          JOIN Sales.Customer c ON c.CustomerID = o.CustomerID GROUP BY c.Country
  analysts:
    clients: 2
    think: 30s
    repeat: 3
    resource_class: mediumrc
    mix:
      - {name: daily, sql: "SELECT OrderDate, COUNT(*) FROM Sales.Orders GROUP BY OrderDate"}
  land:
    resource_class: largerc
    at: "02:00"
    every: 1d
    steps:
      - name: copy
        load: {into: stg.Orders, rows: 7M, method: copy, format: parquet, files: 60, values: {OrderDate: $today-1d}}
  publish:
    after: [land]
    on_failure: stop
    steps:
      - {name: publish, sql: EXEC Sales.Publish, cancel_after: 1h}

targets:
  - {workload: dashboard, p95: 10min}
  - {workload: publish, done_by: "06:00"}
  - {cost_per_month: 50000}
