"""Random valid scenarios, each with the counts that its run must come to.

usage: random_scenario.py SEED    prints that scenario (JSON, which is YAML)
"""
import json
import random
import sys
from dataclasses import dataclass, field
from typing import Any

Map = dict[str, Any]

LEVELS = ["DW100c", "DW300c", "DW500c", "DW1000c", "DW2500c", "DW6000c", "DW30000c"]
CLASSES = ["smallrc", "mediumrc", "largerc", "xlargerc", "staticrc10", "staticrc40", "staticrc80"]
COLUMNS = "id, k, d, c, v"
MINUTES = 120  # of a run that has a duration


@dataclass
class Case:
    scenario: Map = field(default_factory=dict)
    arrivals: dict[str, int] = field(default_factory=dict)  # of the workloads whose timing fixes them
    rows: dict[str, int] = field(default_factory=dict)  # at the start, of tables that only loads may change
    loads: dict[str, tuple[str, int]] = field(default_factory=dict)  # table and rows, by workload


class Maker:
    def __init__(self, seed: int):
        self.random = random.Random(seed)
        self.seed = seed
        self.case = Case()
        self.definitions: list[str] = []
        self.tables = [f"T{i}" for i in range(self.random.randint(2, 4))]
        self.written = self.random.sample(self.tables, self.random.randint(1, len(self.tables) - 1))
        self.partitioned = [table for table in self.tables if self.chance(0.5)]
        self.is_timed = self.chance(0.7)

    def pick(self, *choices: Any) -> Any:
        return self.random.choice(choices)

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def some(self, **keys: Any) -> Map:
        return {key: value for key, value in keys.items() if self.chance(0.3)}

    def day(self) -> str:
        return f"'{self.pick(2022, 2024, 2024, 2025)}-{self.random.randint(1, 12):02}-{self.pick(10, 28)}'"

    def table(self, name: str) -> Map:
        rows = self.pick(0, 1, 59, 61, *(int(10 ** self.random.uniform(2, 10)) for _ in range(8)))
        if name not in self.written:
            self.case.rows[name] = rows
        distribution = self.pick("hash(id)", "hash(k)", "hash(c)", "hash(d)", "hash(k, c)", "round_robin",
                                 "replicate" if rows < 1e8 else "round_robin")
        index = self.pick("columnstore", "columnstore", "ordered(d)", "heap", "clustered(id)",
                          "clustered(d, k)")
        skew = self.pick({}, {"zipf": self.pick(0.5, 1, 3)}, {"top": {"-1": "60%"}}, {"nulls": "100%"},
                         {"nulls": "30%", "top": {"7": "70%"}})
        partition = self.pick({"by": self.pick("year", "quarter", "month"), "ahead": self.pick(0, 2)},
                              {"boundaries": ["2024-03-01", "2024-09-15"],
                               "range": self.pick("left", "right")})
        history = {"loaded_every": self.pick("1d", "1w", "1mo"), "resource_class": self.pick(*CLASSES),
                   "maintenance": self.pick("none", "reorganize", "rebuild")}
        columns = {"id": {"type": "bigint", "unique": True},
                   "k": {"type": "int", "distinct": self.pick(2, 60, 5000, 1000000), **skew},
                   "d": {"type": "date", "from": "2024-01-01", "to": "2024-12-31"},
                   "c": {"type": self.pick("char(2)", "nvarchar(200)"), "distinct": 40, "top": {"US": "55%"}},
                   "v": self.pick("decimal(10,2)", "float", "money")}
        return {"rows": rows, "distribution": distribution, "index": index, "columns": columns,
                **({"partition": {"column": "d", "keep": "6mo", **partition}}
                   if name in self.partitioned else {}),
                **self.some(history=history, statistics="missing", sorted_by="d", secondary_indexes=[["k"]])}

    def condition(self, alias: str = "") -> str:
        return self.pick("{0}id = 17", "{0}k = -1", "{0}k IS NULL", "{0}k IN (1, 2, 7)", "{0}c = 'US'",
                         "{0}c LIKE 'A%' OR {0}v > 5", "{0}d < {1}", "{0}d >= {1}", "{0}d = {1}",
                         "{0}d BETWEEN {1} AND {2}", "{0}id % 3 = 0", "1 = 0", "1 = 1"
                         ).format(alias, self.day(), self.day())

    def query(self) -> str:
        a, b, where = self.pick(*self.tables), self.pick(*self.tables), self.condition("a.")
        join = self.pick("JOIN", "LEFT JOIN", "FULL JOIN")
        return self.pick(
            f"SELECT COUNT(*) FROM {a} a WHERE {where}",
            f"SELECT TOP 10 * FROM {a} a WHERE {where} ORDER BY v",
            f"SELECT c, COUNT(DISTINCT k), SUM(v) FROM {a} a WHERE {where} GROUP BY c",
            f"SELECT b.c, SUM(a.v) FROM {a} a {join} {b} b ON a.{self.pick('k', 'id')} = b.id "
            f"WHERE {where} GROUP BY b.c",
            f"SELECT COUNT(*) FROM {a} a WHERE {self.pick('', 'NOT')} EXISTS "
            f"(SELECT 1 FROM {b} WHERE k = a.k)",
            f"SELECT TOP 5 RANK() OVER (PARTITION BY k ORDER BY d) FROM {a} a WHERE {where}",
            f"SELECT k FROM {a} a WHERE {where} {self.pick('UNION', 'EXCEPT', 'INTERSECT')} "
            f"SELECT k FROM {b}")

    def write(self) -> str:
        target, source, where = self.pick(*self.written), self.pick(*self.tables), self.condition()
        return self.pick(
            f"INSERT INTO {target} SELECT TOP 2000000 {COLUMNS} FROM {source} WHERE {where}",
            f"INSERT INTO {target} VALUES (1, 2, {self.day()}, 'US', 3)",
            f"UPDATE {target} SET {self.pick('v = v + 1', 'k = 7', 'd = ' + self.day())} WHERE {where}",
            f"DELETE FROM {target} WHERE {where}",
            f"DELETE FROM {target} WHERE id IN (SELECT id FROM {source} WHERE {where})",
            f"TRUNCATE TABLE {target}",
            f"MERGE {target} t USING (SELECT TOP 500000 * FROM {source} WHERE {where}) s ON t.id = s.id "
            "WHEN MATCHED THEN UPDATE SET v = s.v "
            "WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.k, s.d, s.c, s.v);",
            self.upkeep())

    def upkeep(self) -> str:
        """What must leave any table its rows."""
        table = self.pick(*self.tables)
        return self.pick(
            f"ALTER INDEX ALL ON {table} {self.pick('REBUILD', 'REORGANIZE')}",
            f"UPDATE STATISTICS {table}",
            f"ALTER TABLE {self.pick(*self.partitioned)} {self.pick('SPLIT', 'MERGE')} RANGE ('2024-03-01')"
            if self.partitioned else "SELECT 1",
            f"BEGIN TRAN; DELETE FROM {table} WHERE {self.condition()}; ROLLBACK",
            f"UPDATE {table} SET v = 0 WHERE {self.condition()}",
            f"CREATE TABLE #t WITH (DISTRIBUTION = {self.pick('HASH(k)', 'ROUND_ROBIN')}) AS "
            f"SELECT * FROM {table} WHERE {self.condition()}; SELECT COUNT(*) FROM #t; DROP TABLE #t")

    def transaction(self) -> str:
        changes = [f"UPDATE {self.pick(*self.tables)} SET v = 1 WHERE {self.condition()}" for _ in range(2)]
        return f"BEGIN TRAN; {changes[0]}; {self.query()}; {changes[1]}; {self.pick('COMMIT', 'ROLLBACK')}"

    def call(self) -> str:
        name = f"P{len(self.definitions)}"
        body = self.pick(self.query, self.write, self.transaction)()
        self.definitions.append(f"CREATE PROCEDURE {name} @n int AS BEGIN\n" + self.pick(
            f"WHILE @n > 0 BEGIN {body}; SET @n -= 1 END",
            f"IF @n > 1 BEGIN {body} END ELSE THROW 50000, 'too few', 1",
            f"BEGIN TRY {body} END TRY BEGIN CATCH IF @@TRANCOUNT > 0 ROLLBACK END CATCH") + "\nEND")
        return f"EXEC {name} {self.random.randint(0, 3)}"

    def load(self, table: str) -> Map:
        method = self.pick("copy", "polybase", "bcp", "insert")
        rows = self.pick(1, 7) if method == "insert" else self.pick(0, 1, 102_400, 6_200_000, 70_000_000)
        files = self.some(format=self.pick("csv", "gzip", "orc"), files=self.pick(1, 60))
        return {"into": table, "method": method, "rows": rows, **(files if method == "copy" else {}),
                **self.some(values={"d": "$today"})}

    def entry(self) -> Map:
        if self.windows and self.chance(0.2):
            return {"slide": self.pick(*self.windows)}
        if self.chance(0.03):
            return {"scale": self.pick(*LEVELS)}
        if self.chance(0.1):
            return {"parallel": [{"sql": self.query()} for _ in range(self.random.randint(1, 4))]}
        if self.chance(0.1):
            return {"load": self.load(self.pick(*self.written))}
        if self.chance(0.1):
            table = self.pick(*self.tables)
            return {"sql": f"SELECT SUM(v) FROM {table} WHERE c = @c", "params": {"c": ["US", "GB"]}}
        sql = self.pick(self.query, self.query, self.write, self.write, self.transaction, self.call)()
        return {"sql": sql, **({"cancel_after": self.pick("10ms", "2s", "1min")} if self.chance(0.2) else {})}

    def timing(self, name: str, earlier: list[str]) -> Map:
        count = self.random.randint(1, 6)
        kind = self.pick("every", "rate", "clients", "after" if earlier else "every")
        if kind == "after":
            return {"after": self.random.sample(earlier, min(len(earlier), self.pick(1, 2)))}
        if kind == "clients":
            clients = self.pick(1, 2, 6)
            if not self.is_timed:
                self.case.arrivals[name] = clients * count
            return {"clients": clients, "repeat": count, **self.some(think="20s")}
        overlap = self.some(overlap=self.pick("skip", "queue"))
        if kind == "every" and self.is_timed:
            minutes = self.pick(7, 25, 50)
            self.case.arrivals[name] = MINUTES // minutes + 1
            return {"every": f"{minutes}min", **overlap}
        self.case.arrivals[name] = count
        return {kind: "1s" if kind == "every" else "1/s", "repeat": count, **overlap}

    def workload(self, name: str, earlier: list[str]) -> Map:
        loaded = [table for table, _ in self.case.loads.values()]
        table = self.pick(*self.case.rows)
        if self.chance(0.3) and table not in loaded:
            load = self.load(table)
            self.case.loads[name] = (table, load["rows"])
            work = {"steps": [{"load": load}]}
        else:
            work = {self.pick("mix", "steps"): [self.entry() for _ in range(self.random.randint(1, 3))],
                    **self.some(retries=2, on_failure="continue")}
        return {**self.timing(name, earlier), **work,
                **self.some(resource_class=self.pick(*CLASSES), user=f"user{self.pick(0, 1)}",
                            max_connections=2)}

    def group(self, number: int) -> None:
        self.definitions.append(
            f"CREATE WORKLOAD GROUP G{number} WITH (MIN_PERCENTAGE_RESOURCE = {self.pick(0, 25, 50)}, "
            f"CAP_PERCENTAGE_RESOURCE = {self.pick(50, 100)}, "
            f"REQUEST_MIN_RESOURCE_GRANT_PERCENT = {self.pick(5, 12.5, 25)}, "
            f"QUERY_EXECUTION_TIMEOUT_SEC = {self.pick(0, 0, 5)});\n"
            f"CREATE WORKLOAD CLASSIFIER C{number} WITH (WORKLOAD_GROUP = 'G{number}', "
            f"MEMBERNAME = 'user{number}', IMPORTANCE = {self.pick('LOW', 'NORMAL', 'HIGH')})")

    def schedule(self) -> list[Map]:
        first, second = self.pick("1s", "5s", "7min"), self.pick("8min", "51min")
        return self.pick([{"at": first, "action": "pause"}, {"at": second, "action": "resume"}],
                         [{"at": at, "level": self.pick(*LEVELS)} for at in (first, second)])

    def make(self) -> Case:
        tables = {name: self.table(name) for name in self.tables}
        self.windows = [name for name in self.written if "by" in tables[name].get("partition", {})]
        if self.chance(0.2):
            self.definitions.append("CREATE MATERIALIZED VIEW V WITH (DISTRIBUTION = HASH(c)) AS SELECT c, "
                                    f"COUNT_BIG(*) AS n FROM dbo.{self.pick(*self.tables)} GROUP BY c")
        for number in range(self.pick(0, 1, 2)):
            self.group(number)
        workloads: Map = {}
        for number in range(self.random.randint(1, 5)):
            workloads[f"w{number}"] = self.workload(f"w{number}", list(workloads))
        pool = self.some(cache="cold", result_cache=True, auto_create_statistics=False,
                         schedule=self.schedule())
        self.case.scenario = {"seed": self.seed, "pool": {"level": self.pick(*LEVELS), **pool},
                              "tables": tables, "workloads": workloads,
                              **({"sql": self.definitions} if self.definitions else {}),
                              **({"duration": f"{MINUTES}min"} if self.is_timed else {})}
        return self.case


if __name__ == "__main__":
    print(json.dumps(Maker(int(sys.argv[1])).make().scenario, indent=1))
