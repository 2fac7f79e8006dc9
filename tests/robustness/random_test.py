"""What must hold of any run. POOLSIM_SEEDS=FIRST-LAST tries other scenarios."""
import json
import os
import re
import unittest

from capped import Capped
from random_scenario import Maker

FIRST, LAST = map(int, os.environ.get("POOLSIM_SEEDS", "1-80").split("-"))
ENDS = ("completed", "failed", "rejected", "unfinished")


def numbers(value, path=""):
    if isinstance(value, (dict, list)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers(item, f"{path}.{key}")
    elif isinstance(value, (int, float)):
        yield path, value


class RandomScenarios(Capped):
    def check_numbers(self, result):
        for path, number in numbers([result[key] for key in ("pool", "tables", "workloads", "timeline")]):
            self.assertTrue(0 <= number < 1e30, f"{path} is {number}")
        # JSON writes NaN as null, so what must have a value is asked for by name.
        pool = result["pool"]
        parts = [pool["idle_cost_usd"], pool["own_work_cost_usd"]]
        parts += [workload["cost_usd"] for workload in result["workloads"].values()]
        self.assertAlmostEqual(sum(parts), pool["compute_cost_usd"], delta=1e-6 * pool["compute_cost_usd"])
        self.assertLessEqual(max(pool["cpu_pct"], pool["memory_granted_pct"]), 100.001)
        for workload in result["workloads"].values():
            for timed in (workload, *workload["statements"].values()):
                if timed["completed"] > 0:
                    times = timed["latency_s"]
                    self.assertTrue(times["p50"] <= times["p95"] <= times["p99"] <= times["max"], times)

    def check_requests(self, case, result):
        workloads = result["workloads"]
        own = result["pool"]["requests"] - sum(each["requests"] for each in workloads.values())
        if any(table["distribution"] == "replicate" for table in result["tables"].values()):
            self.assertGreaterEqual(own, 0)  # the pool's own requests rebuild replicas
        else:
            self.assertEqual(own, 0)
        for name, arrivals in case.arrivals.items():
            self.assertEqual(sum(workloads[name][end] for end in (*ENDS, "skipped")), arrivals, name)
        for name, workload in workloads.items():
            if "duration" not in case.scenario:
                self.assertEqual(workload["unfinished"], 0, f"{name} is stuck")
            if "mix" in case.scenario["workloads"][name]:
                entries = [each for each in workload["statements"].values() if not each.get("page")]
                self.assertEqual(sum(each["completed"] for each in entries), workload["completed"], name)

    def check_rows(self, case, result):
        for name, table in result["tables"].items():
            self.assertEqual(sum(table["rows_per_distribution"]), table["rows"], name)
            groups = table["rowgroups"]
            if table["index"].startswith(("columnstore", "ordered")):
                stored = groups["compressed_rows"] + groups["delta_rows"] - groups["deleted_rows"]
                self.assertEqual(stored, table["rows"], name)
                self.assertLessEqual(groups["compressed_rows"], groups["compressed"] * 2**20, name)
        least, most = dict(case.rows), dict(case.rows)
        for name, (table, rows) in case.loads.items():
            workload = result["workloads"][name]
            least[table] += rows * workload["completed"]
            most[table] += rows * sum(workload[end] for end in ENDS)  # a broken load may keep some batches
        for name in case.rows:
            if not self.may_be_in_a_transaction(result):
                self.assertGreaterEqual(result["tables"][name]["rows"], least[name], name)
            self.assertLessEqual(result["tables"][name]["rows"], most[name], name)

    @staticmethod
    def may_be_in_a_transaction(result):
        return any(workload["unfinished"] for workload in result["workloads"].values())

    def test_every_run_ends_conserves_and_repeats(self):
        for seed in range(FIRST, LAST + 1):
            with self.subTest(seed=seed):
                case = Maker(seed).make()
                self.write("s.yaml", json.dumps(case.scenario, indent=1))
                status, out, err = self.poolsim("run", "s.yaml", "--format", "json")
                self.assertEqual(status, 0, err)
                result = json.loads(out)
                self.check_numbers(result)
                self.check_requests(case, result)
                self.check_rows(case, result)
                status, text, err = self.poolsim("run", "s.yaml", "--out", "out")
                self.assertEqual(status, 0, err)
                self.assertTrue((self.folder / "out/result.json").read_text() == out, "the rerun differs")
                for printed in (text, out, *(file.read_text() for file in self.folder.glob("out/*.csv"))):
                    self.assertIsNone(re.search(r"\b(nan|inf)\b", printed))


if __name__ == "__main__":
    unittest.main()
