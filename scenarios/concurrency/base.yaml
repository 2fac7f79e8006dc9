# Twelve analysts who mix quick queries with one that needs much memory, in a class that suits both.
# smallrc.yaml and xlargerc.yaml give the same crowd too little and too much.
#
# A resource class fixes the memory of each query, and so how many run at once. Too little, and the query
# spills to tempdb; too much, and it keeps the others waiting in the queue.
#
#   scripts/run scenarios/concurrency/base.yaml
#   scripts/run scenarios/concurrency/base.yaml --set workloads.analysts.clients=30
name: Twelve analysts in largerc
duration: 6h

pool:
  level: DW1000c

tables:
  Sales.Orders:
    rows: 1.2B
    distribution: hash(CustomerID)
    columns:
      OrderID: {type: bigint, unique: true}
      OrderDate: {type: date, from: 2015-01-01, to: 2024-12-31}
      CustomerID: {type: int, distinct: 50M}
      ProductID: {type: int, distinct: 20k}
      Amount: {type: "decimal(10,2)", distinct: 50k}

workloads:
  analysts:
    clients: 12
    think: 8min
    resource_class: largerc
    mix:
      # Needs memory for one entry per customer and product.
      - name: repeat_buys
        sql: |
          SELECT TOP 100 CustomerID, ProductID, COUNT(*) AS Orders, SUM(Amount) AS Spent
          FROM Sales.Orders
          GROUP BY CustomerID, ProductID
          ORDER BY Spent DESC
      # Needs next to none, yet is granted the same.
      - name: daily_revenue
        weight: 3
        sql: |
          SELECT OrderDate, SUM(Amount) AS Revenue
          FROM Sales.Orders
          WHERE OrderDate >= '2024-01-01'
          GROUP BY OrderDate
