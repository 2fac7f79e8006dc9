# The same backfill, but the finance chief's requests go to the head of the queue.
name: Monday with a backfill, and importance for one user
include: [backfill.yaml]
sql: [../ddl/, importance.sql]
