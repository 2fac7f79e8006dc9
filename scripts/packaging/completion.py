"""Completion of commands, options, their values and system views, for bash and zsh."""
import re
from shlex import quote

from program_help import Command, Help, Option

BASH = """\
# Completion for poolsim, made from its --help.
_poolsim() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=
  if ((COMP_CWORD == 1)); then
    words=@COMMANDS@
  else
    case ${COMP_WORDS[1]} in
@CASES@
    esac
  fi
  # With no word to offer, bash offers files.
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _poolsim poolsim
"""

ZSH = """\
#compdef poolsim
# Completion for poolsim, made from its --help.
local -a subcommands=(
@COMMANDS@
)
if ((CURRENT == 2)); then
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
@CASES@
esac
"""


def bash_case(command: Command) -> str:
    def offer(words: list[str]) -> str:
        return "words=" + quote(" ".join(words))

    lines = [f"{option.name}) {offer(option.choices)} ;;" for option in command.options if option.value]
    views = f" elif ((COMP_CWORD == 3)); then {offer(command.views)};" if command.views else ""
    names = [option.name for option in command.options]
    lines.append(f"*) if [[ $word == -* ]]; then {offer(names)};{views} fi ;;")
    return "\n".join([f"      {command.name})", "        case $before in",
                      *(" " * 10 + line for line in lines), "        esac ;;"])


def bash_completion(program: Help) -> str:
    names = [command.name for command in program.commands] + ["--help", "--version"]
    cases = "\n".join(map(bash_case, program.commands))
    return BASH.replace("@COMMANDS@", quote(" ".join(names))).replace("@CASES@", cases)


def zsh_option(option: Option) -> str:
    text = re.sub(r"([][:\\])", r"\\\1", option.text)
    repeat = "*" if "(repeatable)" in option.text else ""
    action = "_files" if option.takes_path else f"({' '.join(option.choices)})" if option.choices else " "
    return f"{repeat}{option.name}[{text}]" + (f":{option.value}:{action}" if option.value else "")


def zsh_case(command: Command) -> str:
    operands = ["1:scenario:_files", f"2:view:({' '.join(command.views)})"] if command.views else []
    specs = [*map(zsh_option, command.options), *operands, "*:file:_files"]
    return " \\\n    ".join([f"  {command.name}) _arguments", *map(quote, specs)]) + " ;;"


def zsh_completion(program: Help) -> str:
    names = "\n".join("  " + quote(f"{command.name}:{command.summary}") for command in program.commands)
    return ZSH.replace("@COMMANDS@", names).replace("@CASES@", "\n".join(map(zsh_case, program.commands)))
