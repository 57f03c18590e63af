#!/usr/bin/env python3
"""Fails unless memory and descriptors stay flat over one long sweep."""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

CONTEXTS = 1000
# A trial repeats every allocation before its point, which takes quadratic time.
# So each run starts a little before the context whose turn it is, as told by a
# file that grows by a byte for each failure.
PROGRAM = """
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
static void check(void *volatile block) {
  if (!block)
    exit(write(open("tally", O_WRONLY | O_CREAT | O_APPEND, 0600), "x", 1));
  free(block);
}
int main(int argc, char **argv) {
  struct stat tally;
  long first = stat("tally", &tally) || tally.st_size < 4 ? 0 : tally.st_size - 4;
  for (long turn = first; turn < first + CONTEXTS; ++turn)
    for (int left = atoi(argv[1]); left; --left)
      switch (turn % CONTEXTS) {
CASES
      }
}
""".replace("CONTEXTS", str(CONTEXTS)).replace(
    "CASES", "\n".join(f"case {n}: check(malloc(1)); break;" for n in range(CONTEXTS))
)
SLACK_KB = 1024
SLACK_DESCRIPTORS = 4


class Sample(NamedTuple):
    resident_kb: int
    descriptors: int


def measure(pid: int) -> Sample:
    """Adds up the tool and its keepers."""
    family = [Path(f"/proc/{pid}")]
    for listing in family[0].glob("task/*/children"):
        for child in listing.read_text().split():
            if Path(f"/proc/{child}/comm").read_text() == "ot-keeper\n":
                family.append(Path(f"/proc/{child}"))
    pages = sum(int((each / "statm").read_text().split()[1]) for each in family)
    return Sample(
        pages * os.sysconf("SC_PAGE_SIZE") // 1024,
        sum(len(os.listdir(each / "fd")) for each in family),
    )


def typical(samples: list[Sample]) -> Sample:
    return Sample(*(statistics.median_low(column) for column in zip(*samples)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin", type=Path, help="the folder that holds overthrow")
    parser.add_argument("--trials", type=int, default=100_000)
    options = parser.parse_args()
    if options.trials <= 0 or options.trials % CONTEXTS:
        parser.error(f"--trials takes a multiple of {CONTEXTS}")
    tools = options.bin.resolve()
    samples = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "tiny.c").write_text(PROGRAM)
        build = [str(tools / "overthrow-cc"), "-O0", "tiny.c", "-o", "tiny"]
        subprocess.run(build, cwd=folder, check=True)
        command = [str(tools / "overthrow"), "sweep", "--points", "all"]
        command += ["--failures", "once", "--json", "report.json"]
        command += ["--", "./tiny", str(options.trials // CONTEXTS)]
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL) as sweep:
            while sweep.poll() is None:
                try:
                    samples.append(measure(sweep.pid))
                except OSError:
                    pass  # A process ended while it was being read.
                time.sleep(0.1)
        if sweep.returncode:
            sys.exit(f"soak: the sweep exited with status {sweep.returncode}")
        report = json.loads(Path(folder, "report.json").read_text())
    if report["trials"] != options.trials:
        sys.exit(f"soak: {report['trials']} trials ran, not {options.trials}")
    tenth = len(samples) // 10
    if not tenth:
        sys.exit("soak: the sweep was too short to measure; raise --trials")
    # The first tenth holds the start, and the last the report.
    early = typical(samples[tenth:][:tenth])
    late = typical(samples[:-tenth][-tenth:])
    print("{trials} trials, {workers} workers, {seconds:.0f} s".format(**report))
    for name, sample in ("early", early), ("late", late):
        print(f"{name}: {sample.resident_kb} KB, {sample.descriptors} descriptors")
    flat = (
        late.resident_kb <= early.resident_kb + SLACK_KB
        and late.descriptors <= early.descriptors + SLACK_DESCRIPTORS
    )
    print("flat" if flat else "NOT FLAT")
    return 0 if flat else 1


if __name__ == "__main__":
    sys.exit(main())
