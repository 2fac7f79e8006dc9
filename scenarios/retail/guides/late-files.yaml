# The same, but the web server's files come 19 minutes late. The scale-down cancels the marts.
name: Monday, scaled by the clock, with late files
include: [scale-by-clock.yaml]
workloads:
  visits: {at: "02:49"}
