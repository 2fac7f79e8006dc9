# A learner's query and CTAS on a smaller pool.
# Measured by Solliance for Microsoft, 2020-21: solliancenet/azure-synapse-analytics-workshop-400 and
# MicrosoftLearning/DP-203T00-Data-Engineering-on-Microsoft-Azure, on GitHub.
name: WWI at DW200c
include: ../../wwi/wwi.yaml
pool: {level: DW200c}

workloads:
  lab:
    steps:
      - name: q1_heap
        sql: SELECT TOP 1000 CustomerId, SUM(TotalAmount) AS Spent FROM Sale_Heap GROUP BY CustomerId
      - name: c1
        sql: CREATE TABLE Hashed WITH (DISTRIBUTION = HASH(CustomerId)) AS SELECT * FROM Sale_Heap
