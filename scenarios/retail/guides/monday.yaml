# The retailer's Monday up to 10:00. Each file beside this one changes one thing; docs/capacity.md compares them.
name: Monday morning
include: [../week.yaml]
duration: 10h
targets:
  - {workload: dashboards, p95: 5s}
  - {workload: marts, done_by: "06:00"}
