"""Tries `poolsim schema` with a real validator. usage: schema_test.py PROGRAM"""
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import jsonschema
import yaml  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(Path(sys.argv.pop(1)).resolve())
SCHEMA = json.loads(subprocess.check_output([PROGRAM, "schema"]))
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
TABLE = "tables: {t: {rows: 10, columns: {a: int, b: int}}}\n"

# The reader and the schema must agree on each of these.
SOUND = [
    "Pool: {LEVEL: dw500C, Cache: COLD, result_cache: 'on', price_per_tb_month: '$1,500'}",
    "{format: 1, seed: '7', start: 20250131, duration: 1h30min, project: 0, pool: {level: 1000}}",
    "{start: 31 Jan 2025, duration: 2 hours, pool: {profile: {node_cores: 1k}}, targets: null}",
    "tables: {t: {rows: '1,000,000', growth: 5% per month, columns: {a: {type: int, top: {-1: 40 %}}}}}",
    "tables: {t: {rows: 1e9, distribution: HASH (a), secondary_indexes: [a, [a]], columns: {a: int}}}",
    "tables: {t: {rows: 2.5 million, index: Clustered(a), primary_key: a, columns: {a: int}}}",
    "sql: {text: 'CT t (a INT)', dialect: Teradata}",
    "duration: 1h\nworkloads: {w: {rate: 5/10min, resource_class: StaticRC10, sql: SELECT 1}}",
    "workloads: {w: {steps: [SELECT 1, {parallel: SELECT 2}, {sql: SELECT @a, params: {a: [1, 2]}}]}}",
    "workloads: {w: {dialect: netezza, mix: {sql: SELECT 1 LIMIT 1, weight: 0.5}}}",
    "workloads: {w: {steps: {load: {into: t, rows: 5, total_size: 1.5 GiB, values: {a: 1, b: {nulls: 0}}}}}}",
]
WRONG = [
    "tabels: {}",
    "format: 2",
    "seed: -1",
    "duration: 5m",
    "duration: 90",
    "pool: DW100c",
    "pool: {level: DW123c}",
    "pool: {level: 123}",
    "pool: {cache: tepid}",
    "pool: {result_cache: perhaps}",
    "pool: {profile: {node_cores: 0}}",
    "pool: {schedule: [{at: '01:00', action: nap}]}",
    "tables: [t]",
    "tables: {t: {rows: many, columns: {a: int}}}",
    "tables: {t: {rows: -5, columns: {a: int}}}",
    "tables: {t: {rows: 1.5, columns: {a: int}}}",
    "tables: {t: {rows: 5, distribution: hash, columns: {a: int}}}",
    "tables: {t: {rows: 5, columns: {a: {type: int, Nuls: 1%}}}}",
    "tables: {t: {rows: 5, columns: {a: {type: int, top: {1: 55}}}}}",
    "sql: {text: SELECT 1, dialect: oracle}",
    "workloads: {w: {rate: 600, repeat: 1, sql: SELECT 1}}",
    "workloads: {w: {resource_class: hugerc, sql: SELECT 1}}",
    "workloads: {w: {steps: [{parallel: [{sqll: SELECT 1}]}]}}",
    "workloads: {w: {steps: [{load: {into: t, rows: 1, matches: {tabel: t}}}]}}",
    "targets: [{cost_per_month: [1]}]",
]


def faults(text):
    as_json = json.loads(json.dumps(yaml.load(text, yaml.CSafeLoader), default=str))
    return [f"{list(error.absolute_path)}: {error.message}" for error in VALIDATOR.iter_errors(as_json)]


def reader_status(text):
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder, "a.yaml")
        scenario.write_text(TABLE + text if text.startswith("workloads") else text)
        return subprocess.run([PROGRAM, "check", scenario], capture_output=True).returncode


class Schema(unittest.TestCase):
    def test_it_is_a_schema_whose_every_key_is_described_and_every_part_used(self):
        jsonschema.Draft7Validator.check_schema(SCHEMA)
        for section in [SCHEMA, *SCHEMA["definitions"].values()]:
            self.assertIs(section["additionalProperties"], False)
            self.assertTrue(all(key["description"] for key in section["properties"].values()))
        used = set(re.findall(r'"#/definitions/([\w-]+)"', json.dumps(SCHEMA)))
        self.assertEqual(used, set(SCHEMA["definitions"]))

    def test_every_example_is_valid(self):
        files = [*ROOT.glob("scenarios/**/*.yaml"), ROOT / "tests/schema/every_part.yaml"]
        self.assertGreater(len(files), 50)
        for file in files:
            with self.subTest(file=file):
                self.assertEqual(faults(file.read_text()), [])

    def test_it_takes_what_the_reader_takes(self):
        for text in SOUND:
            with self.subTest(text=text):
                self.assertEqual((faults(text), reader_status(text)), ([], 0))

    def test_it_refuses_what_the_reader_refuses(self):
        for text in WRONG:
            with self.subTest(text=text):
                self.assertTrue(faults(text))
                self.assertEqual(reader_status(text), 2)

    def test_the_reference_is_current(self):
        page = ROOT / "docs/scenario.md"
        fresh = subprocess.check_output([PROGRAM, "schema", "--reference", page], text=True)
        self.assertEqual(page.read_text(), fresh, "run scripts/reference")

    def test_a_stale_table_is_rewritten(self):
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "page.md")
            page.write_text("<!-- keys of 'partition': range -->\n| old |\n\n| kept |\n")
            lines = subprocess.check_output([PROGRAM, "schema", "--reference", page], text=True).splitlines()
        self.assertRegex(lines[3], r"^\| `range` \|.*`left`, `right`")
        self.assertEqual(lines[4:], ["", "| kept |"])


if __name__ == "__main__":
    unittest.main()
