"""quick_tests.py SOURCE BUILD [FILE...]: prints the lit tests to run for a change.

The change is the files given, or else what git shows as uncommitted, or else the
last commit. Changed tests always run. Related tests fill a budget, quickest first.
"""

import subprocess
import sys
from pathlib import Path

BUDGET_SECONDS = 20.0
# For a test that has not yet run in this build folder.
ASSUMED_SECONDS = 1.5
TEST_SUFFIXES = {".c", ".cpp", ".ll", ".test"}

# The first prefix that matches a changed file gives its folders under test/.
RELATED_SUITES: list[tuple[tuple[str, ...], list[str]]] = [
    (("docs/", "README.md", "CHANGELOG.md"), ["docs"]),
    (("passes/",), ["passes"]),
    (("runtime/trials/",), ["tools/engines", "tools/scopes", "tools/sweep"]),
    (("runtime/triggers/", "tools/overthrow/plan/"), ["tools/plans", "tools/run"]),
    (("runtime/checks/", "tools/overthrow/judge/"), ["tools/findings"]),
    (("runtime/fuzz/",), ["tools/fuzzing"]),
    (("runtime/",), ["runtime", "tools/sweep"]),
    (("tools/wrapper/", "tools/toolchain/"), ["tools/wrapper"]),
    (("tools/cmake/", "tools/package/", "tools/lit/", "tools/dev"), ["tools/builds"]),
    (
        tuple(f"tools/overthrow/{it}/" for it in ("suite", "project", "frameworks")),
        ["tools/suites"],
    ),
    (("tools/overthrow/report/",), ["tools/reports", "tools/many"]),
    (("tools/overthrow/governor/", "tools/overthrow/supervisor/"), ["tools/governor"]),
    (("tools/",), ["tools/sweep", "tools/engines", "tools/scopes", "tools/replay"]),
    (("test/unit/", "test/bench/"), []),
    (("",), ["passes", "runtime", "tools"]),
]


def changed_files(source: Path) -> list[str]:
    def git(*words: str) -> list[str]:
        output = subprocess.check_output(["git", "-C", source, *words], text=True)
        return output.split("\0")[:-1]

    uncommitted = git("diff", "-z", "--name-only", "HEAD")
    uncommitted += git("ls-files", "-z", "--others", "--exclude-standard")
    return uncommitted or git("show", "-z", "--name-only", "--format=")


def recorded_seconds(build: Path) -> dict[str, float]:
    """lit gives a test that failed a negative time, so that it is chosen first."""
    times = build / "test/.lit_test_times.txt"
    lines = times.read_text().splitlines() if times.exists() else []
    rows = (line.split(maxsplit=1) for line in lines)
    return {f"test/{name}": float(time) for time, name in rows}


def related_folders(file: str) -> list[str]:
    if "/Inputs/" in file:
        return [file.split("Inputs/")[0]]
    suites = next(each for start, each in RELATED_SUITES if file.startswith(start))
    return [f"test/{suite}/" for suite in suites]


def main(source: Path, build: Path, named: list[str]) -> None:
    changed = [str(Path(file).resolve().relative_to(source)) for file in named]
    changed = changed or changed_files(source)
    tests = [
        str(path.relative_to(source))
        for path in sorted(source.glob("test/**/*"))
        if path.suffix in TEST_SUFFIXES
        and not {"Inputs", "bench", "unit"} & set(path.relative_to(source).parts)
    ]
    chosen = [test for test in tests if test in changed]
    others = [file for file in changed if file not in tests]
    folders = tuple(folder for file in others for folder in related_folders(file))
    related = [t for t in tests if t.startswith(folders) and t not in chosen]

    seconds = {test: ASSUMED_SECONDS for test in related} | recorded_seconds(build)
    spent, left_out = 0.0, 0
    for test in sorted(related, key=lambda test: seconds[test]):
        spent += abs(seconds[test])
        if spent <= BUDGET_SECONDS or seconds[test] < 0:
            chosen.append(test)
        else:
            left_out += 1
    print(f"{len(chosen)} lit tests; {left_out} related ones left out", file=sys.stderr)
    for test in chosen:
        print(source / test)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), sys.argv[3:])
