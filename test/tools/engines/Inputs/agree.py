"""Sweeps a command with each engine, and fails unless the reports agree.

Prints one line about the sweep that forked. To have its runs counted, a program
writes a byte to descriptor 9 as it starts.
"""

import json
import os
import subprocess
import sys

COUNTER = 9


def sweep(engine):
    jobs = [] if sys.argv[1].startswith("-j") else ["-j1"]
    command = ["overthrow", "sweep", *jobs, "--engine", engine, "--json", "-"]
    reader, writer = os.pipe()
    os.dup2(writer, COUNTER)
    run = subprocess.run(
        command + sys.argv[1:],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        pass_fds=[COUNTER],
    )
    assert run.returncode in (0, 1, 3), f"{engine}: status {run.returncode}"
    os.close(writer)
    os.close(COUNTER)
    with open(reader, "rb") as counter:
        return {**json.loads(run.stdout), "runs": len(counter.read())}


def essence(report):
    members = "id fingerprint kind summary trials persistent flaky tests".split()
    return [
        [report[name] for name in ("verdict", "points", "trials", "outcomes")],
        [[found[name] for name in members] for found in report["findings"]],
    ]


fork, rerun = sweep("fork"), sweep("rerun")
name = os.path.basename(sys.argv[-1])
assert essence(fork) == essence(rerun), f"{name}\n{essence(fork)}\n{essence(rerun)}"
assert rerun["engines"]["fork"] == 0, rerun["engines"]
engines = fork["engines"]
assert engines["fork"] + engines["rerun"] == fork["trials"], engines
# This fall-back makes the reports agree whatever the copies showed.
assert not any("did not confirm" in why for why in engines["reasons"]), name
print(
    f"{name}: fork={engines['fork']} rerun={engines['rerun']}",
    f"reasons=[{'; '.join(engines['reasons'])}]",
    f"findings=[{' '.join(sorted(found['kind'] for found in fork['findings']))}]",
    *(f"{outcome}={count}" for outcome, count in fork["outcomes"].items() if count),
    *([f"runs={fork['runs']}"] if fork["runs"] else []),
)
