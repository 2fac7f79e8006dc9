# Parts and suppliers shrink less than the rest, so that their filters keep some rows.
tables:
  lineitem: {rows: 300k}
  orders: {rows: 75k, columns: {o_custkey: {distinct: 5k}}}
  partsupp: {rows: 80k}
  part: {rows: 20k}
  customer: {rows: 7500}
  supplier: {rows: 4k}
