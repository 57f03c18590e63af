#!/usr/bin/env python3
"""Measures Overthrow against its targets for speed, and prints Markdown."""

import argparse
import os
import sys
from pathlib import Path

from rows import Rows
from suites import projects, suite_memory
from workloads import HERE, Workloads

ROWS = {
    "micro": Rows.micro,
    "cjson": Rows.cjson,
    "sweep-cjson": Rows.sweep_cjson,
    "sweep-sqlite": Rows.sweep_sqlite,
    "all-cjson": Rows.all_cjson,
    "all-sqlite": Rows.all_sqlite,
    "floors": Rows.floors,
    "chains": Rows.chains,
    "scopes": Rows.scopes,
    "files": Rows.files,
    "last-write": Rows.last_write,
    "views": Rows.views,
    "untouched": Rows.untouched,
    "workers": Rows.workers,
    "shared-pass": Rows.shared_pass,
    "scale": Rows.scale,
    "compile": Rows.compile,
    "bounds": Rows.bounds,
    "suite-memory": suite_memory,
    "sweep-libxml2": Rows.sweep_libxml2,
    "suites": projects,
    "soak": Rows.soak,
}


def main() -> int:
    build = Path(os.environ.get("OVERTHROW_BUILD_DIR") or HERE.parents[1] / "build")
    parser = argparse.ArgumentParser(prog="tools/dev bench", description=__doc__)
    parser.add_argument(
        "rows",
        nargs="*",
        metavar="ROW",
        help=f"{', '.join(ROWS)}; by default all but the last three",
    )
    parser.add_argument(
        "--bin",
        type=Path,
        default=build / "bin",
        metavar="DIR",
        help="the folder that holds overthrow",
    )
    parser.add_argument(
        "--rounds",
        type=int,
        default=5,
        metavar="N",
        help="the most repeats of a row (default: %(default)s); slow rows get fewer",
    )
    options = parser.parse_intermixed_args()
    for name in options.rows:
        if name not in ROWS:
            parser.error(f"there is no row '{name}'; choose from {', '.join(ROWS)}")
    if options.rounds < 1:
        parser.error("--rounds takes a positive number")
    if not (options.bin / "overthrow").is_file():
        parser.error(f"there is no overthrow in {options.bin}; run 'tools/dev build'")
    for variable in list(os.environ):
        if variable.startswith(("OVERTHROWER_", "OT_")):
            del os.environ[variable]

    built = Workloads(options.bin.resolve(), build.resolve() / "bench")
    rows = Rows(built, options.rounds)
    try:
        for name in options.rows or list(ROWS)[:-3]:
            print(f"measuring {name}", file=sys.stderr)
            ROWS[name](rows)
    finally:
        # A row that fails does not cost the earlier ones.
        print(rows.table)
    return 0


if __name__ == "__main__":
    sys.exit(main())
