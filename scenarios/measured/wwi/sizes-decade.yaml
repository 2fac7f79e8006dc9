# The same designs with the sales of 2010 to 2019, as listed in April 2020.
# Measured by Solliance for Microsoft, 2020-21: solliancenet/azure-synapse-analytics-workshop-400 and
# MicrosoftLearning/DP-203T00-Data-Engineering-on-Microsoft-Azure, on GitHub.
name: WWI sizes, ten years
include: sizes.yaml

tables:
  Sale_Heap:
    rows: 2_903_451_490
    columns:
      TransactionId: {distinct: 817.9M}
      TransactionDateId: {from: 20100101, to: 20191231}
  Sale_Hash: {rows: 2_896_254_531}
  Sale_Index: {rows: 2_903_451_490}
  Sale_Hash_Ordered: {rows: 2_903_451_490}
  Projection_Heap: {rows: 2_903_451_490}
