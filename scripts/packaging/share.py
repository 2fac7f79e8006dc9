#!/usr/bin/python3
"""Makes the share/ folder of an installation. share/poolsim/ is laid out like the repository, so that the
manual's links and paths hold in both."""
import argparse
import re
import shutil
from pathlib import Path

from completion import bash_completion, zsh_completion
from man_page import man_page
from notices import COMPILED_IN, add_notices
from program_help import output, read_help

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ["docs", "scenarios", "results", "scripts/collect"]
ABOUT_THE_CHECKOUT = {"install.md", "architecture.md"}


def as_installed(text: bytes) -> bytes:
    """Spells commands for a program on the PATH."""
    return re.sub(rb"\bbuild/poolsim ", b"poolsim ", re.sub(rb"\bscripts/run ", b"poolsim run ", text))


def copy_sources(home: Path) -> None:
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, home / folder, copy_function=shutil.copyfile)
    for file in [*home.rglob("*.md"), *home.rglob("*.yaml")]:
        if file.name not in ABOUT_THE_CHECKOUT:
            file.write_bytes(as_installed(file.read_bytes()))
    for name in ("README.md", "LICENSE"):
        shutil.copyfile(ROOT / name, home / name)


def make_share(program: Path, share: Path) -> None:
    copy_sources(share / "poolsim")
    add_notices(share / "poolsim/licences", COMPILED_IN, "compiled in")
    shutil.copyfile(ROOT / "sim/html/assets/d3.txt", share / "poolsim/licences/d3.txt")
    declared = read_help(program)
    for name, text in {"poolsim/poolsim.schema.json": output(program, "schema"),
                       "man/man1/poolsim.1": man_page(declared),
                       "bash-completion/completions/poolsim": bash_completion(declared),
                       "zsh/site-functions/_poolsim": zsh_completion(declared)}.items():
        (share / name).parent.mkdir(parents=True, exist_ok=True)
        (share / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("share", type=Path)
    given = parser.parse_args()
    make_share(given.program.resolve(), given.share)
