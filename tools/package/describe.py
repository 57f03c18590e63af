"""describe.py TREE: writes a built tree's manual pages, completion and .pc file.

All come from what the tree's own programs print, so none can fall behind them.
"""

import os
import re
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

HELP_COLUMN = 30
EXIT_STATUSES = [
    ("0", "No findings, and every chosen point was judged."),
    ("1", "Findings."),
    ("2", "Bad usage or set-up."),
    ("3", "No findings, but some point was not judged."),
]
Rows = list[tuple[str, str]]


@dataclass
class Help:
    summary: str
    usage: str = ""
    options: Rows = field(default_factory=list)
    subcommands: Rows = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def output_of(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True).strip()


def parse_help(text: str) -> Help:
    summary, *lines = text.splitlines()
    parsed = Help(summary)
    rows: Rows = []
    for line in filter(str.strip, lines):
        if line.startswith("Usage: "):
            parsed.usage = line.removeprefix("Usage: ")
        elif line.startswith(" " * HELP_COLUMN) and rows:
            rows[-1] = (rows[-1][0], f"{rows[-1][1]} {line.strip()}".strip())
        elif line.startswith(" "):
            # A term that reaches the column has its description on the next line.
            term, description = line[:HELP_COLUMN], line[HELP_COLUMN:]
            if not term.endswith(" ") or not starts_sentence(term, description):
                term, description = line, ""
            rows.append((re.split(" Needs:| Excludes:", term)[0].strip(), description))
        elif line.endswith(":"):
            is_commands = line.lower() == "subcommands:"
            rows = parsed.subcommands if is_commands else parsed.options
        else:
            parsed.notes.append(line)
    return parsed


def starts_sentence(term: str, rest: str) -> bool:
    """Tells a description from the tail of a term with a space at the column."""
    is_tail = re.match(r"(Needs:|Excludes:|REQUIRED|--|\.\.\.|\S+$)", rest)
    return term.endswith("  ") or not is_tail


def roff(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("'", r"\(aq")
    return r"\&" + re.sub(r"[^\0-~]", lambda c: f"\\[u{ord(c[0]):04X}]", text)


def roff_rows(rows: Rows) -> list[str]:
    return [f".TP\n\\fB{roff(term)}\\fR\n{roff(text)}" for term, text in rows]


def manual_page(name: str, version: str, summary: str, body: list[str]) -> str:
    seconds = int(os.environ.get("SOURCE_DATE_EPOCH", time.time()))
    date = time.strftime("%Y-%m-%d", time.gmtime(seconds))
    other = "overthrow\\-cc" if name == "overthrow" else "overthrow"
    lines = [f'.TH {name.upper()} 1 {date} "Overthrow {version}"', ".nh", ".ad l"]
    lines += [".SH NAME", f"{name} \\- {summary}", *body]
    lines += [".SH SEE ALSO", f".BR {other} (1)", ".PP"]
    lines += ["The manual is in share/doc/overthrow, beside share/man."]
    return "\n".join(lines) + "\n"


def tool_page(version: str, tool: Help, subcommands: dict[str, Help]) -> str:
    body = [".SH SYNOPSIS", roff(tool.usage), ".SH OPTIONS", *roff_rows(tool.options)]
    body.append(".SH COMMANDS")
    for each in subcommands.values():
        body += [f".SS {roff(each.usage)}", roff(each.summary)]
        body += [f".PP\n{roff(note)}" for note in each.notes]
        body += roff_rows([row for row in each.options if "--help" not in row[0]])
    body += [".SH EXIT STATUS", "A sweep ends with:", *roff_rows(EXIT_STATUSES)]
    return manual_page("overthrow", version, tool.summary.lower(), body)


def wrapper_page(version: str, wrapper: Path) -> str:
    # --help is clang's, but the complaint about an unknown flag lists Overthrow's.
    complaint = subprocess.run([wrapper, "--ot-"], capture_output=True, text=True)
    flags = re.findall(r"^  (--ot-\S+?)(?:: (.*))?$", complaint.stderr, re.MULTILINE)
    if not flags:
        sys.exit(f"describe.py: {wrapper} lists no flags: {complaint.stderr}")
    usage = roff("[--ot-FLAG...] [CLANG_ARGUMENT...]")
    body = [".SH SYNOPSIS", f"overthrow\\-cc {usage}", ".br"]
    body += [f"overthrow\\-c++ {usage}", ".SH DESCRIPTION"]
    body += ["These stand in for clang and clang++. They instrument what they compile,"]
    body += ["and link a runtime that is dormant until overthrow activates it."]
    body += [".SH OPTIONS", *roff_rows(flags), ".SH ENVIRONMENT"]
    body += roff_rows([("OVERTHROW_CLANG", "Another clang of the same major version.")])
    return manual_page("overthrow-cc", version, "compile for Overthrow", body)


def completion_words(name: str, command: Help) -> dict[str, list[str]]:
    words = {name: [term.split()[0] for term, _ in command.subcommands]}
    for term, _ in command.options:
        names, value = (term.split() + [""])[:2]
        options = re.findall(r"(?:^|,)(--?[\w-]+)", names)
        words[name] += options
        if value and not value.endswith(":"):
            # Capitals stand for what the user supplies.
            choices = re.findall(r"\b[a-z][a-z-]*", value)
            words.update({f"{name} {option}": choices for option in options})
    return words


def completion(commands: dict[str, Help]) -> str:
    lines = [Path(__file__).with_name("completion.bash").read_text()]
    lines += ["_overthrow_words() {", "  case $1 in"]
    for name, command in commands.items():
        for key, words in completion_words(name, command).items():
            reply = shlex.quote(" ".join(words))
            lines.append(f"  {shlex.quote(key)}) echo {reply} ;;")
    return "\n".join([*lines, "  *) return 1 ;;", "  esac", "}", ""])


def pkg_config_file(tree: Path, version: str, summary: str) -> str:
    def relocatable(option: str) -> str:
        flags = shlex.split(output_of(tree / "bin/overthrow", "config", option))
        flags = [flag.replace(str(tree), "${prefix}") for flag in flags]
        # pkgconf does not escape the spaces of a path that follows -Wl.
        return re.sub(r"-Wl,(?=\S*\$)", "--for-linker=", " ".join(flags))

    return f"""\
prefix=${{pcfiledir}}/../..
plugin={relocatable("--plugin")}
toolchain={relocatable("--toolchain")}

Name: Overthrow
Description: {summary}
Version: {version}
Cflags: {relocatable("--cflags")}
Libs: {relocatable("--ldflags")}
"""


def main() -> None:
    tree = Path(sys.argv[1]).resolve()
    program = tree / "bin/overthrow"
    version = output_of(program, "--version").split()[-1]
    tool = parse_help(output_of(program, "--help"))
    names = [term.split()[0] for term, _ in tool.subcommands]
    subcommands = {n: parse_help(output_of(program, n, "--help")) for n in names}
    pages = "share/man/man1/overthrow"
    files = {
        "lib/pkgconfig/overthrow.pc": pkg_config_file(tree, version, tool.summary),
        "share/bash-completion/completions/overthrow": completion(
            {"": tool, **subcommands}
        ),
        f"{pages}.1": tool_page(version, tool, subcommands),
        f"{pages}-cc.1": wrapper_page(version, tree / "bin/overthrow-cc"),
        f"{pages}-c++.1": ".so man1/overthrow-cc.1\n",
    }
    for name, text in files.items():
        (tree / name).parent.mkdir(parents=True, exist_ok=True)
        (tree / name).write_text(text)


if __name__ == "__main__":
    main()
