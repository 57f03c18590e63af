"""Programs with known answers, and what a sweep of one got wrong."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Case:
    source: Path
    # The kinds that will do, and a function on the failed call's stack.
    bugs: list[tuple[set[str], str]]
    stdin: str
    files: dict[str, str]

    @property
    def is_cxx(self) -> bool:
        return self.source.suffix == ".cpp"

    def mistakes(self, report: dict[str, Any], lost: dict[str, str]) -> Iterator[str]:
        """`lost` has the kinds that may be missed, each with the note that says so."""
        findings, notes = report["findings"], "\n".join(report["notes"])

        def shows(finding: dict[str, Any], kinds: set[str], function: str) -> bool:
            frames = [frame for call in finding["injected"] for frame in call["stack"]]
            # A stripped program has no names but those of its sites.
            return finding["kind"] in kinds and any(
                function in frame["function"] or not frame["function"]
                for frame in frames
                if not frame["library"]
            )

        explained = []
        for kinds, function in self.bugs:
            # Unchecked, a bad free may still crash.
            excused = any(kind in lost and lost[kind] in notes for kind in kinds)
            allowed = kinds | {"crash"} if excused else kinds
            found = [each for each in findings if shows(each, allowed, function)]
            explained += found
            if not excused and not found:
                yield f"missed {'|'.join(sorted(kinds))} in {function}"
        for finding in findings:
            if finding not in explained:
                yield f"false {finding['kind']}: {finding['summary']}"
        for reason in report["unjudged"]:
            yield f"incomplete: {reason}"


def read_cases(folders: list[Path]) -> Iterator[Case]:
    for source in sorted(each for folder in folders for each in folder.rglob("*.c*")):
        if source.suffix not in (".c", ".cpp"):
            continue
        lines = re.findall(r"^// (EXPECT|STDIN|FILE): (.*)$", source.read_text(), re.M)
        answers = [text.split() for key, text in lines if key == "EXPECT"]
        files = [text.split(" ", 1) for key, text in lines if key == "FILE"]
        if answers:
            yield Case(
                source,
                [(set(each[0].split("|")), each[1]) for each in answers if each[1:]],
                "".join(text + "\n" for key, text in lines if key == "STDIN"),
                {name: text + "\n" for name, text in files},
            )
