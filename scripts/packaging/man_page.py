"""poolsim(1), in the macros of man(7)."""
from itertools import groupby

from program_help import Command, Help, Option

ESCAPES = {"\\": r"\e", "-": r"\-", "'": r"\(aq", "`": r"\(ga"}
FILES = {
    "README.md, docs/": "The manual.",
    "scenarios/, results/": "Examples, and what they print.",
    "scripts/collect/": "Queries that make the exports which import reads.",
    "poolsim.schema.json": "The JSON Schema of scenarios.",
}


def escaped(text: str) -> str:
    """A line that prints as it is typed, so that it can be pasted into a shell."""
    return r"\&" + "".join(ESCAPES.get(character, character) for character in text)


def paragraphs(text: str) -> list[str]:
    """Prose is filled, and indented lines keep their layout."""
    lines = []
    for paragraph in filter(None, text.split("\n\n")):
        lines.append(".PP")
        for indented, group in groupby(paragraph.splitlines(), lambda line: line.startswith(" ")):
            body = [escaped(line) for line in group]
            lines += [".EX", *body, ".EE"] if indented else body
    return lines


def option_list(options: list[Option]) -> list[str]:
    return [line for option in options for line in
            (".TP", rf"\fB{escaped(option.name)}\fR \fI{escaped(option.value)}\fR", escaped(option.text))]


def command_section(command: Command) -> list[str]:
    return [f".SS {escaped(command.usage)}", escaped(command.summary), *paragraphs(command.details),
            *option_list([option for option in command.options if option.name != "--help"])]


def man_page(program: Help) -> str:
    lines = [f'.TH POOLSIM 1 "" "poolsim {program.version}" "User Commands"', ".nh", ".ad l",
             ".SH NAME", r"poolsim \- simulate an Azure Synapse dedicated SQL pool",
             ".SH SYNOPSIS", r"\fBpoolsim\fR \fICOMMAND\fR [\fIARGUMENTS\fR] [\fIOPTIONS\fR]",
             ".SH DESCRIPTION", *paragraphs(program.description)[1:], *paragraphs(program.closing),
             ".SH COMMANDS"]
    for command in program.commands:
        lines += command_section(command)
    lines += [".SH FILES", "These are in share/poolsim/ beside the program's bin/, as in /usr/share/poolsim."]
    for name, text in FILES.items():
        lines += [".TP", escaped(name), escaped(text)]
    return "\n".join(lines) + "\n"
