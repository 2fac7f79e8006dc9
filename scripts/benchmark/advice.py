"""Times `poolsim advise` on a generated mart of 30 tables and 100 queries. Status 1 if it is slow."""
import argparse
import json
import random
import sys
import tempfile
from pathlib import Path
from typing import Any

from harness import run_once

MOST_WALL_S = 60
FACTS = 8
DIMENSIONS = 22
QUERIES = 100
DIMENSIONS_OF_A_FACT = 7


def dimension(rows: int) -> dict[str, Any]:
    return {"rows": rows, "columns": {"id": {"type": "bigint", "unique": True},
                                      "name": {"type": "varchar(60)", "avg_length": 30, "unique": True},
                                      "kind": {"type": "int", "distinct": 20, "from": 1, "to": 20}}}


def fact(rows: int, dimensions: list[int], has_parent: bool, luck: random.Random) -> dict[str, Any]:
    columns: dict[str, Any] = {"id": {"type": "bigint", "unique": True},
                               "day": {"type": "date", "from": "2020-01-01", "to": "2024-12-31"},
                               "amount": {"type": "decimal(12,2)", "distinct": 50_000}}
    if has_parent:
        columns["parent"] = {"type": "bigint", "references": "f0.id"}
    for d in dimensions:
        columns[f"k{d}"] = {"type": "bigint", "references": f"d{d}.id",
                            **luck.choice([{}, {}, {"zipf": 0.8}, {"nulls": "20%"}])}
    return {"rows": rows, "columns": columns}


def query(f: int, dimensions: list[int], luck: random.Random) -> str:
    joined = luck.sample(dimensions, luck.randint(2, 5))
    joins = [f"JOIN d{d} ON d{d}.id = f.k{d}" for d in joined]
    if f > 0 and luck.random() < 0.3:
        joins.append("JOIN f0 p ON p.id = f.parent")
    group = luck.choice([f"d{joined[0]}.kind", f"d{joined[0]}.name", f"f.k{joined[0]}"])
    return (f"SELECT TOP 100 {group}, SUM(f.amount) AS amount FROM f{f} f {' '.join(joins)} "
            f"WHERE f.day >= '{luck.randint(2020, 2024)}-{luck.randint(1, 12):02}-01' "
            f"AND d{joined[-1]}.kind <= {luck.randint(1, 10)} GROUP BY {group} ORDER BY amount DESC")


def scenario() -> dict[str, Any]:
    """Every table is round-robin. The queries run once each, and then every fact takes a day's rows."""
    luck = random.Random(1)
    tables = {f"d{d}": dimension(round(10 ** (1.5 + 6.5 * d / (DIMENSIONS - 1)))) for d in range(DIMENSIONS)}
    keys = [luck.sample(range(DIMENSIONS), DIMENSIONS_OF_A_FACT) for _ in range(FACTS)]
    for f in range(FACTS):
        tables[f"f{f}"] = fact(luck.choice([200, 500, 1000, 3000]) * 10 ** 6, keys[f], f > 0, luck)
    queries = [{"name": f"q{q}", "sql": query(q % FACTS, keys[q % FACTS], luck)} for q in range(QUERIES)]
    loads = [{"name": f"f{f}", "load": {"into": f"f{f}", "rows": "2M", "values": {"day": "$today"}}}
             for f in range(FACTS)]
    return {"name": "A generated mart", "pool": {"level": "DW2000c"}, "tables": tables,
            "workloads": {"reports": {"resource_class": "mediumrc", "steps": queries},
                          "loads": {"after": ["reports"], "steps": loads}}}


def measure_advice(program: str) -> bool:
    """Prints the figures, and says whether the goal is met."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "mart.yaml"
        path.write_text(json.dumps(scenario()), encoding="utf-8")
        alone = run_once([program, "run", str(path)])
        run = run_once([program, "advise", str(path), "--jobs", "2", "--format", "json"])
    advice = json.loads(run.output)
    total, search = advice["total_time"], advice["search"]
    print(f"advise on {FACTS + DIMENSIONS} tables and {QUERIES} queries: {run.wall_s:.1f} s on two cores "
          f"(goal: under {MOST_WALL_S} s), {run.cpu_s:.1f} s of CPU, {run.memory_mb:.0f} MB; "
          f"one simulation takes {alone.cpu_s:.2f} s")
    print(f"  {search['simulations']} simulations and {search['statements_timed']} statements timed alone; "
          f"{len(advice['changes'])} changes take the total time from {total['before_s']:.0f} s to "
          f"{total['after_s']:.0f} s")
    return bool(run.wall_s < MOST_WALL_S and total["after_s"] < total["before_s"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", nargs="?", help="the poolsim to time; without it, prints the scenario")
    program = parser.parse_args().program
    if program is None:
        print(json.dumps(scenario(), indent=1))
    elif not measure_advice(program):
        sys.exit(1)


if __name__ == "__main__":
    main()
