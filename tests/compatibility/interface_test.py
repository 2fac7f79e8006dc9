"""The keys, options, views, files and fields that users rely on, tried together on one scenario.
usage: interface_test.py PROGRAM"""
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1)).resolve()
FILES = {
    "mart.yaml": """
format: 1
name: Sales mart
seed: 1
placement_seed: 1
start: 2023-11-01 00:00
duration: 24h
project: 2y
include: [base.yaml]
sql: [ddl/, {path: td/, dialect: teradata}]
variables: {Stage: stg}
pool:
  level: DW1000c
  cache: warm
  result_cache: false
  auto_create_statistics: true
  price_per_100_dwu_hour: 1.20
  profile: profile.yaml
  schedule:
    - {at: "01:30", every: 1d, action: resume}
    - {at: "07:00", every: 1d, level: DW2000c}
    - {at: "20:00", every: 1d, action: pause}
tables:
  Sales.Customer:
    rows: 2M
    distribution: replicate
    columns:
      ID: {type: bigint, unique: true}
      Name: {type: nvarchar(200), avg_length: 18}
      Country: {type: char(2), distinct: 40, top: {US: 55%, GB: 12%}}
  Sales.Sale:
    rows: 600M
    growth: 30%/y
    distribution: hash(ID)
    index: columnstore
    secondary_indexes: [[Customer]]
    partition: {column: Month, by: month, keep: 36mo, ahead: 2}
    sorted_by: SoldAt
    history: {loaded_every: 1d, resource_class: smallrc, maintenance: none}
    statistics: fresh
    columns:
      ID: {type: bigint, unique: true}
      Customer: {type: bigint, references: Sales.Customer.ID, zipf: 1.1, nulls: 2%}
      SoldAt: {type: datetime, from: 2023-08-01, to: 2023-10-31}
      Month: {type: int, from: 20230801, to: 20231001, grain: month, follows: SoldAt}
      Price: {type: "decimal(10,2)", distinct: 50k}
      Store: int
  Stage.Sale: {like: Sales.Sale, rows: 0, index: heap, partition: {by: none}}
workloads:
  dashboard:
    user: bi
    resource_class: smallrc
    rate: 20/h
    between: ["08:00", "18:00"]
    days: [mon, tue, wed, thu, fri]
    max_connections: 10
    mix:
      - name: by_customer
        weight: 3
        sql: SELECT SUM(Price) FROM Sales.Sale WHERE Customer = @who AND Month >= @since
        params: {who: {from_column: Sales.Customer.ID}, since: $month_start-1mo}
      - {name: page, parallel: [{file: visuals/}]}
      - file: queries/*.sql
  analysts: {at: "09:00", clients: 8, think: 30s, repeat: 20, log: {file: history.csv, replay: mix}}
  land:
    resource_class: largerc
    at: "02:00"
    every: 1d
    steps:
      - name: copy
        load: {into: Stage.Sale, rows: 7M, method: copy, format: parquet, files: 60,
               values: {SoldAt: $today-1d, Customer: {top: {-1: 40%}}},
               matches: {table: Sales.Sale, columns: [ID], share: 5%, within: 7d}}
  transform:
    after: [land]
    on_failure: stop
    steps:
      - scale: DW3000c
      - slide: Sales.Sale
      - {sql: EXEC Sales.Absorb, cancel_after: 2h}
files:
  "*/sales/2023/*": {rows: 7M, files: 60, total_size: 400MB}
procedures:
  etl.Audit: {steps: [{sql: "UPDATE stg.Runs SET done = 1", rows_affected: 1}]}
targets:
  - {workload: dashboard, p95: 1min}
  - {workload: transform, done_by: "06:00"}
  - {cost_per_month: 50000}
""",
    "base.yaml": "pool: {level: 100}",
    "profile.yaml": "format: 1",
    "ddl/stage.sql": """
CREATE TABLE $(Stage).Runs (done int)
GO
CREATE PROC Sales.Absorb AS
  INSERT INTO Sales.Sale SELECT * FROM Stage.Sale WHERE ID NOT IN (SELECT ID FROM Sales.Sale);
  TRUNCATE TABLE Stage.Sale;
  EXEC etl.Audit;
""",
    "td/store.sql": "CREATE MULTISET TABLE Old.Store (ID INTEGER) PRIMARY INDEX (ID);",
    "visuals/countries.sql": "SELECT Country, COUNT(*) FROM Sales.Customer GROUP BY Country",
    "queries/dearest.sql": "SELECT MAX(Price) FROM Sales.Sale",
    "history.csv": "sql,count\nSELECT COUNT(*) FROM Sales.Customer,3\n",
    "small.yaml": """
tables: {T: {rows: 100M, columns: {a: int, b: int}}}
workloads:
  w:
    steps:
      - {name: a, sql: "SELECT a, COUNT(*) FROM T GROUP BY a"}
      - {name: b, sql: SELECT MAX(b) FROM T}
      - {name: c, sql: SELECT COUNT(DISTINCT b) FROM T}
targets: [{workload: w, max: 1h}]
""",
    "timings.csv": "name,seconds\na,3\nb,1\nc,4\n",
}
FIGURES = "mean p50 p95 p99 max"
TIMES = {"latency_s": FIGURES, "queue_wait_s": FIGURES, "lock_wait_s": FIGURES}


class Interface(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        for name, text in FILES.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_text(text)

    def poolsim(self, *arguments, status=0):
        done = subprocess.run([PROGRAM, *arguments], cwd=self.folder, capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def json(self, *arguments):
        return json.loads(self.poolsim(*arguments, "--format", "json").stdout)

    def holds(self, value, names, **inner):
        self.assertEqual(set(names.split()) - set(value), set())
        for key, inner_names in inner.items():
            self.holds(value[key][0] if isinstance(value[key], list) else value[key], inner_names)

    def test_a_scenario_with_every_part_runs_and_gives_every_field(self):
        result = self.json("run", "mart.yaml", "--strict")
        self.holds(result, "format version seed scenario skipped snapshots",
                   pool="level nodes simulated_s cost_usd compute_cost_usd cost_usd_per_month peak_running "
                        "peak_queued peak_tempdb_bytes cpu_pct memory_granted_pct saturated",
                   targets="target actual met", findings="code severity object message fix basis",
                   assumptions="object field value reason",
                   column_usage="table column joins filters group_bys",
                   read="files statements tables views procedures coverage_pct")
        self.holds(result["tables"]["Sales.Sale"],
                   "rows size_bytes distribution index partitions rows_per_distribution skew_pct "
                   "max_over_mean empty_distributions", placement="p5 p50 p95 floor",
                   rowgroups="compressed open closed compressed_rows delta_rows deleted_rows "
                             "mean_compressed_rows trim_reasons")
        self.holds(result["tables"], "stg.Runs Old.Store")
        workloads = result["workloads"]
        self.holds(workloads["dashboard"], "completed failed rejected unfinished peak_running",
                   statements="by_customer page countries dearest", **TIMES)
        self.holds(workloads["dashboard"]["statements"]["by_customer"],
                   "completed failed errors moves moved_bytes scanned_bytes spilled_bytes log_bytes", **TIMES)
        self.assertEqual([workloads[name]["completed"] for name in ("analysts", "land", "transform")],
                         [8 * 20, 1, 1])

    def test_every_command_that_reads_a_scenario_takes_the_common_options(self):
        common = ["--set", "name=x", "--with", "base.yaml", "--seed", "3", "--jobs", "1", "--strict"]
        for command, *rest in [["run"], ["check"], ["explain", "a"], ["show", "row-groups", "T"],
                               ["sweep", "--vary", "pool.cache=warm,cold"], ["compare", "small.yaml"],
                               ["size"], ["advise", "--rules"], ["calibrate", "--observed", "timings.csv"]]:
            with self.subTest(command):
                printed = self.json(command, "small.yaml", *rest, *common, "--out", command)
                self.assertEqual(json.loads((self.folder / command / "result.json").read_text()), printed)
                self.assertLessEqual({".html", ".csv"}, {f.suffix for f in (self.folder / command).iterdir()})

    def test_a_strict_import_refuses_what_it_would_skip(self):
        self.poolsim("import", "td", "--dialect", "teradata", "--strict")
        (self.folder / "td/broken.sql").write_text("CREATE TABLE Broken (")
        self.assertIn("warning", self.poolsim("import", "td", "--dialect", "teradata").stderr)
        refusal = self.poolsim("import", "td", "--dialect", "teradata", "--strict", status=2)
        self.assertEqual(refusal.stdout, "")
        self.assertIn("broken.sql:1", refusal.stderr)

    def test_rows_that_match_within_a_week_join_no_older_ones(self):
        def joined(name, condition):
            return (f"CREATE TABLE {name} WITH (DISTRIBUTION = ROUND_ROBIN) AS "
                    f"SELECT New.id FROM New JOIN T ON New.id = T.id WHERE T.day {condition} '2024-12-01'")

        columns = {"id": {"type": "bigint", "unique": True},
                   "day": {"type": "date", "from": "2024-01-01", "to": "2024-12-31"}}
        load = {"into": "New", "rows": "1M",
                "matches": {"table": "T", "columns": ["id"], "share": "5%", "within": "7d"}}
        (self.folder / "s.yaml").write_text(json.dumps({
            "tables": {"T": {"rows": "100M", "sorted_by": "day", "columns": columns},
                       "New": {"like": "T", "rows": 0}},
            "workloads": {"w": {"steps": [{"load": load}, joined("Older", "<"), joined("Recent", ">=")]}}}))
        tables = self.json("run", "s.yaml")["tables"]
        self.assertEqual([tables["Older"]["rows"], tables["Recent"]["rows"]], [0, 50_000])


if __name__ == "__main__":
    unittest.main()
