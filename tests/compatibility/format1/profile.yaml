# A poolsim profile. Use it with --set pool.profile=FILE
#
# Statement              Timings  Observed  Before   After  Leave-one-out
# dashboard.by_customer        1       4 s  717 ms  2.95 s         1.19 s
# dashboard.by_country         1      14 s   8.7 s  13.2 s         12.8 s
# analysts.daily               1       5 s  2.59 s  7.09 s         8.48 s
# Median error                                1.93    1.35           1.70
# 90th percentile                             5.58    1.42           3.37
#
# An error is the larger of predicted / observed and its inverse. Leave-one-out predicts each statement from
# the others alone, so it is what to expect of statements that were not timed.
#
# Moved (factors multiply; the timings tell nothing else apart):
#   fixed costs: 4.56 times slower

format: 1

# How far off its times may be, as factors.
errors:
  queries: {median: 1.6, p90: 4.28}
  concurrent: {median: 2.55, p90: 8.05}
  loads: {median: 1.21, p90: 1.56}
  writes: {median: 1.77, p90: 2.04}
  overheads: {median: 3.05, p90: 3.49}

# Constants that are not listed keep their built-in values.
compile_s: 0.1451                      # built in: 0.0318
compile_table_s: 0.05804               # built in: 0.01272
dispatch_s: 2.264                      # built in: 0.4961
temp_table_s: 0.517                    # built in: 0.1133
control_step_s: 0.1329                 # built in: 0.02913
commit_s: 0.09126                      # built in: 0.02
insert_s: 0.3514                       # built in: 0.077
literal_us: 228.2                      # built in: 50
load_start_s: 2.149                    # built in: 0.471
create_table_s: 4.563                  # built in: 1
