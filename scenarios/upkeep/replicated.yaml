# A replicated table that changes once a day. Each node joins with its own copy, and nothing moves.
#
#   scripts/run scenarios/upkeep/replicated.yaml
name: A replicated table, written daily
duration: 4h

pool:
  level: DW2000c

tables:
  Product:
    rows: 100k
    distribution: replicate
    index: clustered(ProductID)
    columns:
      ProductID: {type: int, unique: true}
      Category: {type: varchar(30), distinct: 80, avg_length: 12}
      Price: {type: "decimal(10,2)", distinct: 20k}
  Orders:
    rows: 300M
    distribution: hash(OrderID)
    columns:
      OrderID: {type: bigint, unique: true}
      OrderDate: {type: date, from: 2024-01-01, to: 2024-12-31}
      ProductID: {type: int, references: Product.ProductID}
      Quantity: {type: smallint, distinct: 20}

workloads:
  prices:
    every: 1d
    steps:
      - {name: change, sql: UPDATE Product SET Price = Price * 1.01 WHERE ProductID = 42}
  dashboard:
    rate: 60/h
    steps:
      - name: by_category
        sql: |
          SELECT p.Category, SUM(o.Quantity * p.Price)
          FROM Orders o JOIN Product p ON p.ProductID = o.ProductID
          WHERE o.OrderDate >= '2024-10-01'
          GROUP BY p.Category
