# The questions one at a time, then from 10 sessions, then from 20, each sent when the log says that it was.
# Measured by Rene Pajta, 2021: renepajta/synapse-tpcds-kit, on GitHub (run_20210505094902).
#
# We have no SQL for eight of the twenty questions. A stand-in runs q26 as many times in a row as come nearest to
# the question's measured time alone. It only loads the pool; its own time is not a case.
name: TPC-DS 1,000 at DW1000c
include: sf1000.yaml

workloads:
  s10_stand_in02: {at: 1d1.31s, file: queries/q26.sql, clients: 1, repeat: 7}
  s10_q07: {at: 1d2.05s, file: queries/q07.sql}
  s10_q13: {at: 1d3.06s, file: queries/q13.sql}
  s10_q15: {at: 1d4.04s, file: queries/q15.sql}
  s10_q26: {at: 1d4.98s, file: queries/q26.sql}
  s10_stand_in31: {at: 1d5.92s, file: queries/q26.sql, clients: 1, repeat: 4}
  s10_stand_in33: {at: 1d6.96s, file: queries/q26.sql, clients: 1, repeat: 2}
  s10_q42: {at: 1d8.00s, file: queries/q42.sql}
  s10_q48: {at: 1d8.97s, file: queries/q48.sql}
  s10_q50: {at: 1d10.01s, file: queries/q50.sql}
  s10_q52: {at: 1d9.56s, file: queries/q52.sql}
  s10_stand_in53: {at: 1d14.57s, file: queries/q26.sql, clients: 1, repeat: 1}
  s10_q55: {at: 1d26.66s, file: queries/q55.sql}
  s10_stand_in56: {at: 1d31.86s, file: queries/q26.sql, clients: 1, repeat: 2}
  s10_stand_in60: {at: 1d31.87s, file: queries/q26.sql, clients: 1, repeat: 2}
  s10_stand_in61: {at: 1d32.22s, file: queries/q26.sql, clients: 1, repeat: 1}
  s10_stand_in71: {at: 1d32.37s, file: queries/q26.sql, clients: 1, repeat: 1}
  s10_q88: {at: 1d32.74s, file: queries/q88.sql}
  s10_q96: {at: 1d33.34s, file: queries/q96.sql}
  s10_q98: {at: 1d33.35s, file: queries/q98.sql}

  s20_stand_in02: {at: 2d1.06s, file: queries/q26.sql, clients: 1, repeat: 7}
  s20_q07: {at: 2d2.02s, file: queries/q07.sql}
  s20_q13: {at: 2d3.07s, file: queries/q13.sql}
  s20_q15: {at: 2d4.12s, file: queries/q15.sql}
  s20_q26: {at: 2d5.01s, file: queries/q26.sql}
  s20_stand_in31: {at: 2d5.95s, file: queries/q26.sql, clients: 1, repeat: 4}
  s20_stand_in33: {at: 2d6.99s, file: queries/q26.sql, clients: 1, repeat: 2}
  s20_q42: {at: 2d7.96s, file: queries/q42.sql}
  s20_q48: {at: 2d8.90s, file: queries/q48.sql}
  s20_q50: {at: 2d9.92s, file: queries/q50.sql}
  s20_q52: {at: 2d10.93s, file: queries/q52.sql}
  s20_stand_in53: {at: 2d10.84s, file: queries/q26.sql, clients: 1, repeat: 1}
  s20_q55: {at: 2d11.90s, file: queries/q55.sql}
  s20_stand_in56: {at: 2d12.97s, file: queries/q26.sql, clients: 1, repeat: 2}
  s20_stand_in60: {at: 2d13.95s, file: queries/q26.sql, clients: 1, repeat: 2}
  s20_stand_in61: {at: 2d14.99s, file: queries/q26.sql, clients: 1, repeat: 1}
  s20_stand_in71: {at: 2d15.99s, file: queries/q26.sql, clients: 1, repeat: 1}
  s20_q88: {at: 2d16.89s, file: queries/q88.sql}
  s20_q96: {at: 2d17.93s, file: queries/q96.sql}
  s20_q98: {at: 2d18.97s, file: queries/q98.sql}
