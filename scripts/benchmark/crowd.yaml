# The throughput benchmark: 6 compute nodes, 32 clients who never pause, and a query whose four moves and
# return are five steps of work on all 60 distributions, like those of baseline.py.
name: Throughput benchmark
pool: {level: DW3000c}

tables:
  Sales:
    rows: 2B
    distribution: round_robin
    columns:
      CustomerID: {type: int, references: Customer.CustomerID}
      ProductID: {type: int, references: Product.ProductID}
      Amount: {type: "decimal(10,2)", distinct: 50k}
  Customer:
    rows: 500M
    distribution: round_robin
    columns:
      CustomerID: {type: int, unique: true}
      CityID: {type: int, distinct: 10k}
  Product:
    rows: 400M
    distribution: hash(ProductID)
    columns:
      ProductID: {type: int, unique: true}
      BrandID: {type: int, distinct: 100}

workloads:
  crowd:
    clients: 32
    repeat: 800
    sql: |
      SELECT c.CityID, p.BrandID, SUM(s.Amount) AS Revenue
      FROM Sales s
      JOIN Customer c ON c.CustomerID = s.CustomerID
      JOIN Product p ON p.ProductID = s.ProductID
      GROUP BY c.CityID, p.BrandID
