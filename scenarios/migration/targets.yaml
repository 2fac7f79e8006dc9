# What the history does not say: the busiest hour's traffic, and how long users will wait.
workloads:
  history: {rate: 120/h}
targets:
  - {workload: history, p95: 30s}
