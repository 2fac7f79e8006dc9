"""Times whole processes, and judges figures against goals."""
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent


@dataclass
class Run:
    wall_s: float
    cpu_s: float
    memory_mb: float
    output: str


def run_once(command: list[str]) -> Run:
    """A child's peak memory starts at its parent's, so the parent is GNU time, which is small."""
    with tempfile.NamedTemporaryFile("r") as peak_kib:
        start = time.perf_counter()
        with subprocess.Popen(["/usr/bin/time", "-q", "-f", "%M", "-o", peak_kib.name, *command],
                              stdout=subprocess.PIPE, encoding="utf-8") as process:
            assert process.stdout is not None
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        wall_s, memory_mb = time.perf_counter() - start, int(peak_kib.read()) * 1024 / 1e6
    if process.returncode != 0:
        sys.exit(f"'{' '.join(command)}' ended with status {process.returncode}")
    return Run(wall_s, usage.ru_utime + usage.ru_stime, memory_mb, output)


def run_in_turns(commands: list[list[str]], rounds: int) -> list[list[Run]]:
    """The runs of each command. Taking turns spreads any other load on the machine over all of them."""
    turns = [[run_once(command) for command in commands] for _ in range(rounds)]
    return [list(runs) for runs in zip(*turns)]


def median(runs: list[Run]) -> Run:
    return Run(statistics.median(run.wall_s for run in runs), statistics.median(run.cpu_s for run in runs),
               statistics.median(run.memory_mb for run in runs), runs[0].output)


def judge(what: str, figure: str, goal: str, met: bool) -> bool:
    print(f"  {what:<26}{figure:>10}   goal: {goal:<22}{'met' if met else 'MISSED'}")
    return met


def describe(title: str, run: Run) -> None:
    print(f"{title}: {run.wall_s:.3f} s wall, {run.cpu_s:.3f} s CPU, {run.memory_mb:.1f} MB")
