"""Single runs: TPC-H, a crowd of clients, years of nightly loads and a retailer's month."""
import json
import re
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from harness import HERE, Run, describe, judge, median, run_in_turns, run_once

TPCH = HERE.parents[1] / "scenarios/tpch/tpch.yaml"
CROWD = HERE / "crowd.yaml"
NIGHTLY = HERE / "nightly.yaml"
UPSERT = HERE / "nightly-upsert.yaml"
RETAIL = HERE.parents[1] / "scenarios/retail/week.yaml"

MOST_WALL_S = 0.5
MOST_MEMORY_MB = 100
SCALE = 1000
MOST_SCALED_COST = 1.25  # "no more", with room for the noise of runs this short
LEAST_SPEEDUP = 150
LEAST_MONTH_SPEEDUP = 30
LEAST_WORKING_STEPS = 5
MOST_NIGHTLY_WALL_S = 5  # "a few seconds"
MOST_NIGHTLY_MEMORY_MB = 200
MOST_TIME_PER_LOAD = 1.25  # over ten years, against that over two and a half
LEAST_MONTH_REQUESTS = 1_000_000
MOST_MONTH_MEMORY_MB = 300
MOST_REPORT_MB = 5
MOST_MEMORY_GROWTH = 1.2  # from a week to a month, with room for the allocator
SMALLEST_SCALED = 1e6  # smaller counts are fixed lists, such as nations and ship modes


def count_of(value: object) -> float:
    text = str(value)
    factor = {"k": 1e3, "M": 1e6, "B": 1e9}.get(text[-1])
    return float(text[:-1]) * factor if factor else float(text)


def scaled_overlay(scenario: dict[str, Any]) -> dict[str, Any]:
    """Unique keys and references follow the rows. A column with a stated range cannot gain values."""
    tables = {}
    for name, table in scenario["tables"].items():
        if count_of(table["rows"]) >= SMALLEST_SCALED:
            columns = {column: {"distinct": round(count_of(facts["distinct"]) * SCALE)}
                       for column, facts in table["columns"].items()
                       if count_of(facts.get("distinct", 0)) >= SMALLEST_SCALED and "to" not in facts}
            tables[name] = {"rows": round(count_of(table["rows"]) * SCALE), "columns": columns}
    return {"tables": tables}


def describe_tpch(run: Run) -> None:
    result = json.loads(run.output)
    rows = sum(table["rows"] for table in result["tables"].values())
    completed, failed = (sum(each[fate] for each in result["workloads"].values())
                         for fate in ("completed", "failed"))
    describe(f"TPC-H, {len(result['tables'])} tables, {rows:.3g} rows, {completed} queries done "
             f"and {failed} failed", run)


def separate_queries() -> dict[str, Any]:
    """A workload for each query, a month apart, so that one that fills tempdb does not stop the rest."""
    files = sorted((TPCH.parent / "queries").glob("*.sql"))
    workloads: dict[str, Any] = {"questions": None}
    for place, file in enumerate(files):
        workloads[file.stem] = {"resource_class": "xlargerc", "at": f"{30 * place}d", "file": str(file)}
    return {"workloads": workloads}


def measure_tpch(program: str, rounds: int) -> list[bool]:
    with tempfile.TemporaryDirectory() as folder:
        queries, larger = Path(folder) / "queries.yaml", Path(folder) / "larger.yaml"
        queries.write_text(json.dumps(separate_queries()), encoding="utf-8")
        command = [program, "run", str(TPCH), "--format", "json", "--with", str(queries)]
        larger.write_text(json.dumps(scaled_overlay(json.loads(run_once(command).output)["scenario"])),
                          encoding="utf-8")
        plain, scaled = map(median, run_in_turns([command, command + ["--with", str(larger)]], rounds))
    describe_tpch(plain)
    met = [judge("wall time", f"{plain.wall_s:.3f} s", f"under {MOST_WALL_S} s", plain.wall_s < MOST_WALL_S),
           judge("peak memory", f"{plain.memory_mb:.1f} MB", f"under {MOST_MEMORY_MB} MB",
                 plain.memory_mb < MOST_MEMORY_MB)]
    describe_tpch(scaled)
    for what, ratio in (("CPU time", scaled.cpu_s / plain.cpu_s),
                        ("peak memory", scaled.memory_mb / plain.memory_mb)):
        met.append(judge(f"{what} over the above", f"{ratio:.2f}", f"at most {MOST_SCALED_COST}",
                         ratio <= MOST_SCALED_COST))
    return met


def baseline_rate(run: Run) -> float:
    match = re.search(r"([\d.]+) requests per CPU second", run.output)
    if not match:
        sys.exit("the baseline did not print 'N requests per CPU second'")
    return float(match[1])


def measure_throughput(program: str, baseline: Path, rounds: int) -> list[bool]:
    plan = run_once([program, "explain", str(CROWD), "crowd", "--format", "json"])
    steps = json.loads(plan.output)["steps"]
    working = sum(step["rows"] > 0 for step in steps)
    ours, theirs = run_in_turns([[program, "run", str(CROWD), "--format", "json"],
                                 [sys.executable, str(baseline)]], rounds)
    crowd = median(ours)
    requests = json.loads(crowd.output)["workloads"]["crowd"]["completed"]
    rate = requests / crowd.cpu_s
    reference = statistics.median(map(baseline_rate, theirs))
    describe(f"Crowd, {requests} requests of {len(steps)} steps", crowd)
    print(f"  requests per CPU second: {rate:.0f}, against {reference:.0f} of {baseline.name}")
    return [judge("steps that handle rows", str(working), f"at least {LEAST_WORKING_STEPS}",
                  working >= LEAST_WORKING_STEPS),
            judge("times the baseline", f"{rate / reference:.0f}", f"at least {LEAST_SPEEDUP}",
                  rate >= LEAST_SPEEDUP * reference)]


def loads_in(run: Run) -> int:
    result = json.loads(run.output)
    if any(workload["failed"] for workload in result["workloads"].values()):
        sys.exit("a statement of the nightly loads failed")
    return int(result["workloads"]["night"]["completed"])


def measure_nightly(program: str, scenario: Path, grain: str, rounds: int) -> list[bool]:
    command = [program, "run", str(scenario), "--format", "json",
               "--set", f"tables.Orders.partition.by={grain}"]
    short, long = map(median, run_in_turns([command + ["--set", "duration=2.5y"], command], rounds))
    for run in (short, long):
        describe(f"{scenario.name} by {grain}, {loads_in(run)} nights", run)
    growth = (long.cpu_s / loads_in(long)) / (short.cpu_s / loads_in(short))
    met = [judge("peak memory", f"{long.memory_mb:.1f} MB", f"under {MOST_NIGHTLY_MEMORY_MB} MB",
                 long.memory_mb < MOST_NIGHTLY_MEMORY_MB),
           judge("growth of CPU per night", f"{growth:.2f}", f"at most {MOST_TIME_PER_LOAD}",
                 growth <= MOST_TIME_PER_LOAD)]
    if scenario == NIGHTLY:
        met.append(judge("wall time", f"{long.wall_s:.2f} s", f"under {MOST_NIGHTLY_WALL_S} s",
                         long.wall_s < MOST_NIGHTLY_WALL_S))
    return met


def measure_month(program: str, baseline: Path) -> list[bool]:
    """One run each: they are long enough to even out the noise."""
    command = [program, "run", str(RETAIL), "--format", "json"]
    reference = [run_once([sys.executable, str(baseline)])]
    with tempfile.TemporaryDirectory() as folder:
        command += ["--out", folder]
        week, month = run_once(command), run_once(command + ["--set", "duration=1mo"])
        report_mb = Path(folder, "report.html").stat().st_size / 1e6
    reference.append(run_once([sys.executable, str(baseline)]))
    requests = [json.loads(run.output)["pool"]["requests"] for run in (week, month)]
    describe(f"A retailer's week, {requests[0]} requests", week)
    describe(f"A retailer's month, {requests[1]} requests", month)
    rate, theirs = requests[1] / month.cpu_s, statistics.mean(map(baseline_rate, reference))
    print(f"  requests per CPU second: {rate:.0f}, against {theirs:.0f} of {baseline.name}")
    growth = month.memory_mb / week.memory_mb
    return [judge("requests", str(requests[1]), f"at least {LEAST_MONTH_REQUESTS}",
                  requests[1] >= LEAST_MONTH_REQUESTS),
            judge("times the baseline", f"{rate / theirs:.0f}", f"at least {LEAST_MONTH_SPEEDUP}",
                  rate >= LEAST_MONTH_SPEEDUP * theirs),
            judge("peak memory", f"{month.memory_mb:.1f} MB", f"under {MOST_MONTH_MEMORY_MB} MB",
                  month.memory_mb < MOST_MONTH_MEMORY_MB),
            judge("report.html", f"{report_mb:.2f} MB", f"under {MOST_REPORT_MB} MB",
                  report_mb < MOST_REPORT_MB),
            judge("memory over the week's", f"{growth:.2f}", f"at most {MOST_MEMORY_GROWTH}",
                  growth <= MOST_MEMORY_GROWTH)]


def measure_nights(program: str, rounds: int) -> list[bool]:
    return [met for scenario, grain in ((NIGHTLY, "month"), (NIGHTLY, "day"), (UPSERT, "month"))
            for met in measure_nightly(program, scenario, grain, rounds)]
