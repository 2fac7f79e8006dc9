# A little of all that the page draws, under names that would be markup if they were not escaped.
name: "</title></script><script>window.ran = 1</script> & \"Q1\" {{title}}"
start: 2025-01-06 02:00
duration: 1h
pool: {level: DW500c}

tables:
  Sales:
    rows: 900M
    distribution: hash(CustomerID)
    partition: {column: Day, by: month}
    columns:
      CustomerID: {type: int, distinct: 1M, nulls: 10%}
      StoreID: {type: int, distinct: 500}
      Day: {type: date, from: 2024-01-01, to: 2024-12-31}
      Amount: money
  Stage: {like: Sales, rows: 0, distribution: round_robin, partition: {by: none}}
  "[<b>Odd&amp;Even</b>]":
    rows: 2M
    columns: {ID: int}

workloads:
  "<img src=x onerror=\"window.ran = 1\">":
    rate: 60/h
    mix:
      - {name: by_customer, sql: "SELECT TOP 10 StoreID, COUNT(DISTINCT CustomerID) FROM Sales GROUP BY StoreID"}
      - {name: by_store, sql: "SELECT StoreID, SUM(Amount) FROM Sales GROUP BY StoreID"}
      - {name: odd, sql: "SELECT COUNT(*) FROM [<b>Odd&amp;Even</b>] -- </script>"}
  "=1+1 </script><!-- 'night'":
    at: "02:10"
    steps:
      - {name: copy, load: {into: Stage, rows: 20M, files: 60}}
  summary:
    after: ["=1+1 </script><!-- 'night'"]
    steps:
      - {name: count, sql: "SELECT Day, COUNT(*) FROM Stage GROUP BY Day"}

targets:
  - {workload: "<img src=x onerror=\"window.ran = 1\">", p95: 30s}
