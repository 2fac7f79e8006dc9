# Without the weekend's pause, Monday finds the local cache warm.
name: Monday after a weekend online
include: [monday.yaml]
pool: {schedule: []}
