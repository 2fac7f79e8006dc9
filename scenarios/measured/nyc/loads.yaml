# Yellow-taxi trips of 2009 to 2018, copied from three formats into four designs.
# Measured by Vengatesh Parasuraman, 2023: vparasuramanMSFT/synapse-benchmark-nyctaxi, on GitHub.
name: NYC taxi loads
pool: {level: DW1000c}

tables:
  # The source gives the types. The values are assumed: trips had coordinates until mid-2016, and zones after.
  Trip:
    rows: 0
    columns:
      vendorID: {type: char(3), distinct: 6}
      tpepPickupDateTime: &time {type: datetime, from: 2009-01-01, to: 2018-12-31, distinct: 280M}
      tpepDropoffDateTime: *time
      passengerCount: {type: int, from: 0, to: 9, top: {1: 70%}}
      tripDistance: {type: float, distinct: 10k, zipf: 1}
      puLocationId: &zone {type: char(3), distinct: 265, nulls: 82%}
      doLocationId: *zone
      startLon: &coordinate {type: float, distinct: 1M, nulls: 18%}
      startLat: *coordinate
      endLon: *coordinate
      endLat: *coordinate
      rateCodeId: {type: int, from: 1, to: 6, top: {1: 97%}}
      storeAndFwdFlag: {type: char(1), distinct: 2, top: {N: 99%}}
      paymentType: {type: varchar(50), avg_length: 3, distinct: 20, zipf: 1}
      fareAmount: &money {type: float, distinct: 10k, zipf: 1}
      extra: {type: float, distinct: 3}
      mtaTax: {type: float, distinct: 2, top: {0.5: 90%}}
      improvementSurcharge: {type: varchar(50), avg_length: 3, distinct: 2, nulls: 67%}
      tipAmount: {type: float, distinct: 5k, top: {0: 50%}}
      tollsAmount: {type: float, distinct: 2k, top: {0: 95%}}
      totalAmount: *money
      puYear: {type: int, from: 2009, to: 2018}
      puMonth: {type: int, from: 1, to: 12}
      # The two timestamps, joined.
      hashCol: {type: varchar(50), avg_length: 38, distinct: 1.4B}
  csv_rr_heap: {like: Trip, distribution: round_robin, index: heap}
  csv_hash_heap: {like: Trip, distribution: hash(hashCol), index: heap}
  csv_rr_columnstore: {like: Trip, distribution: round_robin, index: columnstore}
  csv_hash_columnstore: {like: Trip, distribution: hash(hashCol), index: columnstore}
  gzip_rr_heap: {like: Trip, distribution: round_robin, index: heap}
  gzip_hash_heap: {like: Trip, distribution: hash(hashCol), index: heap}
  gzip_rr_columnstore: {like: Trip, distribution: round_robin, index: columnstore}
  gzip_hash_columnstore: {like: Trip, distribution: hash(hashCol), index: columnstore}
  parquet_rr_heap: {like: Trip, distribution: round_robin, index: heap}
  parquet_hash_heap: {like: Trip, distribution: hash(hashCol), index: heap}
  parquet_rr_columnstore: {like: Trip, distribution: round_robin, index: columnstore}
  parquet_hash_columnstore: {like: Trip, distribution: hash(hashCol), index: columnstore}

workloads:
  copy:
    steps:
      - name: csv_rr_heap
        load: &csv {into: csv_rr_heap, rows: 1.5B, format: csv, files: 499, total_size: 261GB}
      - name: csv_hash_heap
        load: {<<: *csv, into: csv_hash_heap}
      - name: csv_rr_columnstore
        load: {<<: *csv, into: csv_rr_columnstore}
      - name: csv_hash_columnstore
        load: {<<: *csv, into: csv_hash_columnstore}
      - name: gzip_rr_heap
        load: &gzip {into: gzip_rr_heap, rows: 1.5B, format: gzip, files: 499, total_size: 61GB}
      - name: gzip_hash_heap
        load: {<<: *gzip, into: gzip_hash_heap}
      - name: gzip_rr_columnstore
        load: {<<: *gzip, into: gzip_rr_columnstore}
      - name: gzip_hash_columnstore
        load: {<<: *gzip, into: gzip_hash_columnstore}
      - name: parquet_rr_heap
        load: &parquet {into: parquet_rr_heap, rows: 1.5B, format: parquet, files: 499, total_size: 78GB}
      - name: parquet_hash_heap
        load: {<<: *parquet, into: parquet_hash_heap}
      - name: parquet_rr_columnstore
        load: {<<: *parquet, into: parquet_rr_columnstore}
      - name: parquet_hash_columnstore
        load: {<<: *parquet, into: parquet_hash_columnstore}
