"""How the cost of a run grows with nodes, clients, requests, tables and partitions."""
import json
import tempfile
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from harness import HERE, Run, describe, judge, median, run_in_turns, run_once

CROWD = HERE / "crowd.yaml"
REQUESTS = 25_600
NATIVE_REQUESTS = 64
LEAST_OVER_NATIVE = 100
MOST_SPREAD = 2
MOST_ERROR = 0.01
MOST_TENFOLD_TIME = 12
MOST_TENFOLD_MEMORY = 1.2
MOST_EXTREME_WALL_S = 10  # "seconds"
MOST_EXTREME_MEMORY_MB = 1000
JOINED = 30
# A level admits only so many: 20 on one node, and 128 from 12 nodes on.
CROWDS = (("DW500c", 1), ("DW500c", 20), ("DW3000c", 1), ("DW3000c", 32), ("DW6000c", 128), ("DW30000c", 1),
          ("DW30000c", 32), ("DW30000c", 128))


def crowd_command(program: str, clients: int, requests: int, *settings: str) -> list[str]:
    command = [program, "run", str(CROWD), "--format", "json"]
    for setting in (f"workloads.crowd.clients={clients}", f"workloads.crowd.repeat={requests // clients}",
                    *settings):
        command += ["--set", setting]
    return command


def crowd_of(run: Run) -> dict[str, Any]:
    crowd: dict[str, Any] = json.loads(run.output)["workloads"]["crowd"]
    if crowd["failed"]:
        raise SystemExit("a request of the crowd failed")
    return crowd


def rate_of(run: Run) -> float:
    return float(crowd_of(run)["completed"] / run.cpu_s)


def measure_backends(program: str, rounds: int) -> list[bool]:
    command = crowd_command(program, 32, REQUESTS)
    folded, exact, native = map(median, run_in_turns(
        [command, command + ["--backend", "exact"],
         crowd_command(program, 32, NATIVE_REQUESTS) + ["--backend", "native"]], rounds))
    print(f"Crowd, requests per CPU second: {rate_of(folded):.0f} folded, {rate_of(exact):.0f} exact, "
          f"{rate_of(native):.1f} native")
    gain = rate_of(folded) / rate_of(native)
    return [judge("times native SimGrid", f"{gain:.0f}", f"at least {LEAST_OVER_NATIVE}",
                  gain >= LEAST_OVER_NATIVE)]


def measure_spread(program: str, rounds: int) -> list[bool]:
    """A tenth of the crowd's rows, so that 128 requests fit in tempdb."""
    common = ["workloads.crowd.resource_class=staticrc10", "workloads.crowd.think=1s",
              "tables.Sales.rows=200M", "tables.Customer.rows=50M", "tables.Product.rows=40M"]
    skew = [f"tables.Sales.columns.{key}.zipf=1.1" for key in ("CustomerID", "ProductID")]
    cases = [(level, clients, skewed) for skewed in (False, True) for level, clients in CROWDS]
    commands = [crowd_command(program, clients, REQUESTS, f"pool.level={level}", *common, *skew * skewed)
                for level, clients, skewed in cases]
    runs = [median(each) for each in run_in_turns(commands, rounds)]
    print("Crowds of other sizes: requests per CPU second, and the error of mean latency against exact")
    errors = []
    for (level, clients, skewed), command, run in zip(cases, commands, runs):
        exact = run_once(command + ["--backend", "exact"])
        errors.append(crowd_of(run)["latency_s"]["mean"] / crowd_of(exact)["latency_s"]["mean"] - 1)
        print(f"  {level:<9}{clients:>4} clients, {'skewed' if skewed else 'even':<7}{rate_of(run):>8.0f}"
              f"{errors[-1]:>+9.2%}")
    spread = max(map(rate_of, runs)) / min(map(rate_of, runs))
    worst = max(abs(error) for error in errors)
    return [judge("fastest over slowest", f"{spread:.2f}", f"at most {MOST_SPREAD}", spread <= MOST_SPREAD),
            judge("worst error", f"{worst:.2%}", f"at most {MOST_ERROR:.0%}", worst <= MOST_ERROR)]


def many_tables(count: int) -> dict[str, Any]:
    """Chains of thirty in which each table refers to the next. One query joins the first chain."""
    tables = {f"T{n}": {"rows": f"{1 + n * 37 % 200}M", "distribution": "hash(ID)", "columns": {
        "ID": {"type": "bigint", "unique": True},
        "NextID": ({"type": "bigint", "references": f"T{n + 1}.ID"} if (n + 1) % JOINED and n + 1 < count
                   else "bigint"),
        "Day": {"type": "date", "from": "2020-01-01", "to": "2024-12-31"},
        "Name": {"type": "nvarchar(50)", "distinct": 1000},
        "Amount": "decimal(10,2)"}} for n in range(count)}
    joins = " ".join(f"JOIN T{n} ON T{n}.ID = T{n - 1}.NextID" for n in range(1, JOINED))
    sql = f"SELECT T{JOINED - 1}.Name, SUM(T0.Amount) FROM T0 {joins} GROUP BY T{JOINED - 1}.Name"
    return {"pool": {"level": "DW3000c"}, "tables": tables, "workloads": {"join": {"sql": sql}}}


def many_partitions(count: int) -> dict[str, Any]:
    first = date(1980, 1, 1)
    days = {"type": "date", "from": str(first), "to": str(first + timedelta(days=count - 1))}
    return {"pool": {"level": "DW30000c"},
            "tables": {"Fact": {"rows": "1e12", "distribution": "hash(ID)",
                                "partition": {"column": "Day", "by": "day"},
                                "columns": {"ID": {"type": "bigint", "unique": True}, "Day": days,
                                            "Store": {"type": "int", "distinct": 500}}}},
            "workloads": {"night": {"steps": [
                {"load": {"into": "Fact", "rows": "100M"}},
                {"sql": "SELECT Store, COUNT_BIG(*) FROM Fact GROUP BY Store"},
                {"sql": "SELECT COUNT_BIG(*) FROM Fact WHERE Day < '1981-01-01'"}]}}}


def judge_tenfold(title: str, small: Run, large: Run) -> bool:
    if any(each["failed"] for each in json.loads(large.output)["workloads"].values()):
        raise SystemExit(f"a request failed with {title}")
    describe(f"A tenth of {title}", small)
    describe(title, large)
    growth = large.cpu_s / small.cpu_s
    return judge("time over a tenth's", f"{growth:.1f}", f"at most {MOST_TENFOLD_TIME}",
                 growth <= MOST_TENFOLD_TIME)


def measure_growth(program: str, rounds: int) -> list[bool]:
    small, large = map(median, run_in_turns(
        [crowd_command(program, 32, requests) for requests in (REQUESTS, 10 * REQUESTS)], rounds))
    memory = large.memory_mb / small.memory_mb
    met = [judge_tenfold(f"{10 * REQUESTS} requests", small, large),
           judge("memory over a tenth's", f"{memory:.2f}", f"at most {MOST_TENFOLD_MEMORY}",
                 memory <= MOST_TENFOLD_MEMORY)]
    for make, count, what in ((many_tables, 5000, f"tables with a {JOINED}-way join"),
                              (many_partitions, 15_000, "partitions of 1e12 rows")):
        with tempfile.TemporaryDirectory() as folder:
            commands = []
            for size in (count // 10, count):
                file = Path(folder) / f"{size}.yaml"
                file.write_text(json.dumps(make(size)), encoding="utf-8")
                commands.append([program, "run", str(file), "--format", "json"])
            small, large = map(median, run_in_turns(commands, rounds))
        met += [judge_tenfold(f"{count} {what}", small, large),
                judge("wall time", f"{large.wall_s:.1f} s", f"under {MOST_EXTREME_WALL_S} s",
                      large.wall_s < MOST_EXTREME_WALL_S),
                judge("peak memory", f"{large.memory_mb:.0f} MB", f"under {MOST_EXTREME_MEMORY_MB} MB",
                      large.memory_mb < MOST_EXTREME_MEMORY_MB)]
    return met
