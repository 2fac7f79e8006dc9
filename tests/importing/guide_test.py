"""Runs every command of docs/migration.md, and checks what the guide says of them."""
import os
import re
import shutil
import subprocess
import unittest

import yaml  # type: ignore[import]

from program import PROGRAM, ROOT, InFolder

GUIDE = (ROOT / "docs/migration.md").read_text()


class Guide(InFolder):
    def test_every_command_runs_and_prints_what_the_guide_shows(self):
        shutil.copytree(ROOT / "scenarios/migration", self.folder / "scenarios/migration")
        blocks = re.findall(r"```(sh|text)\n(.*?)```", GUIDE, re.S)
        script = "".join(text for kind, text in blocks if kind == "sh")
        self.assertGreaterEqual(script.count("poolsim "), 6)
        done = subprocess.run(["bash", "-euc", script], cwd=self.folder, capture_output=True,
                              encoding="utf-8", env={"PATH": f"{PROGRAM.parent}{os.pathsep}{os.defpath}"})
        self.assertEqual(done.returncode, 0, done.stderr)
        printed = " ".join(done.stdout.split())
        for excerpt in (text for kind, text in blocks if kind == "text"):
            for line in excerpt.splitlines():
                self.assertIn(" ".join(line.split()), printed)

        self.assertRegex(printed, r"DW\d+c is the cheapest level that meets the target")

        # A third of the bookings have no agent, so the primary index cannot stay the hash key.
        work = self.folder / "ferry"
        design = yaml.safe_load((work / "design/overlay.yaml").read_text())["tables"]
        self.assertRegex(design["ferry.booking"]["distribution"], r"hash\((booking|traveller)_id\)")
        self.assertEqual(design["ferry.route"]["distribution"], "replicate")
        self.assertRegex((work / "design/apply.sql").read_text(), r"(?i)HASH ?\(\[?(booking|traveller)_id")
        self.assertRegex((work / "synapse.sql").read_text(), r"(?i)HASH ?\(\[?agent_id")


if __name__ == "__main__":
    unittest.main()
