# From 08:30, twelve loaders copy old visits in largerc. They take the memory, and the dashboards queue.
name: Monday with a backfill
include: [monday.yaml]
tables:
  stage.OldVisits: {like: fact.Visits, rows: 0, partition: {by: none}}
workloads:
  backfill:
    user: etl
    resource_class: largerc
    clients: 12
    between: ["08:30", "10:00"]
    steps:
      - {name: copy_old_visits, load: {into: stage.OldVisits, rows: 15M, files: 60}}
