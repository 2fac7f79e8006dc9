# Parquet files, one for each day, loaded into empty tables at DW500c and at DW2000c.
# Measured by Solliance for Microsoft, 2020-21: solliancenet/azure-synapse-analytics-workshop-400 and
# MicrosoftLearning/DP-203T00-Data-Engineering-on-Microsoft-Azure, on GitHub.
name: WWI loads
include: ../../wwi/wwi.yaml

tables:
  Sale_Hash: null
  Copied: {like: Sale_Heap, rows: 0, columns: {Quantity: {type: smallint}}}
  Inserted: {like: Copied}
  Decade_Copied:
    like: Copied
    columns:
      TransactionId: {distinct: 817.9M}
      TransactionDateId: {from: 20100101, to: 20191231}
  Decade_Inserted: {like: Decade_Copied}
  Partitioned:
    like: Copied
    distribution: hash(CustomerId)
    index: columnstore
    partition: {column: TransactionDateId, by: month}
    columns: {TransactionDateId: {from: 20100101, to: 20191231}}

workloads:
  lab:
    steps:
      - name: copy_heap
        load: &year {into: Copied, rows: 339_507_246, format: parquet, files: 365, sorted_by: TransactionDateId}
      - name: polybase_heap
        load: {<<: *year, into: Inserted, method: polybase}
      - name: copy_columnstore
        load: {<<: *year, into: Partitioned, values: {TransactionDateId: {from: 20190101, to: 20191231}}}
      - name: copy_decade
        load: &decade {<<: *year, into: Decade_Copied, rows: 2_903_451_490, files: 3652}
      - name: polybase_decade
        load: {<<: *decade, into: Decade_Inserted, method: polybase}
