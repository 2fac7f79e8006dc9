"""Runs the commands of the README and docs/, each block in a scratch copy that has the files it assumes,
and follows their links.
usage: manual_test.py PROGRAM [-k PAGE]"""
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(sys.argv.pop(1)).resolve()
PAGES = {str(page.relative_to(ROOT)): page.read_text()
         for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]}
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.S | re.M)
COMMAND = r"(?:poolsim|build/poolsim|scripts/[a-z-]+)"

# A block is named by its page and the start of its first line.
NOT_RUN = {
    ("README.md", "scripts/run scenarios/quickstart.yaml"): "runs these tests; scripts/prove-install runs it",
    ("docs/migration.md", ""): "tests/importing/guide_test.py runs the page as one script",
    ("docs/studies.md", "cat > sweep.sbatch"): "needs a Slurm cluster",
    ("docs/performance.md", "scripts/bench"): "takes minutes, and needs an idle machine",
    ("docs/accuracy.md", "scripts/fit"): "a refit takes minutes; scripts/test runs the check",
    ("docs/models/estimation.md", "scripts/estimates"): "takes minutes; .ci/run runs the check",
    ("docs/install.md", "scripts/package"): "installs packages and builds; scripts/prove-install runs it",
    ("docs/install.md", "sudo apt-get install"): "changes the system; scripts/prove-install does the same",
    ("docs/install.md", "tar -xzf"): "needs the archive; scripts/prove-install does the same",
    ("docs/install.md", "git clone"): "builds the program; scripts/prove-install does the same",
    ("docs/install.md", "sudo scripts/prove-install"): "needs root and the network, and builds the program",
}

# Commands that are meant to end with status 1, by page. All others must end with 0.
MISSES_A_TARGET = {"README.md": ["build/poolsim run mart.yaml --set pool.level=DW200c"]}


def blocks():
    """The `sh` blocks, and the commands after a prompt in the others."""
    for page, text in PAGES.items():
        for kind, body in FENCE.findall(text):
            script = body if kind == "sh" else "".join(re.findall(r"^\$ (.*\n)", body, re.M))
            if script:
                yield page, script


def is_named(name, page, script):
    return page == name[0] and script.lstrip().startswith(name[1])


def links(text):
    """The file and the anchor, either of which may be empty, of each relative link or picture."""
    prose = re.sub(r"`[^`]*`", "", FENCE.sub("", text))
    return re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose)


def anchors(text):
    """The names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", text), re.M)
    names = Counter(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)
    return {*names, *(f"{name}-{repeat}" for name, count in names.items() for repeat in range(1, count))}


def furnish(folder):
    """A checkout that is already built, with a user's own files in it."""
    for name in ("scenarios", "docs", "scripts", "tests/browser"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copytree(Path(__file__).parent / "files", folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "scenarios/quickstart.yaml", folder / "mart.yaml")
    (folder / "scripts/build").write_text("#!/bin/sh\n")
    (folder / "build").mkdir()
    (folder / "build/poolsim").symlink_to(PROGRAM)


class Manual(unittest.TestCase):
    def run_block(self, page, script):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        furnish(folder)
        script = re.sub(r"^(?=--set )", "poolsim check layers.yaml ", script, flags=re.M)
        prelude = """set -uo pipefail; trap 'echo "$? $BASH_COMMAND" >>"$HOME/failed"' ERR; : >failed\n"""
        path = os.pathsep.join([str(folder / "build"), os.environ["PATH"]])
        done = subprocess.run(["bash", "-c", prelude + script + "\necho finished"], cwd=folder,
                              env={"PATH": path, "HOME": str(folder)}, stdin=subprocess.DEVNULL,
                              capture_output=True, encoding="utf-8", timeout=600)
        expected = [f"1 {command}" for command in MISSES_A_TARGET.get(page, []) if command in script]
        self.assertEqual((folder / "failed").read_text().splitlines(), expected, done.stderr)
        self.assertTrue(done.stdout.endswith("finished\n"), done.stderr)

    def test_every_exception_names_a_block(self):
        for name in NOT_RUN:
            self.assertTrue(any(is_named(name, *block) for block in blocks()), name)

    def test_every_link_leads_to_a_file_and_a_heading(self):
        broken = []
        for page in [*(ROOT / name for name in PAGES), *(ROOT / "scenarios").rglob("*.md")]:
            for file, anchor in links(page.read_text()):
                target = page.parent / file if file else page
                if not target.exists() or (anchor and anchor not in anchors(target.read_text())):
                    broken.append(f"{page.relative_to(ROOT)}: {file}#{anchor}")
        self.assertEqual(broken, [])

    def test_the_readme_links_to_every_page(self):
        linked = {file for file, _ in links(PAGES["README.md"])}
        self.assertEqual(set(PAGES) - linked, {"README.md"})

    def test_no_command_stands_in_another_kind_of_block(self):
        for page, text in PAGES.items():
            unmarked = "".join(body for kind, body in FENCE.findall(text) if kind != "sh")
            self.assertEqual(re.findall(rf"^{COMMAND} .*", unmarked, re.M), [], f"{page}: mark it as sh")
            self.assertEqual(re.findall(rf"^ {{4,}}{COMMAND} .*", FENCE.sub("", text), re.M), [],
                             f"{page}: put it in an sh block")

    def test_commands_and_options_within_sentences_exist(self):
        for page, text in PAGES.items():
            for command, rest in re.findall(r"`poolsim ([a-z]+)([^`]*)`", text):
                done = subprocess.run([PROGRAM, command, "--help"], capture_output=True, encoding="utf-8")
                self.assertEqual(done.returncode, 0, f"{page}: {done.stderr}")
                for option in re.findall(r" (--[a-z-]+)", rest):
                    self.assertIn(f" {option} ", done.stdout, page)


def add_test(number, page, script):
    def test(self):
        for name, reason in NOT_RUN.items():
            if is_named(name, page, script):
                self.skipTest(reason)
        self.run_block(page, script)

    test.__doc__ = f"{page}: {script.splitlines()[0]}"
    setattr(Manual, f"test_{Path(page).stem}_{number}", test)


for number, block in enumerate(blocks()):
    add_test(number, *block)

if __name__ == "__main__":
    unittest.main()
