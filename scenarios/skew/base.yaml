# One table of orders with a sound hash key, and four columns that are tempting but bad ones. Each NAME.yaml
# beside this file hashes on one of those, and NAME-fixed.yaml mends it.
#
# Equal keys go to the same one of 60 distributions. The distributions work side by side, and a step
# ends when its slowest distribution does.
#
#   scripts/run scenarios/skew/base.yaml
#   build/poolsim show scenarios/skew/base.yaml space-used Sales.Orders
name: Orders hashed on a unique key

pool:
  level: DW3000c

tables:
  Sales.Orders:
    rows: 3B
    distribution: hash(OrderID)
    sorted_by: OrderDate   # orders arrive day by day, so a query on one day skips the rest
    columns:
      OrderID: {type: bigint, unique: true}
      OrderDate: {type: date, from: 2024-01-01, to: 2024-12-31}
      RegionID: {type: tinyint, distinct: 12}
      CouponID: {type: int, distinct: 5M, nulls: 60%}           # most orders use no coupon
      CustomerID: {type: int, distinct: 20M, top: {-1: 25%}}    # -1 stands for every guest
      ProductID: {type: int, distinct: 20k}
      Quantity: {type: smallint, distinct: 20}
      Amount: {type: "decimal(10,2)", distinct: 50k}

workloads:
  # With no timing key, the steps run once, in order, alone on the pool.
  reports:
    steps:
      - name: all_time
        sql: |
          SELECT ProductID, SUM(Quantity) AS Units, SUM(Amount) AS Revenue
          FROM Sales.Orders
          GROUP BY ProductID
      - name: one_day
        sql: |
          SELECT ProductID, SUM(Quantity) AS Units, SUM(Amount) AS Revenue, AVG(Amount) AS Basket, MAX(Amount) AS Largest
          FROM Sales.Orders
          WHERE OrderDate = '2024-11-29'
          GROUP BY ProductID
