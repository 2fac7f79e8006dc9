"""The program's commands and options, read from its --help, which it prints from their declarations."""
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Option:
    name: str  # with its dashes
    value: str  # such as FILE; empty for a switch
    text: str

    @property
    def choices(self) -> list[str]:
        """The words of a text that ends in a list, such as "text (the default), json or csv"."""
        plain = re.sub(r" \(the default\)|or a [a-z ]+: ", "", self.text)
        found = re.search(r"(?:^|: | is )((?:[a-z]+, )+[a-z]+ or [a-z]+)$", plain)
        return re.split(", | or ", found[1]) if found and self.value else []

    @property
    def takes_path(self) -> bool:
        return self.value in ("FILE", "DIR", "PAGE")


@dataclass(frozen=True)
class Command:
    name: str
    usage: str
    summary: str
    details: str
    options: list[Option]

    @property
    def views(self) -> list[str]:
        return re.findall(r"^  (\S+)", section(self.details, "Views"), re.M)


@dataclass(frozen=True)
class Help:
    version: str
    description: str
    commands: list[Command]
    closing: str


def output(program: Path, *arguments: str) -> str:
    return subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def section(text: str, title: str) -> str:
    """The lines from a title to the next empty one."""
    return text.partition(f"{title}:\n")[2].partition("\n\n")[0]


def read_option(entry: str) -> Option:
    found = re.fullmatch(r"(?:-\w \[ )?(--[\w-]+)(?: \])?(?: ([A-Z]\S*))?\s+(.+)", entry.strip(), re.S)
    if not found:
        raise ValueError(f"cannot read this option of --help: {entry}")
    return Option(found[1], found[2] or "", " ".join(found[3].split()))


def read_command(program: Path, name: str) -> Command:
    head, _, options = output(program, name, "--help").rpartition("Options:\n")
    usage, _, summary, details = head.split("\n", 3)
    return Command(name, usage.removeprefix("Usage: "), summary, details.strip("\n"),
                   [read_option(entry) for entry in re.split(r"\n(?=  -)", options)])


def read_help(program: Path) -> Help:
    overview = output(program, "--help")
    listed = section(overview, "Commands")
    return Help(version=output(program, "--version").split()[1],
                description=overview.partition("\n\n")[0],
                commands=[read_command(program, line.split()[0]) for line in listed.splitlines()],
                closing=overview.partition(listed)[2].strip("\n"))
