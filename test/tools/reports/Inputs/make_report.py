"""Prints a stored report, and writes its source files: make_report.py NAME."""

import json
import pathlib
import sys
from typing import Any

ODD_FILE = "src/ü 100%,a:b\n<i>.c"
ODD_TEXT = "</script><img src=x> ]]> %0A {0} new[](8) \x1b\x00\uffff é\n::error::x"


def frame(function: str, line: int, file: str = ODD_FILE) -> dict[str, Any]:
    return dict(function=function, file=file, line=line, column=9, library=False)


def finding(name: str, **changes: Any) -> dict[str, Any]:
    return {
        "id": name,
        "fingerprint": "alike",
        "kind": "crash",
        "summary": f"{name} {ODD_TEXT}",
        "trials": 2,
        "injected": [{"call": "malloc", "size": 8, "stack": [frame("get", 1)]}],
        "caption": ["it crashes in", ""],
        "stack": [frame("use", 2), frame("main", 3)],
        "replay": "overthrow replay 'a  b' '<i>'",
        **changes,
    }


def odd() -> dict[str, Any]:
    pathlib.Path("src").mkdir(exist_ok=True)
    pathlib.Path(ODD_FILE).write_bytes(
        "/*éé*/get();\n".encode() + b"use(); // </script><!-- \xff\x01\nmain();\n"
    )
    step = dict(how="return", frame=frame("pass", 3), value="0", drops_error=True)
    first = finding(
        "first",
        flaky=True,
        tests=["Suite.<b>"],
        message=ODD_TEXT,
        error_path=[step],
        related=[{"caption": ["freed in", ""], "stack": [frame("drop", 3)]}],
    )
    states = ["faulty", "handled", "gave up"]
    return {
        "findings": [first, finding("nowhere", kind="hang", injected=[], stack=[])],
        "known": [finding("old", stack=[frame("far", 7, "/elsewhere/far.c")])],
        "suppressed": [finding("hushed", kind="leak")],
        "notes": [ODD_TEXT],
        "reached": [
            {"frame": frame("get", line), "state": state, "listed": True}
            for line, state in enumerate(states, 1)
        ],
        "unreached": [frame("unused", 4)],
    }


def incomplete() -> dict[str, Any]:
    return {"unjudged": {"the time ran out": 3}}


if __name__ == "__main__":
    makers = {"odd": odd, "incomplete": incomplete, "clean": dict}
    report = {
        "format": 1,
        "verdict": "clean",
        "command": ["./program"],
        "points": {"seen": 4, "chosen": 4, "tried": 4, "incomplete": 0},
        "findings": [],
        **makers[sys.argv[1]](),
    }
    print(json.dumps(report))
