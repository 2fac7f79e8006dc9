# The least that a write takes. The COPY is the fastest of each data set of HVTom, 2025,
# HVTom/DWaaS-Benchmark-2025. The INSERT is a user's report to microsoft/mssql-jdbc, which names neither the level
# nor the table. Both are on GitHub.
name: Smallest writes
pool: {level: DW100c}

tables:
  Copied:
    rows: 0
    index: heap
    columns: {Code: &text {type: nvarchar(4000), avg_length: 36}, Name: *text, Address: *text, Phone: *text}
  Inserted: {rows: 0, columns: {Id: int, Name: varchar(50)}}

workloads:
  smallest:
    steps:
      - {name: copy, load: {into: Copied, rows: 200, format: csv, files: 1}}
      - {name: insert, sql: "INSERT Inserted VALUES (1, 'one')"}
