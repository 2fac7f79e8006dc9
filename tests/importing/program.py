"""A fresh folder in which the built program, named by the first argument, runs as a user would run it."""
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import yaml  # type: ignore[import]

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(sys.argv.pop(1)).resolve()


class InFolder(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text, encoding="utf-8"):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode(encoding))

    def poolsim(self, *arguments, status=0):
        done = subprocess.run([PROGRAM, *arguments], cwd=self.folder, capture_output=True, encoding="utf-8")
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def imported(self, *arguments):
        """Saves the scenario as s.yaml, and gives it as another YAML reader sees it."""
        done = self.poolsim("import", *arguments)
        self.text, self.warnings = done.stdout, done.stderr
        self.write("s.yaml", done.stdout)
        return yaml.safe_load(done.stdout)

    def result(self, *arguments, command="check"):
        return json.loads(self.poolsim(command, "s.yaml", "--format", "json", *arguments).stdout)
