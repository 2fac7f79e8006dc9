"""Files of format 1 still open whole, and results still have every field that they had. Figures may change.
usage: compatibility_test.py PROGRAM"""
import json
import subprocess
import sys
import unittest
from pathlib import Path

import yaml  # type: ignore[import]

SAVED = Path(__file__).resolve().parent / "format1"
PROGRAM = Path(sys.argv.pop(1)).resolve()
RUN = ["run", "scenario.yaml", "--set", "pool.profile=profile.yaml"]
SWEEP = ["sweep", "scenario.yaml", "--vary", "pool.level=DW1000c,DW2000c", "--replications", "2"]
# Objects whose keys are outcomes of the model, and not fields.
KEYED_BY_OUTCOME = {"errors", "trim_reasons", "unmeasured_pct"}
KINDS = {dict: "object", list: "list", str: "text", bool: "boolean", int: "number", float: "number"}


def saved(name):
    text = (SAVED / name).read_text()
    return json.loads(text) if name.endswith(".json") else yaml.safe_load(text)


def fields(value, path=()):
    """Each path with the kind of its value. The items of a list share one path."""
    yield path, KINDS.get(type(value))
    if isinstance(value, list):
        for item in value:
            yield from fields(item, (*path, "[]"))
    elif isinstance(value, dict) and not KEYED_BY_OUTCOME.intersection(path[-1:]):
        for key, item in value.items():
            yield from fields(item, (*path, key))


def lost_fields(old, new):
    """The old fields that are gone, or hold another kind of value. One that was null may hold anything."""
    now = set(fields(new))
    now |= {(path, None) for path, _ in now}
    return sorted(f"{'.'.join(path)} ({kind})" for path, kind in set(fields(old)) - now)


class Format1(unittest.TestCase):
    def poolsim(self, *arguments):
        done = subprocess.run([PROGRAM, *arguments, "--strict", "--format", "json"], cwd=SAVED,
                              capture_output=True, encoding="utf-8")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return json.loads(done.stdout)

    def test_the_scenario_opens_whole(self):
        scenario, result = saved("scenario.yaml"), self.poolsim("run", "scenario.yaml")
        self.assertEqual(result["skipped"], [])
        self.assertEqual({path for path, _ in fields(result["scenario"])},
                         {path for path, _ in fields(scenario)})
        self.assertEqual(set(result["tables"]), set(scenario["tables"]))
        self.assertEqual(result["workloads"]["dashboard"]["group"], "reports")
        self.assertEqual(result["workloads"]["analysts"]["completed"], 2 * 3)
        self.assertEqual(result["workloads"]["publish"]["completed"], 1)
        self.assertEqual([target["met"] for target in result["targets"]], [True] * 3)

    def test_the_profile_opens_whole(self):
        profile, result = saved("profile.yaml"), self.poolsim(*RUN)
        for kind, errors in profile.pop("errors").items():
            self.assertEqual(result["profile_errors"][kind], errors)
        settings = [f"--set=pool.profile.{key}={value}" for key, value in profile.items() if key != "format"]
        self.assertEqual(len(settings), 10)

        def times(run):
            return {name: workload["latency_s"] for name, workload in run["workloads"].items()}

        self.assertEqual(times(result), times(self.poolsim("run", "scenario.yaml", *settings)))
        self.assertNotEqual(times(result), times(self.poolsim("run", "scenario.yaml")))

    def test_saved_results_open_whole(self):
        run, sweep = saved("run.json"), saved("sweep.json")
        opened = self.poolsim("compare", "run.json", "sweep.json")["runs"]
        self.assertEqual([each["result"] for each in opened],
                         [run, *(each["result"] for each in sweep["runs"])])

    def test_every_field_is_still_written(self):
        for name, command in (("run.json", RUN), ("sweep.json", SWEEP)):
            with self.subTest(name):
                result = self.poolsim(*command)
                self.assertEqual(result["format"], 1)
                self.assertEqual(lost_fields(saved(name), result), [])

    def test_a_lost_or_changed_field_would_be_noticed(self):
        changed = saved("run.json")
        del changed["workloads"]["land"]["latency_s"]["p95"]
        changed["seed"] = "7"
        self.assertEqual(lost_fields(saved("run.json"), changed),
                         ["seed (number)", "workloads.land.latency_s.p95 (number)"])


if __name__ == "__main__":
    unittest.main()
