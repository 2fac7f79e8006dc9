# The same backfill, with a share of the pool reserved for the dashboards.
name: Monday with a backfill, isolated
include: [backfill.yaml]
sql: [../ddl/, isolation.sql]
