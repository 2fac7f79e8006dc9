# The questions one at a time, then from 10 sessions, then from 20, each sent when the log says that it was.
# Measured by Rene Pajta, 2021: renepajta/synapse-tpcds-kit, on GitHub (run_20210505032622).
#
# We have no SQL for eight of the twenty questions. A stand-in runs q26 as many times in a row as come nearest to
# the question's measured time alone. It only loads the pool; its own time is not a case.
name: TPC-DS 10,000 at DW3000c
include: sf10000.yaml

workloads:
  s10_stand_in02: {at: 1d0.79s, file: queries/q26.sql, clients: 1, repeat: 6}
  s10_q07: {at: 1d1.67s, file: queries/q07.sql}
  s10_q13: {at: 1d2.63s, file: queries/q13.sql}
  s10_q15: {at: 1d3.66s, file: queries/q15.sql}
  s10_q26: {at: 1d4.60s, file: queries/q26.sql}
  s10_stand_in31: {at: 1d5.61s, file: queries/q26.sql, clients: 1, repeat: 17}
  s10_stand_in33: {at: 1d6.57s, file: queries/q26.sql, clients: 1, repeat: 1}
  s10_q42: {at: 1d7.61s, file: queries/q42.sql}
  s10_q48: {at: 1d8.56s, file: queries/q48.sql}
  s10_q50: {at: 1d9.58s, file: queries/q50.sql}
  s10_q52: {at: 1d18.16s, file: queries/q52.sql}
  s10_stand_in53: {at: 1d18.32s, file: queries/q26.sql, clients: 1, repeat: 1}
  s10_q55: {at: 1d24.11s, file: queries/q55.sql}
  s10_stand_in56: {at: 1d30.25s, file: queries/q26.sql, clients: 1, repeat: 1}
  s10_stand_in60: {at: 1d30.99s, file: queries/q26.sql, clients: 1, repeat: 1}
  s10_stand_in61: {at: 1d31.80s, file: queries/q26.sql, clients: 1, repeat: 1}
  s10_stand_in71: {at: 1d32.24s, file: queries/q26.sql, clients: 1, repeat: 1}
  s10_q88: {at: 1d32.29s, file: queries/q88.sql}
  s10_q96: {at: 1d33.91s, file: queries/q96.sql}
  s10_q98: {at: 1d36.15s, file: queries/q98.sql}

  s20_stand_in02: {at: 2d0.64s, file: queries/q26.sql, clients: 1, repeat: 6}
  s20_q07: {at: 2d1.57s, file: queries/q07.sql}
  s20_q13: {at: 2d2.59s, file: queries/q13.sql}
  s20_q15: {at: 2d3.60s, file: queries/q15.sql}
  s20_q26: {at: 2d4.57s, file: queries/q26.sql}
  s20_stand_in31: {at: 2d5.64s, file: queries/q26.sql, clients: 1, repeat: 17}
  s20_stand_in33: {at: 2d6.58s, file: queries/q26.sql, clients: 1, repeat: 1}
  s20_q42: {at: 2d7.59s, file: queries/q42.sql}
  s20_q48: {at: 2d8.58s, file: queries/q48.sql}
  s20_q50: {at: 2d9.61s, file: queries/q50.sql}
  s20_q52: {at: 2d10.58s, file: queries/q52.sql}
  s20_stand_in53: {at: 2d11.57s, file: queries/q26.sql, clients: 1, repeat: 1}
  s20_q55: {at: 2d12.55s, file: queries/q55.sql}
  s20_stand_in56: {at: 2d13.61s, file: queries/q26.sql, clients: 1, repeat: 1}
  s20_stand_in60: {at: 2d14.55s, file: queries/q26.sql, clients: 1, repeat: 1}
  s20_stand_in61: {at: 2d15.60s, file: queries/q26.sql, clients: 1, repeat: 1}
  s20_stand_in71: {at: 2d16.58s, file: queries/q26.sql, clients: 1, repeat: 1}
  s20_q88: {at: 2d17.62s, file: queries/q88.sql}
  s20_q96: {at: 2d18.61s, file: queries/q96.sql}
  s20_q98: {at: 2d18.77s, file: queries/q98.sql}
