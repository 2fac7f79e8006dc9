"""Measures `poolsim import` on a generated project, beside sqlglot."""
import logging
import sys
import tempfile
import time
from pathlib import Path

import sqlglot

from harness import judge, median, run_in_turns
from project_files import FILES_IN_A_HUNDRED, write_project

FILES = 10_000
MOST_WALL_S = 10  # "in seconds"
LEAST_SPEEDUP = 10
MOST_COST_OF_TEN_TIMES = 12


def parse_with_sqlglot(folder: Path) -> tuple[float, int]:
    """CPU seconds, and the files that it gave up on. Like poolsim, it reads on past a fault."""
    logging.disable()
    failures = 0
    start = time.process_time()
    for path in folder.rglob("*.sql"):
        data = path.read_bytes()
        try:
            sqlglot.parse(data.decode("utf-16" if data.startswith(b"\xff\xfe") else "utf-8-sig"), read="tsql",
                          error_level=sqlglot.ErrorLevel.IGNORE)
        except Exception:  # its own faults come as any kind
            failures += 1
    return time.process_time() - start, failures


def measure_import(program: str, runs: int) -> list[bool]:
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small"), Path(folder, "large")
        write_project(small, FILES // 10)
        size = write_project(large, FILES)
        tenth, whole = map(median, run_in_turns([[program, "import", str(path)] for path in (small, large)],
                                                min(runs, 3)))
        other_s, failures = parse_with_sqlglot(large)
    tables = FILES // 100 * FILES_IN_A_HUNDRED["table"]
    if whole.output.count("    rows: ") != tables or "is skipped" in whole.output:
        sys.exit("import did not understand the whole project")
    print(f"Import of {FILES:,} files ({size / 1e6:.1f} MB): {whole.cpu_s:.2f} s of CPU, "
          f"{whole.memory_mb:.0f} MB")
    print(f"sqlglot {sqlglot.__version__} parses them in {other_s:.1f} s, and gives up on {failures}")
    return [judge("wall time", f"{whole.wall_s:.2f} s", f"under {MOST_WALL_S} s", whole.wall_s < MOST_WALL_S),
            judge("against sqlglot", f"{other_s / whole.cpu_s:.1f} x", f"at least {LEAST_SPEEDUP} x",
                  other_s >= LEAST_SPEEDUP * whole.cpu_s),
            judge("ten times the files", f"{whole.cpu_s / tenth.cpu_s:.1f} x",
                  f"at most {MOST_COST_OF_TEN_TIMES} x", whole.cpu_s <= MOST_COST_OF_TEN_TIMES * tenth.cpu_s)]


if __name__ == "__main__":
    sys.exit(0 if all(measure_import(sys.argv[1], 3)) else 1)
