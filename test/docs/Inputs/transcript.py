"""transcript.py [--fixes] PAGE: does what a page shows, in the current folder.

A C or C++ block that starts with "// NAME.c" is saved under that name. A console
block is run, and must print what it shows; "..." stands for any text. A diff block
is applied to the file in its "---" line, or else to the last one saved. With
--fixes, the last command must exit 1 before each diff and 0 after it.
"""

import re
import subprocess
import sys
from pathlib import Path


def run(command):
    return subprocess.run(
        ["bash", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


def check_step(step):
    command, _, shown = step.partition("\n")
    result = run(command)
    pattern = ".*".join(re.escape(part) for part in shown.split("..."))
    assert re.fullmatch(pattern, result.stdout, re.S), f"$ {command}\n{result.stdout}"
    return result


def apply_diff(diff, file):
    lines = diff.splitlines(keepends=True)
    if lines[0].startswith("--- "):
        file = Path(lines.pop(0)[4:].strip())
    old = "".join(line[1:] for line in lines if line[0] != "+")
    new = "".join(line[1:] for line in lines if line[0] != "-")
    text = file.read_text()
    assert text.count(old) == 1, f"{file} does not have these lines once:\n{old}"
    file.write_text(text.replace(old, new))


page = Path(sys.argv[-1]).read_text()
file = last = None
for language, block in re.findall(r"^```(\w+)\n(.*?)^```", page, re.S | re.M):
    if name := re.match(r"// (\S+\.c(pp)?)\n", block):
        file = Path(name[1])
        file.write_text(block)
    elif language == "console":
        for step in re.split(r"(?m)^\$ ", block)[1:]:
            last = check_step(step)
    elif language == "diff":
        apply_diff(block, file)
        if "--fixes" in sys.argv:
            assert last.returncode == 1, f"{file} has no finding"
            fixed = run(last.args[-1])
            assert fixed.returncode == 0, f"{file} is not fixed:\n{fixed.stdout}"
assert last, "the page has no console block"
