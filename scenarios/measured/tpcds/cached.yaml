# Each question asked again with the result cache on. The level is unknown, so only the hits are cases.
# Measured by Rene Pajta, 2021: renepajta/synapse-tpcds-kit, on GitHub (run_20210611013216, run_20210611014848).
name: TPC-DS from the result cache
include: sf1000.yaml
pool: {result_cache: true}

workloads:
  again: {at: 1h, file: queries}
