# The night runs on a pool four times the size, which the clock scales down again before the next hour is billed.
name: Monday, scaled by the clock
include: [monday.yaml]
pool:
  schedule:
    - {at: "01:30", days: [mon], action: resume}
    - {at: "21:00", days: [fri], action: pause}
    - {at: "01:45", every: 1d, level: DW2000c}
    - {at: "02:50", every: 1d, level: DW500c}
