# A small sales mart: one fact table, two dimensions, a dashboard and a few analysts.
#
#   poolsim run FILE                                  times, targets and findings
#   poolsim check FILE                                what is assumed where this file is silent
#   poolsim explain FILE by_country                   one query's distributed plan
#   poolsim run FILE --set pool.level=DW200c          a smaller pool
#   poolsim run FILE --set tables.Sales.Orders.partition.by=month
#   poolsim run FILE --set 'tables.Sales.Orders.distribution=hash(CustomerID)'

name: Sales mart
start: 2025-01-01 09:00   # the simulated clock, which GETDATE() reads
duration: 1h

pool:
  level: DW1000c          # DW100c to DW30000c

# Describe the data; poolsim needs none of it. A table needs only `rows` and `columns`.
tables:
  Sales.Orders:
    rows: 600M
    distribution: hash(OrderID)                # a unique key spreads the rows evenly
    index: columnstore                         # or heap, clustered(a), ordered(a)
    partition: {column: OrderDate, by: year}   # aim at 60M rows or more in a partition
    columns:
      OrderID: {type: bigint, unique: true}
      OrderDate: {type: date, from: 2020-01-01, to: 2024-12-31}
      CustomerID: {type: int, references: Sales.Customer.CustomerID, nulls: 5%}   # guests have none
      ProductID: {type: int, references: Sales.Product.ProductID, zipf: 0.8}      # a few best sellers
      Quantity: {type: smallint, distinct: 20}
      Amount: {type: "decimal(10,2)", distinct: 50k}   # inside braces, quote a type that has a comma

  Sales.Customer:
    rows: 200k
    distribution: replicate                    # a copy on every node, so that joins move nothing
    columns:
      CustomerID: {type: int, unique: true}
      Name: {type: nvarchar(60), avg_length: 18}
      Country: {type: char(2), distinct: 40, top: {US: 45%, GB: 12%}}

  Sales.Product:
    rows: 20k
    distribution: replicate
    index: clustered(ProductID)
    columns:
      ProductID: {type: int, unique: true}
      Category: {type: varchar(30), distinct: 25, avg_length: 12}

workloads:
  # Requests arrive at random, however busy the pool is, and each picks one query by weight.
  dashboard:
    rate: 600/h
    resource_class: smallrc
    mix:
      - name: last_month
        weight: 3
        sql: |
          SELECT OrderDate, COUNT(*) AS Orders, SUM(Amount) AS Revenue
          FROM Sales.Orders
          WHERE OrderDate >= DATEADD(month, -1, GETDATE())
          GROUP BY OrderDate
          ORDER BY OrderDate
      - name: by_country
        sql: |
          SELECT c.Country, SUM(o.Amount) AS Revenue
          FROM Sales.Orders o
          JOIN Sales.Customer c ON c.CustomerID = o.CustomerID
          WHERE o.OrderDate >= '2024-01-01'
          GROUP BY c.Country

  # Three people, each of whom waits for an answer and thinks before asking again.
  analysts:
    clients: 3
    think: 2min
    resource_class: mediumrc                   # more memory for each query, so fewer run at once
    mix:
      - name: category_trend
        sql: |
          SELECT p.Category, YEAR(o.OrderDate) AS OrderYear, SUM(o.Quantity) AS Units
          FROM Sales.Orders o
          JOIN Sales.Product p ON p.ProductID = o.ProductID
          GROUP BY p.Category, YEAR(o.OrderDate)

# A missed target makes the exit status 1.
targets:
  - {workload: dashboard, p95: 10s}
