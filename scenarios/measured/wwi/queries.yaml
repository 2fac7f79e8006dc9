# Queries, CTAS and a DELETE on the sales of 2019, and on 40 months of sales.
# Measured by Solliance for Microsoft, 2020-21: solliancenet/azure-synapse-analytics-workshop-400 and
# MicrosoftLearning/DP-203T00-Data-Engineering-on-Microsoft-Azure, on GitHub.
name: WWI queries and writes
include: ../../wwi/wwi.yaml

tables:
  Long_Heap:
    like: Sale_Heap
    rows: 982M
    columns:
      TransactionId: {distinct: 276.6M}
      TransactionDateId: {from: 20140101, to: 20170430}
  Long_Hash: {like: Long_Heap, distribution: hash(CustomerId), index: columnstore}

workloads:
  # The included workload, lab, has ended by then.
  more:
    at: 1d
    steps:
      - name: q1_long_heap
        sql: SELECT TOP 1000 CustomerId, SUM(TotalAmount) AS Spent FROM Long_Heap GROUP BY CustomerId
      - name: q1_long_hash
        sql: SELECT TOP 1000 CustomerId, SUM(TotalAmount) AS Spent FROM Long_Hash GROUP BY CustomerId
      - {name: q3_heap, sql: SELECT COUNT_BIG(*) FROM Sale_Heap}
      - {name: q3_long_heap, sql: SELECT COUNT_BIG(*) FROM Long_Heap}
      - {name: q4_heap, sql: SELECT COUNT(DISTINCT CustomerId) FROM Sale_Heap}
      - {name: q4_long_heap, sql: SELECT COUNT(DISTINCT CustomerId) FROM Long_Heap}
      - name: c1
        sql: CREATE TABLE Hashed WITH (DISTRIBUTION = HASH(CustomerId)) AS SELECT * FROM Sale_Heap
      - name: c1_long
        sql: CREATE TABLE Long_Hashed WITH (DISTRIBUTION = HASH(CustomerId)) AS SELECT * FROM Long_Heap
      - name: c2
        sql: |
          CREATE TABLE Tenth WITH (DISTRIBUTION = ROUND_ROBIN, HEAP)
          AS SELECT * FROM Sale_Hash WHERE CustomerId >= 900000
      - name: c2_long
        sql: |
          CREATE TABLE Long_Tenth WITH (DISTRIBUTION = ROUND_ROBIN, HEAP)
          AS SELECT * FROM Long_Hash WHERE CustomerId >= 900000
      - {name: d1_long, sql: DELETE Long_Hash WHERE CustomerId < 900000}
