# A small result from the result cache, timed at a JDBC client on a pool of unknown level.
# Measured by Rene Pajta, 2021: renepajta/synapse-tpcds-kit, on GitHub.
name: A hit in the result cache
pool: {result_cache: true}

tables:
  Sales: {rows: 1B, columns: {Shop: {type: int, distinct: 100}, Amount: "decimal(7,2)"}}

workloads:
  twice:
    steps:
      - {name: miss, sql: &total "SELECT Shop, SUM(Amount) AS Total FROM Sales GROUP BY Shop"}
      - {name: hit, sql: *total}
