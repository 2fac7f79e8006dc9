"""Measures whole runs of poolsim against its speed goals. Ends with status 1 if one is missed."""
import argparse
import sys
from pathlib import Path
from typing import Callable

import advice
import importing
import logs
import runs
import scaling
import studies
from harness import HERE

CASES: dict[str, Callable[[argparse.Namespace], list[bool]]] = {
    "tpch": lambda given: runs.measure_tpch(given.program, given.runs),
    "crowd": lambda given: runs.measure_throughput(given.program, given.baseline, given.runs),
    "backends": lambda given: scaling.measure_backends(given.program, given.runs),
    "spread": lambda given: scaling.measure_spread(given.program, given.runs),
    "growth": lambda given: scaling.measure_growth(given.program, given.runs),
    "nights": lambda given: runs.measure_nights(given.program, given.runs),
    "month": lambda given: runs.measure_month(given.program, given.baseline),
    "sweep": lambda given: studies.measure_sweep(given.program),
    "advise": lambda given: [advice.measure_advice(given.program)],
    "import": lambda given: importing.measure_import(given.program, given.runs),
    "log": lambda given: logs.measure_logs(given.program),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("program", help=argparse.SUPPRESS)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"{', '.join(CASES)} (default: all)")
    parser.add_argument("--baseline", type=Path, default=HERE / "baseline.py", metavar="FILE",
                        help="a Python script that prints 'N requests per CPU second'")
    parser.add_argument("--runs", type=int, default=3, metavar="N", help="runs to take each median of")
    options = parser.parse_intermixed_args()
    if options.runs < 1:
        parser.error("--runs must be 1 or more")
    if unknown := [case for case in options.cases if case not in CASES]:
        parser.error(f"unknown case '{unknown[0]}'; use {', '.join(CASES)}")
    met = [goal for case in options.cases or CASES for goal in CASES[case](options)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
