"""Query histories of 100,000 and a million requests, and one in which every statement differs."""
import csv
import json
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path

from harness import describe, judge, median, run_in_turns

REQUESTS = 1_000_000
SHAPES = 200
MOST_MEMORY_MB = 500
MOST_COST_OF_TEN_TIMES = 12
MOST_REFUSAL_S = 5
ROUNDS = 3
FIRST_REQUEST = datetime(2031, 1, 1)
GAP = timedelta(seconds=15)  # a million requests take six months

TABLES = {"s.Sale": {"rows": "2B", "distribution": "hash(Id)",
                     "columns": {"Id": "bigint", "Shop": "int", "Buyer": "bigint", "Price": "money"}},
          "s.Shop": {"rows": 900, "distribution": "replicate",
                     "columns": {"Shop": "int", "Town": "varchar(40)"}}}


def query(shape: int, luck: random.Random) -> str:
    """Nearly every text is new, which is the most that grouping has to remember."""
    shops = ", ".join(str(luck.randrange(900)) for _ in range(luck.randint(1, 6)))
    return (f"SELECT p.Town, SUM(s.Price) AS total_{shape}\nFROM s.Sale s JOIN s.Shop p ON p.Shop = s.Shop\n"
            f"WHERE s.Buyer = {luck.randrange(10**7)} AND s.Shop IN ({shops})\nGROUP BY p.Town")


def write_scenario(folder: Path, name: str, requests: int, shape_of: Callable[[int], int]) -> str:
    luck = random.Random(1)
    with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["request_id", "session_id", "status", "submit_time", "total_elapsed_time", "command"])
        for number in range(requests):
            rows.writerow([f"QID{number}", f"SID{number // 5}", "Completed", FIRST_REQUEST + number * GAP,
                           luck.randrange(100, 9000), query(shape_of(number), luck)])
    scenario = folder / f"{name}.yaml"
    scenario.write_text(json.dumps({"tables": TABLES, "workloads": {"all": {"log": f"{name}.csv"}}}))
    return str(scenario)


def measure_logs(program: str) -> list[bool]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        scenarios = [write_scenario(folder, f"log{size}", size, lambda number: number % SHAPES)
                     for size in (REQUESTS // 10, REQUESTS)]
        small, large = map(median, run_in_turns([[program, "check", scenario, "--format", "json"]
                                                 for scenario in scenarios], ROUNDS))
        all_differ = write_scenario(folder, "differ", REQUESTS, lambda number: number)
        start = time.perf_counter()
        refusal = subprocess.run([program, "check", all_differ], capture_output=True, text=True, check=False)
        refusal_s = time.perf_counter() - start
    describe(f"A log of {REQUESTS // 10:,} requests", small)
    describe(f"A log of {REQUESTS:,} requests", large)
    log = json.loads(large.output)["logs"][0]
    cost = large.cpu_s / small.cpu_s
    is_refused = refusal.returncode == 2 and "different statements" in refusal.stderr
    return [judge("requests covered", f"{log['covered']:,}", f"all, in {SHAPES} groups",
                  log["covered"] == REQUESTS and log["statements"] == SHAPES),
            judge("peak memory", f"{large.memory_mb:.0f} MB", f"under {MOST_MEMORY_MB} MB",
                  large.memory_mb < MOST_MEMORY_MB),
            judge("cost of ten times the log", f"{cost:.1f}", f"at most {MOST_COST_OF_TEN_TIMES}",
                  cost <= MOST_COST_OF_TEN_TIMES),
            judge("refusal if all differ", f"{refusal_s:.2f} s" if is_refused else "none",
                  f"under {MOST_REFUSAL_S} s", is_refused and refusal_s < MOST_REFUSAL_S)]
