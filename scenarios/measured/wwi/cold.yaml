# What was probably the first query on a columnstore after it was built.
# Measured by Solliance for Microsoft, 2020-21: solliancenet/azure-synapse-analytics-workshop-400 and
# MicrosoftLearning/DP-203T00-Data-Engineering-on-Microsoft-Azure, on GitHub.
name: WWI with a cold cache
include: ../../wwi/wwi.yaml
pool: {cache: cold}
