"""Times commands and sweeps, and compares them in turn."""

import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from sources import call

# A comparison starts no further round after this long for each one asked for.
SECONDS_PER_ROUND = 4
BARE_SAMPLE = 200

Measure = Callable[[], float]


def in_turn(rounds: int, *measures: Measure) -> tuple[list[float], int]:
    """Returns the median of each measure, and the number of rounds."""
    deadline = time.monotonic() + rounds * SECONDS_PER_ROUND
    results: list[list[float]] = []
    while not results or (len(results) < rounds and time.monotonic() < deadline):
        results.append([measure() for measure in measures])
    return [statistics.median(column) for column in zip(*results)], len(results)


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="overthrow-bench-") as name:
        yield Path(name)


def timed(*command: str) -> Measure:
    def measure() -> float:
        with scratch() as folder:
            start = time.perf_counter()
            call(list(command), folder)
            return time.perf_counter() - start

    return measure


def tree_bytes(pid: str) -> int:
    """Adds up the proportional set sizes of a process and its descendants."""
    try:
        rollup = Path(f"/proc/{pid}/smaps_rollup").read_text().split()
        lists = [f.read_text() for f in Path("/proc", pid).glob("task/*/children")]
    except OSError:
        return 0  # It has just ended.
    own = int(rollup[rollup.index("Pss:") + 1]) * 1024 if "Pss:" in rollup else 0
    return own + sum(tree_bytes(child) for child in " ".join(lists).split())


class Sweep:
    """A sweep to time. The counts are those of its latest run."""

    def __init__(
        self,
        overthrow: str,
        program: list[str],
        *options: str,
        jobs: int = 1,
        home: Path | None = None,
    ) -> None:
        self.home = home
        self.program = program
        self.command = [overthrow, "sweep", "-j", str(jobs), *options]
        self.command += ["--json", "report.json", "--", *program]
        self.seen = self.tried = self.trials = self.forked = self.findings = 0

    def run(self, watch: Callable[["subprocess.Popen[bytes]"], object]) -> float:
        with scratch() as empty, tempfile.TemporaryFile("w+") as log:
            folder = self.home or empty
            start = time.perf_counter()
            with subprocess.Popen(
                self.command,
                cwd=folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            ) as process:
                watch(process)
            seconds = time.perf_counter() - start
            # Findings do not spoil a measurement, but points left out would.
            if process.returncode not in (0, 1):
                log.seek(0)
                sys.exit(f"bench: {' '.join(self.command)} failed:\n{log.read()}")
            report = json.loads((folder / "report.json").read_text())
        if report["points"]["incomplete"] or not report["trials"]:
            sys.exit(f"bench: {' '.join(self.command)} left out points")
        self.seen, self.tried = report["points"]["seen"], report["points"]["tried"]
        self.trials, self.forked = report["trials"], report["engines"]["fork"]
        self.findings = len(report["findings"])
        return seconds

    def __call__(self) -> float:
        return self.run(subprocess.Popen.wait)

    def cpu_seconds(self) -> float:
        before = os.times()
        self()
        after = os.times()
        return (after.children_user - before.children_user) + (
            after.children_system - before.children_system
        )

    def peak_bytes(self) -> float:
        samples = [0]

        def watch(process: "subprocess.Popen[bytes]") -> None:
            while process.poll() is None:
                samples.append(tree_bytes(str(process.pid)))
                time.sleep(0.002)

        self.run(watch)
        return max(samples)

    def __str__(self) -> str:
        return (
            f"{self.seen:,} allocations, {self.tried:,} points tried, "
            f"{self.trials:,} trials, {self.forked:,} forked"
        ) + (f", {self.findings} findings" if self.findings else "")


class SampledSweep:
    """Estimates `--points all` from an even sample, for a program that takes a stride.

    A time limit would favour the early points. What a sweep spends before its
    trials must not be scaled, so a sweep of next to no points measures that.
    """

    SPARSE_STRIDE = 30_011

    def __init__(
        self, overthrow: str, program: list[str], stride: int, *options: str
    ) -> None:
        options += ("--points", "all", "--only", "function:sampled*")
        self.dense = Sweep(overthrow, [*program, str(stride)], *options)
        self.sparse = Sweep(overthrow, [*program, str(self.SPARSE_STRIDE)], *options)

    def __call__(self) -> float:
        sparse, dense = self.sparse(), self.dense()
        per_point = (dense - sparse) / (self.dense.tried - self.sparse.tried)
        return sparse + per_point * (self.dense.seen - self.sparse.tried)

    def __str__(self) -> str:
        return f"scaled from an even sample of {self.dense}"


def bare_processes(program: list[str], sweep: Sweep) -> Measure:
    """Estimates a process for each allocation that `sweep`, which runs first, saw."""

    def measure() -> float:
        settings = dict(os.environ)
        failures = 0
        with open(os.devnull, "w") as null:
            quiet = [(os.POSIX_SPAWN_DUP2, null.fileno(), each) for each in (1, 2)]
            start = time.perf_counter()
            for index in range(BARE_SAMPLE):
                number = 1 + int((index + 0.5) * sweep.seen / BARE_SAMPLE)
                settings["FAILING_CALL"] = str(number)
                pid = os.posix_spawn(program[0], program, settings, file_actions=quiet)
                failures += os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == 1
            seconds = time.perf_counter() - start
        # A program may recover from some.
        if failures < BARE_SAMPLE / 2:
            sys.exit(f"bench: only {failures} bare runs of {program[0]} met an error")
        return seconds / BARE_SAMPLE * sweep.seen

    return measure


def bare_forks(program: list[str], sweep: Sweep) -> Measure:
    """The same with a copy for each allocation, from one process that forks."""

    def measure() -> float:
        stride = sweep.seen // BARE_SAMPLE
        once = timed(*program)()
        sample = timed("env", f"FORKING_STRIDE={stride}", *program)()
        return once + (sample - once) * stride

    return measure
