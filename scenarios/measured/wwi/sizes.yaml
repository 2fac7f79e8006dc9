# Ten designs of the sales of 2019, whose sizes and rowgroups were listed in January 2021.
# Measured by Solliance for Microsoft, 2020-21: solliancenet/azure-synapse-analytics-workshop-400 and
# MicrosoftLearning/DP-203T00-Data-Engineering-on-Microsoft-Azure, on GitHub.
name: WWI sizes, one year
include: ../../wwi/wwi.yaml

tables:
  Sale_Index: {like: Sale_Hash, index: clustered(CustomerId)}
  Sale_Hash_Ordered: {like: Sale_Hash, index: ordered(CustomerId)}
  Sale_Partition01: {like: Sale_Hash, partition: {column: TransactionDateId, by: month}}
  Sale_Partition02: {like: Sale_Hash, partition: {column: TransactionDateId, by: quarter}}
  Projection_Heap:
    rows: 339_507_246
    distribution: hash(CustomerId)
    index: heap
    columns:
      CustomerId: {type: int, nullable: false, from: 1, to: 1000000, run_length: 3.55}
      ProductId: {type: smallint, nullable: false, from: 1, to: 5000}
      Quantity: {type: tinyint, nullable: false, from: 1, to: 4}
  Projection_Big_Heap: {like: Projection_Heap, columns: {ProductId: {type: bigint}, Quantity: {type: bigint}}}
  Projection: {like: Projection_Heap, index: columnstore}
  Projection_Big: {like: Projection_Big_Heap, index: columnstore}

workloads:
  lab:
    steps:
      - name: q1_heap
        sql: SELECT TOP 1000 CustomerId, SUM(TotalAmount) AS Spent FROM Sale_Heap GROUP BY CustomerId
