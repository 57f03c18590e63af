"""Runs the console blocks of a page; "..." in their output stands for any text."""

import re
import subprocess
import sys
from pathlib import Path

blocks = re.findall(r"```console\n(.*?)```", Path(sys.argv[1]).read_text(), re.S)
steps = [step for block in blocks for step in re.split(r"(?m)^\$ ", block)[1:]]
assert steps, "the page has no console block"
for step in steps:
    command, _, shown = step.partition("\n")
    printed = subprocess.run(
        ["bash", "-c", command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ).stdout
    pattern = ".*".join(re.escape(part) for part in shown.split("..."))
    assert re.fullmatch(pattern, printed, re.S), f"$ {command}\n{printed}"
