# The same late files, but the last job of the night scales the pool down.
name: Monday, scaled by the last job, with late files
include: [late-files.yaml]
pool:
  schedule:
    - {at: "01:30", days: [mon], action: resume}
    - {at: "21:00", days: [fri], action: pause}
    - {at: "01:45", every: 1d, level: DW2000c}
workloads:
  scale_down: {after: [marts], on_failure: continue, steps: [{scale: DW500c}]}
