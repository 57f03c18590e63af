"""Sweeps real projects' own test suites, and suites that differ only in size."""

import json
import subprocess
import sys
from pathlib import Path

from measure import Sweep
from rows import Rows
from sources import call, fetch
from table import megabytes

PROJECTS = {
    "cjson": "cmake",
    "jansson": "cmake",
    "libyaml": "cmake",
    "json-c": "cmake",
    "tinyxml2": "cmake",
    "yaml-cpp": "cmake",
    "libjsoncpp": "meson",
}
MOST_SECONDS = 180
FEW_TESTS, MANY_TESTS = 100, 1000

LIBRARY = """#include <stdlib.h>
int work(int depth) {
  void *volatile block = malloc(16);
  int failed = !block || (depth && work(depth - 1));
  free(block);
  return failed;
}
"""


def projects(rows: Rows) -> None:
    built = rows.built
    built.sources.mkdir(parents=True, exist_ok=True)
    for package, system in PROJECTS.items():
        folder = built.folder / f"check-{package}"
        path = folder.with_suffix(".json")
        command = [built.overthrow, "check", str(fetch(built.sources, package))]
        command += ["--build-system", system, "--build-dir", str(folder)]
        done = subprocess.run([*command, "--json", str(path)], capture_output=True)
        if done.returncode not in (0, 1):
            sys.exit(f"bench: {' '.join(command)} failed:\n{done.stderr.decode()}")
        report = json.loads(path.read_text())
        work = f"`overthrow check` of {package}, the build aside"
        rows.table.cost(work, "the limit", MOST_SECONDS, report["seconds"], 1)
        points = report["points"]
        rows.note(
            "suites",
            f"{package}: {points['tried']:,} of {points['seen']:,} points",
            f"{len(report['findings'])} findings",
            f"{len(report['test_findings'])} faults of tests",
        )


def growing_suites(rows: Rows, folder: Path, count: int) -> list[Sweep]:
    """One program with that many tests, and a script that starts that many."""
    built = rows.built
    tests = (f"TEST(All, n{n}) {{ EXPECT_FALSE(work(20)); }}" for n in range(count))
    head = ["#include <gtest/gtest.h>", 'extern "C" int work(int);']
    (folder / "library.c").write_text(LIBRARY)
    (folder / "all.cpp").write_text("\n".join([*head, *tests]))
    (folder / "test.c").write_text("int work(int); int main() { return work(20); }")
    call([built.wrapper, "-c", "library.c"], folder)
    call([built.wrapper, "test.c", "library.o", "-o", "test"], folder)
    program = str(folder / f"all-{count}")
    link = ["all.cpp", "library.o", "-lgtest", "-lgtest_main", "-o", program]
    call([str(built.tools / "overthrow-c++"), *link], folder)
    script = f"for n in $(seq {count}); do '{folder}/test' $n; done"
    return [Sweep(built.overthrow, each) for each in ([program], ["sh", "-c", script])]


def suite_memory(rows: Rows) -> None:
    folder = rows.built.folder / "growing"
    folder.mkdir(parents=True, exist_ok=True)
    few, many = (growing_suites(rows, folder, n) for n in (FEW_TESTS, MANY_TESTS))
    for kind, small, large in zip(("in one program", "as processes"), few, many):
        less, more = rows.compare(small.peak_bytes, large.peak_bytes)
        work = f"{MANY_TESTS:,} tests {kind}: memory"
        rows.table.cost(work, f"{FEW_TESTS} tests", less, more, 1.25, megabytes)
        rows.note("suite-memory", str(large))
