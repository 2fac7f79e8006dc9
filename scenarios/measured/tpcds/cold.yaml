# The first execution of each question at DW3000c, which looks cold. Each warms the cache for those after it.
# Measured by Rene Pajta, 2021: renepajta/synapse-tpcds-kit, on GitHub (run_20210505032622).
name: TPC-DS 10,000 with a cold cache
include: sf10000.yaml
pool: {cache: cold}
