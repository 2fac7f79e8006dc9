"""Compares poolsim's row estimates with the rows that PostgreSQL finds in generated data."""

import argparse
import csv
import io
import json
import math
import re
import signal
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from description import Map, merged, read_scenario, read_yaml, statements
from engine import Engine, running_engine
from generator import Generator, engine_type
from stages import NotCut, Stage, cut

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
TABLE = ROOT / "docs/models/estimates.csv"
MEDIAN_GOAL, P90_GOAL = 1.2, 3


@dataclass(frozen=True)
class Comparison:
    suite: str
    query: str
    stage: Stage
    actual: int
    estimated: int

    @property
    def error(self) -> float:
        """The greater of the two ratios. No rows count as one row."""
        ratio = max(1, self.estimated) / max(1, self.actual)
        return max(ratio, 1 / ratio)


def stages_of(name: str, suite: Map, scenario: Map) -> list[tuple[str, Stage]]:
    """A stage that several queries share counts once."""
    found: dict[str, tuple[str, Stage]] = {}
    for workload, entry in scenario["workloads"].items():
        for query, sql in statements(workload, entry, (ROOT / suite["scenario"]).parent):
            try:
                stages = list(cut(re.sub(r"@(\w+)", lambda variable: suite["params"][variable[1]], sql)))
                if not stages:
                    raise NotCut("no filter, join or grouping")
            except NotCut as reason:
                print(f"Not compared: {name} {query}: {reason}")
                continue
            for stage in stages:
                found.setdefault(stage.sql, (query, stage))
    return list(found.values())


def estimate(program: str, scenario: Path, overlay: Path | None, queries: list[str]) -> list[int]:
    layers = ["--with", str(overlay)] if overlay else []
    done = subprocess.run([program, "explain", str(scenario), *layers, "--format", "json",
                           "--sql", ";\n".join(queries)], capture_output=True, text=True)
    if done.returncode != 0:
        raise RuntimeError(f"poolsim: {done.stderr.strip()}")
    result = json.loads(done.stdout)
    rows = [step["rows"] for step in result["steps"] if step["operation"] == "ReturnOperation"]
    if len(rows) != len(queries):
        raise RuntimeError(f"poolsim answered {len(rows)} of {len(queries)} queries: {result['errors']}")
    return rows


def load(engine: Engine, database: str, generator: Generator) -> None:
    """Only the tables and columns that the queries name."""
    words = set(re.findall(r"\w+", generator.queries))
    tables = set(re.findall(r"(?:FROM|JOIN) ([\w.]+)", generator.queries))
    engine.create(database)
    for table in sorted(tables & generator.tables.keys()):
        columns = generator.tables[table]["columns"]
        types = {name: engine_type(column) for name, column in columns.items() if name in words}
        engine.load(database, table, types, [generator.column(table, name) for name in types])


def compare(engine: Engine, program: str, name: str, suite: Map, seed: int) -> list[Comparison]:
    path = ROOT / suite["scenario"]
    overlay = HERE / suite["overlay"] if "overlay" in suite else None
    scenario = merged(read_scenario(path), read_yaml(overlay) if overlay else {})
    stages = stages_of(name, suite, scenario)
    queries = [stage.sql for _, stage in stages]
    with ThreadPoolExecutor() as background:
        estimated = background.submit(estimate, program, path, overlay, queries)
        load(engine, name, Generator(scenario["tables"], suite, "\n".join(queries), seed))
        actual = engine.count(name, queries, scenario.get("start", "2025-01-01"))
    return [Comparison(name, query, stage, rows, ours)
            for (query, stage), rows, ours in zip(stages, actual, estimated.result(), strict=True)]


def as_csv(comparisons: list[Comparison]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["suite", "query", "kind", "stage", "actual_rows", "estimated_rows", "error"])
    writer.writerows([one.suite, one.query, one.stage.kind, one.stage.name, one.actual, one.estimated,
                      f"{one.error:.2f}"] for one in comparisons)
    return text.getvalue()


def summarise(label: str, comparisons: list[Comparison]) -> bool:
    """Prints one line of figures, and tells whether they meet the goal."""
    errors = sorted(one.error for one in comparisons)
    median, p90 = statistics.median(errors), errors[math.ceil(0.9 * len(errors)) - 1]
    print(f"{label:12}{len(errors):7}{median:8.2f}{p90:8.2f}{errors[-1]:10.1f}"
          f"{sum(error > P90_GOAL for error in errors):8}")
    return median <= MEDIAN_GOAL and p90 <= P90_GOAL


def report(comparisons: list[Comparison]) -> bool:
    print("\nThe largest errors:")
    for one in sorted(comparisons, key=lambda one: -one.error)[:10]:
        print(f"{one.error:8.1f}  {one.suite} {one.query}, {one.stage.name}: "
              f"{one.estimated} estimated, {one.actual} found")
    print(f"\n{'':12} stages  median     p90     worst  over {P90_GOAL}")
    for suite in dict.fromkeys(one.suite for one in comparisons):
        summarise(suite, [one for one in comparisons if one.suite == suite])
    for kind in sorted({one.stage.kind for one in comparisons}):
        summarise(f"{kind}s", [one for one in comparisons if one.stage.kind == kind])
    met = summarise("all", comparisons)
    print(f"\nThe goal, a median of {MEDIAN_GOAL} and a p90 of {P90_GOAL}, is {'met' if met else 'MISSED'}.")
    return met


def main() -> int:
    suites = read_yaml(HERE / "suites.yaml")
    parser = argparse.ArgumentParser(prog="scripts/estimates", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"of {', '.join(suites)}; default: all")
    parser.add_argument("--seed", type=int, default=1, help="of the data; default: 1")
    parser.add_argument("--out", type=Path, metavar="FILE",
                        help=f"for the table; default: {TABLE.relative_to(ROOT)}, for all suites at seed 1")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if the table is stale")
    options = parser.parse_intermixed_args()
    for name in set(options.suites) - suites.keys():
        parser.error(f"unknown suite '{name}'; use {', '.join(suites)}")
    out = options.out or (TABLE if not options.suites and options.seed == 1 else None)
    if options.check and not out:
        parser.error("--check needs --out when suites or a seed are given")

    # One suite's rows are drawn while another's are counted. The server stops first, which ends the workers.
    with ThreadPoolExecutor(2) as workers, running_engine() as engine:
        parts = workers.map(lambda name: compare(engine, options.program, name, suites[name], options.seed),
                            dict.fromkeys(options.suites or suites))
        comparisons = [one for part in parts for one in part]
    met = report(comparisons)
    if out and not options.check:
        out.write_text(as_csv(comparisons))
    elif out and out.read_text() != as_csv(comparisons):
        print(f"scripts/estimates: {out} is stale; run scripts/estimates and review it", file=sys.stderr)
        return 1
    return 0 if met else 1


if __name__ == "__main__":
    # Leaving by an exception stops the server and removes its folder.
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    try:
        sys.exit(main())
    except (RuntimeError, OSError, subprocess.CalledProcessError) as fault:
        print(f"scripts/estimates: {fault}", file=sys.stderr)
        sys.exit(2)
