"""A sweep of 16 levels by 5 partition grains, on one core and on two."""
import json

from harness import HERE, describe, judge, run_in_turns

SCENARIO = HERE.parents[1] / "scenarios/partitions/base.yaml"
LEVELS = (100, 200, 300, 400, 500, 1000, 1500, 2000, 2500, 3000, 5000, 6000, 7500, 10000, 15000, 30000)
GRAINS = ("none", "year", "quarter", "month", "day")

MOST_SWEEP_WALL_S = 10  # "seconds"
LEAST_GAIN = 1.5
ROUNDS = 3


def measure_sweep(program: str) -> list[bool]:
    command = [program, "sweep", str(SCENARIO), "--format", "json",
               "--vary", "pool.level=" + ",".join(f"DW{level}c" for level in LEVELS),
               "--vary", "tables.Sales.Orders.partition.by=" + ",".join(GRAINS)]
    one, two = (min(runs, key=lambda run: run.wall_s)
                for runs in run_in_turns([command + ["--jobs", jobs] for jobs in ("1", "2")], ROUNDS))
    variants = json.loads(two.output)["runs"]
    title = f"A sweep of {len(variants)} variants, {sum(run['replications'] for run in variants)} simulations"
    describe(f"{title}, one at a time", one)
    describe(f"{title}, two at a time", two)
    gain, is_same = one.wall_s / two.wall_s, one.output == two.output
    return [judge("wall time", f"{two.wall_s:.2f} s", f"under {MOST_SWEEP_WALL_S} s",
                  two.wall_s < MOST_SWEEP_WALL_S),
            judge("gain from a second core", f"{gain:.2f}", f"at least {LEAST_GAIN}", gain >= LEAST_GAIN),
            judge("results", "same" if is_same else "differ", "the same bytes", is_same)]
