"""Collects the results, and prints them as Markdown."""

from collections.abc import Callable


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}".rstrip(".")


def seconds(value: float) -> str:
    return f"{figure(value)} s"


def megabytes(value: float) -> str:
    return f"{figure(value / 2**20)} MB"


def markdown(headings: list[str], rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(cells) + " |" for cells in [headings, *rows]]
    lines.insert(1, "|---" * len(headings) + "|")
    return "\n".join(lines)


class Table:
    def __init__(self) -> None:
        self.results: list[list[str]] = []
        self.gains: list[list[str]] = []
        self.notes: list[str] = []

    def add(self, cells: list[str], met: bool) -> None:
        self.results.append([*cells, "met" if met else "missed"])

    def cost(
        self,
        work: str,
        against: str,
        baseline: float,
        measured: float,
        most: float,
        unit: Callable[[float], str] = seconds,
    ) -> None:
        ratio = measured / baseline
        cells = [work, f"{against}: {unit(baseline)}", unit(measured)]
        self.add(cells + [f"{figure(ratio)}×", f"≤ {most:g}×"], ratio <= most)

    def speedup(
        self, work: str, against: str, baseline: float, measured: float, least: float
    ) -> None:
        ratio = baseline / measured
        cells = [work, f"{against}: {seconds(baseline)}", seconds(measured)]
        self.add(cells + [f"{figure(ratio)}× faster", f"≥ {least:g}×"], ratio >= least)

    def bound(self, work: str, against: str, baseline: float, measured: float) -> None:
        """For a row that has no target of its own."""
        cells = [work, f"{against}: {seconds(baseline)}", seconds(measured)]
        self.results.append(cells + [f"{figure(baseline / measured)}× faster", "", ""])

    def gain(self, work: str, bare: float, rerun: float, auto: float) -> None:
        ratios = bare / rerun, rerun / auto, bare / auto
        cells = [work, seconds(bare), seconds(rerun), seconds(auto)]
        self.gains.append(cells + [f"{figure(ratio)}×" for ratio in ratios])

    def __str__(self) -> str:
        parts = []
        if self.results:
            headings = ["work", "baseline", "measured", "ratio", "target", "result"]
            parts.append(markdown(headings, self.results))
        if self.gains:
            headings = ["default sweep", "bare processes", "`--engine rerun`"]
            headings += ["`--engine auto`", "from fewer points", "from forking", "both"]
            parts.append(markdown(headings, self.gains))
        return "\n\n".join([*parts, "\n".join(self.notes)])
