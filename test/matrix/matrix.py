"""Sweeps programs with known answers in each way of building and running them."""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from cases import Case, read_cases
from modes import ROWS, Row
from targets import prepare
from toolchains import prepare_glibc, prepare_llvm, prepare_windows_tool

TESTS = Path(__file__).resolve().parents[1]


def shell(command: str, folder: Path, stdin: str = "") -> tuple[int, str]:
    done = subprocess.run(
        command,
        shell=True,
        cwd=folder,
        input=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    return done.returncode, done.stdout


def sweep(row: Row, setup: str, case: Case, verbose: bool) -> list[str]:
    """Returns what went wrong."""
    with tempfile.TemporaryDirectory(prefix="overthrow-matrix-") as name:
        folder = Path(name)
        for file, text in case.files.items():
            (folder / file).write_text(text)
        build = "overthrow-c++" if case.is_cxx else "overthrow-cc"
        build += f" -g -O2 -w -pthread {shlex.quote(str(case.source))} {row.flags}"
        build = f"{setup} && {build} -o {row.program} && {row.afterwards}"
        status, output = shell(build, folder)
        if status:
            return [f"does not build: {output}"]
        command = f"{row.launcher} ./{row.program}"
        tool = "overthrow sweep"
        if row.uses_windows_tool:
            tool = "wine overthrow.exe sweep --no-sandbox"
        command = f"{tool} -j 1 --json report.json -- {command}"
        status, output = shell(f"{setup} && {command}", folder, case.stdin)
        if not (folder / "report.json").exists():
            return [f"the sweep exits {status}: {output}"]
        report = json.loads((folder / "report.json").read_text())
        mistakes = list(case.mistakes(report, row.lost))
        return mistakes + [output] * (verbose and bool(mistakes))


def compare_failures(row: Row) -> str:
    """Returns the differences."""
    script = TESTS / "tools/plans/Inputs/compare-failures.sh"
    with tempfile.TemporaryDirectory(prefix="overthrow-matrix-") as name:
        command = f"{shlex.join([str(script), str(TESTS.parent)])} {row.flags}"
        status, output = shell(command, Path(name))
    return output if status else ""


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/dev matrix", description=__doc__)
    names = [row.name for row in ROWS]
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(names))
    parser.add_argument("--bin", type=Path, required=True, help="where overthrow is")
    parser.add_argument("--cases", type=Path, help="another folder of cases")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="only these cases")
    parser.add_argument("--verbose", action="store_true", help="show failed sweeps")
    options = parser.parse_args()
    for unknown in set(options.rows) - set(names):
        parser.error(f"there is no row '{unknown}'")

    tools = options.bin.resolve()
    query = [str(tools / "overthrow"), "config", "--clang"]
    clang = subprocess.check_output(query, text=True)
    llvm = Path(clang.strip()).resolve().parent
    os.environ["PATH"] = os.pathsep.join([str(tools), str(llvm), os.environ["PATH"]])
    folders = [options.cases.resolve()] if options.cases else [TESTS / "tools"]
    cases = [
        case
        for case in read_cases(folders)
        if not options.only or case.source.stem in options.only
    ]

    failed = False
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for row in ROWS:
            if options.rows and row.name not in options.rows:
                continue
            if row.script:
                work = tools.parent / "matrix" / row.name
                script = [TESTS / "matrix" / row.script, tools, work]
                status, output = shell(shlex.join(map(str, script)), tools)
                print(f"{row.name}: {output if status else 'built, never run'}")
                failed |= status != 0
                continue
            if row.target:
                flags = prepare(row.target, tools.parent, llvm)
                row = replace(row, flags=f"{row.flags} {flags}")
            if row.glibc:
                row = replace(row, flags=prepare_glibc(row.glibc, tools.parent))
            setup = prepare_llvm(row.llvm, tools.parent) if row.llvm else "true"
            if row.uses_windows_tool:
                setup = prepare_windows_tool(tools.parent)
            if row.compares_failures and (differences := compare_failures(row)):
                print(f"{row.name}: failed calls are unlike real ones\n{differences}")
                failed = True
            chosen = [case for case in cases if case.source.suffix in row.languages]
            chosen = [case for case in chosen if case.source.stem not in row.without]
            results = [
                pool.submit(sweep, row, setup, case, options.verbose) for case in chosen
            ]
            right = sum(not result.result() for result in results)
            print(f"{row.name}: {right} of {len(chosen)}", flush=True)
            for case, result in zip(chosen, results):
                for mistake in result.result():
                    print(f"  {case.source.name}: {mistake}", flush=True)
            failed |= right < len(chosen) or not chosen
    return failed


if __name__ == "__main__":
    sys.exit(main())
