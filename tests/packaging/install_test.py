"""Installs the build into a scratch folder, and uses what is there.
usage: install_test.py PROGRAM, in its build folder"""
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(sys.argv.pop(1)).resolve()


def output(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8", **options).stdout


class Installed(unittest.TestCase):
    share: Path
    options: dict[str, list[str]]

    @classmethod
    def setUpClass(cls):
        prefix = Path(cls.enterClassContext(tempfile.TemporaryDirectory())) / "a prefix"
        # With a component, the list of what the user has really installed is left alone.
        output("cmake", "--install", PROGRAM.parent, "--prefix", prefix, "--component", "Unspecified")
        cls.share = prefix / "share"
        commands = re.findall(r"^  ([a-z]+)  +[A-Z]", output(PROGRAM, "--help"), re.M)
        cls.options = {name: re.findall(r"^  (?:-h \[ )?(--[a-z-]+)",
                                        output(PROGRAM, name, "--help").rpartition("Options:")[2], re.M)
                       for name in commands}

    def test_the_main_job_runs(self):
        prefix = self.share.parent
        printed = output(ROOT / "scripts/packaging/main-job", prefix,
                         env={"PATH": f"{prefix / 'bin'}{os.pathsep}{os.defpath}"})
        self.assertIn("statements completed", printed)

    def test_the_manual_links_only_to_what_is_installed(self):
        links = [(page, link) for page in self.share.rglob("*.md")
                 for link in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text())]
        self.assertTrue(links)
        broken = {f"{page.name}: {link}" for page, link in links if not (page.parent / link).exists()}
        self.assertEqual(broken, set())

    def test_examples_call_the_installed_program(self):
        example = (self.share / "poolsim/scenarios/skew/nulls.yaml").read_text()
        self.assertIn("#   poolsim run scenarios/skew/nulls.yaml\n#   poolsim show ", example)

    def test_the_man_page_has_every_command_and_option(self):
        done = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n",
                               self.share / "man/man1/poolsim.1"], capture_output=True, encoding="utf-8")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        sections = dict(re.findall(r"^   poolsim ([a-z]+)(.*?)(?=^ {0,3}\S)", done.stdout, re.S | re.M))
        self.assertIn("--vary", self.options["sweep"])
        for command, options in self.options.items():
            listed = re.findall(r"^ {7}(--[a-z-]+)(?: [A-Z]|$|  )", sections[command], re.M)
            self.assertEqual([*listed, "--help"], options)

    def bash_offers(self, line):
        script = 'source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _poolsim; echo "${COMPREPLY[@]}"'
        completion = self.share / "bash-completion/completions/poolsim"
        return output("bash", "-c", script, completion, *line.split(" ")).split()

    def test_bash_completes(self):
        for command, options in self.options.items():
            self.assertIn(command, self.bash_offers("poolsim "))
            self.assertEqual(self.bash_offers(f"poolsim {command} --"), options)
        for line, words in {"poolsim sw": ["sweep"],
                            "poolsim run a.yaml --format ": ["text", "json", "csv"],
                            "poolsim import --dialect t": ["teradata"],
                            "poolsim show a.yaml sp": ["space-used"],
                            "poolsim run ": [], "poolsim run a.yaml --with ": []}.items():
            self.assertEqual(self.bash_offers(line), words, line)

    def zsh_completes(self, line):
        """The line after a Tab, in a real interactive zsh."""
        script = r"""
            zmodload zsh/zpty
            zpty shell zsh -f -i
            zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -uD"
            zpty -w shell 'poolsim() { print -r -- "@""@$*@""@"; exit }'
            zpty -w shell "$2"$'\t'
            zpty -r shell screen '*@@*@@*'
            print -r -- $screen"""
        screen = output("zsh", "-fc", script, "-", self.share / "zsh/site-functions", line, timeout=120)
        return screen.split("@@")[1]

    def test_zsh_completes(self):
        for line, whole in {"sw": "sweep", "sweep a.yaml --repl": "sweep a.yaml --replications",
                            "run a.yaml --format j": "run a.yaml --format json",
                            "show a.yaml sp": "show a.yaml space-used"}.items():
            self.assertEqual(self.zsh_completes(f"poolsim {line}"), whole)


if __name__ == "__main__":
    unittest.main()
